#pragma once

#include "app/session/document.h"
#include "app/session/job.h"

namespace soundcheck {

/// Puts saved runs in a cache, so that asking for them again plays nothing.
void remember(const Comparison& saved, BatchCache& cache);

/// Keeps the document's comparison up to date in the background.
class Results : public QObject {
    Q_OBJECT

public:
    Results(Document& document, JobBoard& board, QObject* parent = nullptr);

    /// The newest there is, which may be stale or still filling in. Null before the first.
    const ComparisonPtr& comparison() const { return m_comparison; }
    /// Whether it is not that of the document as it stands.
    bool isStale() const { return m_stale; }
    bool isFinal() const { return m_comparison && m_comparison->final && !m_stale; }
    /// Why nothing better is on its way, if that is so.
    const QString& standstill() const { return m_standstill; }

    void rerun();
    void remember(const Comparison& saved) { soundcheck::remember(saved, *m_board.cache()); }

signals:
    /// The document now calls for other runs than before.
    void outdated();
    /// Only display knobs changed.
    void repaintNeeded();
    /// A preset has another name, other notes or another file, and the runs stand.
    void reworded(const soundcheck::Setup& before);
    void comparisonChanged();
    void stateChanged();

private:
    void route(const Setup& before);
    void adopt(const ComparisonPtr& saved);
    void accept(Comparison comparison);
    void halt(const QString& reason);

    Document& m_document;
    JobBoard& m_board;
    Job m_job;
    ComparisonPtr m_comparison;
    bool m_stale = true;
    bool m_isOfDocument = false; ///< True even if it is from another revision of the model.
    QString m_standstill;
};

} // namespace soundcheck
