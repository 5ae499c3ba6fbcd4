#include "tests/app/window/random_user.h"

#include "views/parts/save_chooser.h"
#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QLoggingCategory>
#include <QMenu>
#include <QMenuBar>
#include <QPointer>
#include <QTest>
#include <QTimer>

namespace soundcheck {
namespace {

/// The press may open a menu, and the widget may be gone by the time that closes.
void pressAndRelease(QWidget* widget)
{
    const QPointer target(widget);
    QTest::mousePress(target, Qt::LeftButton);
    if (target) {
        QTest::mouseRelease(target, Qt::LeftButton);
    }
}

// After a crash, QT_LOGGING_RULES=gestures=true shows what led to it.
Q_LOGGING_CATEGORY(gestureLog, "gestures", QtWarningMsg)

constexpr int gesturesInTrail = 25;
constexpr int longestHurriedPauseMs = 12;
/// Now and then she stops for long enough to see an answer.
constexpr int longestPauseMs = 500;
constexpr int gesturesPerPause = 8;

const QList<Qt::Key> keys{Qt::Key_Tab,    Qt::Key_Backtab, Qt::Key_Left,   Qt::Key_Right,
                          Qt::Key_Up,     Qt::Key_Down,    Qt::Key_Home,   Qt::Key_End,
                          Qt::Key_PageUp, Qt::Key_Space,   Qt::Key_Return, Qt::Key_Escape,
                          Qt::Key_Delete, Qt::Key_Plus,    Qt::Key_Minus,  Qt::Key_F2};
const QStringList texts{"0",  "1",    "2",   "0.5", "12",   "60",  "0,25",
                        "-1", "1e99", "nan", "",    "wave", "<b>&"};

/// Those that a mouse could reach in this window.
template <typename Widget>
QList<Widget*> usable(QWidget* window)
{
    QList<Widget*> widgets = window->findChildren<Widget*>();
    widgets.removeIf([window](const Widget* widget) {
        return widget->window() != window || !widget->isEnabled() ||
               widget->visibleRegion().isEmpty();
    });
    return widgets;
}

QWidgetList toolWindowsBeside(const QWidget* mainWindow)
{
    QWidgetList windows = QApplication::topLevelWidgets();
    windows.removeIf([mainWindow](const QWidget* each) {
        return each == mainWindow || !each->isVisible() || each->windowType() == Qt::ToolTip;
    });
    // Qt keeps them in the order of their addresses.
    std::ranges::sort(windows, {}, &QWidget::windowTitle);
    return windows;
}

QList<QAction*> commandsIn(const QWidget* menu)
{
    QList<QAction*> commands = menu->actions();
    commands.removeIf([](const QAction* action) {
        return action->isSeparator() || !action->isEnabled() || !action->isVisible() ||
               action->objectName() == "quit";
    });
    return commands;
}

/// The popup or dialog that takes all input, if there is one.
QWidget* grabbingWindow()
{
    QWidget* popup = QApplication::activePopupWidget();
    return popup != nullptr ? popup : QApplication::activeModalWidget();
}

} // namespace

RandomUser::RandomUser(WindowRig& rig, const PrivateHome& home, quint32 seed)
    : m_rig(rig),
      m_home(home),
      m_random(seed)
{
}

void RandomUser::use(int gestures, std::function<bool()> isSound)
{
    m_isSound = std::move(isSound);
    m_gesturesLeft = gestures;
    QTimer::singleShot(0, this, &RandomUser::step);
    m_loop.exec();
}

void RandomUser::step()
{
    if (m_gesturesLeft > 0 && !m_isSound()) {
        m_gesturesLeft = 0;
        m_queued.clear();
    }
    if (m_queued.empty() && m_gesturesLeft == 0 && grabbingWindow() == nullptr) {
        m_loop.quit();
        return;
    }
    if (m_queued.empty()) {
        planGesture();
    }
    // The next step is booked first, since this event may open a dialog and not return.
    const bool pauses = m_queued.size() <= 1 && oneIn(gesturesPerPause);
    QTimer::singleShot(below(pauses ? longestPauseMs : longestHurriedPauseMs), this,
                       &RandomUser::step);
    if (!m_queued.empty()) {
        const Event event = std::move(m_queued.front());
        m_queued.pop_front();
        event();
    }
}

void RandomUser::queue(QWidget* target, const std::function<void(QWidget*)>& send)
{
    m_queued.emplace_back([this, send, target = QPointer(target)] {
        const QWidget* grabbing = grabbingWindow();
        if (target && target->isVisible() &&
            (grabbing == nullptr || grabbing == target->window())) {
            ++m_events;
            m_eventsWhileBusy += m_rig.session.board.running().empty() ? 0 : 1;
            send(target);
        }
    });
}

void RandomUser::note(const QString& verb, const QObject* subject)
{
    m_trail
        << QString("%1 %2 %3").arg(verb, subject->metaObject()->className(), subject->objectName());
    m_trail = m_trail.last(std::min<qsizetype>(m_trail.size(), gesturesInTrail));
    qCDebug(gestureLog).noquote() << m_trail.back();
}

void RandomUser::planGesture()
{
    m_gesturesLeft = std::max(0, m_gesturesLeft - 1);
    QWidget* tool = anyOf(toolWindowsBeside(&m_rig.window));
    if (QWidget* popup = QApplication::activePopupWidget()) {
        answerPopup(popup);
    } else if (QWidget* dialog = QApplication::activeModalWidget()) {
        answerDialog(dialog);
    } else if (tool == nullptr || oneIn(2)) {
        planInMainWindow();
    } else if (oneIn(8)) {
        note("close", tool);
        queue(tool, &QWidget::close);
    } else {
        planIn(tool);
    }
}

void RandomUser::planInMainWindow()
{
    const std::vector<std::pair<int, std::function<void()>>> habits{
        {4, [this] { dragKnob(); }},
        {1, [this] { stormUndo(); }},
        {1, [this] { pickModel(); }},
        {6, [this] { runCommand(); }},
        {10, [this] { planIn(&m_rig.window); }},
    };
    QList<std::function<void()>> weighted;
    for (const auto& [weight, habit] : habits) {
        weighted.insert(0, weight, habit);
    }
    m_rig.window.activateWindow();
    anyOf(weighted)();
}

void RandomUser::planIn(QWidget* window)
{
    using Gesture = void (RandomUser::*)(QWidget*);
    const QList<Gesture> gestures{&RandomUser::clickButton,  &RandomUser::clickButton,
                                  &RandomUser::typeInField,  &RandomUser::pressKeys,
                                  &RandomUser::dragAnywhere, &RandomUser::dragAnywhere};
    window->activateWindow();
    (this->*anyOf(gestures))(window);
}

void RandomUser::answerPopup(QWidget* popup)
{
    note("choose in", popup);
    const auto press = [&](Qt::Key key) {
        queue(popup, [key](QWidget* target) {
            QTest::keyClick(target->focusWidget() != nullptr ? target->focusWidget() : target, key);
        });
    };
    for (int moves = 1 + below(8); moves > 0; --moves) {
        press(Qt::Key_Down);
    }
    press(oneIn(5) ? Qt::Key_Escape : Qt::Key_Return);
    queue(popup, &QWidget::close);
}

void RandomUser::answerDialog(QWidget* dialog)
{
    if (m_gesturesLeft == 0 || oneIn(6)) {
        note("close", dialog);
        queue(dialog, &QWidget::close);
    } else if (qobject_cast<QFileDialog*>(dialog) != nullptr) {
        answerFileDialog(dialog);
    } else {
        planIn(dialog);
    }
}

/// She never browses, so she touches no file outside her own folder.
void RandomUser::answerFileDialog(QWidget* dialog)
{
    note("name a file in", dialog);
    const auto* saver = dynamic_cast<SaveChooser*>(dialog);
    const QString path = m_home.file("kept." + (saver != nullptr ? saver->suffix() : "soundcheck"));
    queue(dialog, typing(path));
}

void RandomUser::dragKnob()
{
    QWidgetList sliders = usable<QWidget>(&m_rig.window);
    sliders.removeIf([](const QWidget* each) { return !each->objectName().endsWith(":slider"); });
    if (sliders.isEmpty()) {
        queue(m_rig.find<QLineEdit>("knobSearch"),
              [](QWidget* search) { qobject_cast<QLineEdit*>(search)->clear(); });
    } else {
        drag(anyOf(sliders));
    }
}

void RandomUser::stormUndo()
{
    note("undo and redo in", &m_rig.window);
    for (int presses = 5 + below(30); presses > 0; --presses) {
        queue(&m_rig.window, [key = oneIn(3) ? Qt::Key_Y : Qt::Key_Z](QWidget* window) {
            QTest::keyClick(window, key, Qt::ControlModifier);
        });
    }
}

void RandomUser::pickModel()
{
    auto* picker = m_rig.find<QWidget>("modelPicker");
    note("click", picker);
    queue(picker, pressAndRelease);
}

void RandomUser::runCommand()
{
    QAction* command = anyOf(commandsIn(m_rig.window.menuBar()));
    while (command != nullptr && command->menu() != nullptr) {
        emit command->menu()->aboutToShow();
        command = anyOf(commandsIn(command->menu()));
    }
    if (command != nullptr) {
        note("run " + command->text(), command);
        queue(&m_rig.window, [command](QWidget*) { command->trigger(); });
    }
}

void RandomUser::clickButton(QWidget* window)
{
    if (QAbstractButton* button = anyOf(usable<QAbstractButton>(window))) {
        note("click " + button->text(), button);
        queue(button, pressAndRelease);
    }
}

void RandomUser::typeInField(QWidget* window)
{
    if (QLineEdit* field = anyOf(usable<QLineEdit>(window))) {
        const QString text = anyOf(texts);
        note(QString("type '%1' in").arg(text), field);
        queue(field, [text](QWidget* target) {
            target->setFocus();
            QTest::keyClick(target, Qt::Key_A, Qt::ControlModifier);
            QTest::keyClicks(target, text);
        });
        queue(field, [](QWidget* target) { QTest::keyClick(target, Qt::Key_Return); });
    }
}

void RandomUser::pressKeys(QWidget* window)
{
    note("press keys in", window);
    for (int presses = 1 + below(6); presses > 0; --presses) {
        queue(window, [key = anyOf(keys)](QWidget* target) {
            QTest::keyClick(target->windowHandle(), key);
        });
    }
}

void RandomUser::dragAnywhere(QWidget* window)
{
    if (QWidget* target = window->childAt(below(window->width()), below(window->height()))) {
        drag(target);
    }
}

/// A click, if it makes no moves.
void RandomUser::drag(QWidget* target)
{
    note("drag on", target);
    const auto anywhere = [&] { return QPoint(below(target->width()), below(target->height())); };
    QPoint at = anywhere();
    queue(target, [at](QWidget* on) { QTest::mousePress(on, Qt::LeftButton, {}, at); });
    for (int moves = oneIn(3) ? 0 : below(10); moves > 0; --moves) {
        at = anywhere();
        queue(target, [at](QWidget* on) { QTest::mouseMove(on, at); });
    }
    queue(target, [at](QWidget* on) { QTest::mouseRelease(on, Qt::LeftButton, {}, at); });
}

} // namespace soundcheck
