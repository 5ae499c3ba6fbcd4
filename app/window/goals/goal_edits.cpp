#include "app/window/goals/goal_edits.h"

#include "app/window/prompts.h"
#include "model/base/error.h"
#include "model/files/goals_file.h"
#include "views/goals/goal_dialog.h"

#include <algorithm>

namespace soundcheck {
namespace {

QString goalsFilter()
{
    return QObject::tr("Goals (*.json)");
}

} // namespace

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

void addGoalsFrom(Document& document, const std::string& nameOrPath, QWidget* parent)
{
    try {
        const std::vector<Goal> goals = loadGoals(nameOrPath, document.model());
        document.edit(QObject::tr("Add goals"), [&](Setup& setup) {
            for (const Goal& goal : goals) {
                if (std::ranges::count(setup.goals, goal) == 0) {
                    setup.goals.push_back(goal);
                }
            }
        });
    } catch (const InputError& error) {
        showProblem(parent, QString::fromUtf8(error.what()));
    }
}

void askForGoalsToOpen(Document& document, QWidget* parent)
{
    for (const QString& path :
         askForFilesToOpen(parent, QObject::tr("Add goals from a file"), goalsFilter(), true)) {
        addGoalsFrom(document, path.toStdString(), parent);
    }
}

void askWhereToSaveGoals(const Document& document, QWidget* parent)
{
    const QString path = askForFileToSave(parent, QObject::tr("Save the goals"), goalsFilter(),
                                          "goals.json", "json");
    try {
        if (!path.isEmpty()) {
            saveGoals(document.setup().goals, path.toStdString());
        }
    } catch (const InputError& error) {
        showProblem(parent, QString::fromUtf8(error.what()));
    }
}

} // namespace soundcheck
