#pragma once

#include "views/tables/table_contents.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace soundcheck {

class EntryTableView;
class ScatterPane;

/// A table of knobs with its filter, its tools and its scatter.
/// It is passive: it reports edits, and shows the contents that it is given.
class TableEditor : public QWidget {
    Q_OBJECT

public:
    /// The `choosers` go first in its top row.
    TableEditor(const QWidgetList& choosers, QWidget* parent);

    void setContents(TableContents contents);
    /// Lists the knob's row, and gives its cell the focus.
    void showKnob(const Knob& knob);
    void showProblem(const QString& text);

signals:
    /// Checked values, for one undo step of that name.
    void edited(const soundcheck::KnobValues& values, const QString& name);
    void measureRequested();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLayout* makeTopRow(const QWidgetList& choosers);
    QLayout* makeToolRow();
    void applyFilter();
    void applyAmount();
    void showCurrentCell();
    void showRemark(const QString& text);
    void showMeasuring();

    QLineEdit* m_filter;
    QCheckBox* m_changedOnly;
    QPushButton* m_measure;
    QCheckBox* m_showScatter;
    EntryTableView* m_view;
    ScatterPane* m_scatter;
    QComboBox* m_operation;
    QLineEdit* m_amount;
    QLabel* m_message;
    QWidgetList m_tools; ///< Those under the table, in order.
    QString m_measuringProblem;
};

} // namespace soundcheck
