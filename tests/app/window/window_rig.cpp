#include "tests/app/window/window_rig.h"

#include "views/map/map_view.h"

#include <QAction>
#include <QApplication>
#include <QDeadlineTimer>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QTest>
#include <QTimer>

namespace soundcheck {
namespace {

constexpr int patienceMs = 120'000;

} // namespace

PrivateHome::PrivateHome()
{
    qputenv("XDG_DATA_HOME", file("data").toUtf8());
    qputenv("XDG_CACHE_HOME", file("cache").toUtf8());
    QCoreApplication::setOrganizationName("soundcheck");
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, file("config"));
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
}

Session& withModelByHand(Session& session)
{
    const QSignalBlocker unannounced(session.document);
    session.document.amend([](Setup& setup) { setup.isModelByHand = true; });
    return session;
}

WindowRig::WindowRig(QSize size, const Game& game, const Program& program)
    : session(program.games(), game),
      window(withModelByHand(session), program)
{
    QObject::connect(&session.document, &Document::replaced, &window,
                     [this] { withModelByHand(session); });
    window.resize(size);
    window.show();
    window.activateWindow();
    waitUntil([this] { return window.isActiveWindow(); });
    settle();
}

void WindowRig::waitUntil(const std::function<bool()>& done)
{
    const QDeadlineTimer deadline(patienceMs);
    QTimer heartbeat;
    heartbeat.start(10);
    while (!done()) {
        if (deadline.hasExpired()) {
            throw std::runtime_error("the window never got there");
        }
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

void WindowRig::settle()
{
    // One piece of work may start another on the next turn of the event loop.
    do {
        waitUntil(
            [this] { return session.board.running().empty() && !session.ripener.isRunning(); });
        QCoreApplication::processEvents();
        QCoreApplication::processEvents();
    } while (!session.board.running().empty());
}

double WindowRig::selectedValue(const char* knob) const
{
    const Document& document = session.document;
    return document.model().describe().registry->numberIn(document.selectedPreset().knobs, knob);
}

void WindowRig::trigger(const QString& action) const
{
    find<QAction>(action)->trigger();
}

void WindowRig::triggerAndAnswer(const QString& action,
                                 const std::function<void(QWidget*)>& fill) const
{
    answerNextDialog(fill);
    trigger(action);
}

void WindowRig::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const
{
    auto* map = find<MapView>("map0");
    map->activateWindow();
    map->setFocus();
    QCoreApplication::processEvents();
    QTest::keyClick(map, key, modifiers);
}

QWidget* WindowRig::beginTyping(const QString& knob, const QString& text) const
{
    auto* field = find<QLineEdit>(knob + ":editor");
    field->setFocus();
    field->selectAll();
    QTest::keyClicks(field, text);
    return field;
}

void WindowRig::typeValue(const QString& knob, const QString& text) const
{
    QTest::keyClick(beginTyping(knob, text), Qt::Key_Return);
}

void WindowRig::open(const QString& workspace)
{
    window.openFiles({workspace});
    waitUntil([&] { return session.store.path() == workspace; });
    settle();
}

void WindowRig::saveAs(const QString& workspace)
{
    triggerAndAnswer("saveWorkspaceAs", typing(workspace));
    waitUntil([&] { return session.store.path() == workspace; });
}

void WindowRig::dragSlider(const QString& knob, double from, double to) const
{
    constexpr int moves = 5;
    auto* slider = find<QWidget>(knob + ":slider");
    const auto at = [&](double share) {
        return QPoint(static_cast<int>(slider->width() * share), slider->height() / 2);
    };
    QTest::mousePress(slider, Qt::LeftButton, {}, at(from));
    for (int move = 1; move <= moves; ++move) {
        QTest::mouseMove(slider, at(from + (to - from) * move / moves));
        QCoreApplication::processEvents();
    }
    QTest::mouseRelease(slider, Qt::LeftButton, {}, at(to));
}

void answerNextDialog(const std::function<void(QWidget*)>& fill)
{
    QTimer::singleShot(1, qApp, [fill] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (dialog == nullptr) {
            answerNextDialog(fill);
        } else {
            fill(dialog);
        }
    });
}

void answerInTurn(std::vector<std::function<void(QWidget*)>> fills)
{
    if (!fills.empty()) {
        answerNextDialog([fills = std::move(fills)](QWidget* dialog) {
            answerInTurn({fills.begin() + 1, fills.end()});
            fills.front()(dialog);
        });
    }
}

std::function<void(QWidget*)> typing(const QString& text)
{
    return [text](QWidget* dialog) {
        auto* field = dialog->findChild<QLineEdit*>();
        field->setText(text);
        QTest::keyClick(field, Qt::Key_Return);
    };
}

std::function<void(QWidget*)> clicking(const QString& button)
{
    return [button](QWidget* dialog) {
        for (QPushButton* candidate : dialog->findChildren<QPushButton*>()) {
            if (candidate->text().remove('&') == button) {
                candidate->click();
                return;
            }
        }
        qFatal("the dialog has no button %s", qPrintable(button));
    };
}

} // namespace soundcheck
