#include "model/files/workspace/workspace_records.h"

#include "model/api/game.h"
#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/workspace/workspace_container.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace soundcheck {
namespace {

int placeOf(const BatchPtr& batch, std::vector<BatchPtr>& batches)
{
    const auto place = std::ranges::find(batches, batch) - batches.begin();
    if (place == std::ssize(batches)) {
        batches.push_back(batch);
    }
    return static_cast<int>(place);
}

StoredResults storedResults(const Comparison& results)
{
    StoredResults stored{.model = results.model.id,
                         .revision = results.model.revision,
                         .metrics = results.model.metrics,
                         .series = results.model.series,
                         .presets = results.presets,
                         .scenario = results.scenario,
                         .players = results.players,
                         .timeCap = results.timeCap,
                         .warnings = results.warnings,
                         .final = results.final};
    for (const Knob& knob : results.model.registry->knobs()) {
        stored.defaults[knob.id] = knob.defaultValue;
    }
    for (const std::vector<Outcome>& outcomes : results.outcomes) {
        std::vector<StoredOutcome>& row = stored.outcomes.emplace_back();
        for (const Outcome& outcome : outcomes) {
            row.push_back({outcome.knobs, outcome.spec, placeOf(outcome.batch, stored.batches),
                           outcome.whyIdentical});
        }
    }
    for (const BatchPtr& batch : results.idleBatches) {
        stored.idleBatches.push_back(placeOf(batch, stored.batches));
    }
    return stored;
}

void require(bool holds, std::string_view damage)
{
    if (!holds) {
        refuseDamagedWorkspace(damage);
    }
}

/// Runs a check of names and values against this build. A failure says where in the workspace.
template <typename Check>
void checkIn(const std::string& place, const Check& check)
{
    try {
        check();
    } catch (const InputError& error) {
        throw InputError(fmt::format("this build cannot use {}. {} The file was left as it is. "
                                     "Open it with the Soundcheck that saved it, or a newer one.",
                                     place, error.what()));
    }
}

void checkBranch(std::vector<KnobChange>& branch, const Registry& registry)
{
    for (KnobChange& change : branch) {
        const Knob& knob = registry.require(change.id);
        change = {change.time, knob.id, checkedValue(knob, change.value)};
    }
}

void checkRun(RunSpec& spec, const Registry& registry)
{
    spec.knobs = registry.checked(spec.knobs);
    checkBranch(spec.branch, registry);
}

void checkPreset(Preset& preset, const Registry& registry)
{
    preset.knobs = registry.checked(preset.knobs);
    preset.inherited = registry.checked(preset.inherited);
    preset.imported = registry.checked(preset.imported);
}

/// Returns its model.
const ModelDescription& checkScenario(Scenario& scenario, const Game& game)
{
    const ModelDescription& model = game.model(scenario.model).describe();
    scenario.overrides = model.registry->checked(scenario.overrides);
    checkBranch(scenario.branch, *model.registry);
    return model;
}

/// For a scenario that may be run again, and so must name only players that there are.
const ModelDescription& checkRunnable(Scenario& scenario, const Game& game)
{
    const ModelDescription& model = checkScenario(scenario, game);
    for (std::string& player : scenario.players) {
        player = model.player(player).id;
    }
    return model;
}

bool looksAtPlace(const Framing& framing)
{
    return framing.metres.value_or(1) > 0 && framing.metresDown.value_or(1) > 0 &&
           std::isfinite(length(framing.centre.value_or(Point())));
}

void checkSetup(Setup& setup, const Game& game, const GameList& games)
{
    const auto presets = std::ssize(setup.presets);
    require(presets > 0, "it has no preset");
    require(setup.baseline >= 0 && setup.baseline < presets,
            "its baseline is not among its presets");
    if (presets > limits::presetsInWindow) {
        refuseNewerWorkspace(fmt::format("it has {} presets, and this build holds up to {}",
                                         presets, limits::presetsInWindow));
    }
    setup.game = &game;
    const ModelDescription* model = nullptr;
    checkIn("the scenario", [&] { model = &checkRunnable(setup.scenario, game); });
    for (std::vector<Preset>* group : {&setup.presets, &setup.parked}) {
        for (Preset& preset : *group) {
            checkIn("the preset " + inQuotes(preset.name),
                    [&] { checkPreset(preset, *model->registry); });
        }
    }
    for (Bookmark& bookmark : setup.bookmarks) {
        require(looksAtPlace(bookmark.framing), "a bookmark's camera looks at no place");
        for (WatchedRun& run : bookmark.runs) {
            checkIn("the bookmark " + inQuotes(bookmark.note), [&] {
                checkRun(run.spec, *games.model(run.spec.model, game).describe().registry);
            });
        }
    }
}

void checkBatch(const Batch& batch, const StoredResults& results)
{
    const std::size_t runs = batch.capped.size();
    require(runs > 0 && runs == results.batches.front()->capped.size(),
            "its batches are not on the same seeds");
    require(batch.seeds.listed.empty() || batch.seeds.listed.size() >= runs,
            "its runs do not fit its list of seeds");
    require(batch.metricCount == std::ssize(results.metrics) &&
                batch.values.size() == runs * results.metrics.size() &&
                (batch.endings.empty() || batch.endings.size() == runs),
            "its runs do not fit its list of metrics");
    const auto fitsSeries = [&](const RunDetail& detail) {
        return detail.series.size() == results.series.size();
    };
    require(batch.details.size() <= runs && std::ranges::all_of(batch.details, fitsSeries),
            "its runs do not fit its list of series");
    int earliest = 0;
    for (const RunFailure& failure : batch.failures) {
        require(failure.run >= earliest && failure.run < batch.size(),
                "its failures are not among its runs");
        earliest = failure.run + 1;
    }
}

void checkShape(const StoredResults& results)
{
    const std::size_t presets = results.presets.size();
    const auto hasEveryPreset = [&](const auto& outcomes) { return outcomes.size() == presets; };
    require(presets > 0 && !results.players.empty() && !results.metrics.empty() &&
                results.outcomes.size() == results.players.size() &&
                std::ranges::all_of(results.outcomes, hasEveryPreset) &&
                (results.idleBatches.empty() || hasEveryPreset(results.idleBatches)),
            "its results do not fit their presets and players");
    for (const BatchPtr& batch : results.batches) {
        checkBatch(*batch, results);
    }
}

BatchPtr batchAt(const StoredResults& results, int place)
{
    require(place >= 0 && place < std::ssize(results.batches), "a result has no runs");
    return results.batches[place];
}

/// The values that were defaults when the results were made, and are not defaults now.
KnobValues formerDefaults(KnobValues defaults, const Registry& registry)
{
    std::erase_if(defaults, [&](const auto& entry) { return !registry.find(entry.first); });
    return registry.withoutDefaults(std::move(defaults));
}

void checkResultValues(StoredResults& results, const Game& game)
{
    const Registry& registry = *game.model(results.model).describe().registry;
    checkScenario(results.scenario, game);
    for (Preset& preset : results.presets) {
        checkPreset(preset, registry);
    }
    for (Player& player : results.players) {
        player.knobs = registry.checked(player.knobs);
    }
    const KnobValues former = formerDefaults(results.defaults, registry);
    for (std::vector<StoredOutcome>& outcomes : results.outcomes) {
        for (StoredOutcome& outcome : outcomes) {
            outcome.knobs = registry.checked(overlaid(former, outcome.knobs));
            outcome.spec.knobs = overlaid(former, outcome.spec.knobs);
            checkRun(outcome.spec, registry);
        }
    }
}

ComparisonPtr restoredResults(StoredResults& stored, const Game& game)
{
    checkShape(stored);
    checkIn("the results", [&] { checkResultValues(stored, game); });

    Comparison results{
        .model = measuredGame(game, stored.scenario.measures).model(stored.model).describe(),
        .presets = stored.presets,
        .scenario = stored.scenario,
        .players = stored.players,
        .timeCap = stored.timeCap,
        .warnings = stored.warnings,
        .final = stored.final};
    results.model.revision = stored.revision;
    results.model.metrics = stored.metrics;
    results.model.series = stored.series;
    for (const std::vector<StoredOutcome>& outcomes : stored.outcomes) {
        std::vector<Outcome>& row = results.outcomes.emplace_back();
        for (const StoredOutcome& outcome : outcomes) {
            row.push_back({.knobs = outcome.knobs,
                           .spec = outcome.spec,
                           .batch = batchAt(stored, outcome.batch),
                           .whyIdentical = outcome.whyIdentical});
        }
    }
    for (const int place : stored.idleBatches) {
        results.idleBatches.push_back(batchAt(stored, place));
    }
    analyse(results);
    return std::make_shared<const Comparison>(std::move(results));
}

/// The designers' notes are most of an imported preset, and hundreds of undo steps repeat them. So
/// a step stores this in their place when the step before has the same.
decltype(Preset::knobNotes) sameNotesMark()
{
    return {{"", ""}};
}

void markRepeatedNotes(std::vector<UndoStep>& steps, const Setup& present)
{
    auto before = std::make_shared<const Setup>(present);
    for (UndoStep& step : steps) {
        Setup setup = *step.setup;
        for (std::size_t at = 0; at < std::min(setup.presets.size(), before->presets.size());
             ++at) {
            if (setup.presets[at].knobNotes == before->presets[at].knobNotes) {
                setup.presets[at].knobNotes = sameNotesMark();
            }
        }
        before = std::exchange(step.setup, std::make_shared<const Setup>(std::move(setup)));
    }
}

/// Drops a step that cannot be run, as after the game has lost a knob, and those beyond it.
void restoreSteps(std::vector<UndoStep>& steps, const Setup& present, const Game& game,
                  const GameList& games)
{
    auto step = steps.begin();
    try {
        for (const Setup* before = &present; step != steps.end(); before = (step++)->setup.get()) {
            Setup setup = *step->setup;
            for (std::size_t at = 0; at < std::min(setup.presets.size(), before->presets.size());
                 ++at) {
                if (setup.presets[at].knobNotes == sameNotesMark()) {
                    setup.presets[at].knobNotes = before->presets[at].knobNotes;
                }
            }
            checkSetup(setup, game, games);
            step->setup = std::make_shared<const Setup>(std::move(setup));
        }
    } catch (const InputError&) {
        steps.erase(step, steps.end());
    }
}

Workspace checkedForm(StoredWorkspace stored, const Game& game, const GameList& games)
{
    checkSetup(stored.setup, game, games);
    for (HistoryEntry& entry : stored.history) {
        checkIn("the history entry " + inQuotes(entry.change),
                [&] { checkPreset(entry.preset, *checkRunnable(entry.scenario, game).registry); });
    }
    require(looksAtPlace(stored.viewpoint.framing), "its camera looks at no place");
    require(stored.viewpoint.time >= 0, "its clock stands before the start of the run");
    if (stored.recovery) {
        restoreSteps(stored.recovery->undo, stored.setup, game, games);
        restoreSteps(stored.recovery->redo, stored.setup, game, games);
    }
    const int lastPreset = static_cast<int>(stored.setup.presets.size()) - 1;
    return {.setup = std::move(stored.setup),
            .selected = std::clamp(stored.selected, 0, lastPreset),
            .history = std::move(stored.history),
            .results = stored.results ? restoredResults(*stored.results, game) : nullptr,
            .botResults = stored.botResults ? restoredResults(*stored.botResults, game) : nullptr,
            .viewpoint = std::move(stored.viewpoint),
            .recovery = std::move(stored.recovery)};
}

} // namespace

StoredWorkspace storedForm(const Workspace& workspace)
{
    StoredWorkspace stored{workspace.setup, workspace.selected, workspace.history};
    stored.game = workspace.setup.game->savedForm;
    // Results that another game has yet to replace could not be read without that game.
    if (workspace.results &&
        workspace.results->model.game->identity == workspace.setup.game->identity) {
        stored.results = storedResults(*workspace.results);
    }
    if (workspace.botResults) {
        stored.botResults = storedResults(*workspace.botResults);
    }
    stored.viewpoint = workspace.viewpoint;
    stored.recovery = workspace.recovery;
    if (stored.recovery) {
        markRepeatedNotes(stored.recovery->undo, stored.setup);
        markRepeatedNotes(stored.recovery->redo, stored.setup);
    }
    return stored;
}

Workspace restoredForm(StoredWorkspace stored, GameList& games)
{
    const Game* game = nullptr;
    if (stored.game.empty()) {
        checkIn("the scenario",
                [&] { game = &games.model(stored.setup.scenario.model, games.first()).game(); });
    } else {
        checkIn("its external game", [&] { game = &games.restore(stored.game); });
    }
    return checkedForm(std::move(stored), *game, games);
}

} // namespace soundcheck
