#include "app/window/goals/goal_edits.h"

#include "app/session/setup_edits.h"
#include "app/window/dialogs/doors.h"
#include "app/window/dialogs/prompts.h"
#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/files/disk/file_io.h"
#include "model/files/presets/goals_file.h"
#include "model/lab/goals/common_goals.h"
#include "model/report/text/plain_text.h"
#include "views/goals/goal_dialog.h"
#include "views/knobs/knob_text.h"
#include "views/parts/small_parts.h"
#include "views/parts/tool_window.h"

#include <QFileInfo>
#include <QMenu>
#include <QPushButton>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr double farthestTarget = 1e15;

QString goalsFilter()
{
    return QObject::tr("Goals (*.json)");
}

void addGoals(Document& document, const std::vector<Goal>& goals,
              const std::vector<Goal>& inPlaceOf = {}, const std::vector<OwnMeasure>& measures = {})
{
    document.edit(QObject::tr("Add goals"), [&](Setup& setup) {
        setup.scenario.measures = joinedMeasures(setup.scenario.measures, measures);
        for (const Goal& goal : inPlaceOf) {
            std::erase(setup.goals, goal);
        }
        for (const Goal& goal : goals) {
            if (std::ranges::count(setup.goals, goal) == 0) {
                setup.goals.push_back(goal);
            }
        }
    });
}

/// Notes what the file holds now, so that a later change to it is noticed.
void noteGoalsFile(Session& session, const QString& path, std::vector<Goal> goals)
{
    session.goalsFiles[QFileInfo(path).canonicalFilePath()] = {
        digestOf(readFile(path.toStdString(), limits::presetBytes)), std::move(goals)};
}

void readGoalsFile(Session& session, const QString& path, const std::vector<Goal>& inPlaceOf,
                   QWidget* parent)
{
    try {
        const std::vector<Goal> goals = loadGoals(path.toStdString(), session.document.model());
        addGoals(session.document, goals, inPlaceOf,
                 loadGoalMeasures(path.toStdString(), session.document.setup().measured()));
        noteGoalsFile(session, path, goals);
    } catch (const InputError& error) {
        showProblem(parent, QString::fromUtf8(error.what()));
    }
}

void writeGoalsFile(Session& session, const QString& path, QWidget* parent)
{
    try {
        saveGoals(session.document.setup().goals, path.toStdString(), session.document.model());
        noteGoalsFile(session, path, session.document.setup().goals);
    } catch (const InputError& error) {
        showProblem(parent, QString::fromUtf8(error.what()));
    }
}

void askForTarget(Document& document, const Player& player, const QString& label, QWidget* parent)
{
    const ModelDescription& model = document.model().describe();
    const Knob number{.id = "The goal",
                      .defaultValue = 0.0,
                      .lowLimit = -farthestTarget,
                      .highLimit = farthestTarget,
                      .unit = model.metrics.front().unit};
    const QString unit = QString::fromStdString(number.unit);
    const auto typed = askForLine(parent, QObject::tr("Goal"),
                                  unit.isEmpty() ? label : QString("%1 (%2)").arg(label, unit), {});
    try {
        if (typed) {
            const double target = std::get<double>(typedValue(number, *typed, parent->locale()));
            addGoals(document, {aimingAt(model, player, target)});
        }
    } catch (const InputError& error) {
        showProblem(parent, QString::fromUtf8(error.what()));
    }
}

void listCommonGoals(QMenu* menu, Document& document, const Results& results, QWidget* parent)
{
    menu->clear();
    const ModelDescription& model = document.model().describe();
    const QString metric = QString::fromStdString(model.metrics.front().label);
    for (const Player& player : model.players.empty() ? std::vector<Player>(1) : model.players) {
        const QString label = player.play.empty()
                                  ? QObject::tr("%1 is about").arg(metric)
                                  : QObject::tr("%1 for %2 is about")
                                        .arg(metric, QString::fromStdString(player.play));
        addMenuAction(
            menu, ("aim-" + player.id).c_str(), withoutMnemonic(label + "…"), {},
            [&document, player, label, parent] { askForTarget(document, player, label, parent); });
    }

    std::optional<Goal> gap;
    if (results.isFinal()) {
        const Comparison& comparison = *results.comparison();
        const auto preset = findById(comparison.presets, document.selectedPreset().id);
        gap = keepingTheGap(comparison, preset.value_or(0));
    }
    const QString text =
        gap ? QObject::tr("%1, a tenth under that of %2")
                  .arg(QString::fromStdString(gap->name),
                       QString::fromStdString(oneLine(document.selectedPreset().name)))
            : QObject::tr("The skill gap holds (needs a verdict on two players)");
    addMenuAction(menu, "keepGap", withoutMnemonic(text), {}, [&document, gap] {
        addGoals(document, {*gap});
    })->setEnabled(gap.has_value());
}

} // namespace

QPushButton* makeCommonGoalsButton(Document& document, const Results& results, QWidget* parent)
{
    QPushButton* button = plainButton(QObject::tr("Add a c&ommon goal"), "commonGoals", parent);
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    button->setProperty("dropdown", true);
    QObject::connect(menu, &QMenu::aboutToShow, parent, [menu, &document, &results, parent] {
        listCommonGoals(menu, document, results, parent);
    });
    return button;
}

void editGoal(Document& document, std::optional<int> index, QWidget* parent)
{
    const Goal before = index ? document.setup().goals.at(*index) : Goal();
    GoalDialog dialog(document.model(), before, parent);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    document.edit(index ? QObject::tr("Edit a goal") : QObject::tr("Add a goal"),
                  [&](Setup& setup) {
                      if (index && *index < std::ssize(setup.goals)) {
                          setup.goals[*index] = dialog.goal();
                      } else {
                          setup.goals.push_back(dialog.goal());
                      }
                  });
}

void addBundledGoals(Document& document, const std::string& name, QWidget* parent)
{
    try {
        addGoals(document, loadGoals(name, document.model()));
    } catch (const InputError& error) {
        showProblem(parent, QString::fromUtf8(error.what()));
    }
}

void addGoalsFile(Session& session, const QString& path, QWidget* parent)
{
    readGoalsFile(session, QFileInfo(path).absoluteFilePath(), {}, parent);
}

void askForGoalsToOpen(Session& session, QWidget* parent)
{
    const QStringList chosen =
        askForFilesToOpen(parent, QObject::tr("Add goals from a file"), goalsFilter(), true);
    for (const QString& path : passOnOtherKinds(chosen, FileKind::Goals, parent)) {
        addGoalsFile(session, path, parent);
    }
}

void askWhereToSaveGoals(Session& session, QWidget* parent)
{
    const QString path = askForFileToSave(parent, QObject::tr("Save the goals"), goalsFilter(),
                                          "goals.json", "json");
    if (path.isEmpty()) {
        return;
    }
    const auto saveTo = [&](const QString& place) { writeGoalsFile(session, place, parent); };
    const auto known = session.goalsFiles.find(QFileInfo(path).canonicalFilePath());
    try {
        if (known != session.goalsFiles.end()) {
            checkWritable({path.toStdString(), FileKind::Goals, known->second.digest});
        }
        saveTo(path);
    } catch (const FileChanged&) {
        askAboutChangedFile(
            parent, path,
            {QObject::tr("Goals that you added or edited stay."),
             [&, before = known->second.goals] { readGoalsFile(session, path, before, parent); },
             saveTo});
    } catch (const InputError& error) {
        showProblem(parent, QString::fromUtf8(error.what()));
    }
}

} // namespace soundcheck
