#pragma once

#include <QDialog>

class QTabWidget;

namespace soundcheck {

struct Session;

/// The goals and the search for what meets them, as two pages of one window.
class GoalsAndTuning : public QDialog {
    Q_OBJECT

public:
    enum Page { Goals, Tuning };

    GoalsAndTuning(Session& session, QWidget* parent);

    void turnTo(Page page);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addPage(QDialog* page, const QString& title);

    QTabWidget* m_pages;
};

} // namespace soundcheck
