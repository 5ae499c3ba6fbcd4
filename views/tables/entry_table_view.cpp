#include "views/tables/entry_table_view.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "views/tables/cell_delegate.h"
#include "views/tables/table_clipboard.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int tableRowHeight = 25;
constexpr int widestTableColumn = 260;
constexpr int rowsMeasured = 40;

QString countText(std::size_t count, std::string_view noun)
{
    return QString::fromStdString(counted(static_cast<std::int64_t>(count), noun));
}

} // namespace

EntryTableView::EntryTableView(QWidget* parent)
    : QTableView(parent),
      m_model(new EntryTableModel(this))
{
    setObjectName("entryTable");
    setAccessibleName(tr("Table of knobs"));
    setAccessibleDescription(tr("Type a value, +5 or +10% to change every selected cell."));
    setModel(m_model);
    auto* delegate = new CellDelegate(*m_model, this);
    setItemDelegate(delegate);
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    setTabKeyNavigation(false);
    setCornerButtonEnabled(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(tableRowHeight);
    verticalHeader()->setMaximumWidth(widestTableColumn);
    for (QHeaderView* header : {verticalHeader(), horizontalHeader()}) {
        header->setHighlightSections(false);
        header->setTextElideMode(Qt::ElideRight);
    }
    addCommands();

    connect(delegate, &CellDelegate::entered, this, &EntryTableView::enter);
    connect(horizontalHeader(), &QHeaderView::sectionClicked, this, &EntryTableView::sortByClick);
    connect(m_model, &EntryTableModel::columnsChanged, this, [this] {
        for (int column = 0; column < m_model->columnCount(); ++column) {
            setColumnWidth(column, horizontalHeader()->minimumSectionSize());
        }
    });
    connect(m_model, &EntryTableModel::modelReset, this,
            [this] { setCurrentIndex(m_model->index(0, m_model->contents().firstField())); });
}

void EntryTableView::addCommands()
{
    const auto add = [this](const char* name, const QString& text, const QKeySequence& key,
                            auto act) {
        QAction* action = addAction(text, key, this, act);
        action->setObjectName(name);
        action->setShortcutContext(Qt::WidgetShortcut);
        action->setShortcutVisibleInContextMenu(true);
    };
    const auto sorting = [this](Qt::SortOrder order) {
        return [this, order] { m_model->sort(currentIndex().column(), order); };
    };
    add("copyCells", tr("&Copy"), QKeySequence::Copy, [this] { copy(); });
    add("copyNamedCells", tr("Copy the &table with its names"), Qt::CTRL | Qt::SHIFT | Qt::Key_C,
        [this] { copyTable(); });
    add("pasteCells", tr("&Paste"), QKeySequence::Paste, [this] { paste(); });
    add("resetCells", tr("Back to the &baseline"), QKeySequence::Delete,
        [this] { resetSelection(); });
    add("selectColumn", tr("Select the c&olumn"), Qt::CTRL | Qt::Key_Space,
        [this] { selectLine(QItemSelectionModel::Columns); });
    add("selectRow", tr("Select the &row"), Qt::SHIFT | Qt::Key_Space,
        [this] { selectLine(QItemSelectionModel::Rows); });
    add("sortRising", tr("Sort, &least first"), Qt::ALT | Qt::Key_Up, sorting(Qt::AscendingOrder));
    add("sortFalling", tr("Sort, &greatest first"), Qt::ALT | Qt::Key_Down,
        sorting(Qt::DescendingOrder));
    add("sortByName", tr("Sort by &name"), {},
        [this] { m_model->sort(EntryTableModel::byName, Qt::AscendingOrder); });
}

void EntryTableView::selectLine(QItemSelectionModel::SelectionFlag line)
{
    selectionModel()->select(selectionModel()->selection(), QItemSelectionModel::Select | line);
}

void EntryTableView::setContents(TableContents contents)
{
    m_model->setContents(std::move(contents));
    fitColumns();
}

/// A column only grows, so that the cells stay where they are as values change.
void EntryTableView::fitColumns()
{
    const auto widthOf = [this](const QString& text) {
        return fontMetrics().horizontalAdvance(text) + 2 * CellDelegate::padding + 4;
    };
    const TableContents& contents = m_model->contents();
    const int top = std::max(0, rowAt(0));
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const QString title = QString::fromStdString(contents.heading(column).title());
        int width = widthOf("↓ " + title + (contents.isMeasured(column) ? tr(", stale") : ""));
        width = std::max(width, widthOf("0000.00"));
        for (int row = top; row < std::min(top + rowsMeasured, m_model->rowCount()); ++row) {
            width = std::max(width, widthOf(m_model->index(row, column).data().toString()));
        }
        setColumnWidth(column, std::max(columnWidth(column), std::min(width, widestTableColumn)));
    }
}

void EntryTableView::goTo(int entry, int column)
{
    const std::vector<int>& entries = m_model->entries();
    if (const auto row = std::ranges::find(entries, entry); row != entries.end()) {
        const QModelIndex cell = m_model->index(static_cast<int>(row - entries.begin()), column);
        selectionModel()->setCurrentIndex(cell, QItemSelectionModel::ClearAndSelect);
        scrollTo(cell);
    }
}

