#include "views/panes/versions_pane.h"

#include "model/base/text.h"
#include "model/report/experiment_charts.h"
#include "model/report/history_report.h"
#include "views/charts/chart_view.h"
#include "views/parts/small_parts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace soundcheck {
namespace {

constexpr int sideWidth = 190;

std::string publishedNote(const Versions& versions, int metric)
{
    const PublishedCurves& published = *versions.published;
    const MetricInfo& wanted = versions.model.metrics[versions.model.metricIndex(published.metric)];
    if (!versions.underPublishedScenario()) {
        return "Published points are drawn only under the scenario that produced them.";
    }
    if (wanted.id != versions.model.metrics[metric].id) {
        return "The published points are for " + lowerCase(wanted.label) + ".";
    }
    return "Hollow points were published, from " + counted(published.seeds, "seed") + ".";
}

std::string settingsText(const Versions& versions)
{
    std::vector<std::string> settings;
    for (const auto& [id, value] : versions.published->overrides) {
        const Knob& knob = versions.model.registry->require(id);
        settings.push_back(lowerCase(knob.label) + " " + valueWithUnit(knob, value));
    }
    return "Sets the scenario's overrides to " + listInWords(settings) + ".";
}

} // namespace

VersionsPane::VersionsPane(QWidget* parent)
    : Pane("Running every version of the rules…", parent),
      m_chart(new ChartView),
      m_metric(new QComboBox),
      m_published(new QPushButton("Show published points")),
      m_commits(new QPushButton("List the commits")),
      m_source(new QPushButton("Versions from git…")),
      m_note(new QLabel)
{
    setObjectName("versionsPane");
    m_chart->setObjectName("versionsChart");
    m_metric->setObjectName("versionsMetric");
    m_metric->setAccessibleName("Metric");
    m_published->setObjectName("publishedScenario");
    m_commits->setObjectName("listCommits");
    m_source->setObjectName("versionSource");
    m_note->setObjectName("versionsNote");

    QHBoxLayout* row = makeRow();
    row->addWidget(m_chart, 1);
    row->addLayout(makeSideColumn({m_metric, m_published, m_commits, m_source}, m_note, sideWidth));

    connect(m_metric, &QComboBox::currentIndexChanged, this, &VersionsPane::showMetric);
    connect(m_chart, &ChartView::xClicked, this, &VersionsPane::chooseStep);
    connect(m_published, &QPushButton::clicked, this, &VersionsPane::requestPublished);
    connect(m_source, &QPushButton::clicked, this, &VersionsPane::sourceRequested);
    connect(m_commits, &QPushButton::clicked, this,
            [this] { emit reportRequested(historyReport(*m_history, chosenMetric())); });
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
    m_source->setText(m_history ? "Change the repository…" : "Versions from git…");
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

void VersionsPane::showHistory()
{
    m_published->hide();
    m_chart->setChart(historyChart(*m_history, chosenMetric()));
    std::vector<std::string> notes;
    for (const GoalHistory& goal : m_history->goals) {
        if (goal.broke) {
            notes.push_back(goalHistoryText(*m_history, goal));
        }
    }
    notes.push_back(historySummary(*m_history, chosenMetric()));
    notes.emplace_back("Click a step to see what each knob did.");
    m_note->setText(QString::fromStdString(join(notes, " ")));
    m_note->setToolTip(plainToolTip(m_note->text()));
}

void VersionsPane::showMetric()
{
    if (!m_versions) {
        return;
    }
    if (m_history) {
        showHistory();
        return;
    }
    const int metric = chosenMetric();
    const std::string& id = m_versions->model.metrics[metric].id;
    m_note->setToolTip({});
    m_chart->setChart(versionsChart(*m_versions, metric));

    std::string note = "Hover a step for its knobs; click to explain it.";
    const auto& published = m_versions->published;
    m_published->setVisible(published.has_value());
    if (published) {
        m_published->setEnabled(!m_versions->underPublishedScenario() || published->metric != id);
        m_published->setToolTip(QString::fromStdString(settingsText(*m_versions)));
        note = publishedNote(*m_versions, metric) + ' ' + note;
    }
    m_note->setText(QString::fromStdString(note));
}

void VersionsPane::chooseStep(double x)
{
    const int last = m_versions ? static_cast<int>(m_versions->presets.size()) - 1 : -1;
    // A step is the line that leads up to a version, and that version's dot.
    constexpr double dotReach = 0.2;
    const int clicked =
        m_history ? presetAt(*m_history, x) : static_cast<int>(std::ceil(x - dotReach));
    const int step = std::min(std::max(clicked, 1), last);
    if (const auto before = step > 0 ? m_versions->predecessor(step) : std::nullopt) {
        emit stepChosen(m_versions->presets[*before], m_versions->presets[step], chosenMetric());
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
