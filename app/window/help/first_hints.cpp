#include "app/window/help/first_hints.h"

#include "views/help/hint_bubble.h"
#include "views/knobs/knob_row.h"
#include "views/parts/small_parts.h"

#include <QEvent>
#include <QSettings>

#include <algorithm>
#include <array>

namespace soundcheck {
namespace {

constexpr const char* seenKey = "hintsSeen";

struct Hint {
    const char* text;
    const char* target;  ///< The object name of what it points at,
    const char* standIn; ///< and of what it points at while that is out of sight.
    Qt::Edge edge;       ///< The side on which it covers least.
};

/// In the order of FirstHints::Step.
constexpr std::array<Hint, 5> hints{{
    {"Move a knob. The verdict follows as you drag.", nullptr, "knobPanel", Qt::RightEdge},
    {"Read the verdict. A change is real if its bar is clear of the upright line.", "verdict",
     "verdict", Qt::BottomEdge},
    {"Click a dot in the Overview. Each is one seed, and its run goes on the maps.", "seedChart",
     "panes", Qt::LeftEdge},
    {"Play it, and watch why it goes as it does beside the baseline.", "playButton", "panes",
     Qt::TopEdge},
    {"Export a report for your team. Help has a tutorial.", "exportButton", "exportButton",
     Qt::LeftEdge},
}};

/// The part of a widget that is in sight, in its window's coordinates. Empty if there is none.
QRect sightOf(const QWidget* widget)
{
    if (widget == nullptr || !widget->isVisible()) {
        return {};
    }
    QRect seen = widget->rect();
    for (; !widget->isWindow(); widget = widget->parentWidget()) {
        seen = seen.translated(widget->pos()) & widget->parentWidget()->rect();
    }
    return seen;
}

QRect sightOf(const QWidget& window, const char* name)
{
    for (const QWidget* widget : window.findChildren<QWidget*>(name)) {
        if (widget->window() == &window) {
            return sightOf(widget);
        }
    }
    return {};
}

/// A knob that already differs from the baseline is the best one to try. Failing that, the first.
QRect sightOfAKnob(const QWidget& window)
{
    QRect first;
    for (const KnobRow* row : window.findChild<QWidget*>("knobPanel")->findChildren<KnobRow*>()) {
        const QRect seen = sightOf(row);
        if (!seen.isEmpty() && row->state().value != row->state().baseline) {
            return seen;
        }
        first = first.isEmpty() ? seen : first;
    }
    return first;
}

} // namespace

FirstHints::FirstHints(QWidget* window) : QObject(window), m_window(window) {}

void FirstHints::resume()
{
    const int seen = QSettings().value(seenKey).toInt();
    goTo(static_cast<Step>(std::clamp<int>(seen, 0, hints.size())));
}

void FirstHints::restart()
{
    goTo(Step::MoveKnob);
}

void FirstHints::markDone(Step step)
{
    if (step == m_step) {
        advance();
    }
}

void FirstHints::advance()
{
    goTo(static_cast<Step>(static_cast<int>(m_step) + 1));
}

void FirstHints::goTo(Step step)
{
    m_step = step;
    const int index = static_cast<int>(step);
    if (QSettings().value(seenKey).toInt() != index) {
        QSettings().setValue(seenKey, index);
    }
    if (step == Step::Finished) {
        m_window->removeEventFilter(this);
        if (m_bubble != nullptr) {
            m_bubble->hide();
        }
        return;
    }
    if (m_bubble == nullptr) {
        m_bubble = new HintBubble(m_window);
        connect(m_bubble, &HintBubble::nextRequested, this, &FirstHints::advance);
        connect(m_bubble, &HintBubble::dismissed, this, [this] { goTo(Step::Finished); });
    }
    m_window->installEventFilter(this);
    m_bubble->setHint(tr(hints.at(index).text), index + 1, hints.size());
    place();
    m_bubble->show();
    m_bubble->raise();
}

void FirstHints::place()
{
    const Hint& hint = hints.at(static_cast<int>(m_step));
    QRect target =
        hint.target != nullptr ? sightOf(*m_window, hint.target) : sightOfAKnob(*m_window);
    if (target.isEmpty()) {
        target = sightOf(*m_window, hint.standIn);
    }
    if (!target.isEmpty()) {
        // Beside a knob near the top, it would cover the verdict that it speaks of.
        m_bubble->pointAt(target, hint.edge,
                          hint.target == nullptr ? sightOf(*m_window, "verdict").bottom() : 0);
    }
}

bool FirstHints::eventFilter(QObject* /*watched*/, QEvent* event)
{
    // Whatever moves the target also has the window painted again.
    if (event->type() == QEvent::UpdateRequest) {
        place();
    }
    // The key gets this far only if the control with the focus had no use for it.
    if (event->type() == QEvent::KeyPress && isKey(*event, Qt::Key_Escape)) {
        goTo(Step::Finished);
        return true;
    }
    return false;
}

} // namespace soundcheck
