#pragma once

#include <QWidget>

class QComboBox;
class QLabel;

namespace soundcheck {

class EntryTableModel;
class NamedScatter;

/// One column of a table against another, with a point for each listed row.
class ScatterPane : public QWidget {
    Q_OBJECT

public:
    /// The model must outlive it.
    ScatterPane(const EntryTableModel& model, QWidget* parent);

    /// Rings the entry's point. A negative one rings none.
    void highlight(int entry);
    QWidgetList tabStops() const;

signals:
    void entryClicked(int entry);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void offerColumns();
    void redraw();

    const EntryTableModel& m_model;
    QComboBox* m_up;
    QComboBox* m_across;
    NamedScatter* m_chart;
    QLabel* m_outliers;
};

} // namespace soundcheck
