#pragma once

#include "app/session/session.h"

#include <QStatusBar>
#include <QTimer>

class QLabel;
class QProgressBar;
class QToolButton;

namespace soundcheck {

/// What is running, how far it has got, the ways to pause and stop it, and passing remarks.
class StatusStrip : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusStrip(Session& session, QWidget* parent = nullptr);

    void remark(const QString& text);

private:
    void refresh();
    bool isAllPaused() const;
    QString restingText() const;

    Session& m_session;
    QLabel* m_activity;
    QProgressBar* m_progress;
    QToolButton* m_pause;
    QToolButton* m_stop;
    QTimer m_patience; ///< Quick work is over before it is worth showing.
    bool m_busy = false;
};

} // namespace soundcheck
