#pragma once

#include "tests/app/window/window_rig.h"

#include <QEventLoop>
#include <QRandomGenerator>

#include <deque>

namespace soundcheck {

/// Uses a window and all that it opens with seeded clicks, drags and keys, and never waits for it.
/// The seed fixes her choices, but not how far the background work has got when she makes them.
class RandomUser : public QObject {
public:
    /// She keeps her files in `home`.
    RandomUser(WindowRig& rig, const PrivateHome& home, quint32 seed);

    /// Makes so many gestures, or stops at the first event after which `isSound` is false.
    void use(int gestures, std::function<bool()> isSound);

    /// Her latest gestures, oldest first.
    const QStringList& trail() const { return m_trail; }
    int eventsWhileBusy() const { return m_eventsWhileBusy; }
    int events() const { return m_events; }

private:
    using Event = std::function<void()>;

    void step();
    void planGesture();
    void planInMainWindow();
    void planIn(QWidget* window);
    void answerPopup(QWidget* popup);
    void answerDialog(QWidget* dialog);
    void answerFileDialog(QWidget* dialog);

    void dragKnob();
    void stormUndo();
    void pickModel();
    void runCommand();
    void clickButton(QWidget* window);
    void typeInField(QWidget* window);
    void pressKeys(QWidget* window);
    void dragAnywhere(QWidget* window);
    void drag(QWidget* target);

    /// Queues an event, which is dropped if its target is gone or out of reach by then.
    void queue(QWidget* target, const std::function<void(QWidget*)>& send);
    void note(const QString& verb, const QObject* subject);
    int below(qsizetype count) { return static_cast<int>(m_random.bounded(count)); }
    bool oneIn(int count) { return below(count) == 0; }
    template <typename Item>
    Item anyOf(const QList<Item>& items)
    {
        return items.isEmpty() ? Item() : items[below(items.size())];
    }

    WindowRig& m_rig;
    const PrivateHome& m_home;
    QRandomGenerator m_random;
    std::function<bool()> m_isSound;
    std::deque<Event> m_queued;
    int m_gesturesLeft = 0;
    QEventLoop m_loop;
    QStringList m_trail;
    int m_events = 0;
    int m_eventsWhileBusy = 0;
};

} // namespace soundcheck
