#pragma once

#include "app/session/results.h"
#include "model/lab/goals/goal_text.h"

namespace soundcheck {

/// The document's goals under its scenario.
GoalRequest goalRequestFor(const Document& document);
/// A goal's own name, or else what it says.
std::string shownName(const Goal& goal, const Model& inUse);

/// Keeps the verdicts on the selected preset's goals up to date. It waits for the comparison, so
/// goals never slow a slider's answer, and it shares that comparison's runs.
class LiveGoals : public QObject {
    Q_OBJECT

public:
    LiveGoals(Document& document, Results& results, JobBoard& board, QObject* parent = nullptr);

    const std::vector<GoalLine>& lines() const { return m_lines; }
    bool isStale() const { return m_stale; }

signals:
    void changed();

private:
    /// All that the verdicts depend on.
    struct Inputs {
        const Model* model = nullptr;
        std::vector<Goal> goals;
        KnobValues knobs;
        KnobValues overrides;
        std::optional<SeedPlan> seeds;

        bool operator==(const Inputs&) const = default;
    };

    void follow();
    void judge();

    Document& m_document;
    Results& m_results;
    Job m_job;
    Inputs m_inputs;
    std::vector<GoalLine> m_lines;
    bool m_stale = false;
};

} // namespace soundcheck
