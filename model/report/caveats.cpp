#include "model/report/caveats.h"

#include "model/api/revision_text.h"
#include "model/base/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <ranges>

namespace soundcheck {
namespace {

constexpr int fewSeeds = 30;

std::optional<std::string> capCaveat(const Comparison& comparison)
{
    std::vector<std::string> players;
    for (std::size_t player = 0; player < comparison.players.size(); ++player) {
        std::vector<std::string> counts;
        for (std::size_t preset = 0; preset < comparison.presets.size(); ++preset) {
            if (const int capped = comparison.outcomes[player][preset].batch->cappedCount()) {
                counts.push_back(fmt::format("{} in {}", roundedNumber(capped),
                                             comparison.presets[preset].name));
            }
        }
        if (!counts.empty()) {
            const std::string& play = comparison.players[player].play;
            players.push_back(listInWords(counts) + (play.empty() ? "" : " for " + play));
        }
    }
    if (players.empty()) {
        return std::nullopt;
    }
    return fmt::format(
        "Some runs reached the cap and were stopped. Out of {}: {}. A mean that "
        "includes them is a lower bound, and a difference holds only within the cap.",
        counted(comparison.seedCount(), "run"), join(players, "; "));
}

bool hasMissingValues(const Comparison& comparison)
{
    return std::ranges::any_of(std::views::join(comparison.outcomes), [&](const Outcome& outcome) {
        for (std::size_t metric = 0; metric < outcome.summaries.size(); ++metric) {
            if (!comparison.model.metrics[metric].advanced &&
                outcome.summaries[metric].absent > std::ssize(outcome.batch->failures)) {
                return true;
            }
        }
        return false;
    });
}

std::string intervalCaveat(const Comparison& comparison)
{
    if (comparison.seedCount() == 1) {
        return "One seed gives no interval: another may go quite differently.";
    }
    std::string text = "Intervals are 95% intervals. They cover the luck of the seeds, not any "
                       "gap between the model and the game.";
    const int candidates = comparison.distinctCandidates;
    if (comparison.presets.size() > 1) {
        text += comparison.model.deterministic
                    ? " Differences are paired by seed."
                    : " The game is not deterministic, so runs are independent samples.";
    }
    if (candidates > 1) {
        text += fmt::format(" Their intervals and verdicts are adjusted together for {} "
                            "candidates, so each is wider than it would be alone.",
                            candidates);
    }
    if (comparison.seedCount() < fewSeeds) {
        text +=
            fmt::format(" With only {}, they are rough.", counted(comparison.seedCount(), "seed"));
    }
    return text;
}

} // namespace

std::vector<std::string> doubtsAbout(const Comparison& comparison, const ModelDescription& today)
{
    std::vector<std::string> doubts;
    if (comparison.model.revision != today.revision) {
        doubts.push_back(fmt::format("These results are stale: they come from revision {} of the "
                                     "{}, and this program has revision {}. Run them again before "
                                     "acting on them.",
                                     revisionAsRead(comparison.model), today.name,
                                     revisionAsRead(today)));
    }
    if (!comparison.final) {
        doubts.push_back(fmt::format("These results are unfinished: {} of {} had run, so the "
                                     "verdicts may yet change.",
                                     roundedNumber(comparison.seedCount()),
                                     counted(comparison.scenario.seeds.size(), "seed")));
    }
    return doubts;
}

std::vector<std::string> caveatsOf(const Comparison& comparison, const ModelDescription& today)
{
    std::vector<std::string> caveats = doubtsAbout(comparison, today);
    caveats.insert(caveats.end(), comparison.warnings.begin(), comparison.warnings.end());
    if (comparison.timeCap) {
        caveats.push_back(fmt::format("The presets time their waves differently, so all ran under "
                                      "one cap of {} minutes.",
                                      roundedNumber(*comparison.timeCap)));
    }
    if (const auto caveat = capCaveat(comparison)) {
        caveats.push_back(*caveat);
    }
    if (hasMissingValues(comparison)) {
        caveats.emplace_back("A mean leaves out the runs that have no value. A difference leaves "
                             "out those seeds too, unless the metric is a time: one that never "
                             "came then counts as the latest seen.");
    }
    caveats.push_back(intervalCaveat(comparison));
    caveats.insert(caveats.end(), today.caveats.begin(), today.caveats.end());
    return caveats;
}

} // namespace soundcheck
