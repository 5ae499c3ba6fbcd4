#include "views/bookmarks/bookmark_pane.h"

#include "model/base/text.h"
#include "views/parts/small_parts.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QStandardItemModel>
#include <QTableView>

#include <algorithm>

namespace soundcheck {
namespace {

QList<QStandardItem*> rowOf(const Bookmark& bookmark)
{
    std::vector<std::string> names;
    std::ranges::transform(bookmark.runs, std::back_inserter(names), &WatchedRun::name);
    const std::string seed =
        bookmark.runs.empty() ? "" : std::to_string(bookmark.runs.front().spec.seed);
    QList<QStandardItem*> row;
    for (const std::string& text :
         {clockTime(bookmark.time, 1), seed, bookmark.player, join(names, ", "), bookmark.note}) {
        auto* item = new QStandardItem(QString::fromStdString(text));
        item->setEditable(false);
        item->setToolTip(plainToolTip(item->text()));
        row << item;
    }
    return row;
}

} // namespace

BookmarkPane::BookmarkPane(QWidget* parent)
    : QWidget(parent),
      m_model(new QStandardItemModel(this)),
      m_table(compactTable(this)),
      m_content(new QWidget(this)),
      m_empty(plainLabel(tr("No bookmarks yet. Pause a run and choose Run ▸ Bookmark to keep that "
                            "moment with a note."),
                         this))
{
    m_model->setHorizontalHeaderLabels(
        {tr("Time"), tr("Seed"), tr("Player"), tr("Runs"), tr("Note")});
    m_table->setObjectName("bookmarks");
    m_table->setAccessibleName(tr("Bookmarks"));
    m_table->setModel(m_model);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->verticalHeader()->hide();
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    m_table->horizontalHeader()->setMaximumSectionSize(420);
    connect(m_table, &QTableView::activated, this,
            [this](const QModelIndex& index) { emit openRequested(index.row()); });

    auto* buttons = new QVBoxLayout;
    const auto addButton = [&](const QString& text, const char* name,
                               void (BookmarkPane::*signal)(int)) {
        auto* button = new QPushButton(text, this);
        button->setObjectName(name);
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, this,
                [this, signal] { (this->*signal)(std::max(0, m_table->currentIndex().row())); });
    };
    addButton(tr("Open"), "openBookmark", &BookmarkPane::openRequested);
    addButton(tr("Edit the note…"), "editBookmark", &BookmarkPane::editRequested);
    addButton(tr("Remove"), "removeBookmark", &BookmarkPane::removeRequested);
    buttons->addStretch();

    auto* row = new QHBoxLayout(m_content);
    row->setContentsMargins({});
    row->addWidget(m_table);
    row->addLayout(buttons);
    m_content->hide();
    m_empty->setAlignment(Qt::AlignCenter);
    setTone(m_empty, "muted");
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_content);
    column->addWidget(m_empty);
}

void BookmarkPane::setBookmarks(const std::vector<Bookmark>& bookmarks)
{
    if (bookmarks == m_bookmarks) {
        return;
    }
    const int last = static_cast<int>(bookmarks.size()) - 1;
    const int current = bookmarks.size() > m_bookmarks.size()
                            ? last
                            : std::min(last, m_table->currentIndex().row());
    m_bookmarks = bookmarks;
    m_model->setRowCount(0);
    for (const Bookmark& bookmark : bookmarks) {
        m_model->appendRow(rowOf(bookmark));
    }
    m_table->resizeColumnsToContents();
    m_table->selectRow(current);
    m_content->setVisible(!bookmarks.empty());
    m_empty->setVisible(bookmarks.empty());
}

} // namespace soundcheck
