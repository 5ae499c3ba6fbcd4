#include "model/lab/surveys/confirmation.h"

#include "model/base/error.h"
#include "model/base/lists.h"
#include "model/base/text.h"
#include "model/lab/comparison_plan.h"
#include "model/lab/model_choice.h"
#include "model/lab/surveys/ripening.h"
#include "model/lab/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace soundcheck {
namespace {

/// False where an interval is missing.
bool areApart(const Difference& a, const Difference& b)
{
    const auto isBelow = [](const Difference& lower, const Difference& upper) {
        return lower.high < upper.low && !lower.atLeast && !upper.atMost;
    };
    return isBelow(a, b) || isBelow(b, a);
}

bool readsAnyChange(const ModelDescription& model, const Comparison& quick, int preset)
{
    return model.effectiveKnobs(quick.presets.front().knobs) !=
           model.effectiveKnobs(quick.presets[preset].knobs);
}

bool hasLastWord(const Model& model, const Comparison& quick, int preset)
{
    const Model* own = quick.model.game->findModel(quick.model.id);
    return own != nullptr && &judgeOf({own, quick.presets, quick.scenario}, preset) == &model;
}

/// Idle play has the idle bot, whatever the two are called.
const Player& botFor(const Player& player, const ModelDescription& quick,
                     const ModelDescription& full)
{
    const bool idle = !quick.players.empty() && player.id == quick.players.front().id;
    return idle ? full.players.front() : standInFor(player.id, full);
}

std::string playOf(const Player& player)
{
    return player.play.empty() ? "the presets' own play" : player.play;
}

/// What was compared, as it reads after "for".
using Subjects = std::map<Agreement, std::vector<std::string>>;

Subjects subjectsOf(const ConfirmedPreset& preset)
{
    Subjects subjects;
    for (const ConfirmedPlayer& player : preset.players) {
        subjects[player.agreement].push_back(playOf(player.player));
    }
    for (const ConfirmedPlayer& gap : preset.gaps) {
        subjects[gap.agreement].push_back(
            preset.gaps.size() == 1 ? "the skill gap" : "the gap of " + playOf(gap.player));
    }
    return subjects;
}

Agreement overall(const Subjects& subjects)
{
    if (subjects.contains(Agreement::Disagrees)) {
        return Agreement::Disagrees;
    }
    return subjects.contains(Agreement::CannotTell) ? Agreement::CannotTell : Agreement::Agrees;
}

/// "The bots disagree for the skill gap, and agree for idle and good play."
std::string headlineOf(const Subjects& subjects)
{
    constexpr std::array verbs{"agree", "disagree", "cannot tell"};
    std::vector<std::string> parts;
    for (const auto& [agreement, who] : subjects) {
        const char* verb = verbs.at(static_cast<std::size_t>(agreement));
        parts.insert(agreement == Agreement::Disagrees ? parts.begin() : parts.end(),
                     subjects.size() == 1 ? verb
                                          : fmt::format("{} for {}", verb, listInWords(who)));
    }
    return fmt::format("The bots {}.", join(parts, ", and "));
}

/// What a reader could wrongly take from the bare verdict.
std::string noteOn(const ConfirmedPlayer& player)
{
    const Difference& bots = player.bots;
    if (bots.allCapped || player.quick.allCapped) {
        return fmt::format("For {}, every run of one model reached the cap. Raise the cap.",
                           playOf(player.player));
    }
    if (player.agreement == Agreement::Agrees && areApart(player.quick, bots)) {
        return fmt::format(
            "For {}, the direction is the same but the bots' change is {}.", playOf(player.player),
            std::abs(bots.mean) < std::abs(player.quick.mean) ? "smaller" : "larger");
    }
    if (player.agreement == Agreement::CannotTell && bots.seedsToSettle) {
        return fmt::format("For {}, about {} would settle a change of the size that the bots find.",
                           playOf(player.player), counted(*bots.seedsToSettle, "seed"));
    }
    return {};
}

std::string unreadNote(const Comparison& comparison, int preset)
{
    const std::string unread = unreadKnobs(comparison, preset);
    return unread.empty() ? ""
                          : fmt::format("The {} does not read {}.", comparison.model.name, unread);
}

ConfirmedPreset notPlayed(const Comparison& quick, const ModelDescription& full, int preset)
{
    ConfirmedPreset result{quick.presets[preset].name};
    for (std::size_t index = 0; index < quick.players.size(); ++index) {
        result.players.push_back({quick.players[index],
                                  botFor(quick.players[index], quick.model, full),
                                  quick.outcomes[index][preset].differences[quick.headline]});
    }
    KnobSet inPlay =
        full.registry->differing({quick.presets.front().knobs, quick.presets[preset].knobs});
    for (const auto& [id, value] : quick.scenario.overrides) {
        addOnce(inPlay, &full.registry->require(id));
    }
    const std::string unread = eitherLabel(unreadBy(full, inPlay));
    result.headline = unread.empty()
                          ? "The bots cannot tell: the two presets have the same rules."
                          : fmt::format("The bots cannot tell: the {} does not read {}, so the "
                                        "verdict of the {} stands.",
                                        full.name, unread, quick.model.name);
    return result;
}

/// 0 if it is not among the candidates.
int placeIn(const Comparison& runs, const Preset& own)
{
    int place = static_cast<int>(runs.presets.size()) - 1;
    while (place > 0 &&
           (runs.presets[place].id != own.id || runs.presets[place].knobs != own.knobs)) {
        --place;
    }
    return place;
}

/// `place` is the candidate's among the presets of `full`.
ConfirmedPreset setSideBySide(const Comparison& quick, int preset, const Comparison& full,
                              int place)
{
    ConfirmedPreset result = notPlayed(quick, full.model, preset);
    for (int index = 0; index < std::ssize(result.players); ++index) {
        ConfirmedPlayer& player = result.players[index];
        const auto bot = static_cast<int>(
            std::ranges::find(full.players, player.bot.id, &Player::id) - full.players.begin());
        player.bots = full.outcomes.at(bot)[place].differences[full.headline];
        player.agreement = agreementOf(player.quick, player.bots);
        addOnce(result.notes, noteOn(player));
        const SkillGap* quickGap = quick.findGap(preset, index);
        const SkillGap* botGap = full.findGap(place, bot);
        if (quickGap != nullptr && botGap != nullptr) {
            result.gaps.push_back({player.player, player.bot, quickGap->change, botGap->change,
                                   agreementOf(quickGap->change, botGap->change)});
        }
    }
    const Subjects subjects = subjectsOf(result);
    result.agreement = overall(subjects);
    result.headline = headlineOf(subjects);
    addOnce(result.notes, unreadNote(full, place));
    addOnce(result.notes, unreadNote(quick, preset));
    std::erase(result.notes, "");
    return result;
}

/// "The forecast disagreed: the quick model gave +3.5 minutes for the skill gap."
std::string disagreementOn(const Comparison& quick, const ConfirmedPreset& preset)
{
    std::vector<std::string> figures;
    const auto add = [&](const ConfirmedPlayer& row, const std::string& subject) {
        if (row.agreement == Agreement::Disagrees) {
            figures.push_back(meanText(row.quick, quick.headlineInfo().unit) + " for " + subject);
        }
    };
    for (const ConfirmedPlayer& gap : preset.gaps) {
        add(gap, preset.gaps.size() == 1 ? "the skill gap" : "the gap of " + playOf(gap.player));
    }
    for (const ConfirmedPlayer& player : preset.players) {
        add(player, playOf(player.player));
    }
    return fmt::format("The forecast disagreed: the {} gave {}.", quick.model.name,
                       listInWords(figures));
}

} // namespace

