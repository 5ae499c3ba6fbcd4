#include "model/games/coven_rush/studies/arena/matchup_study.h"

#include "model/base/text.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/studies/arena/arena_studies.h"
#include "model/report/reproduction.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

using namespace arena;

StudyResult play(const StudyContext& context, MatchupPlan plan)
{
    plan.seeds = context.seeds;
    StudyResult result;
    for (const Preset& preset : context.presets) {
        const Matchups matchups =
            playMatchups(context.lab, context.model->game(), context.knobsFor(preset), plan);
        std::ranges::move(matchupFindings(matchups, preset.name),
                          std::back_inserter(result.findings));
        result.sections.push_back(
            {preset.name,
             {matchupChart(matchups, preset.name), rankingTable(matchups, preset.name)}});
        Table sheet = matchupSheet(matchups, preset.name);
        if (result.sheets.empty()) {
            result.sheets.push_back(std::move(sheet));
        } else {
            std::ranges::move(sheet.rows, std::back_inserter(result.sheets.front().rows));
        }
    }
    result.caveats = {
        "A cell is the party's F at the end less the enemies', less what Lanchester's square law "
        "predicts, as a share of the stronger side's F at the start. Between equal sides the law "
        "magnifies a small edge: a side that is 15% stronger keeps half its F.",
        "The sides start in lines 25 m apart, on open ground and without the witch. The table of "
        "species averages each pair over both ways round."};
    return result;
}

std::string commandFor(const MatchupPlan& plan)
{
    std::vector<std::string> names;
    names.reserve(plan.species.size());
    for (const int species : plan.species) {
        names.emplace_back(allSpecies[species].name);
    }
    return fmt::format("arena --matchups {} --level {} --count {}",
                       names.empty() ? "all" : join(names, ","), levelNames[plan.level],
                       plan.count);
}

} // namespace

Study matchupsStudy()
{
    return {.name = "matchups",
            .title = "Matchups",
            .summary = "Where does fighting value misjudge one species against another?",
            .model = "game",
            .seeds = MatchupPlan().seeds.count,
            .recipe = [](const StudyContext& context) { return play(context, {}); }};
}

Report matchupReport(StudyRequest request, const MatchupPlan& plan)
{
    Study study = matchupsStudy();
    study.recipe = [&plan](const StudyContext& context) { return play(context, plan); };
    request.seeds = plan.seeds;
    Report report = runStudy(study, request);
    const Scenario scenario{
        .model = study.model, .seeds = plan.seeds, .overrides = request.overrides};
    report.sections.back().blocks.back() = Command{forAnySystem(commandScript(
        commandFor(plan), request.game->model(study.model).describe(), request.presets, scenario))};
    return report;
}

} // namespace soundcheck
