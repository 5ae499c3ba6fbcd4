#include "app/session/workspace_report.h"

#include "app/session/setup_edits.h"
#include "model/files/presets/goals_file.h"
#include "model/report/comparison_report.h"

namespace soundcheck {

ScorecardRequest scorecardRequestFor(const Setup& setup)
{
    return {setup.goals, setup.scored, !setup.isModelByHand && setup.game->models.size() > 1};
}

Report workspaceReport(const Lab& lab, const Setup& setup, const ComparisonPtr& ready,
                       const std::optional<ConfirmationRequest>& ripening, bool withSheets)
{
    const Comparison quick = ready ? *ready : compare(lab, questionFor(setup));
    ReportOptions options{.notes = setup.notes,
                          .bookmarks = setup.bookmarks,
                          .withSheets = withSheets,
                          .stop = lab.stop,
                          .goalsText = setup.goals.empty() ? "" : goalsText(setup.goals),
                          .decisions = setup.decisions,
                          .parked = setup.parked,
                          .plan = setup.report};
    if (ripening) {
        options.confirmation = confirm(lab, quick, *ripening);
    }
    options.scorecard = scorecardOf(lab, quick, ripening ? &*options.confirmation : nullptr,
                                    scorecardRequestFor(setup));
    return comparisonReport(setup.model(), quick, options);
}

} // namespace soundcheck
