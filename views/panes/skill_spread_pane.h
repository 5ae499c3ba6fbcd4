#pragma once

#include "model/lab/surveys/skill_spread.h"
#include "views/panes/pane.h"

namespace soundcheck {

class ChartView;
class Statements;

/// Survival against skill, and whether there is a common cliff.
class SkillSpreadPane : public Pane {
    Q_OBJECT

public:
    explicit SkillSpreadPane(QWidget* parent = nullptr);

    void setSpread(const SkillSpreadPtr& spread);

private:
    ChartView* m_chart;
    Statements* m_statements;
};

} // namespace soundcheck
