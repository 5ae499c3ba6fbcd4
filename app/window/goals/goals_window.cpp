#include "app/window/goals/goals_window.h"

#include "app/session/live_goals.h"
#include "app/window/goals/goal_edits.h"
#include "app/window/goals/goal_windows.h"
#include "model/base/error.h"
#include "model/files/presets/goals_file.h"
#include "model/files/presets/preset_file.h"
#include "model/report/goals_report.h"
#include "model/report/text/plain_text.h"
#include "views/parts/small_parts.h"
#include "views/parts/tool_window.h"
#include "views/theme/theme.h"

#include <QGridLayout>
#include <QListWidget>
#include <QPushButton>
#include <QShortcut>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int listHeight = 260;

QString introduction()
{
    return GoalsWindow::tr(
        "A goal says what good balance means, such as “an idle run lasts 45 to 55 minutes”.\n"
        "Add a common one, or your own. They then show under the knobs as you work.");
}

} // namespace

GoalsWindow::GoalsWindow(Session& session, QWidget* parent)
    : ExperimentWindow(session, tr("Goals"), introduction(), parent),
      m_list(new QListWidget(this))
{
    setObjectName("goalsWindow");
    m_list->setObjectName("goalList");
    m_list->setWordWrap(true);
    m_list->setTextElideMode(Qt::ElideNone);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setSpacing(2);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setFixedHeight(listHeight);
    addField(tr("Goals"), m_list);
    addField({}, makeCommonGoalsButton(session.document, session.results, this));
    addField({}, makeButtons());

    Document* document = &session.document;
    connect(m_list, &QListWidget::itemDoubleClicked, this,
            [this, document] { editGoal(*document, m_list->currentRow(), this); });
    new QShortcut(QKeySequence::Delete, m_list, this, &GoalsWindow::removeChosen,
                  Qt::WidgetShortcut);
    connect(&session.goals, &LiveGoals::changed, this, &GoalsWindow::showGoals);
    showGoals();
}

QWidget* GoalsWindow::makeButtons()
{
    auto* holder = new QWidget(this);
    auto* grid = new QGridLayout(holder);
    grid->setContentsMargins({});
    const auto add = [&](const QString& text, const char* name, int row, int column, int span,
                         const auto& act) {
        QPushButton* button = plainButton(text, name, holder);
        connect(button, &QPushButton::clicked, this, act);
        grid->addWidget(button, row, column, 1, span);
        return button;
    };
    Document* document = &session().document;
    add(tr("&Add…"), "addGoal", 0, 0, 2, [=, this] { editGoal(*document, {}, this); });
    m_needingGoals << add(tr("E&dit…"), "editGoal", 0, 2, 2,
                          [=, this] { editGoal(*document, m_list->currentRow(), this); });
    m_needingGoals << add(tr("Remo&ve"), "removeGoal", 0, 4, 2, [this] { removeChosen(); });
    add(tr("Add from a &file…"), "openGoals", 1, 0, 3,
        [this] { askForGoalsToOpen(session(), this); });
    m_needingGoals << add(tr("Save to a fi&le…"), "saveGoals", 1, 3, 3,
                          [this] { askWhereToSaveGoals(session(), this); });
    add(tr("Add t&he usual set"), "chapterGoals", 2, 0, 3, [=, this] {
        addBundledGoals(*document, "chapter", this);
    })->setToolTip(tr("The aims that Coven Rush's makers published for its balance."));
    m_needingGoals << add(tr("&Tune to them…"), "tuneToGoals", 2, 3, 3,
                          [this] { showTuneWindow(session(), parentWidget()); });
    return holder;
}

void GoalsWindow::showGoals()
{
    const LiveGoals& live = session().goals;
    const int count = static_cast<int>(live.lines().size());
    const int row = count > m_list->count() ? m_list->count() : m_list->currentRow();
    m_list->clear();
    for (const GoalLine& line : live.lines()) {
        const GoalStatus status = line.verdict ? line.verdict->status : GoalStatus::Unclear;
        m_list->addItem(new QListWidgetItem(dotIcon(Theme::current().colour(colourOf(status))),
                                            QString::fromStdString(oneLine(line.name))));
    }
    m_list->setCurrentRow(std::min(std::max(row, 0), count - 1));
    for (QWidget* button : m_needingGoals) {
        button->setEnabled(count > 0);
    }
    if (count == 0) {
        setPlan({});
        setMessage(introduction());
    } else if (live.isStale()) {
        setStale(true);
    } else {
        // The live goals have just played these runs, so the report comes from the cache.
        run();
    }
}

void GoalsWindow::removeChosen()
{
    if (const int row = m_list->currentRow(); row >= 0) {
        session().document.edit(tr("Remove a goal"), [row](Setup& setup) {
            setup.goals.erase(setup.goals.begin() + row);
        });
    }
}

void GoalsWindow::start()
{
    const Document& document = session().document;
    const GoalRequest request = goalRequestFor(document);
    if (request.goals.empty()) {
        throw InputError(tr("There are no goals to judge. Add one first.").toStdString());
    }
    setPlan(tr("The report follows the preset that is selected in the main window."));
    launch(
        [request, preset = document.selectedPreset(),
         external = document.setup().scenario.external](const JobLink& link) {
            return goalsReport(
                checkGoals(link.lab, request, preset),
                {goalsText(request.goals, request.model->game().measures), external});
        },
        [this](Report report) {
            if (!session().document.setup().goals.empty()) {
                showPassingResult(std::move(report));
            }
        });
}

} // namespace soundcheck
