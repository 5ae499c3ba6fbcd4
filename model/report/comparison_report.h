#pragma once

#include "model/lab/decisions/scorecard.h"
#include "model/lab/surveys/confirmation.h"
#include "model/lab/watching/bookmark.h"
#include "model/report/document/report.h"
#include "model/report/report_plan.h"

namespace soundcheck {

struct ReportOptions {
    std::string notes; ///< The designer's.
    std::vector<Bookmark> bookmarks;
    /// Only XLSX and CSV hold the sheets, and a million runs take much memory.
    bool withSheets = true;
    std::stop_token stop;
    /// Its verdicts replace the comparison's own. If they do for every candidate, so do its tables,
    /// charts and maps.
    std::optional<Confirmation> confirmation;
    /// With none, one of the usual measures is made from the comparison.
    std::optional<Scorecard> scorecard;
    std::string goalsText; ///< Its goals as a file, for the command that reproduces it.
    Decisions decisions;
    std::vector<Preset> parked;
    ReportPlan plan;
};

/// A part of the report that the designer may move or leave out.
struct ReportSection {
    std::string_view id;
    std::string_view name;
    bool isForMany = true; ///< Whether it is there unasked with several candidates too.
};

/// In their usual order.
std::span<const ReportSection> reportSections();
/// The ids of those that a report on so many presets has.
std::vector<std::string> sectionsWanted(const ReportPlan& plan, std::size_t presets);

/// The whole report, on one preset or several. It replays runs for its maps, so call it away from
/// the UI thread. Throws Cancelled.
Report comparisonReport(const Model& quickModel, const Comparison& quick,
                        const ReportOptions& options);

constexpr std::string_view notesHeading = "Designer's notes";

/// The report with these notes in place of its own. With none, their section stays, but is empty.
Report withNotes(Report report, const std::string& notes);

/// The findings, the results and what changed: what `run` and `compare` print.
Report briefReport(const Comparison& quick, const std::optional<Confirmation>& confirmation = {},
                   const std::optional<Scorecard>& scorecard = {});

} // namespace soundcheck
