#include "views/games/coven_rush/playtest/playtest_pane.h"

#include "model/base/text.h"
#include "model/games/coven_rush/playtest/playtest_report.h"
#include "views/charts/chart_view.h"
#include "views/panes/statements.h"

#include <QGridLayout>
#include <QHBoxLayout>

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int statementsWidth = 300;

std::vector<Statement> statementsOf(const PlaytestAnalysis& analysis, const PlaytestGroup& drawn)
{
    std::vector<Statement> statements;
    for (const std::string& finding : playtestFindings(analysis)) {
        const std::vector<std::string> lines = split(finding, '\n');
        statements.push_back(
            {lines.front() + ".", join({lines.begin() + 1, lines.end()}, " "), neutralColour});
    }
    std::vector<Statement> caveats;
    if (analysis.groups.size() > 1) {
        caveats.push_back({"Not all are drawn.",
                           fmt::format("These runs differ in their rules. The charts over time "
                                       "show those with {} s between "
                                       "waves. Select another run to see it.",
                                       roundedNumber(drawn.waveGap)),
                           neutralColour, true});
    }
    if (const std::string text = join(playtestCaveats(analysis), " "); !text.empty()) {
        caveats.push_back({"About the rules.", text, neutralColour, true});
    }
    // After the first finding, where many runs cannot push them out of sight.
    statements.insert(statements.begin() + 1, caveats.begin(), caveats.end());
    return statements;
}

} // namespace

PlaytestPane::PlaytestPane(QWidget* parent)
    : Pane(tr("Playing the model beside the log…"), parent),
      m_statements(new Statements),
      m_growth(new ChartView)
{
    setObjectName("playtestPane");
    auto* grid = new QGridLayout;
    for (int index = 0; index < std::ssize(m_charts); ++index) {
        m_charts.at(index) = new ChartView;
        m_charts.at(index)->setObjectName(QString("playtestChart%1").arg(index));
        grid->addWidget(m_charts.at(index), index / 2, index % 2);
    }
    m_growth->setObjectName("growthChart");
    grid->addWidget(m_growth, 1, 1);
    m_statements->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    m_statements->setFixedWidth(statementsWidth);
    QHBoxLayout* row = makeRow();
    row->addLayout(grid, 1);
    row->addWidget(m_statements);
    dimWhenStale(m_statements);
}

void PlaytestPane::setAnalysis(const PlaytestAnalysis& analysis)
{
    if (analysis.groups.empty()) {
        showMessage(tr("There is nothing to draw: a run's first sample comes after ten seconds."));
        return;
    }
    const PlaytestGroup& group = *std::ranges::max_element(
        analysis.groups, {}, [](const PlaytestGroup& each) { return each.runs.back(); });
    for (std::size_t index = 0; index < gauges.size(); ++index) {
        m_charts.at(index)->setChart(
            playtestChart(analysis, group, group.bands.front(), gauges.at(index)));
    }
    m_growth->setChart(growthChart(analysis, group.bands.front()));
    m_statements->setStatements(statementsOf(analysis, group));
    setHasResult(true);
}

} // namespace soundcheck
