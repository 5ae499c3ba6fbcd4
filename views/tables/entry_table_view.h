#pragma once

#include "views/tables/cell_edit.h"
#include "views/tables/entry_table_model.h"

#include <QTableView>

namespace soundcheck {

/// A table's cells, edited as in a spreadsheet. What is typed goes to every selected cell.
/// It is passive: it reports edits, and shows the values that its model is given.
class EntryTableView : public QTableView {
    Q_OBJECT

public:
    explicit EntryTableView(QWidget* parent = nullptr);

    EntryTableModel& cells() const { return *m_model; }
    void setContents(TableContents contents);
    /// Does nothing if the entry is not listed.
    void goTo(int entry, int column);

    // Each of these changes all the cells or none, and says which.
    void editSelection(const CellEdit& edit);
    void resetSelection();
    void paste();

    void copy();
    void copyTable();

signals:
    /// Checked values, for one undo step of that name.
    void edited(const soundcheck::KnobValues& values, const QString& name);
    void remarked(const QString& text);
    void refused(const QString& reason);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    using NewValue = std::function<KnobValue(const Knob& knob, const KnobValue& now)>;

    void addCommands();
    void selectLine(QItemSelectionModel::SelectionFlag line);
    void enter(const QModelIndex& cell, const QString& text);
    void changeCells(const QModelIndexList& cells, const NewValue& newValue);
    void report(KnobValues values);
    void sortByClick(int column);
    void fitColumns();

    EntryTableModel* m_model;
};

} // namespace soundcheck
