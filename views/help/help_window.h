#pragma once

#include "views/help/manual.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;

namespace soundcheck {

class PageView;

/// The manual, with its list of pages, search, and back and forward.
class HelpWindow : public QDialog {
    Q_OBJECT

public:
    explicit HelpWindow(Manual manual, QWidget* parent = nullptr);

    /// Goes to a place in the manual, or says why it cannot.
    void go(const QUrl& place);
    /// Empty until it has gone somewhere.
    QUrl place() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Visit {
        QUrl place;
        int scrolled = 0;
    };

    QPushButton* makeStepButton(const char* name, const QString& text,
                                QKeySequence::StandardKey key, int steps);
    void layOut();
    void listPages();
    void follow(const QUrl& link);
    void step(int steps);
    void showVisit();
    void markInList();

    Manual m_manual;
    std::vector<Visit> m_visits;
    int m_current = -1;
    QLineEdit* m_search;
    QListWidget* m_list;
    QPushButton* m_back;
    QPushButton* m_forward;
    QLabel* m_remark;
    PageView* m_page;
};

} // namespace soundcheck
