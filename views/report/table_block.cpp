#include "views/report/table_block.h"

#include "model/report/text/plain_text.h"
#include "model/report/text/table_shape.h"
#include "model/report/text/text_renderer.h"
#include "views/parts/table_model.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace soundcheck {
namespace {

constexpr int cellPadding = 26;
constexpr int usualRowHeight = 24;
constexpr int mostRowsUnrolled = 200;
constexpr int rowsWhenScrolling = 16;

/// An item that a style sheet pads loses its own background, so this paints that first.
class WashedItems : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override
    {
        painter->fillRect(option.rect, index.data(Qt::BackgroundRole).value<QBrush>());
        QStyledItemDelegate::paint(painter, option, index);
    }
};

} // namespace

TableBlock::TableBlock(Table table, QWidget* parent)
    : QTableView(parent),
      m_model(new TableModel(this)),
      m_needs(columnNeeds(table, font(), cellPadding))
{
    setObjectName("reportTable");
    setAccessibleName(table.title.empty() ? "Table" : QString::fromStdString(table.title));
    const bool unrolled = std::ssize(table.rows) <= mostRowsUnrolled;
    m_model->setHeadingFlags(Qt::AlignBottom | Qt::TextWordWrap);
    m_model->setTable(std::move(table));
    setModel(m_model);
    // In line with the header. Qt pads an item only if it has a border too.
    setStyleSheet("QTableView::item { padding: 0 9px; border: 0px; }"
                  "QTableView::item:selected { background: rgba(128, 134, 160, 60); }");
    setItemDelegate(new WashedItems(this));
    setShowGrid(false);
    setTextElideMode(Qt::ElideNone);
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
        QGuiApplication::clipboard()->setText(
            QString::fromStdString(renderTabbed(m_model->part(selectedIndexes()))));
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

} // namespace soundcheck
