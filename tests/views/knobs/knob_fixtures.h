#pragma once

#include "model/api/description.h"

#include <QWidget>

namespace soundcheck {

/// A made-up game with every kind of knob, so that the editors' tests do not follow the real table.
/// Its categories are Flow, Spawner, Rules and Paint, and its players idle, good and rash.
ModelDescription sampleGame();

/// Shows the window and waits until it has the keyboard.
void showActive(QWidget& window);
/// Turns the wheel over a widget. True if the widget took the event.
bool turnWheel(QWidget* widget, int angle);
/// Replaces the text of the field, by keys, without committing it.
void typeOver(QWidget* field, const QString& text);
/// Whether a child of that name has been built and is showing.
bool isShowing(const QWidget& parent, const QString& name);

} // namespace soundcheck
