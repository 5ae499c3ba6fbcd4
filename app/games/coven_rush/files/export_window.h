#pragma once

#include "app/session/session.h"

namespace soundcheck {

enum class ExportForm { IntoFiles, Overlay };

/// For a file dialog.
QString gameFileFilter();

/// Shows what exporting the selected preset would write, and writes it if the designer agrees.
/// `done` is then given a remark for the status bar.
void showExport(Session& session, ExportForm form, QWidget* window,
                std::function<void(const QString&)> done);

} // namespace soundcheck
