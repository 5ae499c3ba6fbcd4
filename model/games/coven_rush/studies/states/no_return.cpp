#include "model/base/text.h"
#include "model/games/coven_rush/states/signals.h"
#include "model/games/coven_rush/studies/states/pool_report.h"
#include "model/games/coven_rush/studies/states/state_studies.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

using namespace states;

constexpr int publishedTails = 64;
constexpr std::array publishedIntervals{300.0, 120.0};

Plays noReturnPlays()
{
    return {{"defend", "leash", "relay", "mass"}, {0.1, 0.25, 0.5, 1}};
}

/// How well one signal foretold the loss.
struct Record {
    const Signal* signal = nullptr;
    int runs = 0;
    int lost = 0;
    int falseAlarms = 0;
    std::vector<double> tails; ///< Minutes, for each lost run in which it fired.
    std::vector<double> waveTails;

    int hits() const { return static_cast<int>(tails.size()); }
    int mistakes() const { return lost - hits() + falseAlarms; }
};

Record recordOf(const Signal& signal, const std::vector<PooledRun>& runs)
{
    Record record{&signal, static_cast<int>(runs.size()), lostCount(runs)};
    for (const PooledRun& run : runs) {
        const double minute = run.metric(signal.metric);
        if (std::isnan(minute)) {
            continue;
        }
        if (!run.lost()) {
            ++record.falseAlarms;
            continue;
        }
        record.tails.push_back(run.metric("minutes") - minute);
        if (const std::span<const float> ends = run.series("waveEnd"); !ends.empty()) {
            const auto later = std::ranges::lower_bound(ends, static_cast<float>(minute));
            record.waveTails.push_back(static_cast<double>(ends.end() - later));
        }
    }
    return record;
}

Record quarterRecord(const std::vector<PooledRun>& runs)
{
    return recordOf(allSignals()[quarterSignal], runs);
}

Table signalTable(const std::string& condition, const std::vector<Record>& records)
{
    Table table{"Signals on " + condition,
                {"Signal", "Fired in lost runs", "False alarms", "Median tail (min)",
                 "Mean tail (min)", "Median tail (waves)"}};
    for (const Record& record : records) {
        table.rows.push_back({capitalised(record.signal->name),
                              percentCell(shareOf(record.hits(), record.lost)),
                              {fmt::format("{} of {}", record.falseAlarms, record.runs),
                               static_cast<double>(record.falseAlarms)},
                              measuredCell(upperMedian(record.tails)),
                              measuredCell(summarise(record.tails).mean),
                              measuredCell(upperMedian(record.waveTails))});
    }
    return table;
}

Chart signalChart(const std::string& condition, const std::vector<Record>& records)
{
    Chart chart{"Hits and false alarms on " + condition,
                {"Signal"},
                {.name = "Runs in which it fired", .unit = "%", .min = 0, .max = 100}};
    ChartSeries hits{"Of the lost runs", Mark::Bars, friendlyColour};
    ChartSeries alarms{"Of those that reached the cap", Mark::Bars, enemyColour};
    for (const Record& record : records) {
        const auto x = static_cast<double>(chart.x.categories.size());
        chart.x.categories.push_back(capitalised(record.signal->name));
        hits.points.push_back({x, 100 * shareOf(record.hits(), record.lost)});
        alarms.points.push_back({x, 100 * shareOf(record.falseAlarms, record.runs - record.lost)});
    }
    chart.series = {hits, alarms};
    return chart;
}

std::string recordInWords(const Record& record)
{
    return fmt::format("fires in {} of {} lost runs and, falsely, in {} of the {} that survive. "
                       "Its median tail is {} minutes",
                       record.hits(), record.lost, record.falseAlarms, record.runs - record.lost,
                       measuredCell(upperMedian(record.tails)).text);
}

std::string signalFinding(const std::string& condition, const std::vector<Record>& records)
{
    const Record& quarter = records[quarterSignal];
    if (quarter.lost == 0) {
        return fmt::format("On {} no run is lost, so no signal can be judged.", condition);
    }
    const std::string finding =
        fmt::format("On {}, the quarter-of-peak signal {}.", condition, recordInWords(quarter));
    const Record& surest = *std::ranges::min_element(records, {}, &Record::mistakes);
    if (surest.mistakes() == quarter.mistakes()) {
        return finding + " No signal has fewer misses and false alarms together.";
    }
    return fmt::format("{} The signal with the fewest misses and false alarms, {}, {}.", finding,
                       surest.signal->name, recordInWords(surest));
}

