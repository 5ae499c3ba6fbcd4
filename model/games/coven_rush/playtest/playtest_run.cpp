#include "model/games/coven_rush/playtest/playtest_run.h"

#include "model/base/error.h"
#include "model/base/lists.h"
#include "model/base/text.h"
#include "model/lab/statistics.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

constexpr const char* waveGapKnob = "party.interval";
/// From this day the game logged its pulse's speed as `interval`.
constexpr std::string_view firstDayOfSpeeds = "2026-10-09";
/// No build was played with waves this many seconds apart.
constexpr double tooShortForAGap = 10;
/// Waves are seen only at samples, and a fall brings the next one sooner.
constexpr double gapTolerance = 0.25;
constexpr std::size_t mostPathsNamed = 5;

/// The median time from one wave to the next, if the samples saw two land.
std::optional<double> observedGap(const PlaytestRun& run)
{
    std::vector<double> gaps;
    const PlaytestRun::Sample* landed = nullptr;
    for (std::size_t index = 1; index < run.samples.size(); ++index) {
        const PlaytestRun::Sample& sample = run.samples[index];
        if (sample.wave > run.samples[index - 1].wave) {
            if (landed != nullptr && sample.wave > landed->wave) {
                gaps.push_back((sample.time - landed->time) / (sample.wave - landed->wave));
            }
            landed = &sample;
        }
    }
    return gaps.empty() ? std::nullopt : std::optional(std::round(quantile(gaps, 0.5)));
}

bool isSpeed(const PlaytestRun& run, std::optional<double> observed)
{
    if (!run.bot.empty() ||
        (observed && std::abs(*observed - run.interval) <= gapTolerance * run.interval)) {
        return false;
    }
    return run.laterForm || run.started >= firstDayOfSpeeds || run.interval < tooShortForAGap;
}

std::string speedNote(const PlaytestRun& run, std::optional<double> observed)
{
    const std::string meaning =
        run.interval == 0 ? "0, which turned it off" : exactNumber(run.interval) + " m/s";
    const std::string gap =
        observed
            ? fmt::format("Waves landed about {} s apart, so that is taken as the gap.", *observed)
            : "The samples do not show the gap, so the preset's own is used.";
    return fmt::format(
        "Its \"interval\" is the later pulse speed ({}), not the seconds between waves. {}",
        meaning, gap);
}

/// Returns whether the knob exists and takes the value.
bool adopt(KnobValues& knobs, const Registry& registry, const std::string& id,
           const KnobValue& value)
{
    try {
        knobs = overlaid(std::move(knobs), registry.checked({{id, value}}));
        return true;
    } catch (const InputError&) {
        return false;
    }
}

void adoptChanges(PlaytestRules& rules, const PlaytestRun& run, const Registry& registry)
{
    std::vector<std::string> unmodelled;
    for (const auto& [path, value] : run.changed) {
        if (registry.find(path) == nullptr || !adopt(rules.knobs, registry, path, value)) {
            unmodelled.push_back(inQuotes(path));
        }
    }

    if (!rules.knobs.empty() && run.bot.empty()) {
        rules.notes.push_back(
            fmt::format("The log records changed tuning, which the bands use: {}.",
                        join(registry.describeChanges({}, rules.knobs), "; ")));
    }
    if (!unmodelled.empty()) {
        rules.notes.push_back(
            fmt::format("It was played with changes to {}, which the models leave out.",
                        listInWords(cutShort(unmodelled, mostPathsNamed, "other value"))));
    }
}

} // namespace

std::vector<PlaytestRun> withoutRepeats(std::vector<PlaytestRun> runs)
{
    std::vector<PlaytestRun> kept;
    std::map<std::pair<std::string, Seed>, std::size_t> places;
    for (PlaytestRun& run : runs) {
        const auto [place, isNew] = places.emplace(std::pair(run.started, run.seed), kept.size());
        if (isNew || run.started.empty() || kept[place->second].bot != run.bot) {
            kept.push_back(std::move(run));
        } else if (run.samples.size() > kept[place->second].samples.size()) {
            kept[place->second] = std::move(run);
        }
    }
    return kept;
}

PlaytestRules rulesOf(const PlaytestRun& run, const Registry& registry)
{
    const std::optional<double> observed = observedGap(run);
    PlaytestRules rules{.intervalIsSpeed = isSpeed(run, observed)};
    adoptChanges(rules, run, registry);
    rules.waveGap = rules.intervalIsSpeed ? observed : run.interval;
    if (rules.intervalIsSpeed) {
        rules.notes.push_back(speedNote(run, observed));
    }
    if (rules.waveGap && !adopt(rules.knobs, registry, waveGapKnob, *rules.waveGap)) {
        rules.notes.push_back(
            fmt::format("The models cannot play waves {} s apart, so the preset's own gap is used.",
                        *rules.waveGap));
        rules.waveGap.reset();
    }
    if (run.adjusted) {
        rules.notes.emplace_back("The fight's or the world's settings were changed during it, "
                                 "which the bands leave out.");
    }
    return rules;
}

} // namespace soundcheck
