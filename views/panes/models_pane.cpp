#include "views/panes/models_pane.h"

#include "model/report/experiment_charts.h"
#include "views/charts/chart_view.h"
#include "views/panes/statements.h"

#include <QHBoxLayout>

#include <algorithm>

namespace soundcheck {

ModelsPane::ModelsPane(QWidget* parent)
    : Pane("Running the comparison under each model…", parent),
      m_chart(new ChartView),
      m_statements(new Statements)
{
    setObjectName("modelsPane");
    m_chart->setObjectName("modelsChart");
    QHBoxLayout* row = makeRow();
    row->addWidget(m_chart, 1);
    row->addWidget(m_statements, 1);
    dimWhenStale(m_statements);
}

void ModelsPane::setAgreement(const ModelAgreementPtr& agreement)
{
    setHasResult(agreement != nullptr);
    if (!agreement) {
        return;
    }
    const std::vector<Preset>& presets = agreement->comparisons.front().presets;
    if (presets.size() < 2) {
        showMessage("Add a second preset to see whether the models agree about it.");
        return;
    }
    m_chart->setChart(modelAgreementChart(*agreement));
    std::vector<Statement> statements;
    for (int preset = 1; preset < std::ssize(presets); ++preset) {
        const AgreementFinding finding = agreementFinding(*agreement, preset);
        statements.push_back(
            {finding.headline, finding.detail, presets[preset].colour, finding.disagree});
    }
    std::ranges::stable_partition(statements, &Statement::warning);
    for (const std::string& refusal : agreement->refusals) {
        statements.push_back({"Left out.", refusal, neutralColour, true});
    }
    m_statements->setStatements(std::move(statements));
}

} // namespace soundcheck
