#pragma once

#include "model/games/coven_rush/files/game_export.h"
#include "model/games/coven_rush/files/overlay_export.h"

#include <QDialog>

class QLabel;
class QPushButton;
class QTextBrowser;

namespace soundcheck {

/// What an export would write, and what it would leave out. It writes nothing itself.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(const QString& presetName, QWidget* parent);

    void showPlan(const ExportPlan& plan);
    void showOverlay(const OverlayExport& overlay);
    /// A sentence in place of the diff: that one is on its way, or why there is none.
    void showMessage(const QString& text);
    /// A warning above the buttons, which outlasts the next plan.
    void setProblem(const QString& text);

signals:
    void writeRequested();
    void otherFilesRequested();

private:
    void showPage(const QString& summary, const QString& html, bool canWrite);

    QLabel* m_summary;
    QTextBrowser* m_page;
    QLabel* m_problem;
    QPushButton* m_otherFiles;
    QPushButton* m_write;
};

} // namespace soundcheck
