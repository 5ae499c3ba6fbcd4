#pragma once

#include "app/session/session.h"

class QPushButton;
class QWidget;

// What the designer does to her goals. Each change is one undo step.
namespace soundcheck {

/// Opens the editor on a goal, or on a new one.
void editGoal(Document& document, std::optional<int> index, QWidget* parent);
/// A button whose menu adds a common goal for the selected preset, from one number or none.
QPushButton* makeCommonGoalsButton(Document& document, const Results& results, QWidget* parent);
/// These add the goals that the document does not have, and show any problem.
void addBundledGoals(Document& document, const std::string& name, QWidget* parent);
void addGoalsFile(Session& session, const QString& path, QWidget* parent);
void askForGoalsToOpen(Session& session, QWidget* parent);
void askWhereToSaveGoals(Session& session, QWidget* parent);

} // namespace soundcheck
