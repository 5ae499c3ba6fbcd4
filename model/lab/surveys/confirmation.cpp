#include "model/lab/surveys/confirmation.h"

#include "model/api/game.h"
#include "model/base/error.h"
#include "model/base/lists.h"
#include "model/base/text.h"
#include "model/lab/comparison_plan.h"
#include "model/lab/surveys/bot_comparison.h"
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
    return a.high < b.low || b.high < a.low;
}

bool readsAnyChange(const Comparison& comparison, int preset)
{
    const ModelDescription& model = comparison.model;
    return model.effectiveKnobs(comparison.presets.front().knobs) !=
           model.effectiveKnobs(comparison.presets[preset].knobs);
}

std::string playOf(const Player& player)
{
    return player.play.empty() ? "the presets' own play" : player.play;
}

Agreement overall(const std::vector<ConfirmedPlayer>& players)
{
    const auto count = [&](Agreement agreement) {
        return std::ranges::count(players, agreement, &ConfirmedPlayer::agreement);
    };
    if (count(Agreement::Disagrees) > 0) {
        return Agreement::Disagrees;
    }
    return count(Agreement::CannotTell) > 0 ? Agreement::CannotTell : Agreement::Agrees;
}

/// "The bots agree for idle play, and cannot tell for good play."
std::string headlineOf(const std::vector<ConfirmedPlayer>& players)
{
    constexpr std::array verbs{"agree", "disagree", "cannot tell"};
    std::map<Agreement, std::vector<std::string>> plays;
    for (const ConfirmedPlayer& player : players) {
        plays[player.agreement].push_back(playOf(player.player));
    }
    std::vector<std::string> parts;
    for (const auto& [agreement, who] : plays) {
        const char* verb = verbs.at(static_cast<std::size_t>(agreement));
        parts.push_back(plays.size() == 1 ? verb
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

/// The change in the last player's skill gap under both models, if both have one.
std::string gapFigure(const Comparison& quick, const Comparison& full, int preset)
{
    const SkillGap* quickGap = quick.findGap(preset, static_cast<int>(quick.players.size()) - 1);
    const Player& bot = botFor(quick.players.back(), quick.model, full.model);
    const auto place = std::ranges::find(full.players, bot) - full.players.begin();
    const SkillGap* botGap = full.findGap(preset, static_cast<int>(place));
    if (quickGap == nullptr || botGap == nullptr) {
        return {};
    }
    constexpr std::array endings{"who agree", "who disagree", "who cannot tell"};
    const Agreement agreement = agreementOf(quickGap->change, botGap->change);
    return fmt::format("Skill gap: {} on the {}, and {} by the bots, {}.",
                       changeText(quickGap->change, quick.model.metrics.front().unit),
                       quick.model.name,
                       changeText(botGap->change, full.model.metrics.front().unit),
                       endings.at(static_cast<std::size_t>(agreement)));
}

ConfirmedPreset judged(const Comparison& quick, const Comparison& full, int preset)
{
    ConfirmedPreset result{quick.presets[preset].name, quick.presets[preset].colour};
    const bool read = readsAnyChange(full, preset);
    for (std::size_t index = 0; index < quick.players.size(); ++index) {
        ConfirmedPlayer player{quick.players[index],
                               botFor(quick.players[index], quick.model, full.model),
                               quick.outcomes[index][preset].differences.front()};
        if (read) {
            const auto bot = std::ranges::find(full.players, player.bot) - full.players.begin();
            player.bots = full.outcomes[bot][preset].differences.front();
            player.agreement = agreementOf(player.quick, player.bots);
            result.figures.push_back(fmt::format(
                "{}: {} on the {}, and {} by the {} bot.", capitalised(playOf(player.player)),
                changeText(player.quick, quick.model.metrics.front().unit), quick.model.name,
                changeText(player.bots, full.model.metrics.front().unit), player.bot.id));
            addOnce(result.notes, noteOn(player));
        }
        result.players.push_back(std::move(player));
    }
    result.agreement = overall(result.players);

    const std::string unread = unreadKnobs(full, preset);
    if (read) {
        result.headline = headlineOf(result.players);
        addOnce(result.figures, gapFigure(quick, full, preset));
        addOnce(result.notes, unreadNote(full, preset));
        addOnce(result.notes, unreadNote(quick, preset));
    } else if (unread.empty()) {
        result.headline = "The bots cannot tell: the two presets have the same rules.";
    } else {
        result.headline = fmt::format("The bots cannot tell: the full rules do not read {}, so "
                                      "both presets would play the same game.",
                                      unread);
    }
    std::erase(result.notes, "");
    return result;
}

Confirmation judged(const Comparison& quick, const Comparison& full)
{
    const bool ran = full.outcomes.front().front().batch != nullptr;
    Confirmation confirmation{quick.model, full.model, ran ? full.seedCount() : 0, {}, full.final};
    for (int preset = 1; preset < std::ssize(quick.presets); ++preset) {
        confirmation.presets.push_back(judged(quick, full, preset));
    }
    return confirmation;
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

Confirmation confirm(const Lab& lab, const Comparison& quick, const ConfirmationRequest& request)
{
    const std::string obstacle =
        whyNotConfirmable(quick.model, quick.scenario, quick.presets.size());
    if (!obstacle.empty()) {
        throw InputError(obstacle);
    }
    const Question bots = botComparison(quick, request);
    const Comparison plan = planComparison(bots);
    bool anyIsRead = false;
    for (int preset = 1; preset < std::ssize(plan.presets); ++preset) {
        anyIsRead = anyIsRead || readsAnyChange(plan, preset);
    }
    if (!anyIsRead) {
        return judged(quick, plan);
    }
    Sampling sampling;
    if (request.onEstimate) {
        sampling.onEstimate = [&](const Comparison& full) {
            request.onEstimate(judged(quick, full));
        };
    }
    return judged(quick, compare(lab, bots, sampling));
}

} // namespace soundcheck
