#pragma once

#include "app/session/session.h"

namespace soundcheck {

struct Study;

/// Opens the preview of a report on the document's comparison. It fills in once that is final.
void showComparisonReport(Session& session, QWidget* window);

/// Runs a study, on its own presets or on the document's, and opens its report.
void showStudy(Session& session, const Study& study, bool onOwnPresets, QWidget* window);

} // namespace soundcheck
