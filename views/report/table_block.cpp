#include "views/report/table_block.h"

#include "model/report/text/plain_text.h"
#include "model/report/text/table_shape.h"
#include "model/report/text/text_renderer.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>

#include <set>

namespace soundcheck {
namespace {

constexpr int cellPadding = 26;
constexpr int usualRowHeight = 24;
constexpr int mostRowsUnrolled = 200;
constexpr int rowsWhenScrolling = 16;

class CellModel : public QAbstractTableModel {
public:
    CellModel(Table table, QObject* parent)
        : QAbstractTableModel(parent),
          m_table(std::move(table)),
          m_figures(figureColumns(m_table))
    {
    }

    const Table& table() const { return m_table; }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_table.rows.size());
    }

    int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_table.columns.size());
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const Cell& cell = cellAt(m_table.rows[index.row()], index.column());
        return valueFor(role, cell.text, index.column(), Qt::AlignVCenter);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation == Qt::Vertical) {
            return {};
        }
        return valueFor(role, m_table.columns[section], section,
                        Qt::AlignBottom | Qt::TextWordWrap);
    }

private:
    QVariant valueFor(int role, const std::string& text, int column, int flags) const
    {
        if (role == Qt::TextAlignmentRole) {
            return flags | (m_figures[column] ? Qt::AlignRight : Qt::AlignLeft);
        }
        return role == Qt::DisplayRole ? QString::fromStdString(oneLine(text)) : QVariant();
    }

    Table m_table;
    std::vector<bool> m_figures;
};

} // namespace

TableBlock::TableBlock(Table table, QWidget* parent)
    : QTableView(parent),
      m_needs(columnNeeds(table, font(), cellPadding))
{
    setObjectName("reportTable");
    setAccessibleName(table.title.empty() ? "Table" : QString::fromStdString(table.title));
    const bool unrolled = std::ssize(table.rows) <= mostRowsUnrolled;
    setModel(new CellModel(std::move(table), this));
    // In line with the header. Qt pads an item only if it has a border too.
    setStyleSheet("QTableView::item { padding: 0 9px; border: 0px; }"
                  "QTableView::item:selected { background: rgba(128, 134, 160, 60); }");
    setShowGrid(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(unrolled ? Qt::ScrollBarAlwaysOff : Qt::ScrollBarAlwaysOn);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(usualRowHeight);
    verticalHeader()->setDefaultSectionSize(usualRowHeight);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setHighlightSections(false);
}

void TableBlock::resizeEvent(QResizeEvent* event)
{
    if (std::exchange(m_fittedWidth, width()) != width()) {
        fitColumns();
    }
    QTableView::resizeEvent(event);
}

void TableBlock::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy)) {
        QGuiApplication::clipboard()->setText(QString::fromStdString(renderTabbed(selectedPart())));
    } else {
        QTableView::keyPressEvent(event);
    }
}

void TableBlock::fitColumns()
{
    const bool unrolled = verticalScrollBarPolicy() == Qt::ScrollBarAlwaysOff;
    const int room = width() - (unrolled ? 0 : verticalScrollBar()->sizeHint().width());
    const std::vector<double> widths = shareWidth(m_needs, room);
    bool wraps = false;
    int headerHeight = 0;
    for (int column = 0; column < std::ssize(widths); ++column) {
        setColumnWidth(column, static_cast<int>(widths[column]));
        wraps |= widths[column] < m_needs[column].most;
        const QRect box(0, 0, columnWidth(column) - cellPadding, 0);
        const QString name = model()->headerData(column, Qt::Horizontal).toString();
        headerHeight = std::max(headerHeight,
                                fontMetrics().boundingRect(box, Qt::TextWordWrap, name).height());
    }
    horizontalHeader()->setFixedHeight(headerHeight + 10);
    if (wraps && unrolled) {
        resizeRowsToContents();
    }
    const bool tooWide = leastWidth(m_needs) > room;
    setFixedHeight(horizontalHeader()->height() +
                   (unrolled ? verticalHeader()->length() : rowsWhenScrolling * usualRowHeight) +
                   (tooWide ? horizontalScrollBar()->sizeHint().height() : 0));
}

Table TableBlock::selectedPart() const
{
    std::set<int> rows;
    std::set<int> columns;
    for (const QModelIndex& cell : selectedIndexes()) {
        rows.insert(cell.row());
        columns.insert(cell.column());
    }
    const Table& whole = static_cast<const CellModel*>(model())->table();
    Table part;
    for (const int column : columns) {
        part.columns.push_back(whole.columns[column]);
    }
    for (const int row : rows) {
        part.rows.emplace_back();
        for (const int column : columns) {
            part.rows.back().push_back(cellAt(whole.rows[row], column));
        }
    }
    return part;
}

} // namespace soundcheck
