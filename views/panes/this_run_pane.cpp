#include "views/panes/this_run_pane.h"

#include "views/charts/chart_stack.h"
#include "views/charts/chart_view.h"
#include "views/parts/tool_window.h"

#include <QBoxLayout>
#include <QPushButton>

namespace soundcheck {
namespace {

constexpr int storyWidth = 340;
constexpr int narrowStoryWidth = 210;

} // namespace

ThisRunPane::ThisRunPane(QWidget* parent)
    : Pane("The power meter appears when a run is open on the maps.", parent),
      m_row(makeRow()),
      m_power(new ChartStack("powerChart")),
      m_timeSpent(new ChartView),
      m_statements(new Statements),
      m_goToTurn(plainButton(tr("Go to where it turned"), "goToTurningPoint")),
      m_rescue(plainButton(tr("Rescue this seed…"), "rescueSeed"))
{
    setObjectName("thisRunPane");
    m_timeSpent->setObjectName("timeChart");
    m_row->addWidget(makeStory());
    m_row->addWidget(m_timeSpent, 2);
    m_row->addWidget(m_power, 3);
    connect(m_power, &ChartStack::viewAdded, this, [this](ChartView* chart) {
        connect(chart, &ChartView::xClicked, this,
                [this](double minutes) { emit timeClicked(minutes * 60); });
    });
    setStory({}, {}, false);
}

QWidget* ThisRunPane::makeStory()
{
    m_statements->setObjectName("runStory");
    m_statements->setAccessibleName(tr("How this seed went"));
    dimWhenStale(m_statements);
    m_goToTurn->setToolTip(tr("Moves the clock to where the selected preset's run turned."));
    m_rescue->setToolTip(tr("Finds one change that lifts this seed to the typical run."));
    connect(m_goToTurn, &QPushButton::clicked, this, [this] { emit timeClicked(m_turningPoint); });
    connect(m_rescue, &QPushButton::clicked, this, &ThisRunPane::rescueRequested);

    auto* story = new QWidget;
    story->setFixedWidth(storyWidth);
    m_buttons = new QHBoxLayout;
    m_buttons->addWidget(m_goToTurn);
    m_buttons->addWidget(m_rescue);
    auto* column = new QVBoxLayout(story);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addWidget(m_statements, 1);
    column->addLayout(m_buttons);
    return story;
}

void ThisRunPane::setStory(std::vector<Statement> statements, std::optional<double> turningPoint,
                           bool canRescue)
{
    m_statements->parentWidget()->setVisible(!statements.empty());
    m_statements->setStatements(std::move(statements));
    m_turningPoint = turningPoint.value_or(0);
    m_goToTurn->setEnabled(turningPoint.has_value());
    m_rescue->setEnabled(canRescue);
    m_rescue->setVisible(canRescue);
}

void ThisRunPane::setRuns(const std::vector<NamedReplay>& runs)
{
    std::vector<Chart> charts = powerCharts(runs);
    std::optional<Chart> timeSpent = timeChart(runs);
    setHasResult(!charts.empty() || timeSpent);
    m_timeSpent->setVisible(timeSpent.has_value());
    // Beside a bot's charts, the story gives up width and stacks its buttons.
    m_statements->parentWidget()->setFixedWidth(timeSpent ? narrowStoryWidth : storyWidth);
    m_buttons->setDirection(timeSpent ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    if (timeSpent) {
        m_timeSpent->setChart(std::move(*timeSpent));
    }
    m_power->setCharts(std::move(charts));
    setTime(m_seconds);
}

void ThisRunPane::setTime(double seconds)
{
    m_seconds = seconds;
    for (int index = 0; index < m_power->count(); ++index) {
        m_power->view(index)->setCursorX(seconds / 60);
    }
}

} // namespace soundcheck
