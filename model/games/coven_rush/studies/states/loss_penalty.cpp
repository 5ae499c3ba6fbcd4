#include "model/base/text.h"
#include "model/games/coven_rush/studies/states/pool_report.h"
#include "model/games/coven_rush/studies/states/state_studies.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

using namespace states;

constexpr int publishedRuns = 36;

struct Endgame {
    std::string_view label;
    double penalty;
    bool lastStand;
};

constexpr std::array<Endgame, 6> endgames{{
    {"No penalty", 0, false},
    {"30 s", 30, false},
    {"60 s", 60, false},
    {"90 s", 90, false},
    {"Last stand", 0, true},
    {"60 s, last stand", 60, true},
}};
constexpr int noPenalty = 0;
constexpr int gamesPenalty = 2;
constexpr int penaltyAndLastStand = 5;

Plays lossPenaltyPlays()
{
    return {{"defend", "leash", "relay", "mass"}, {0.1, 0.25, 0.5}};
}

KnobValues knobsOf(const Endgame& endgame)
{
    KnobValues knobs{{"party.lossPenalty", endgame.penalty}, {"states.hurryAt", 0.0}};
    if (endgame.lastStand) {
        knobs["states.hurryAt"] = 0.25;
        knobs["states.hurryFactor"] = 3.0;
    }
    return knobs;
}

double medianTail(const std::vector<PooledRun>& runs)
{
    return upperMedian(valuesOf(runs, "tail"));
}

std::vector<Cell> rowOf(const Endgame& endgame, const Pool& pool, const Pool& baseline)
{
    const std::vector<PooledRun> runs = pool.runs();
    const std::vector<PooledRun> before = baseline.runs();
    std::vector<double> sooner;
    int comebacks = 0;
    int removed = 0;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        if (before[run].lost() && runs[run].lost()) {
            sooner.push_back(before[run].metric("minutes") - runs[run].metric("minutes"));
        }
        if (!before[run].lost() && !std::isnan(before[run].metric("signalQuarter"))) {
            ++comebacks;
            removed += runs[run].lost() ? 1 : 0;
        }
    }
    const int lost = lostCount(runs);
    return {std::string(endgame.label),
            {fmt::format("{} of {}", lost, runs.size()), static_cast<double>(lost)},
            measuredCell(summarise(sooner).mean),
            measuredCell(medianTail(runs)),
            {fmt::format("{} of {}", removed, comebacks), static_cast<double>(removed)},
            meanCell(pool.summary("waves")),
            measuredCell(upperMedian(valuesOf(runs, "minutes")))};
}

Table endgameTable(const Preset& preset, const std::vector<Pool>& pools)
{
    Table table{"How runs end on " + preset.name,
                {"Penalty", "Runs lost", "Minutes sooner", "Median tail (min)", "Comebacks removed",
                 "Waves survived", "Median length (min)"}};
    for (std::size_t index = 0; index < endgames.size(); ++index) {
        table.rows.push_back(rowOf(endgames[index], pools[index], pools[noPenalty]));
    }
    return table;
}

Chart tailChart(const Preset& preset, const std::vector<Pool>& pools)
{
    Chart chart{
        "From the point of no return to the loss", {"Loss penalty"}, {"Median tail", "minutes"}};
    ChartSeries bars{preset.name, Mark::Bars, preset.colour};
    for (std::size_t index = 0; index < endgames.size(); ++index) {
        chart.x.categories.emplace_back(endgames[index].label);
        bars.points.push_back({static_cast<double>(index), medianTail(pools[index].runs())});
    }
    chart.series = {bars};
    return chart;
}

std::vector<std::string> findingsOf(const Preset& preset, const std::vector<Pool>& pools)
{
    const auto lostShare = [&](int endgame) {
        const std::vector<PooledRun> runs = pools[endgame].runs();
        return percentText(shareOf(lostCount(runs), static_cast<double>(runs.size())));
    };
    const auto tail = [&](int endgame) {
        return measuredCell(medianTail(pools[endgame].runs())).text;
    };
    std::vector<std::string> findings{
        fmt::format("On {}, {} of runs are lost before the cap with no loss penalty, and {} with "
                    "one of 60 s.",
                    preset.name, lostShare(noPenalty), lostShare(gamesPenalty))};
    if (!std::isnan(medianTail(pools[gamesPenalty].runs()))) {
        findings.push_back(fmt::format(
            "From the point of no return, losing takes a median of {} minutes with no penalty, {} "
            "with it, and {} with a last stand as well.",
            tail(noPenalty), tail(gamesPenalty), tail(penaltyAndLastStand)));
    }
    return findings;
}

StudyResult lossPenaltyRecipe(const StudyContext& context)
{
    std::vector<KnobValues> variants;
    std::ranges::transform(endgames, std::back_inserter(variants), knobsOf);

    StudyResult result;
    for (const Preset& preset : context.presets) {
        const std::vector<Pool> pools = runPools(context, preset, lossPenaltyPlays(), variants);
        std::ranges::move(findingsOf(preset, pools), std::back_inserter(result.findings));
        const Pool& penalised = pools[gamesPenalty];
        const std::string title = "Waves survived with the 60 s penalty on " + preset.name;
        result.sections.push_back(
            {preset.name,
             {endgameTable(preset, pools), tailChart(preset, pools),
              playTable(penalised, title, "waves"), wavesBySkill(penalised, title)}});
    }
    result.caveats = {
        fmt::format("Each row pools {}.", lossPenaltyPlays().inWords()),
        "The last stand begins once a quarter of the peak stands, and hurries sieges threefold.",
        "Minutes sooner is the mean over the runs that are lost both in that row and with no "
        "penalty. A comeback is a run that, with no penalty, passes the point of no return and "
        "still reaches the cap."};
    return result;
}

} // namespace

Study lossPenaltyStudy()
{
    return {.name = "loss-penalty",
            .title = "Loss penalty and last stand",
            .summary = "Do runs end by themselves, and how long does losing take?",
            .model = "states",
            .presets = {"v80"},
            .seeds = 12,
            .settings = fiveHourSettings(),
            .varies = {"player.policy", "player.skill", "party.lossPenalty", "states.hurryAt",
                       "states.hurryFactor"},
            .recipe = lossPenaltyRecipe};
}

Measure runsLostMeasure()
{
    return pooledMeasure(
        "runs-lost-of-36", lossPenaltyPlays(), [](const std::vector<PooledRun>& runs) {
            return publishedRuns * shareOf(lostCount(runs), static_cast<double>(runs.size()));
        });
}

Measure tailMeasure()
{
    return pooledMeasure("median-tail", lossPenaltyPlays(), medianTail);
}

} // namespace soundcheck
