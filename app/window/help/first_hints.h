#pragma once

#include <QObject>

namespace soundcheck {

class HintBubble;

/// Points out the loop to a newcomer, one step at a time. Doing a step moves on to the next.
class FirstHints : public QObject {
    Q_OBJECT

public:
    enum class Step { MoveKnob, ReadVerdict, ClickSeed, Watch, Export, Finished };

    /// It shows nothing until it is resumed or restarted.
    explicit FirstHints(QWidget* window);

    /// Carries on from the step that the last launch reached.
    void resume();
    void restart();
    /// The designer has done this, so its hint has no more to say.
    void markDone(Step step);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void goTo(Step step);
    void advance();
    void place();

    QWidget* m_window;
    HintBubble* m_bubble = nullptr;
    Step m_step = Step::Finished;
};

} // namespace soundcheck
