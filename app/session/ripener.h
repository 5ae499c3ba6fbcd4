#pragma once

#include "app/session/results.h"
#include "model/lab/surveys/confirmation.h"

#include <QTimer>

namespace soundcheck {

/// The better model that would judge the candidate with this id, or else the first that has one.
/// Null if none has.
const Model* betterJudgeOf(const Setup& setup, int candidate);

/// Follows a forecast with the verdict of the model that has the last word, in the background.
/// Unless the designer chose a model by hand, it starts by itself when her hand rests.
class Ripener : public QObject {
    Q_OBJECT

public:
    Ripener(Document& document, Results& results, JobBoard& board, QObject* parent = nullptr);

    /// Whether a better model than the document's could judge any of its candidates.
    bool isPossible() const { return judge() != nullptr; }
    /// Waiting for the forecast or for the hand to rest counts too.
    bool isRunning() const;
    /// What it plays or would play. Nothing if that is not wanted for the document as it stands.
    std::optional<ConfirmationRequest> request() const;

    /// The newest figures for the results' comparison, which may be filling in. May be null.
    const Confirmation* confirmation() const { return m_confirmation ? &*m_confirmation : nullptr; }
    /// The runs behind a final answer, which a workspace keeps. May be null.
    ComparisonPtr finalRuns() const
    {
        return m_isFinal && !m_looks.empty() ? m_looks.front() : nullptr;
    }
    /// The same for one candidate, with any more seeds that it needed.
    ComparisonPtr finalRunsOf(int presetId) const;
    /// What is going on, or why it got no further. Empty if there is nothing to say.
    QString status() const;

    /// Starts now, whatever model was chosen. It begins with `seeds`, or with as many as last time.
    void start(std::optional<int> seeds = {});

signals:
    void changed();
    /// There is a final answer. `wasAskedFor` if the designer asked for its seeds herself.
    void finished(bool wasAskedFor);

private:
    const Model* judge() const;
    void forget();
    void resume(const Workspace& workspace);
    void followResults();
    void launch();
    void accept(Looks looks, bool isFinal);
    void setBesideForecast();
    void halt(const QString& reason);

    Document& m_document;
    Results& m_results;
    QTimer m_rest;
    bool m_isAskedFor = false;
    bool m_isResumed = false; ///< Its runs came with the workspace.
    std::optional<int> m_seeds;
    const Model* m_model = nullptr; ///< That of the job, and of its runs.
    Looks m_looks;
    bool m_isFinal = false;
    std::optional<Confirmation> m_confirmation;
    QString m_standstill;
    Job m_job;
};

} // namespace soundcheck
