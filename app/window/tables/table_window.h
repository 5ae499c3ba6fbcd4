#pragma once

#include "model/knobs/entry_table.h"

#include <QPointer>
#include <QWidget>

class QComboBox;

namespace soundcheck {

class ColumnSource;
class Document;
class TableEditor;

/// Edits the selected preset's knobs as tables, beside the columns that its sources measure.
class TableWindow : public QWidget {
    Q_OBJECT

public:
    /// It takes the ColumnSources among the owner's children.
    TableWindow(Document& document, QWidget* owner);

    /// Goes to the knob's cell, if it has one.
    void showKnob(const std::string& id);

private:
    void listTables();
    void listPresets();
    void refresh();
    void edit(const KnobValues& values, const QString& name);
    void measure();
    /// Null if the game has none.
    const EntryTable* shownTable() const;

    Document& m_document;
    QList<QPointer<ColumnSource>> m_sources;
    std::shared_ptr<const Registry> m_registry;
    std::vector<EntryTable> m_tables;
    QComboBox* m_tableChoice;
    QComboBox* m_presetChoice;
    TableEditor* m_editor;
};

} // namespace soundcheck
