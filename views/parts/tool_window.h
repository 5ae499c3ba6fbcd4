#pragma once

#include <QWidget>

class QPushButton;
class QUndoStack;

// What the windows beside the main one share.
namespace soundcheck {

/// Never a dialog's default button, so Enter stays with the field that has the focus.
QPushButton* plainButton(const QString& text, const QString& name, QWidget* parent = nullptr);
/// To that size, or to as much as the screen leaves room for with the window's frame.
void resizeWithinScreen(QWidget& window, QSize wanted);
void bringForward(QWidget& window);
/// Lets the keys for undo and redo reach the document from this window too.
void addUndoKeys(QWidget& window, QUndoStack& stack);

/// Brings forward the owner's open window of this kind, which is made first if there is none.
template <typename Window, typename Source>
Window* showOnly(Source& source, QWidget* owner)
{
    Window* window = nullptr;
    for (Window* each : owner->findChildren<Window*>()) {
        // One that has just been closed may be waiting to be deleted.
        if (!each->isHidden() || !each->testAttribute(Qt::WA_DeleteOnClose)) {
            window = each;
        }
    }
    if (window == nullptr) {
        window = new Window(source, owner);
    }
    bringForward(*window);
    return window;
}

} // namespace soundcheck