std::string lastStandText(const Pool& plain, const Pool& hurried)
{
    const std::vector<PooledRun> before = plain.runs();
    const std::vector<PooledRun> after = hurried.runs();
    std::vector<double> sooner;
    int newlyLost = 0;
    for (std::size_t run = 0; run < before.size(); ++run) {
        if (after[run].lost() && before[run].lost()) {
            sooner.push_back(before[run].metric("minutes") - after[run].metric("minutes"));
        }
        newlyLost += after[run].lost() && !before[run].lost() ? 1 : 0;
    }
    return fmt::format("With a last stand at half of the peak, hurrying threefold, lost runs end a "
                       "median of {} minutes sooner, and {} of the {} that reached the cap are now "
                       "lost.",
                       measuredCell(upperMedian(sooner)).text, newlyLost,
                       std::ssize(before) - lostCount(before));
}

void addCondition(const StudyContext& context, const Preset& preset, double interval,
                  StudyResult& result)
{
    const KnobValues plain{{"party.interval", interval}, {"states.hurryAt", 0.0}};
    const KnobValues hurried =
        overlaid(plain, {{"states.hurryAt", 0.5}, {"states.hurryFactor", 3.0}});
    const Pool pool = runPools(context, preset, noReturnPlays(), {plain}, true).front();
    const Pool hurriedPool = runPools(context, preset, noReturnPlays(), {hurried}).front();

    std::vector<Record> records;
    for (const Signal& signal : allSignals()) {
        records.push_back(recordOf(signal, pool.runs()));
    }
    const std::string condition =
        fmt::format("{} at {} s waves", preset.name, plainNumber(interval));
    result.findings.push_back(signalFinding(condition, records));
    result.sections.push_back({condition,
                               {signalTable(condition, records), signalChart(condition, records),
                                Paragraph{lastStandText(pool, hurriedPool)}}});
}

StudyResult noReturnRecipe(const StudyContext& context)
{
    std::vector<double> intervals(publishedIntervals.begin(), publishedIntervals.end());
    if (context.overrides.contains("party.interval")) {
        intervals = {
            context.model->describe().registry->numberIn(context.overrides, "party.interval")};
    }
    StudyResult result;
    for (const Preset& preset : context.presets) {
        for (const double interval : intervals) {
            addCondition(context, preset, interval, result);
        }
    }
    Bullets conditions;
    for (const Signal& signal : allSignals()) {
        conditions.items.push_back(
            fmt::format("{}: {}.", capitalised(signal.name), signal.condition));
    }
    result.sections.push_back({"When each signal fires", {conditions}});
    result.caveats = {
        fmt::format("Each table pools {}.", noReturnPlays().inWords()),
        "Signals are tested every ten seconds. A false alarm is a run that reaches the "
        "cap after the signal fires, though it might have been lost soon after."};
    return result;
}

} // namespace

Study noReturnStudy()
{
    return {.name = "no-return",
            .title = "The point of no return",
            .summary = "Which signal tells that a run is lost, and how long before the end?",
            .model = "states",
            .presets = {"v80"},
            .seeds = 12,
            .settings = {{"states.step", 1.0}, {"sim.maxWaves", 60.0}},
            .varies = {"player.policy", "player.skill", "states.hurryAt", "states.hurryFactor"},
            .recipe = noReturnRecipe};
}

Measure signalHitsMeasure()
{
    return pooledMeasure("signal-hits", noReturnPlays(), [](const std::vector<PooledRun>& runs) {
        const Record record = quarterRecord(runs);
        return 100 * shareOf(record.hits(), record.lost);
    });
}

Measure falseAlarmsMeasure()
{
    return pooledMeasure("false-alarms-of-64", noReturnPlays(),
                         [](const std::vector<PooledRun>& runs) {
                             const Record record = quarterRecord(runs);
                             return publishedTails * shareOf(record.falseAlarms, record.runs);
                         });
}

Measure signalTailMeasure()
{
    return pooledMeasure("signal-tail", noReturnPlays(), [](const std::vector<PooledRun>& runs) {
        return upperMedian(quarterRecord(runs).tails);
    });
}

} // namespace soundcheck
