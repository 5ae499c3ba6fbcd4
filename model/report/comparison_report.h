#pragma once

#include "model/lab/surveys/confirmation.h"
#include "model/lab/watching/bookmark.h"
#include "model/report/document/report.h"

namespace soundcheck {

struct ReportOptions {
    std::string notes; ///< The designer's.
    std::vector<Bookmark> bookmarks;
    std::vector<Chart> extraCharts; ///< They follow the comparison's own.
    /// Sentences that only the caller knows, such as that the knobs have since been edited.
    std::vector<std::string> extraCaveats;
    /// Only XLSX and CSV hold the sheets, and a million runs take much memory.
    bool withSheets = true;
    std::stop_token stop;
    /// Its verdicts replace the comparison's own. If they do for every candidate, so do its tables,
    /// charts and maps.
    std::optional<Confirmation> confirmation;
};

/// The whole report, on one preset or several. It replays runs for its maps, so call it away from
/// the UI thread. Throws Cancelled.
Report comparisonReport(const Model& quickModel, const Comparison& quick,
                        const ReportOptions& options);

constexpr std::string_view notesHeading = "Designer's notes";

/// The report with these notes in place of its own. With none, their section stays, but is empty.
Report withNotes(Report report, const std::string& notes);

/// The findings, the results and what changed: what `run` and `compare` print.
Report briefReport(const Comparison& quick, const std::optional<Confirmation>& confirmation = {});

} // namespace soundcheck