std::string_view nameOf(Agreement agreement)
{
    constexpr std::array names{"agrees", "disagrees", "cannot tell"};
    return names.at(static_cast<std::size_t>(agreement));
}

Agreement agreementOf(const Difference& quick, const Difference& bots)
{
    if (quick.allCapped || bots.allCapped) {
        return Agreement::CannotTell;
    }
    if (quick.verdict == bots.verdict && quick.verdict != Verdict::Unclear) {
        return Agreement::Agrees;
    }
    return (isClear(quick) || isClear(bots)) && areApart(quick, bots) ? Agreement::Disagrees
                                                                      : Agreement::CannotTell;
}

std::string whyNotConfirmable(const ModelDescription& model, const Scenario& scenario,
                              std::size_t presets)
{
    if (model.confirms || scenario.start) {
        return "This comparison is on the full rules already. Bots confirm a quicker model's.";
    }
    if (model.game->authority == nullptr) {
        return "This game has no fuller model to confirm a verdict on.";
    }
    return presets < 2 ? "Bots confirm a difference between presets. Add a second preset." : "";
}

Question botQuestion(const Comparison& quick, const ConfirmationRequest& request)
{
    const ModelDescription& full = request.model->describe();
    Question question{request.model, {quick.presets.front()}, quick.scenario};
    for (int preset = 1; preset < std::ssize(quick.presets); ++preset) {
        if (request.ripens ? hasLastWord(*request.model, quick, preset)
                           : readsAnyChange(full, quick, preset)) {
            question.presets.push_back(quick.presets[preset]);
        }
    }
    Scenario& scenario = question.scenario;
    scenario.model = full.id;
    scenario.precision.reset();
    scenario.seeds.count = request.seeds.value_or(
        request.ripens ? full.defaultSeeds : std::min(quick.seedCount(), full.defaultSeeds));
    scenario.players.clear();
    for (const Player& player : quick.players) {
        addOnce(scenario.players, botFor(player, quick.model, full).id);
    }
    if (!scenario.gapBase.empty()) {
        scenario.gapBase = botFor(quick.gapBase(), quick.model, full).id;
    }
    return question;
}

