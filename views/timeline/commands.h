#pragma once

#include <QKeySequence>
#include <QString>

#include <functional>

class QAction;
class QToolButton;
class QWidget;

namespace soundcheck {

struct CommandName {
    QString id; ///< The action's object name. Its button's is that and "Button".
    QString text;
    QKeySequence key;
};

/// An action whose key works anywhere in the owner's window. Its tooltip names the key.
QAction* addCommand(QWidget* owner, const CommandName& name, const std::function<void()>& act);
void renameCommand(QAction* command, const QString& text);
QAction* newSeparator(QWidget* owner);
/// A click leaves the focus where it was, so that the space bar goes on meaning "play".
QToolButton* buttonFor(QAction* command, QWidget* parent);

/// Text fields keep plain keys from shortcuts by themselves. For as long as `owner` lives, this
/// does the same for the focused button, list or table, with the keys that it has a use for.
void leaveKeysToFocusedControls(QWidget* owner);

} // namespace soundcheck
