#include "views/panes/skill_spread_pane.h"

#include "model/report/experiment_charts.h"
#include "views/charts/chart_view.h"
#include "views/panes/statements.h"

#include <QHBoxLayout>

namespace soundcheck {

SkillSpreadPane::SkillSpreadPane(QWidget* parent)
    : Pane("Running each preset from poor play to expert…", parent),
      m_chart(new ChartView),
      m_statements(new Statements)
{
    setObjectName("skillSpreadPane");
    m_chart->setObjectName("skillSpreadChart");
    QHBoxLayout* row = makeRow();
    row->addWidget(m_chart, 3);
    row->addWidget(m_statements, 2);
    dimWhenStale(m_statements);
}

void SkillSpreadPane::setSpread(const SkillSpreadPtr& spread)
{
    setHasResult(spread != nullptr);
    if (!spread) {
        return;
    }
    m_chart->setChart(skillSpreadChart(*spread));
    std::vector<Statement> statements;
    for (int preset = 0; preset < std::ssize(spread->presets); ++preset) {
        const CliffFinding finding = cliffFinding(*spread, preset);
        const bool cliff = finding.kind == CliffFinding::Kind::Cliff ||
                           finding.kind == CliffFinding::Kind::LowCliff;
        const std::string detail = finding.text.substr(finding.headline.size() + 1);
        statements.push_back({finding.headline, detail, spread->presets[preset].colour, cliff});
    }
    m_statements->setStatements(std::move(statements));
}

} // namespace soundcheck
