#pragma once

#include "app/session/session.h"

#include <QComboBox>

namespace soundcheck {

/// Says which model's runs the charts and tables show, and offers the verdict's in place of the
/// forecast's. It never changes by itself, so nothing jumps under the designer's eyes.
class ChartedRuns : public QComboBox {
    Q_OBJECT

public:
    ChartedRuns(Session& session, QWidget* parent);

    /// May be null.
    const ComparisonPtr& comparison() const;
    bool isStale() const;
    bool showsVerdict() const { return m_wantsVerdict && m_verdictModel != nullptr; }
    /// For a tab that is always worked out on the document's own model, or on one that it names.
    void setChoiceOffered(bool offered, bool namesModel);

signals:
    void runsChanged();

private:
    void followRipener();
    void fill();

    Session& m_session;
    bool m_isOffered = true;
    bool m_namesModel = true;
    bool m_wantsVerdict = false;
    const Model* m_verdictModel = nullptr;
    ComparisonPtr m_verdictRuns; ///< The last that there were, which may be stale.
};

} // namespace soundcheck
