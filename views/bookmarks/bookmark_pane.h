#pragma once

#include "model/lab/watching/bookmark.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QStandardItemModel;
class QTableView;

namespace soundcheck {

/// The workspace's bookmarks, to open, reword or remove.
class BookmarkPane : public QWidget {
    Q_OBJECT

public:
    explicit BookmarkPane(QWidget* parent = nullptr);

    void setBookmarks(const std::vector<Bookmark>& bookmarks);

signals:
    void openRequested(int bookmark);
    void editRequested(int bookmark);
    void removeRequested(int bookmark);

private:
    std::vector<Bookmark> m_bookmarks;
    QStandardItemModel* m_model;
    QTableView* m_table;
    QWidget* m_content;
    QLabel* m_empty;
};

} // namespace soundcheck
