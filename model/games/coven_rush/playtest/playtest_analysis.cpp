#include "model/games/coven_rush/playtest/playtest_analysis.h"

#include "model/base/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

/// The bands go on a little after her run, to show what came next.
constexpr double shareAfterRun = 0.15;
constexpr double leastMinutesAfterRun = 4;
constexpr double noWaveCap = 100'000;

double longestOf(const PlaytestGroup& group, const std::vector<StudiedRun>& runs)
{
    double minutes = 0;
    for (const int index : group.runs) {
        minutes = std::max(minutes, runs[index].run.minutes());
    }
    return minutes;
}

/// Every rise in the party's F, over as many minutes as she played.
double measuredGrowth(const Batch& batch, int series, double played)
{
    double gained = 0;
    double minutes = 0;
    for (const RunDetail& detail : batch.details) {
        if (series >= std::ssize(detail.series)) {
            continue;
        }
        const Series& party = detail.series[series];
        for (std::size_t at = 1; at < party.values.size(); ++at) {
            if (party.xAt(at - 1) <= played) {
                gained += std::max(0.0F, party.values[at] - party.values[at - 1]);
                minutes += party.step;
            }
        }
    }
    return minutes > 0 ? gained / minutes : 0;
}

/// The model's skill dial, if that is a rate of growth.
const Knob* growthDialOf(const ModelDescription& model)
{
    const Knob* dial = model.skillDial ? model.registry->find(model.skillDial->knob) : nullptr;
    return dial != nullptr && dial->unit == "F/min" ? dial : nullptr;
}

/// A player who does not grow by the model's rate has no place among those who do.
bool isRung(const Player& player, const ModelDescription& model)
{
    const Knob* dial = growthDialOf(model);
    return dial == nullptr || player.knobs.contains(dial->id);
}

std::vector<Rung> rungsOf(const Comparison& comparison, double played)
{
    const ModelDescription& model = comparison.model;
    const Knob* dial = growthDialOf(model);
    const std::optional<int> party = seriesFor(model, Gauge::Party);
    std::vector<Rung> rungs;
    for (std::size_t player = 0; player < comparison.players.size(); ++player) {
        const Outcome& outcome = comparison.outcomes[player].front();
        const Player& named = comparison.players[player];
        if (!isRung(named, model)) {
            continue;
        }
        if (dial != nullptr) {
            rungs.push_back(
                {named.id, named.play, model.registry->numberIn(outcome.knobs, dial->id)});
        } else if (party) {
            rungs.push_back({named.id, named.play, measuredGrowth(*outcome.batch, *party, played)});
        }
    }
    std::ranges::stable_sort(rungs, {}, &Rung::growth);
    return rungs;
}

PlaytestBands bandsOf(const Lab& lab, const PlaytestRequest& request, const Model& model,
                      const KnobValues& knobs, double played)
{
    const ModelDescription& about = model.describe();
    const double minutes =
        std::ceil(played + std::max(played * shareAfterRun, leastMinutesAfterRun));
    Scenario scenario{
        .players = request.players,
        .seeds = request.seeds.value_or(SeedPlan{about.defaultSeeds}),
        .overrides = {{"sim.maxMinutes", std::min<double>(minutes, limits::runMinutes)},
                      {"sim.maxWaves", noWaveCap}}};
    if (scenario.players.empty()) {
        for (const Player& player : about.players) {
            if (isRung(player, about)) {
                scenario.players.push_back(player.id);
            }
        }
    }
    Preset preset = request.preset;
    preset.knobs = knobs;
    PlaytestBands bands{compare(lab, {&model, {preset}, scenario})};
    bands.rungs = rungsOf(bands.comparison, played);
    return bands;
}

std::vector<PlaytestGroup> groupsOf(const std::vector<StudiedRun>& runs,
                                    const PlaytestRequest& request, const Registry& registry)
{
    std::vector<PlaytestGroup> groups;
    for (int index = 0; index < std::ssize(runs); ++index) {
        const StudiedRun& studied = runs[index];
        if (studied.run.samples.empty()) {
            continue;
        }
        const KnobValues knobs = registry.withoutDefaults(
            overlaid(overlaid(request.preset.knobs, studied.rules.knobs), request.overrides));
        auto group = std::ranges::find(groups, knobs, &PlaytestGroup::knobs);
        if (group == groups.end()) {
            group = groups.insert(group, {knobs, registry.numberIn(knobs, "party.interval")});
        }
        group->runs.push_back(index);
    }
    return groups;
}

} // namespace

std::vector<double> PlaytestAnalysis::humanGrowths() const
{
    std::vector<double> growths;
    for (const StudiedRun& studied : runs) {
        if (studied.growth && studied.run.bot.empty()) {
            growths.push_back(studied.growth->mean);
        }
    }
    return growths;
}

std::vector<StudiedRun> studyRuns(std::vector<PlaytestRun> runs, const Registry& registry)
{
    std::vector<StudiedRun> studied;
    studied.reserve(runs.size());
    for (PlaytestRun& run : runs) {
        StudiedRun entry{
            .name = fmt::format("Run {}{}", studied.size() + 1, run.bot.empty() ? "" : " (bot)"),
            .rules = rulesOf(run, registry),
            .growth = growthOf(run)};
        entry.run = std::move(run);
        studied.push_back(std::move(entry));
    }
    return studied;
}

PlaytestAnalysis analysePlaytests(const Lab& lab, const PlaytestRequest& request,
                                  const std::vector<int>& chosen)
{
    const Registry& registry = *request.models.front()->describe().registry;
    PlaytestAnalysis analysis{request.preset};
    std::vector<StudiedRun> all = studyRuns(request.runs, registry);
    for (int index = 0; index < std::ssize(all); ++index) {
        if (chosen.empty() || std::ranges::count(chosen, index) > 0) {
            analysis.runs.push_back(std::move(all[index]));
        }
    }
    analysis.groups = groupsOf(analysis.runs, request, registry);
    for (PlaytestGroup& group : analysis.groups) {
        for (const Model* model : request.models) {
            group.bands.push_back(
                bandsOf(lab, request, *model, group.knobs, longestOf(group, analysis.runs)));
        }
    }
    return analysis;
}

std::optional<int> seriesFor(const ModelDescription& model, Gauge gauge)
{
    // The nearest in meaning comes first.
    static const std::array<std::vector<std::string_view>, gauges.size()> ids{
        {{"partyF", "armyF", "playerF"}, {"siegeF"}, {"standing"}}};
    for (const std::string_view id : ids.at(static_cast<std::size_t>(gauge))) {
        if (const std::optional<int> series = model.findSeries(id)) {
            return series;
        }
    }
    return std::nullopt;
}

double valueOf(const PlaytestRun::Sample& sample, Gauge gauge)
{
    if (gauge == Gauge::Standing) {
        return sample.standing;
    }
    return gauge == Gauge::Party ? sample.party : sample.sieges;
}

} // namespace soundcheck
