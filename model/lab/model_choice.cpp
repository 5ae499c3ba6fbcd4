#include "model/lab/model_choice.h"

#include "model/base/error.h"
#include "model/base/lists.h"
#include "model/base/text.h"

#include <algorithm>

namespace soundcheck {
namespace {

/// The rule version that a bundled preset is, or is built on. Null if there is none.
const Preset* versionBehind(const Game& game, std::string_view name)
{
    const Preset* bundled = game.findPreset(name);
    if (bundled == nullptr || std::cmp_less(bundled - game.presets.data(), game.versionCount)) {
        return bundled;
    }
    return versionBehind(game, bundled->extends);
}

KnobSet ownChanges(const Game& game, const Preset& preset)
{
    const Registry& registry = *game.registry;
    const Preset* namesake = game.findPreset(preset.name);
    const bool isBundled = namesake != nullptr && namesake->knobs == preset.knobs;
    if (const Preset* version = versionBehind(game, isBundled ? preset.name : preset.extends)) {
        return registry.differing({version->knobs, preset.knobs});
    }
    if (preset.extends.empty() || !preset.gameFiles.empty()) {
        return registry.differing({{}, preset.knobs});
    }
    // It extends another of the user's files, which may in turn extend a version.
    KnobValues fromVersion = preset.inherited;
    for (const std::string& id : preset.stated) {
        fromVersion.erase(id);
    }
    return registry.differing({fromVersion, preset.knobs});
}

const Player* findPlayer(const ModelDescription& model, std::string_view id)
{
    const auto found = std::ranges::find_if(model.players, [&](const Player& player) {
        return equalIgnoringCase(player.id, trimmed(id));
    });
    return found == model.players.end() ? nullptr : &*found;
}

bool passes(const ModelCheck& check, const ModelDescription& model)
{
    try {
        if (check) {
            check(model);
        }
        return true;
    } catch (const InputError&) {
        return false;
    }
}

bool hasMetricsAndPlayers(const ModelDescription& model, const ModelNeeds& needs)
{
    const ModelDescription& first = model.game->models.front()->describe();
    const auto hasMetric = [&](const std::string& id) { return model.findMetric(id).has_value(); };
    const auto hasPlayer = [&](const std::string& id) {
        return findPlayer(model, id) != nullptr || findPlayer(first, id) != nullptr;
    };
    return std::ranges::all_of(needs.metrics, hasMetric) &&
           std::ranges::all_of(needs.players, hasPlayer) && passes(needs.check, model);
}

bool readsAll(const Model& model, const KnobSet& knobs)
{
    return unreadBy(model.describe(), knobs).empty();
}

/// Whether the model could answer for the candidate in place of the scenario's own.
bool canJudge(const Model& model, const Preset& baseline, const Preset& candidate,
              const Scenario& scenario)
{
    const ModelDescription& description = model.describe();
    return !scenario.start &&
           (scenario.metric.empty() || description.findMetric(scenario.metric)) &&
           description.effectiveKnobs(overlaid(baseline.knobs, scenario.overrides)) !=
               description.effectiveKnobs(overlaid(candidate.knobs, scenario.overrides)) &&
           readsAll(model, knobsInPlay(model.game(), std::array{baseline, candidate}, scenario));
}

} // namespace

KnobSet knobsInPlay(const Game& game, std::span<const Preset> presets, const Scenario& scenario,
                    const std::vector<std::string>& varied)
{
    const Registry& registry = *game.registry;
    KnobSet knobs;
    for (const Preset& preset : presets) {
        std::ranges::copy(ownChanges(game, preset), std::back_inserter(knobs));
    }
    std::erase_if(knobs, [&](const Knob* knob) {
        return presets.size() > 1 && std::ranges::all_of(presets, [&](const Preset& preset) {
                   return valueOf(*knob, preset.knobs) == valueOf(*knob, presets.front().knobs);
               });
    });
    for (const auto& [id, value] : scenario.overrides) {
        knobs.push_back(registry.find(id));
    }
    for (const KnobChange& change : scenario.branch) {
        knobs.push_back(registry.find(change.id));
    }
    for (const std::string& id : varied) {
        knobs.push_back(registry.find(id));
    }
    std::erase_if(knobs,
                  [](const Knob* knob) { return knob == nullptr || knob->role == Role::Display; });
    std::ranges::sort(knobs);
    knobs.erase(std::ranges::unique(knobs).begin(), knobs.end());
    return knobs;
}

KnobSet unreadBy(const ModelDescription& model, KnobSet knobs)
{
    std::erase_if(knobs, [&](const Knob* knob) {
        return knob->role == Role::Display || knob->isReadBy(model.id);
    });
    return knobs;
}

std::string eitherLabel(const KnobSet& knobs)
{
    constexpr std::size_t mostNamed = 4;
    std::vector<std::string> labels;
    labels.reserve(knobs.size());
    for (const Knob* knob : knobs) {
        labels.push_back("“" + knob->label + "”");
    }
    return listInWords(cutShort(std::move(labels), mostNamed, "other changed knob"), "or");
}

const Model& quickestModelFor(const Game& game, const ModelNeeds& needs)
{
    std::vector<const Model*> able = game.models;
    std::erase_if(
        able, [&](const Model* model) { return !hasMetricsAndPlayers(model->describe(), needs); });
    const auto reader = std::ranges::find_if(
        able, [&](const Model* model) { return readsAll(*model, needs.knobs); });
    if (reader != able.end()) {
        return **reader;
    }
    return *(able.empty() ? game.models : able).front();
}

const Model& judgeOf(const Question& question, int candidate)
{
    const Game& game = question.model->game();
    std::vector<const Model*> byRank{game.authority, question.model};
    byRank.insert(byRank.end(), game.models.begin(), game.models.end());
    const auto judge = std::ranges::find_if(byRank, [&](const Model* model) {
        return model != nullptr && canJudge(*model, question.presets.front(),
                                            question.presets[candidate], question.scenario);
    });
    return judge == byRank.end() ? *question.model : **judge;
}

bool isForecast(const Comparison& comparison, int candidate)
{
    const Model* authority = comparison.model.game->authority;
    return authority != nullptr && !comparison.model.confirms &&
           canJudge(*authority, comparison.presets.front(), comparison.presets[candidate],
                    comparison.scenario);
}

const Player& standInFor(std::string_view player, const ModelDescription& model)
{
    const auto& named = model.game->authorityPlayers;
    if (const auto bot = named.find(lowerCase(player)); model.confirms && bot != named.end()) {
        return model.player(bot->second);
    }
    const Player* namesake = findPlayer(model, player);
    return namesake != nullptr ? *namesake : model.player(model.showcasePlayer);
}

} // namespace soundcheck
