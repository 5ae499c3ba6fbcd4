#pragma once

#include "app/session/results.h"

class QPushButton;
class QWidget;

// What the designer does to her goals. Each change is one undo step.
namespace soundcheck {

/// Opens the editor on a goal, or on a new one.
void editGoal(Document& document, std::optional<int> index, QWidget* parent);
/// A button whose menu adds a common goal for the selected preset, from one number or none.
QPushButton* makeCommonGoalsButton(Document& document, const Results& results, QWidget* parent);
/// Adds those of a file or a bundled name that the document does not have. Shows any problem.
void addGoalsFrom(Document& document, const std::string& nameOrPath, QWidget* parent);
void askForGoalsToOpen(Document& document, QWidget* parent);
void askWhereToSaveGoals(const Document& document, QWidget* parent);

} // namespace soundcheck
