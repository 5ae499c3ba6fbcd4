#pragma once

#include "app/session/session.h"
#include "views/measures/formula_field.h"

namespace soundcheck {

/// The line that filters the runs in the charts. A filter is a way of looking, and no edit.
class RunFilter : public FormulaField {
    Q_OBJECT

public:
    RunFilter(Session& session, QWidget* parent);

    /// The last formula that was entered, or nothing.
    const std::string& where() const { return m_where; }
    void setWhere(const std::string& formula);
    /// Null with no filter, and until the runs of this comparison have been chosen, which it
    /// starts.
    std::shared_ptr<const Selection> selectionOf(const ComparisonPtr& comparison);
    /// Why the filter cannot be put to the last comparison, if it cannot.
    const QString& problem() const { return m_problem; }

signals:
    void whereChanged();
    void runsChosen();

protected:
    void focusInEvent(QFocusEvent* event) override;
    bool event(QEvent* event) override;

private:
    void enter();

    Session& m_session;
    std::string m_where;
    ComparisonPtr m_subject;
    std::shared_ptr<const Selection> m_selection;
    QString m_problem;
    Job m_job;
};

} // namespace soundcheck
