#pragma once

#include "app/session/document.h"

class QWidget;

// What the designer does to her goals. Each change is one undo step.
namespace soundcheck {

/// Opens the editor on a goal, or on a new one.
void editGoal(Document& document, std::optional<int> index, QWidget* parent);
/// Adds those of a file or a bundled name that the document does not have. Shows any problem.
void addGoalsFrom(Document& document, const std::string& nameOrPath, QWidget* parent);
void askForGoalsToOpen(Document& document, QWidget* parent);
void askWhereToSaveGoals(const Document& document, QWidget* parent);

} // namespace soundcheck
