#pragma once

#include "model/files/workspace/finished_experiment.h"
#include "model/files/workspace/migrations.h"
#include "model/files/workspace/workspace_records.h"

#include <utility>

// The layout of a workspace's archive: each class's fields, in order, and its version. The same
// list writes and reads. Files that have been saved must always open, so to add a field, put it
// last as `since(N, field)` and raise the class's version to N. A list that leaves out a field of
// its class does not compile.
namespace soundcheck::archive {

/// A class with no specialisation is at version 1.
template <typename Class>
constexpr unsigned classVersion = 1;
template <>
inline constexpr unsigned classVersion<Preset> = 3;
template <>
inline constexpr unsigned classVersion<SeedPlan> = 3;
template <>
inline constexpr unsigned classVersion<Scenario> = 4;
template <>
inline constexpr unsigned classVersion<HistoryEntry> = 2;
template <>
inline constexpr unsigned classVersion<ChartPoint> = 2;
template <>
inline constexpr unsigned classVersion<Chart> = 3;
template <>
inline constexpr unsigned classVersion<RunSpec> = 2;
template <>
inline constexpr unsigned classVersion<Setup> = 4;
template <>
inline constexpr unsigned classVersion<Viewpoint> = 2;
template <>
inline constexpr unsigned classVersion<StartingState> = 2;
template <>
inline constexpr unsigned classVersion<MetricInfo> = 4;
template <>
inline constexpr unsigned classVersion<Player> = 2;
template <>
inline constexpr unsigned classVersion<WatchedRun> = 2;
template <>
inline constexpr unsigned classVersion<Batch> = 3;
template <>
inline constexpr unsigned classVersion<Bookmark> = 2;
template <>
inline constexpr unsigned classVersion<StoredWorkspace> = 4;

/// A field that older versions of its class lack. Read from those, it keeps its default.
template <typename Value>
struct Since {
    unsigned version;
    Value& value;
};

/// Stands in the list for a field that no file holds.
struct Unstored {};

template <typename Value>
Since<Value> since(unsigned version, Value& value)
{
    return {version, value};
}

void fields(auto& io, Preset& preset)
{
    io(preset.name, preset.notes, preset.knobs, preset.extends, preset.inherited, preset.file,
       preset.colour, since(2, preset.game), since(2, preset.gameFiles), since(2, preset.linked),
       since(2, preset.knobNotes), since(3, preset.imported), since(3, preset.warnings),
       since(3, preset.stated), since(3, preset.fileDigest), since(3, preset.id));
    if (io.version < 3) {
        preset.id = preset.colour;
    }
    if (io.version < 3 && !preset.gameFiles.empty()) {
        preset.imported = std::exchange(preset.inherited, {}); // One field held both.
    }
}

void fields(auto& io, SeedPlan& seeds)
{
    io(seeds.count, seeds.only, since(2, seeds.first), since(3, seeds.listed));
}

void fields(auto& io, KnobChange& change)
{
    io(change.time, change.id, change.value);
}

void fields(auto& io, ReleasedArenaGroup& group)
{
    io(group.species, group.level, group.count);
}

void fields(auto& io, StartingState& start)
{
    if (io.version == 1) {
        ReleasedArena arena;
        io.io(start.name, arena.party, arena.enemies, arena.enraged, arena.layout, arena.distance,
              arena.areaRadius, arena.timeCap, arena.movement, arena.pace, arena.invites,
              arena.endlessHits, arena.firstMoveOnly, arena.buffs);
        start.text = startingText(arena);
    } else {
        io(start.name, start.text);
    }
}

void fields(auto& io, OwnMeasure& measure)
{
    io(measure.name, measure.formula, measure.better);
}

void fields(auto& io, Scenario& scenario)
{
    io(scenario.model, scenario.players, scenario.seeds, scenario.precision, scenario.overrides,
       scenario.branch, since(2, scenario.start), since(2, scenario.external),
       since(3, scenario.metric), since(3, scenario.gapBase), since(4, scenario.measures));
}

void fields(auto& io, RunSpec& spec)
{
    io(spec.model, spec.revision, spec.knobs, spec.seed, spec.branch, since(2, spec.start));
}

void fields(auto& io, WatchedRun& run)
{
    io(run.name, run.colour, run.spec, since(2, run.preset));
    if (io.version < 2) {
        run.preset = run.colour;
    }
}

void fields(auto& io, Point& point)
{
    io(point.x, point.z);
}

void fields(auto& io, Subject& subject)
{
    io(subject.kind, subject.id);
}

void fields(auto& io, Framing& framing)
{
    io(framing.subject, framing.centre, framing.metres, framing.metresDown);
}

void fields(auto& io, Bookmark& bookmark)
{
    io(bookmark.runs, bookmark.player, bookmark.time, bookmark.note, since(2, bookmark.framing));
}

void fields(auto& io, GoalRuns& runs)
{
    io(runs.metric, runs.player, runs.set);
}

void fields(auto& io, Goal& goal)
{
    io(goal.name, goal.model, goal.of, goal.runs, goal.over, goal.minus, goal.min, goal.max);
}

void fields(auto& io, VersionSource& source)
{
    io(source.repository, source.files);
}

void fields(auto& io, Decision& decision)
{
    io(decision.standing, decision.reason, decision.date, decision.knobs);
}

void fields(auto& io, ScoredMeasure& measure)
{
    io(measure.metric, measure.player, measure.isGap, measure.better);
}

void fields(auto& io, FeaturedRun& run)
{
    io(run.preset, run.player, run.seed);
}

void fields(auto& io, PinnedChart& pinned)
{
    io(pinned.chart, pinned.date, pinned.presets);
}

void fields(auto& io, ReportPlan& plan)
{
    io(plan.title, plan.sections, plan.featured, plan.charts);
}

void fields(auto& io, Setup& setup)
{
    io(setup.presets, setup.baseline, setup.scenario, setup.bookmarks, setup.notes,
       since(2, setup.starts), since(2, setup.goals), since(2, setup.versionSource),
       since(2, setup.playtestLogs), Unstored(), since(3, setup.isModelByHand),
       since(4, setup.parked), since(4, setup.decisions), since(4, setup.scored),
       since(4, setup.report));
}

void fields(auto& io, HistoryEntry& entry)
{
    io(entry.change, entry.preset, entry.scenario, entry.revision, entry.verdict, entry.player,
       entry.headline, entry.difference, since(2, entry.judgedBy), since(2, entry.seeds),
       since(2, entry.date));
}

void fields(auto& io, MetricInfo& metric)
{
    io(metric.id, metric.label, metric.unit, metric.help, metric.censored, metric.advanced,
       since(2, metric.kind), since(2, metric.better), since(3, metric.isKindStated),
       since(3, metric.always), since(4, metric.formula));
    if (io.version < 2 && metric.unit == "minutes") {
        metric.kind = MetricKind::Duration;
    }
}

void fields(auto& io, SeriesInfo& series)
{
    io(series.id, series.label, series.unit, series.axis);
}

void fields(auto& io, Player& player)
{
    io(player.id, player.play, player.knobs, since(2, player.contrast));
}

void fields(auto& io, Series& series)
{
    io(series.start, series.step, series.values);
}

void fields(auto& io, RunDetail& detail)
{
    io(detail.series, detail.falls, Unstored());
}

void fields(auto& io, RunFailure& failure)
{
    io(failure.run, failure.message);
}

void fields(auto& io, Batch& batch)
{
    io(batch.seeds, batch.metricCount, batch.values, batch.capped, batch.details,
       since(2, batch.failures), since(3, batch.endings), since(3, batch.categories), Unstored());
}

void fields(auto& io, StoredOutcome& outcome)
{
    io(outcome.knobs, outcome.spec, outcome.batch, outcome.whyIdentical);
}

void fields(auto& io, StoredResults& results)
{
    io(results.model, results.revision, results.metrics, results.series, results.defaults,
       results.presets, results.scenario, results.players, results.batches, results.outcomes,
       results.idleBatches, results.timeCap, results.warnings, results.final);
}

void fields(auto& io, Viewpoint& viewpoint)
{
    io(viewpoint.seed, viewpoint.player, viewpoint.time, viewpoint.tab,
       since(2, viewpoint.framing));
}

void fields(auto& io, Axis& axis)
{
    io(axis.name, axis.unit, axis.categories, axis.min, axis.max, axis.rungs);
}

void fields(auto& io, ChartPoint& point)
{
    io(point.x, point.y, point.low, point.high, point.note, point.tag, point.atLeast,
       since(2, point.start));
}

void fields(auto& io, ChartSeries& series)
{
    io(series.name, series.mark, series.colour, series.dash, series.faint, series.inLegend,
       series.points);
}

void fields(auto& io, HeatMap& map)
{
    io(map.value, map.rows, map.centre, map.notes);
}

void fields(auto& io, ChartZone& zone)
{
    io(zone.from, zone.to, zone.label, zone.colour);
}

void fields(auto& io, StackPlace& place)
{
    io(place.isTop, place.isBottom);
}

void fields(auto& io, Chart& chart)
{
    io(chart.title, chart.x, chart.y, chart.series, chart.heatMap, chart.legend,
       since(2, chart.stacked), since(3, chart.zones), since(3, chart.strip));
}

void fields(auto& io, Table& table)
{
    io(table.title, table.columns, table.rows);
}

void fields(auto& io, Section& section)
{
    io(section.heading, section.blocks);
}

void fields(auto& io, Report& report)
{
    io(report.title, report.findings, report.sections, report.sheets);
}

void fields(auto& io, FinishedExperiment& experiment)
{
    io(experiment.report, experiment.answers);
}

void fields(auto& io, UndoStep& step)
{
    io(step.text, step.setup);
}

void fields(auto& io, Recovery& recovery)
{
    io(recovery.undo, recovery.redo, recovery.experiments, recovery.originDigest, recovery.unsaved);
}

void fields(auto& io, StoredWorkspace& workspace)
{
    io(workspace.setup, workspace.selected, workspace.history, workspace.results,
       since(2, workspace.game), since(3, workspace.botResults), since(3, workspace.viewpoint),
       since(4, workspace.recovery));
}

} // namespace soundcheck::archive
