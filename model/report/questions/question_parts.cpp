#include "model/report/questions/question_parts.h"

#include "model/base/text.h"
#include "model/lab/wording.h"
#include "model/report/experiments/experiment_parts.h"
#include "model/report/failure_section.h"
#include "model/report/reproduction.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {

std::string subjectOfTrack(const Coverage& coverage, int track)
{
    const std::string& play = coverage.plan.players[coverage.playerOf(track)].play;
    const std::string& preset = coverage.plan.presets[coverage.presetOf(track)].name;
    return play.empty() ? "On " + preset : fmt::format("For {} on {}", play, preset);
}

std::string basisOf(const Coverage& coverage)
{
    std::vector<std::string> parts{modelTitle(coverage.plan.model),
                                   counted(coverage.seedCount(), "seed")};
    if (coverage.failures.count > 0) {
        parts.back() += ", less " + counted(coverage.failures.count, "run") + " that failed";
    }
    if (!coverage.where.empty()) {
        parts.push_back("only runs where " + coverage.where + ", so a description and no verdict");
    }
    return join(parts, " · ");
}

std::vector<Cell> trackCells(const Coverage& coverage, int track)
{
    return {coverage.plan.presets[coverage.presetOf(track)].name,
            coverage.plan.players[coverage.playerOf(track)].id};
}

void addSmallPrint(Report& report, const Coverage& coverage, const std::string& command,
                   std::vector<std::string> caveats)
{
    const Comparison& plan = coverage.plan;
    addFailures(report, coverage.failures, plan.scenario.external);
    caveats.insert(caveats.begin(), plan.warnings.begin(), plan.warnings.end());
    std::ranges::copy(plan.model.caveats, std::back_inserter(caveats));
    const std::string filter =
        coverage.where.empty() ? "" : " --where " + shellWord(coverage.where);
    addClosingSections(report, std::move(caveats),
                       commandScript(command + filter, plan.model, plan.presets, plan.scenario));
}

} // namespace soundcheck
