#pragma once

#include "views/charts/chart_export.h"

#include <QDialog>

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
    /// Closes the dialog, or else keeps it open and shows why the file could not be written.
    void saveTo(const QString& path);

private:
    QWidget* makeButtons();
    void enableFields();
    void askWhereToSave();

    Chart m_chart;
    std::optional<Viewport> m_zoom;
    QComboBox* m_format;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QSpinBox* m_density;
    QCheckBox* m_dark;
    QLabel* m_problem;
};

} // namespace soundcheck
