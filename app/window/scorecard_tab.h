#pragma once

#include "app/session/session.h"
#include "model/lab/decisions/scorecard.h"

class QMenu;

namespace soundcheck {

class ScorecardPane;

/// Keeps the scorecard up to date while it is showing: first on the forecast, and then on the model
/// that has the last word.
class ScorecardTab : public QObject {
    Q_OBJECT

public:
    ScorecardTab(Session& session, QWidget* parent);

    ScorecardPane* pane() const { return m_pane; }
    /// Call it when the pane is showing and anything may have changed.
    void refresh();

private:
    /// All that the figures depend on.
    struct Inputs {
        ComparisonPtr quick;
        ComparisonPtr ripened;
        std::vector<Goal> goals;
        std::vector<ScoredMeasure> measures;
        bool choosesModels = false;
        bool isForecast = false;

        bool operator==(const Inputs&) const = default;
    };

    void score();
    void showCard();
    void editMeasures(const std::function<void(std::vector<ScoredMeasure>&)>& change);
    void fillRowMenu(QMenu* menu, int row);
    void fillNewMeasureMenu(QMenu* menu);

    Session& m_session;
    ScorecardPane* m_pane;
    Inputs m_inputs;
    std::shared_ptr<const Scorecard> m_card;
    bool m_isOfInputs = false;
    QString m_standstill;
    Job m_job;
};

} // namespace soundcheck
