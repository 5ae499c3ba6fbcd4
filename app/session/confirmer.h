#pragma once

#include "app/session/results.h"
#include "model/lab/surveys/confirmation.h"

namespace soundcheck {

/// Has bots check the comparison's verdict when asked, in the background. Their answer is put
/// away when the document calls for another comparison, and comes back if that one does.
class Confirmer : public QObject {
    Q_OBJECT

public:
    Confirmer(Document& document, Results& results, JobBoard& board, QObject* parent = nullptr);

    /// Whether the document's comparison is of a kind that bots can check.
    bool isPossible() const;
    /// From start() until the answer is dismissed or outdated.
    bool isWanted() const { return m_wanted; }
    bool isRunning() const { return m_waiting || m_job.isRunning(); }
    /// The newest figures, which may be filling in.
    const std::optional<Confirmation>& confirmation() const { return m_confirmation; }
    /// The runs behind the last final answer, which a workspace keeps. May be null.
    const ComparisonPtr& botResults() const { return m_botResults; }
    /// How far the bots have got, or why they got no further.
    QString status() const;

    /// It waits for the comparison to be final. Without `seeds`, it plays as many as last time.
    void start(std::optional<int> seeds = {});
    void stop();
    void dismiss();

signals:
    void changed();
    /// The bots have finished, with runs that were not there before.
    void answered();

private:
    struct Answer {
        Setup setup;
        ComparisonPtr runs; ///< Null if there was nothing to play.
    };

    void followEdit();
    /// The one for the document as it stands.
    std::vector<Answer>::iterator findAnswer();
    void forgetAnswer();
    void clear();
    void takeNames();
    void resume(const Workspace& workspace);
    void launch();
    void finish(Confirmation confirmation, ComparisonPtr botResults);
    void accept(Confirmation confirmation);
    void halt(const QString& reason);

    Document& m_document;
    Results& m_results;
    bool m_wanted = false;
    bool m_waiting = false;
    std::optional<int> m_seeds;
    std::optional<Confirmation> m_confirmation;
    ComparisonPtr m_botResults;
    std::vector<Answer> m_answers; ///< Oldest first.
    QString m_standstill;
    Job m_job;
};

} // namespace soundcheck
