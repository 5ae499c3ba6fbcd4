#pragma once

#include "app/session/session.h"

namespace soundcheck {

struct Report;
struct Study;

/// Opens a window on a report that is ready.
void showReport(Report report, QWidget* window);
/// Opens a window that shows the report once `make` has worked it out, away from the UI thread.
void showReport(Session& session, const QString& title, QWidget* window,
                const std::function<Report(const Lab&)>& make);

/// Opens a window on what an experiment had given before a crash.
void showRecovered(Session& session, FinishedExperiment experiment, QWidget* window);

/// Opens the preview of a report on the document's comparison. It fills in once that is final.
void showComparisonReport(Session& session, QWidget* window);

/// Runs a study, on its own presets or on the document's, and opens its report.
void showStudy(Session& session, const Study& study, bool onOwnPresets, QWidget* window);

} // namespace soundcheck
