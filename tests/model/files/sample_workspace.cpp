#include "tests/model/files/sample_workspace.h"

#include "model/models.h"

namespace soundcheck {

Workspace sampleWorkspace(int seeds)
{
    const Model& model = builtinModel("siege");
    const Preset candidate{.name = "Slower growth ✓",
                           .notes = "Two lines,\n and \"quotes\"",
                           .knobs = {{"population.growth.perWave", 0.1 + 0.2},
                                     {"world.enabled", true},
                                     {"world.rarity", std::string("epic")},
                                     {"look.glowColour", std::string("#ff8800")}},
                           .extends = "current",
                           .inherited = {{"world.enabled", true}},
                           .file = "presets/slower growth.json",
                           .colour = 3};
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
        .bookmarks = {{{{"Slower, branched", 3, branched}}, "good", 1234.5, "The sieges merge"}},
        .notes = "  For the lead: 1,5 is not 1.5.\n"};
    workspace.selected = 1;
    workspace.history = {
        {"Growth per wave 0.5 → 0.3", candidate, scenario, 1, "lasts longer", "good", 61.25, -2.5},
        {.preset = candidate,
         .scenario = {.seeds = {.only = 16838}, .precision = 0.25, .branch = branched.branch}}};
    workspace.results = std::make_shared<const Comparison>(compare(
        {}, {.model = &model, .presets = {{.name = "current"}, candidate}, .scenario = scenario}));
    return workspace;
}

} // namespace soundcheck
