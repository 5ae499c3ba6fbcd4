#include "views/panes/versions_pane.h"

#include "model/base/text.h"
#include "model/lab/surveys/largest_step.h"
#include "model/report/experiment_charts.h"
#include "model/report/history_report.h"
#include "views/charts/chart_view.h"
#include "views/panes/statements.h"
#include "views/parts/small_parts.h"
#include "views/parts/tool_window.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>

namespace soundcheck {
namespace {

constexpr int sourceWidth = 200;
constexpr int historySideWidth = 330; ///< The titles of commits are long.

std::string publishedNote(const Versions& versions, int metric)
{
    const PublishedCurves& published = *versions.published;
    const MetricInfo& wanted = versions.model.metrics[versions.model.metricIndex(published.metric)];
    if (wanted.id != versions.model.metrics[metric].id) {
        return "The published points are for " + lowerCase(wanted.label) + ".";
    }
    return "Hollow points were published, from " + counted(published.seeds, "seed") + ".";
}

/// A commit's id keeps its case.
std::string capitalisedStep(const Commit& commit)
{
    return commit.passedOver > 0 ? capitalised(commit.stepTitle()) : commit.title();
}

std::string settingsText(const Versions& versions)
{
    std::vector<std::string> settings;
    for (const auto& [id, value] : versions.published->overrides) {
        const Knob& knob = versions.model.registry->require(id);
        settings.push_back(lowerCase(knob.label) + " " + valueWithUnit(knob, value));
    }
    return "Published points are drawn only under the scenario that produced them. This sets the "
           "scenario's overrides to " +
           listInWords(settings) + ".";
}

} // namespace

VersionsPane::VersionsPane(QWidget* parent)
    : Pane("Running every version of the rules…", parent),
      m_chart(new ChartView),
      m_metric(new QComboBox),
      m_published(plainButton("Published points", "publishedScenario")),
      m_commits(plainButton("List the commits", "listCommits")),
      m_source(plainButton("From git…", "versionSource")),
      m_explain(plainButton("Through which knobs?", "explainLargestStep")),
      m_statements(new Statements)
{
    setObjectName("versionsPane");
    m_chart->setObjectName("versionsChart");
    m_metric->setObjectName("versionsMetric");
    m_metric->setAccessibleName("Metric");
    m_statements->setObjectName("versionsNote");
    m_explain->setToolTip(
        "Gives each knob its share of the largest step. Click any other to explain it.");
    m_source->setToolTip("Takes the versions from the commits of your game's repository.");
    dimWhenStale(m_statements);

    QHBoxLayout* row = makeRow();
    row->addWidget(m_chart, 1);
    row->addWidget(makeSide());

    connect(m_metric, &QComboBox::currentIndexChanged, this, &VersionsPane::showMetric);
    connect(m_chart, &ChartView::xClicked, this, &VersionsPane::chooseStepAt);
    connect(m_explain, &QPushButton::clicked, this, [this] { chooseStep(m_largestStep); });
    connect(m_published, &QPushButton::clicked, this, &VersionsPane::requestPublished);
    connect(m_source, &QPushButton::clicked, this, &VersionsPane::sourceRequested);
    connect(m_commits, &QPushButton::clicked, this,
            [this] { emit reportRequested(historyReport(*m_history, chosenMetric())); });
}

QWidget* VersionsPane::makeSide()
{
    auto* foot = new QHBoxLayout;
    for (QPushButton* button : {m_published, m_commits, m_source}) {
        button->setFont(smallFont());
        button->setStyleSheet("padding: 2px 4px");
        foot->addWidget(button);
    }
    auto* side = new QWidget;
    side->setFixedWidth(sourceWidth);
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addWidget(m_metric);
    column->addWidget(m_statements, 1);
    column->addWidget(m_explain);
    column->addLayout(foot);
    return side;
}

void VersionsPane::setVersions(VersionsPtr versions)
{
    m_history.reset();
    showVersions(std::move(versions));
}

void VersionsPane::setHistory(HistoryCurvePtr history)
{
    m_history = std::move(history);
    showVersions(m_history->versions);
}

void VersionsPane::showVersions(VersionsPtr versions)
{
    m_commits->setVisible(m_history != nullptr);
    m_statements->parentWidget()->setFixedWidth(m_history ? historySideWidth : sourceWidth);
    m_source->setText(m_history ? "Repository…" : "From git…");
    m_versions = std::move(versions);
    setHasResult(m_versions != nullptr);
    if (m_versions) {
        fillMetrics();
        showMetric();
    }
}

/// Keeps the chosen metric, if the model has it.
void VersionsPane::fillMetrics()
{
    const QSignalBlocker quiet(m_metric);
    const QVariant chosen = m_metric->currentData();
    const auto& published = m_versions->published;
    m_metric->clear();
    for (const MetricInfo& metric : m_versions->model.metrics) {
        if (!metric.advanced || (published && published->metric == metric.id)) {
            m_metric->addItem(QString::fromStdString(metric.label),
                              QString::fromStdString(metric.id));
        }
    }
    m_metric->setCurrentIndex(std::max(0, m_metric->findData(chosen)));
}

int VersionsPane::chosenMetric() const
{
    const std::string id = m_metric->currentData().toString().toStdString();
    return m_versions->model.findMetric(id).value_or(0);
}

void VersionsPane::showMetric()
{
    if (!m_versions) {
        return;
    }
    std::vector<Statement> statements;
    if (m_history) {
        showHistory(statements);
    } else {
        showBundled(statements);
    }
    m_statements->setStatements(std::move(statements));
}

void VersionsPane::showHistory(std::vector<Statement>& statements)
{
    m_published->hide();
    m_chart->setChart(historyChart(*m_history, chosenMetric()));
    for (const std::string& doubt : historyDoubts(m_history->history)) {
        const std::size_t end = doubt.find('\n');
        statements.push_back({doubt.substr(0, end), doubt.substr(end + 1), enemyColour, true});
    }
    for (const GoalHistory& goal : m_history->goals) {
        if (goal.broke) {
            statements.push_back({goalHistoryText(*m_history, goal), {}, enemyColour, true});
        }
    }
    showLargestStep(statements);
    statements.push_back({{}, historySummary(*m_history, chosenMetric()), neutralColour});
}

void VersionsPane::showBundled(std::vector<Statement>& statements)
{
    const int metric = chosenMetric();
    m_chart->setChart(versionsChart(*m_versions, metric));
    showLargestStep(statements);

    const auto& published = m_versions->published;
    m_published->setVisible(published.has_value());
    if (!published) {
        return;
    }
    const bool isUnder = m_versions->underPublishedScenario();
    m_published->setEnabled(!isUnder || published->metric != m_versions->model.metrics[metric].id);
    m_published->setToolTip(plainToolTip(QString::fromStdString(settingsText(*m_versions))));
    if (isUnder) {
        statements.insert(statements.begin(),
                          {{}, publishedNote(*m_versions, metric), neutralColour});
    }
}

void VersionsPane::showLargestStep(std::vector<Statement>& statements)
{
    const int metric = chosenMetric();
    const std::optional<VersionStep> step = largestStep(*m_versions, metric);
    m_explain->setEnabled(step && !m_versions->changes(step->version).empty());
    if (!step) {
        statements.push_back({"No version moved it by more than noise.", {}, neutralColour});
        return;
    }
    m_largestStep = step->version;
    const std::string name = m_history ? capitalisedStep(m_history->commit(step->version))
                                       : m_versions->presets[step->version].name;
    statements.push_back(
        {name + " moved it most:", stepText(*m_versions, *step, metric) + ".", neutralColour});
}

void VersionsPane::chooseStepAt(double x)
{
    const int last = m_versions ? static_cast<int>(m_versions->presets.size()) - 1 : -1;
    // A step is the line that leads up to a version, and that version's dot.
    constexpr double dotReach = 0.2;
    const int clicked =
        m_history ? presetAt(*m_history, x) : static_cast<int>(std::ceil(x - dotReach));
    chooseStep(std::min(std::max(clicked, 1), last));
}

void VersionsPane::chooseStep(int version)
{
    const auto before = version > 0 ? m_versions->predecessor(version) : std::nullopt;
    const bool onlyCodeChanged =
        before && m_history && m_history->history.playsCode && m_versions->changes(version).empty();
    if (before && !onlyCodeChanged) {
        emit stepChosen(m_versions->presets[*before], m_versions->presets[version], chosenMetric());
    }
}

void VersionsPane::requestPublished()
{
    const QString metric = QString::fromStdString(m_versions->published->metric);
    m_metric->setCurrentIndex(m_metric->findData(metric));
    if (!m_versions->underPublishedScenario()) {
        emit scenarioRequested(m_versions->publishedScenario());
    }
}

} // namespace soundcheck
