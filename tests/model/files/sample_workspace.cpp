#include "tests/model/files/sample_workspace.h"

#include "model/files/workspace/finished_experiment.h"
#include "model/games/coven_rush/rules/arena_setup.h"
#include "tests/support/coven_rush.h"

#include <algorithm>

namespace soundcheck {

Workspace sampleWorkspace(int seeds)
{
    const Model& model = covenRush().model("siege");
    const Preset candidate{.name = "Slower growth ✓",
                           .notes = "Two lines,\n and \"quotes\"",
                           .knobs = {{"population.growth.perWave", 0.1 + 0.2},
                                     {"world.enabled", true},
                                     {"world.rarity", std::string("epic")},
                                     {"look.glowColour", std::string("#ff8800")}},
                           .extends = "current",
                           .inherited = {{"world.enabled", true}},
                           .file = "presets/slower growth.json",
                           .colour = 3,
                           .id = 3};
    const Scenario scenario{.model = "siege",
                            .players = {"idle", "good"},
                            .seeds = {.count = seeds},
                            .overrides = {{"sim.maxWaves", 12.0}}};
    RunSpec branched = model.specFor(candidate.knobs, 18'446'744'073'709'551'615ULL);
    branched.branch = {{600.5, "party.interval", 60.0}};

    Workspace workspace;
    workspace.setup = {
        .presets = {candidate, {.name = "current"}},
        .baseline = 1,
        .scenario = scenario,
        .bookmarks = {{{{"Slower, branched", 3, branched, 3}}, "good", 1234.5, "The sieges merge"}},
        .notes = "  For the lead: 1,5 is not 1.5.\n",
        .game = &covenRush()};
    workspace.selected = 1;
    workspace.history = {
        {"Growth per wave 0.5 → 0.3", candidate, scenario, 1, "lasts longer", "good", 61.25, -2.5},
        {.preset = candidate,
         .scenario = {.model = "siege",
                      .seeds = {.only = 16838},
                      .precision = 0.25,
                      .branch = branched.branch}}};
    workspace.results = std::make_shared<const Comparison>(compare(
        {}, {.model = &model, .presets = {{.name = "current"}, candidate}, .scenario = scenario}));
    return workspace;
}

Workspace fullWorkspace()
{
    Workspace workspace = sampleWorkspace(4);
    const ArenaSetup arena{.name = "Wolves in a ring",
                           .party = {{"bear", Young, 2}},
                           .enemies = {{"wolf", Adult, 5}, {"owl", Legend, 1}},
                           .enraged = true,
                           .layout = ArenaLayout::Ring,
                           .distance = 12.5,
                           .areaRadius = 40,
                           .timeCap = 90,
                           .movement = "circle",
                           .pace = 0.5,
                           .invites = true,
                           .endlessHits = true,
                           .firstMoveOnly = true,
                           .buffs = {"owl", "owl"}};
    Setup& setup = workspace.setup;
    setup.starts = {startOf(arena)};
    setup.goals = {{.name = "Skill pays",
                    .model = "siege",
                    .of = "p10",
                    .runs = {"waves", "good", {{"boot.time", 60.0}}},
                    .over = GoalRuns{.player = "idle"},
                    .min = 1.5},
                   {.name = "A short tail", .runs = {"minutes"}, .minus = GoalRuns{}, .max = 9}};
    setup.versionSource = {"/games/coven", {"config/tuning.json", "config/legends.json"}};
    setup.playtestLogs = {"logs/friday.json"};
    setup.presets[0].gameFiles = {"config/tuning.json"};
    setup.presets[0].linked = true;
    setup.presets[0].knobNotes = {{"boot.time", "Long enough to find the first area."}};
    setup.bookmarks[0].runs[0].spec.start = startOf(arena);
    workspace.history[0].scenario.seeds.first = 5000;
    workspace.history[0].scenario.start = startOf(arena);

    Comparison results = *workspace.results;
    Batch batch = *results.outcomes[1][1].batch;
    std::fill_n(batch.values.begin() + 2 * batch.metricCount, batch.metricCount, missing);
    batch.capped[2] = 0;
    batch.failures = {{2, "It ran out of wolves."}};
    results.outcomes[1][1].batch = std::make_shared<const Batch>(std::move(batch));
    analyse(results);
    workspace.results = std::make_shared<const Comparison>(std::move(results));
    return workspace;
}

Workspace format4Workspace()
{
    Workspace workspace = fullWorkspace();
    const auto earlier = std::make_shared<const Setup>(workspace.setup);
    Setup& setup = workspace.setup;
    setup.bookmarks[0].framing = {Subject{Subject::Kind::Thing, 41}, Point{120, -40}, 80, 56};
    Preset& preset = setup.presets[0];
    preset.imported = {{"boot.time", 240.0}};
    preset.warnings = {"One key was not read."};
    preset.stated = {"population.growth.perWave"};
    preset.fileDigest = std::string("sixteen \0\n bytes", 16);

    const Table table{"Cells", {"Growth", "Minutes"}, {{"0.4", {"61.3", 61.25}}}};
    const Chart chart{.title = "Run length",
                      .x = {.name = "Growth", .rungs = {0.4, 0.5}},
                      .series = {{.name = "good",
                                  .mark = Mark::Bars,
                                  .dash = Dash::Dotted,
                                  .points = {{.x = 0.4, .y = 61.25, .tag = 7}}}},
                      .heatMap = HeatMap{.rows = {{1, 2}}, .centre = 0}};
    const Section section{
        "Cells", {Paragraph{"Two."}, Bullets{{"a", "b"}}, table, chart, Command{"soundcheck run"}}};
    const FinishedExperiment sweep{{"A sweep", {"Longer."}, {section}, {table}}, {preset}};
    workspace.recovery = {.undo = {{"Add a bookmark", earlier}},
                          .redo = {{"Edit the notes", earlier}},
                          .experiments = {std::make_shared<const FinishedExperiment>(sweep)},
                          .originDigest = preset.fileDigest,
                          .unsaved = false};
    return workspace;
}

} // namespace soundcheck
