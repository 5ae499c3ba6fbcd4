#include "views/parts/tool_window.h"

#include <QPushButton>
#include <QScreen>
#include <QShortcut>
#include <QUndoStack>

namespace soundcheck {

QPushButton* plainButton(const QString& text, const QString& name, QWidget* parent)
{
    auto* button = new QPushButton(text, parent);
    button->setObjectName(name);
    button->setAutoDefault(false);
    return button;
}

void resizeWithinScreen(QWidget& window, QSize wanted)
{
    constexpr QSize roomForFrame(20, 40);
    window.resize(wanted.boundedTo(window.screen()->availableSize() - roomForFrame));
}

void bringForward(QWidget& window)
{
    window.show();
    window.raise();
    window.activateWindow();
}

void addUndoKeys(QWidget& window, QUndoStack& stack)
{
    new QShortcut(QKeySequence::Undo, &window, &stack, &QUndoStack::undo);
    new QShortcut(QKeySequence::Redo, &window, &stack, &QUndoStack::redo);
}

} // namespace soundcheck
