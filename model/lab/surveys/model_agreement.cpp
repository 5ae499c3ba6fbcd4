#include "model/lab/surveys/model_agreement.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/lab/comparison_plan.h"
#include "model/lab/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace soundcheck {
namespace {

Scenario scenarioFor(const ModelDescription& model, Scenario scenario)
{
    if (scenario.model != model.id) {
        scenario.seeds.count = std::min(scenario.seeds.count, model.defaultSeeds);
    }
    scenario.model = model.id;
    scenario.players.clear();
    if (!model.players.empty()) {
        scenario.players.push_back(model.players.front().id);
        if (!model.showcasePlayer.empty() && model.showcasePlayer != scenario.players.front()) {
            scenario.players.push_back(model.showcasePlayer);
        }
    }
    return scenario;
}

const Difference& headlineDifference(const Comparison& comparison, std::size_t player, int preset)
{
    return comparison.outcomes[player][preset].differences[comparison.headline];
}

/// What the models find for their idle players (0), or for their showcase ones (1).
std::set<Verdict> verdictsFor(const ModelAgreement& agreement, std::size_t player, int preset)
{
    std::set<Verdict> verdicts;
    for (const Comparison& comparison : agreement.comparisons) {
        if (player < comparison.players.size()) {
            verdicts.insert(headlineDifference(comparison, player, preset).verdict);
        }
    }
    return verdicts;
}

std::string resultSentence(const Comparison& comparison, int preset)
{
    std::vector<std::string> parts;
    for (std::size_t player = 0; player < comparison.players.size(); ++player) {
        const std::string& play = comparison.players[player].play;
        parts.push_back(changeText(headlineDifference(comparison, player, preset),
                                   comparison.headlineInfo().unit) +
                        (play.empty() ? "" : " for " + play));
    }
    return fmt::format("The {} finds {} ({}).", comparison.model.name, listInWords(parts),
                       counted(comparison.seedCount(), "seed"));
}

std::string unreadSentence(const Comparison& comparison, int preset)
{
    const std::string unread = unreadKnobs(comparison, preset);
    return unread.empty() ? "" : " It does not read " + unread + ".";
}

/// "idle", or the showcase player's "good play".
std::string playOf(const ModelAgreement& agreement, std::size_t player)
{
    const std::vector<Player>& players = agreement.comparisons.front().players;
    return players[std::min(player, players.size() - 1)].play;
}

AgreementFinding verdictOn(const ModelAgreement& agreement, int preset)
{
    const std::string& name = agreement.comparisons.front().presets[preset].name;
    if (agreement.comparisons.size() == 1) {
        return {false, "Only one model has run " + name + "."};
    }
    std::vector<std::string> disputed;
    bool anyFinds = false;
    std::vector<std::string> foundByOnlySome;
    for (const std::size_t player : {0, 1}) {
        const std::set<Verdict> verdicts = verdictsFor(agreement, player, preset);
        const auto directions = verdicts.count(Verdict::Higher) + verdicts.count(Verdict::Lower);
        if (directions == 2) {
            disputed.push_back(playOf(agreement, player));
        }
        anyFinds = anyFinds || directions > 0;
        if (directions > 0 && directions < verdicts.size()) {
            foundByOnlySome.push_back(playOf(agreement, player));
        }
    }
    if (!disputed.empty()) {
        return {true, fmt::format("The models disagree in direction on {}, for {}.", name,
                                  listInWords(disputed))};
    }
    if (!anyFinds) {
        return {false, "No model finds a clear change in " + name + "."};
    }
    if (foundByOnlySome.empty()) {
        return {false, "The models agree in direction on " + name + "."};
    }
    return {false, fmt::format("One model finds a change in {} that another does not, for {}.",
                               name, listInWords(foundByOnlySome))};
}

} // namespace

ModelAgreement measureModelAgreement(const Lab& lab, const Question& question,
                                     const std::vector<const Model*>& models)
{
    ModelAgreement agreement;
    for (const Model* model : models) {
        if (model->describe().confirms && model->describe().id != question.scenario.model) {
            continue;
        }
        try {
            agreement.comparisons.push_back(
                compare(lab,
                        {.model = model,
                         .presets = question.presets,
                         .scenario = scenarioFor(model->describe(), question.scenario)},
                        {.withDetail = false}));
        } catch (const InputError& error) {
            agreement.refusals.push_back(
                fmt::format("The {} cannot run this: {}", model->describe().name, error.what()));
        }
    }
    if (agreement.comparisons.empty()) {
        throw InputError(agreement.refusals.empty() ? "There is no model to run."
                                                    : join(agreement.refusals, " "));
    }
    return agreement;
}

AgreementFinding agreementFinding(const ModelAgreement& agreement, int preset)
{
    std::vector<std::string> sentences;
    sentences.reserve(agreement.comparisons.size());
    for (const Comparison& comparison : agreement.comparisons) {
        sentences.push_back(resultSentence(comparison, preset) +
                            unreadSentence(comparison, preset));
    }
    AgreementFinding finding = verdictOn(agreement, preset);
    finding.detail = join(sentences, " ");
    return finding;
}

} // namespace soundcheck
