#pragma once

#include "model/files/workspace_records.h"

// The layout of a workspace's archive: each class's fields, in order, and its version. The same
// list writes and reads. Files that have been saved must always open, so to add a field, put it
// last, raise the class's version, and pass it only `if (io.version >= 2)`.
namespace soundcheck::archive {

/// A class with no specialisation is at version 1.
template <typename Class>
constexpr unsigned classVersion = 1;

void fields(auto& io, Preset& preset)
{
    io(preset.name, preset.notes, preset.knobs, preset.extends, preset.inherited, preset.file,
       preset.colour);
}

void fields(auto& io, SeedPlan& seeds)
{
    io(seeds.count, seeds.only);
}

void fields(auto& io, KnobChange& change)
{
    io(change.time, change.id, change.value);
}

void fields(auto& io, Scenario& scenario)
{
    io(scenario.model, scenario.players, scenario.seeds, scenario.precision, scenario.overrides,
       scenario.branch);
}

void fields(auto& io, RunSpec& spec)
{
    io(spec.model, spec.revision, spec.knobs, spec.seed, spec.branch);
}

void fields(auto& io, WatchedRun& run)
{
    io(run.name, run.colour, run.spec);
}

void fields(auto& io, Bookmark& bookmark)
{
    io(bookmark.runs, bookmark.player, bookmark.time, bookmark.note);
}

void fields(auto& io, Setup& setup)
{
    io(setup.presets, setup.baseline, setup.scenario, setup.bookmarks, setup.notes);
}

void fields(auto& io, HistoryEntry& entry)
{
    io(entry.change, entry.preset, entry.scenario, entry.revision, entry.verdict, entry.player,
       entry.headline, entry.difference);
}

void fields(auto& io, MetricInfo& metric)
{
    io(metric.id, metric.label, metric.unit, metric.help, metric.censored, metric.advanced);
}

void fields(auto& io, SeriesInfo& series)
{
    io(series.id, series.label, series.unit, series.axis);
}

void fields(auto& io, Player& player)
{
    io(player.id, player.play, player.knobs);
}

void fields(auto& io, Series& series)
{
    io(series.start, series.step, series.values);
}

void fields(auto& io, RunDetail& detail)
{
    io(detail.series, detail.falls);
}

void fields(auto& io, Batch& batch)
{
    io(batch.seeds, batch.metricCount, batch.values, batch.capped, batch.details);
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

void fields(auto& io, StoredWorkspace& workspace)
{
    io(workspace.setup, workspace.selected, workspace.history, workspace.results);
}

} // namespace soundcheck::archive
