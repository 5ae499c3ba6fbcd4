#pragma once

#include "views/charts/chart_export.h"

#include <QDialog>
#include <QFutureWatcher>

class QCheckBox;
class QComboBox;
class QLabel;
class QSpinBox;

namespace soundcheck {

/// Copies or saves one chart in a chosen format and size.
class ChartExportDialog : public QDialog {
    Q_OBJECT

public:
    ChartExportDialog(Chart chart, const ChartExport& options, QWidget* parent);

    ChartExport options() const;
    /// Writes the file in the background. Then the dialog closes, or else shows why it could not.
    void saveTo(const QString& path);
    /// Does nothing while a file is being written, so that a failure cannot go unseen.
    void reject() override;

private:
    QWidget* makeButtons();
    void enableFields();
    void askWhereToSave();
    void showSaved();

    Chart m_chart;
    std::optional<Viewport> m_zoom;
    QComboBox* m_format;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QSpinBox* m_density;
    QCheckBox* m_dark;
    QLabel* m_problem;
    QFutureWatcher<QString> m_saving; ///< Gives the reason if it failed.
};

} // namespace soundcheck
