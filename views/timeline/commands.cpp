#include "views/timeline/commands.h"

#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QKeyEvent>
#include <QToolButton>

namespace soundcheck {
namespace {

bool hasUseFor(const QObject* control, const QKeyEvent& press)
{
    if (press.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)) {
        return false;
    }
    const bool space = press.key() == Qt::Key_Space;
    const bool character = !press.text().isEmpty() && press.text().front().isPrint();
    if (const auto* view = qobject_cast<const QAbstractItemView*>(control)) {
        const Qt::ItemFlags item = view->currentIndex().flags();
        return (character && item.testFlag(Qt::ItemIsEditable)) ||
               (space && item.testFlag(Qt::ItemIsUserCheckable));
    }
    return (character && qobject_cast<const QComboBox*>(control)) ||
           (space && qobject_cast<const QAbstractButton*>(control));
}

class KeyKeeper : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() != QEvent::ShortcutOverride ||
            !hasUseFor(watched, *static_cast<QKeyEvent*>(event))) {
            return false;
        }
        event->accept();
        return true;
    }
};

} // namespace

QAction* addCommand(QWidget* owner, const CommandName& name, const std::function<void()>& act)
{
    auto* action = new QAction(name.text, owner);
    action->setObjectName(name.id);
    action->setShortcut(name.key);
    action->setIconVisibleInMenu(false);
    action->setToolTip(
        QString("%1  (%2)").arg(action->iconText(), name.key.toString(QKeySequence::NativeText)));
    QObject::connect(action, &QAction::triggered, owner, act);
    owner->addAction(action);
    return action;
}

void renameCommand(QAction* command, const QString& text)
{
    command->setText(text);
    command->setToolTip(
        QString("%1  (%2)").arg(text, command->shortcut().toString(QKeySequence::NativeText)));
}

QAction* newSeparator(QWidget* owner)
{
    auto* separator = new QAction(owner);
    separator->setSeparator(true);
    return separator;
}

QToolButton* buttonFor(QAction* command, QWidget* parent)
{
    auto* button = new QToolButton(parent);
    button->setDefaultAction(command);
    button->setObjectName(command->objectName() + "Button");
    button->setAccessibleName(command->text());
    QObject::connect(command, &QAction::visibleChanged, button,
                     [command, button] { button->setVisible(command->isVisible()); });
    QObject::connect(command, &QAction::changed, button,
                     [command, button] { button->setAccessibleName(command->text()); });
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

void leaveKeysToFocusedControls(QWidget* owner)
{
    auto* keeper = new KeyKeeper(owner);
    QObject::connect(qApp, &QApplication::focusChanged, keeper,
                     [keeper](QWidget* /*before*/, QWidget* now) {
                         if (now) {
                             now->installEventFilter(keeper);
                         }
                     });
}

} // namespace soundcheck