Confirmation confirmationFrom(const Comparison& quick, const Model& model, Looks looks)
{
    Confirmation confirmation{.quickModel = quick.model,
                              .botModel = model.describe(),
                              .seeds = looks.empty() ? 0 : looks.front()->seedCount(),
                              .runs = looks.empty() ? nullptr : looks.front()};
    for (int preset = 1; preset < std::ssize(quick.presets); ++preset) {
        ConfirmedPreset& result =
            confirmation.presets.emplace_back(notPlayed(quick, model.describe(), preset));
        for (const ComparisonPtr& look : looks) {
            if (const int place = placeIn(*look, quick.presets[preset]); place > 0) {
                result = setSideBySide(quick, preset, *look, place);
                result.runs = look;
                result.verdictAt =
                    hasLastWord(model, quick, preset) ? std::optional(place) : std::nullopt;
            }
        }
    }
    confirmation.looks = std::move(looks);
    return confirmation;
}

Confirmation confirm(const Lab& lab, const Comparison& quick, const ConfirmationRequest& request)
{
    const std::string obstacle =
        whyNotConfirmable(quick.model, quick.scenario, quick.presets.size());
    if (!obstacle.empty()) {
        throw InputError(obstacle);
    }
    const Question bots = botQuestion(quick, request);
    if (bots.presets.size() == 1) {
        return confirmationFrom(quick, *request.model, {});
    }
    const auto confirmationOf = [&](Looks looks, bool final) {
        Confirmation confirmation = confirmationFrom(quick, *request.model, std::move(looks));
        confirmation.final = final;
        confirmation.ripened = request.ripens;
        return confirmation;
    };
    std::function<void(const Looks&)> onLooks;
    // With detail, the same runs serve the window's charts.
    Sampling sampling;
    if (request.onEstimate) {
        onLooks = [&](const Looks& looks) { request.onEstimate(confirmationOf(looks, false)); };
        sampling.onEstimate = [&](const Comparison& runs) {
            onLooks({std::make_shared<const Comparison>(runs)});
        };
    }
    return confirmationOf(
        request.ripens ? ripen(lab, bots, true, onLooks)
                       : Looks{std::make_shared<const Comparison>(compare(lab, bots, sampling))},
        true);
}

Finding verdictFor(const Comparison& quick, const Confirmation* confirmation, int preset)
{
    const ConfirmedPreset* confirmed =
        confirmation != nullptr && preset > 0 ? &confirmation->presets[preset - 1] : nullptr;
    if (confirmed == nullptr || !confirmed->verdictAt) {
        return findingFor(quick, preset);
    }
    Finding finding = findingFor(*confirmed->runs, *confirmed->verdictAt);
    if (confirmed->agreement == Agreement::Disagrees &&
        readsAnyChange(quick.model, quick, preset)) {
        finding.notes.insert(finding.notes.begin(), disagreementOn(quick, *confirmed));
    }
    return finding;
}

} // namespace soundcheck
