#include "app/session/setup_edits.h"
#include "model/api/replay.h"
#include "model/files/presets/preset_file.h"
#include "model/files/workspace/workspace_file.h"
#include "model/games/coven_rush/rules/purpose.h"
#include "model/report/comparison_report.h"
#include "model/studies/study.h"
#include "tests/bench/bench.h"
#include "tests/support/coven_rush.h"
#include "views/report/report_writer.h"

#include <QTemporaryDir>

namespace soundcheck {
namespace {

double idleRunsPerSecond(int jobs)
{
    constexpr int seeds = 10'000;
    const BatchRequest request{&covenRush().model("siege"), {{"party.interval", 60.0}}, {seeds}};
    return seeds * 1000 / millisecondsFor([&] { Lab{.jobs = jobs}.run({request}); });
}

double oneCore()
{
    return medianOf(5, [] { return idleRunsPerSecond(1); });
}

double twoCoresAgainstOne()
{
    return medianOf(5, [] { return idleRunsPerSecond(2) / idleRunsPerSecond(1); });
}

/// The slowest of many seeks, in a random order, through the best player's runs.
double slowestSeek(const char* modelId)
{
    const Model& model = covenRush().model(modelId);
    double slowest = 0;
    for (int run = 0; run < 3; ++run) {
        const auto replay =
            model.open(model.specFor(model.describe().player("expert").knobs, nthSeed(run)));
        for (int seek = 0; seek < 200; ++seek) {
            const int index =
                Draw(run, Purpose::Site).of(seek).below(static_cast<int>(replay->lastFrame()) + 1);
            slowest = std::max(slowest, millisecondsFor([&] { replay->frame(index); }));
        }
    }
    return slowest;
}

/// From nothing to a file, in the slowest format, for four presets and two players.
double slowestReport()
{
    Setup setup = openingWorkspace(covenRush()).setup;
    for (const char* name : {"attrition", "director"}) {
        addPreset(setup, loadPreset(name, covenRush()));
    }
    const Question request = questionFor(setup);
    const QTemporaryDir folder;
    double slowest = 0;
    for (const char* name : {"r.html", "r.pdf", "r.md", "r.xlsx", "r.csv"}) {
        slowest =
            std::max(slowest, millisecondsFor([&] {
                         writeReport(comparisonReport(*request.model, compare({}, request), {}),
                                     folder.filePath(name).toStdString());
                     }));
    }
    return slowest;
}

double slowerOfSaveAndOpen()
{
    Workspace workspace = openingWorkspace(covenRush());
    workspace.setup.scenario.seeds = {25'000};
    workspace.results =
        std::make_shared<const Comparison>(compare({}, questionFor(workspace.setup)));
    const QTemporaryDir folder;
    const std::string path = folder.filePath("big.soundcheck").toStdString();
    const double saving = millisecondsFor([&] { saveWorkspace(workspace, path); });
    return std::max(saving, millisecondsFor([&] { loadWorkspace(path, testGames()); }));
}

double workbookSeconds()
{
    Workspace workspace = openingWorkspace(covenRush());
    workspace.setup.scenario.seeds = {25'000};
    const Question request = questionFor(workspace.setup);
    const Comparison comparison = compare({}, request);
    const QTemporaryDir folder;
    return millisecondsFor([&] {
               writeReport(comparisonReport(*request.model, comparison, {.withSheets = true}),
                           folder.filePath("big.xlsx").toStdString());
           }) /
           1000;
}

double lossPenaltyStudy()
{
    // 3 seeds × 4 policies × 3 skills × 6 variants is the published 216 runs.
    const StudyRequest request{
        .game = &covenRush(),
        .lab = {.jobs = 2},
        .seeds = SeedPlan{3},
    };
    return medianOf(
        3, [&] { return millisecondsFor([&] { runStudy(findStudy("loss-penalty"), request); }); });
}

} // namespace

std::vector<Benchmark> modelMeasures()
{
    return {
        {"one-core", "Idle siege runs at 60 s waves, on one core", "runs/s", Better::Higher, 10000,
         oneCore},
        {"two-cores", "Two cores against one", "×", Better::Higher, 1.8, twoCoresAgainstOne},
        {"seek", "Slowest seek, siege model", "ms", Better::Lower, 16,
         [] { return slowestSeek("siege"); }},
        {"states-seek", "Slowest seek, state model", "ms", Better::Lower, 50,
         [] { return slowestSeek("states"); }},
        {"report", "Compare 4 presets and write the slowest report format", "ms", Better::Lower,
         2000, slowestReport},
        {"workspace", "Save or open a workspace of 100,000 runs", "ms", Better::Lower, 2000,
         slowerOfSaveAndOpen},
        {"workbook", "Write a workbook of 100,000 runs", "s", Better::Lower, 3, workbookSeconds},
        {"loss-penalty", "The loss-penalty study, 216 runs on two cores", "ms", Better::Lower, 3000,
         lossPenaltyStudy},
    };
}

} // namespace soundcheck
