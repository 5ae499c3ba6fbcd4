#pragma once

#include "app/session/document.h"
#include "app/session/job.h"
#include "app/session/results.h"

#include <QTimer>

namespace soundcheck {

/// While nothing else is going on, plays the baseline on the real rules into the store of runs, so
/// that the next verdict has only its candidate to play. Any other work stops it at once.
class BaselinePlayer : public QObject {
    Q_OBJECT

public:
    BaselinePlayer(Document& document, Results& results, JobBoard& board,
                   QObject* parent = nullptr);

    bool isAtWork() const { return m_idle.isActive() || m_job.isRunning(); }

private:
    void follow();
    void play();

    Document& m_document;
    Results& m_results;
    JobBoard& m_board;
    QTimer m_idle;
    JobBoard m_unseenBoard;
    Job m_job;
};

} // namespace soundcheck
