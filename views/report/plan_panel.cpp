#include "views/report/plan_panel.h"

#include "model/base/lists.h"
#include "model/report/comparison_report.h"
#include "views/parts/small_parts.h"
#include "views/parts/tool_window.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace soundcheck {

PlanPanel::PlanPanel(QWidget* parent)
    : QFrame(parent),
      m_title(new QLineEdit),
      m_sections(new QListWidget),
      m_featured(new QComboBox),
      m_charts(new QListWidget),
      m_removeChart(plainButton(tr("Remove the chart"), "removeChart"))
{
    constexpr int panelWidth = 236;
    setProperty("card", true);
    setFixedWidth(panelWidth);
    auto* column = new QVBoxLayout(this);
    column->setSpacing(4);
    const auto add = [&](const QString& caption, QWidget* field, const char* name, int stretch) {
        QLabel* label = plainLabel(caption, this);
        setTone(label, "muted");
        field->setObjectName(name);
        field->setAccessibleName(caption);
        column->addWidget(label);
        column->addWidget(field, stretch);
    };
    QPushButton* up = plainButton(tr("Move &up"), "sectionUp");
    QPushButton* down = plainButton(tr("Move &down"), "sectionDown");
    auto* moves = new QHBoxLayout;

    add(tr("Title"), m_title, "planTitle", 0);
    add(tr("Sections"), m_sections, "planSections", 5);
    column->addLayout(moves);
    moves->addWidget(up);
    moves->addWidget(down);
    add(tr("Featured run"), m_featured, "planFeatured", 0);
    add(tr("Charts, added from any chart's ••• menu"), m_charts, "planCharts", 1);
    column->addWidget(m_removeChart);
    m_title->setPlaceholderText(tr("The presets' names"));
    m_charts->setMinimumHeight(40);
    m_charts->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    connect(m_title, &QLineEdit::editingFinished, this, [this] {
        edit([this](ReportPlan& plan) { plan.title = m_title->text().trimmed().toStdString(); });
    });
    connect(m_sections, &QListWidget::itemChanged, this, &PlanPanel::takeSections);
    connect(up, &QPushButton::clicked, this, [this] { moveSection(-1); });
    connect(down, &QPushButton::clicked, this, [this] { moveSection(1); });
    connect(m_featured, &QComboBox::activated, this, [this](int index) {
        edit([&](ReportPlan& plan) { plan.featured = m_runs.at(index); });
    });
    connect(m_removeChart, &QPushButton::clicked, this, [this] {
        edit([this](ReportPlan& plan) {
            plan.charts.erase(plan.charts.begin() + std::max(0, m_charts->currentRow()));
        });
    });
}

void PlanPanel::setPlan(const ReportPlan& plan, std::size_t presets,
                        const std::optional<FeaturedRun>& watched)
{
    if (const std::string old = std::exchange(m_plan, plan).title; old != plan.title) {
        m_title->setText(QString::fromStdString(plan.title));
    }
    showSections(sectionsWanted(plan, presets));
    m_runs = {std::nullopt};
    addOnce(m_runs, plan.featured);
    addOnce(m_runs, watched);
    showRuns();
    m_charts->clear();
    for (const PinnedChart& pinned : plan.charts) {
        m_charts->addItem(QString::fromStdString(pinned.chart->title));
    }
    m_removeChart->setEnabled(!plan.charts.empty());
}

/// An echo of her own choice leaves the list as she has it.
void PlanPanel::showSections(const std::vector<std::string>& wanted)
{
    if (std::exchange(m_shownSections, wanted) == wanted) {
        return;
    }
    std::vector<ReportSection> sections(reportSections().begin(), reportSections().end());
    std::ranges::stable_sort(sections, {}, [&](const ReportSection& section) {
        return std::ranges::find(wanted, section.id) - wanted.begin();
    });
    const QSignalBlocker quiet(m_sections);
    m_sections->clear();
    for (const ReportSection& section : sections) {
        auto* item = new QListWidgetItem(QString::fromUtf8(section.name), m_sections);
        item->setData(Qt::UserRole, QString::fromUtf8(section.id));
        item->setCheckState(std::ranges::count(wanted, section.id) > 0 ? Qt::Checked
                                                                       : Qt::Unchecked);
    }
}

void PlanPanel::showRuns()
{
    m_featured->clear();
    for (const std::optional<FeaturedRun>& run : m_runs) {
        m_featured->addItem(!run ? tr("One typical of the finding")
                            : run == m_plan.featured
                                ? tr("Seed %1").arg(run->seed)
                                : tr("Seed %1, as on the maps").arg(run->seed));
    }
    m_featured->setCurrentIndex(m_plan.featured ? 1 : 0);
}

void PlanPanel::takeSections()
{
    m_shownSections.clear();
    for (int row = 0; row < m_sections->count(); ++row) {
        if (const QListWidgetItem* item = m_sections->item(row);
            item->checkState() == Qt::Checked) {
            m_shownSections.push_back(item->data(Qt::UserRole).toString().toStdString());
        }
    }
    // An empty list would stand for the usual sections.
    if (m_shownSections.empty()) {
        m_shownSections = {"none"};
    }
    edit([this](ReportPlan& plan) { plan.sections = m_shownSections; });
}

void PlanPanel::moveSection(int step)
{
    const int row = m_sections->currentRow();
    if (row >= 0 && row + step >= 0 && row + step < m_sections->count()) {
        m_sections->insertItem(row + step, m_sections->takeItem(row));
        m_sections->setCurrentRow(row + step);
        takeSections();
    }
}

void PlanPanel::edit(const std::function<void(ReportPlan&)>& change)
{
    ReportPlan plan = m_plan;
    change(plan);
    emit planEdited(plan);
}

} // namespace soundcheck