/// The greatest first, then the least first, then as the game has them.
void EntryTableView::sortByClick(int column)
{
    if (QGuiApplication::keyboardModifiers() != Qt::NoModifier) {
        return; // It adds the column to the selection.
    }
    if (m_model->sortColumn() != column) {
        m_model->sort(column, Qt::DescendingOrder);
    } else {
        const bool wasFalling = m_model->sortOrder() == Qt::DescendingOrder;
        m_model->sort(wasFalling ? column : EntryTableModel::unsorted, Qt::AscendingOrder);
    }
    selectionModel()->setCurrentIndex(m_model->index(0, column),
                                      QItemSelectionModel::ClearAndSelect |
                                          QItemSelectionModel::Columns);
}

void EntryTableView::keyPressEvent(QKeyEvent* event)
{
    const Knob* knob = m_model->knobAt(currentIndex());
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (knob != nullptr && knob->control == Control::Toggle &&
        (isEnter || event->key() == Qt::Key_Space) && state() != EditingState) {
        const bool isOn = std::get<bool>(valueOf(*knob, m_model->contents().preset.knobs));
        enter(currentIndex(), isOn ? "off" : "on");
    } else if (knob != nullptr && isEnter && state() != EditingState) {
        edit(currentIndex());
    } else {
        QTableView::keyPressEvent(event);
    }
}

void EntryTableView::enter(const QModelIndex& cell, const QString& text)
{
    const bool isNumber = m_model->knobAt(cell)->control == Control::Slider;
    const CellEdit edit = isNumber ? CellEdit::typed(text) : CellEdit{.text = text};
    changeCells(selectionModel()->isSelected(cell) ? selectedIndexes() : QModelIndexList{cell},
                [&](const Knob& knob, const KnobValue& now) {
                    return edit.appliedTo(knob, now, locale());
                });
}

void EntryTableView::editSelection(const CellEdit& edit)
{
    changeCells(selectedIndexes(), [&](const Knob& knob, const KnobValue& now) {
        return edit.appliedTo(knob, now, locale());
    });
}

void EntryTableView::resetSelection()
{
    changeCells(selectedIndexes(), [this](const Knob& knob, const KnobValue&) {
        return valueOf(knob, m_model->contents().baseline);
    });
}

void EntryTableView::changeCells(const QModelIndexList& cells, const NewValue& newValue)
{
    KnobValues values;
    try {
        for (const QModelIndex& cell : cells) {
            if (const Knob* knob = m_model->knobAt(cell)) {
                values[knob->id] =
                    newValue(*knob, valueOf(*knob, m_model->contents().preset.knobs));
            }
        }
    } catch (const InputError& error) {
        emit refused(tr("Nothing was changed. %1").arg(error.what()));
        return;
    }
    if (values.empty()) {
        emit refused(tr("No knob is selected. Select some cells that are not measured ones."));
        return;
    }
    report(std::move(values));
}

/// Of those that differ from the preset's. The remark comes first, so that a refusal replaces it.
void EntryTableView::report(KnobValues values)
{
    const TableContents& contents = m_model->contents();
    const Registry& registry = *contents.table.registry;
    const std::size_t same = std::erase_if(values, [&](const auto& entry) {
        return registry.valueIn(contents.preset.knobs, entry.first) == entry.second;
    });
    const QString count = countText(values.size(), "cell");
    emit remarked(
        same == 0
            ? tr("Changed %1.").arg(count)
            : tr("Changed %1. %2 came to the same value.").arg(count, countText(same, "cell")));
    if (!values.empty()) {
        emit edited(values,
                    values.size() == 1
                        ? QString::fromStdString(registry.require(values.begin()->first).label)
                        : tr("%1 of %2").arg(count, QString::fromStdString(contents.table.name)));
    }
}

void EntryTableView::copy()
{
    const QModelIndexList cells = selectedIndexes();
    if (!cells.isEmpty()) {
        QGuiApplication::clipboard()->setText(QString::fromStdString(copiedBlock(*m_model, cells)));
        emit remarked(tr("Copied %1.").arg(countText(cells.size(), "cell")));
    }
}

void EntryTableView::copyTable()
{
    QGuiApplication::clipboard()->setText(QString::fromStdString(copiedTable(*m_model)));
    emit remarked(tr("Copied %1 with the names. They paste back by name, in any order.")
                      .arg(countText(m_model->entries().size(), "row")));
}

void EntryTableView::paste()
{
    try {
        report(readPastedBlock(QGuiApplication::clipboard()->text().toStdString(),
                               pasteTargetOf(*m_model, selectedIndexes()),
                               m_model->contents().preset.knobs));
    } catch (const InputError& error) {
        emit refused(tr("Nothing was pasted. %1").arg(capitalised(error.what()).c_str()));
    }
}

} // namespace soundcheck
