#include "views/panes/table_pane.h"

#include "model/base/text.h"
#include "model/report/comparison_tables.h"
#include "model/report/questions/selection_report.h"
#include "model/report/text/text_renderer.h"
#include "views/parts/small_parts.h"
#include "views/parts/table_model.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableView>

namespace soundcheck {
namespace {

constexpr int rowHeight = 21;
constexpr int widestColumn = 170;

struct TableChoice {
    const char* name;
    Table (*build)(const Comparison&);
    const char* whyEmpty;
};

Table everyMetricTable(const Comparison& comparison)
{
    Comparison all = comparison;
    for (MetricInfo& metric : all.model.metrics) {
        metric.advanced = false;
    }
    return resultsTable(all);
}

constexpr std::array<TableChoice, 4> choices{{
    {"Results", resultsTable, "This model has no metrics to show."},
    {"Skill gaps", gapTable, "A skill gap needs two or more players."},
    {"What changed", changesTable, "The presets do not differ."},
    {"Every metric", everyMetricTable, "This model has no metrics to show."},
}};

QTableView* makeView()
{
    auto* view = new QTableView;
    view->setObjectName("resultsTable");
    view->setAccessibleName("Results");
    view->setShowGrid(false);
    view->setWordWrap(false);
    view->setTabKeyNavigation(false);
    view->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    view->setContextMenuPolicy(Qt::ActionsContextMenu);
    view->verticalHeader()->hide();
    view->verticalHeader()->setMinimumSectionSize(rowHeight);
    view->verticalHeader()->setDefaultSectionSize(rowHeight);
    view->horizontalHeader()->setHighlightSections(false);
    view->horizontalHeader()->setMaximumSectionSize(widestColumn);
    view->horizontalHeader()->setTextElideMode(Qt::ElideMiddle);
    return view;
}

} // namespace

TablePane::TablePane(QWidget* parent)
    : Pane("The table appears when the first runs are done.", parent),
      m_choice(new QComboBox),
      m_note(plainLabel({}, this)),
      m_view(makeView()),
      m_model(new TableModel(this))
{
    setObjectName("tablePane");
    m_view->setModel(m_model);
    m_choice->setObjectName("tableChoice");
    m_choice->setAccessibleName("Table");
    for (const TableChoice& choice : choices) {
        m_choice->addItem(choice.name);
    }
    auto* copyAll = new QPushButton("Copy table");
    copyAll->setObjectName("copyTable");
    m_note->setObjectName("tableNote");
    setTone(m_note, "muted");

    auto* copySelection = new QAction("&Copy", m_view);
    copySelection->setShortcut(QKeySequence::Copy);
    copySelection->setShortcutContext(Qt::WidgetShortcut);
    m_view->addAction(copySelection);

    auto* foot = new QHBoxLayout;
    foot->setSpacing(6);
    foot->addWidget(m_note, 1);
    foot->addWidget(m_choice);
    foot->addWidget(copyAll);
    auto* column = new QVBoxLayout;
    column->setSpacing(4);
    column->addWidget(m_view, 1);
    column->addLayout(foot);
    makeRow()->addLayout(column);
    dimWhenStale(m_view);

    connect(m_choice, &QComboBox::currentIndexChanged, this, &TablePane::showTable);
    connect(copyAll, &QPushButton::clicked, this, [this] { copy(false); });
    connect(copySelection, &QAction::triggered, this, [this] { copy(true); });
}

void TablePane::setComparison(ComparisonPtr comparison, std::shared_ptr<const Selection> selection)
{
    m_selection = std::move(selection);
    m_comparison = std::move(comparison);
    setHasResult(m_comparison != nullptr);
    showTable();
}

void TablePane::showEvent(QShowEvent*)
{
    m_view->resizeColumnsToContents();
}

void TablePane::showTable()
{
    if (!m_comparison) {
        return;
    }
    const TableChoice& choice = choices.at(m_choice->currentIndex());
    const bool isFiltered = m_selection && choice.build == resultsTable;
    m_model->setTable(isFiltered ? selectionTable(*m_selection) : choice.build(*m_comparison));
    // Measuring every cell is the slow part, so a hidden tab leaves it until it is shown.
    if (isVisible()) {
        m_view->resizeColumnsToContents();
    }
    const std::string basis =
        isFiltered ? m_selection->sentence() + ". Filtered runs get no verdict."
                   : counted(m_comparison->seedCount(), "seed") +
                         (m_comparison->final ? ", " : " so far, ") + m_comparison->model.name +
                         (m_selection ? ", unfiltered" : "");
    m_note->setText(m_model->rowCount() == 0 ? choice.whyEmpty : QString::fromStdString(basis));
}

void TablePane::copy(bool selectionOnly) const
{
    const QModelIndexList cells = m_view->selectionModel()->selectedIndexes();
    const Table table = selectionOnly && !cells.isEmpty() ? m_model->part(cells) : m_model->table();
    QApplication::clipboard()->setText(QString::fromStdString(renderTabbed(table)));
}

} // namespace soundcheck
