#include "views/parts/keyboard_focus.h"

#include "views/parts/small_parts.h"

#include <QApplication>
#include <QFocusEvent>
#include <QLineEdit>
#include <QPainter>
#include <QPlainTextEdit>
#include <QScrollArea>

#include <algorithm>

namespace soundcheck {
namespace {

class Ring : public QWidget {
public:
    explicit Ring(QWidget* ringed) : QWidget(ringed)
    {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        setGeometry(ringed->rect());
        show();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        drawFocusFrame(painter, rect());
    }
};

class TypingEnder : public QObject {
public:
    TypingEnder(QWidget* form, QWidget* heir) : QObject(form), m_form(form), m_heir(heir) {}

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() != QEvent::MouseButtonPress || !watched->isWidgetType()) {
            return false;
        }
        const auto* clicked = static_cast<QWidget*>(watched);
        const auto* box = qobject_cast<QLineEdit*>(QApplication::focusWidget());
        if (m_form->isAncestorOf(box) && clicked->window() == m_form->window() &&
            !m_form->isAncestorOf(clicked) && !clicked->inherits("QMenuBar")) {
            m_heir->setFocus(Qt::MouseFocusReason);
        }
        return false;
    }

private:
    QWidget* m_form;
    QWidget* m_heir;
};

bool needsRing(const QWidget* widget)
{
    return qobject_cast<const QAbstractScrollArea*>(widget) != nullptr &&
           qobject_cast<const QPlainTextEdit*>(widget) == nullptr &&
           widget->window()->windowType() != Qt::Popup;
}

/// Qt does this only when the focus comes from within the same area.
void scrollIntoView(QWidget* widget)
{
    for (QWidget* level = widget; !level->isWindow(); level = level->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(level->parentWidget())) {
            area->ensureWidgetVisible(widget);
        }
    }
}

QWidget* firstTabStopIn(const QWidget* part)
{
    const QWidget* window = part->window();
    for (QWidget* stop = window->nextInFocusChain(); stop != window;
         stop = stop->nextInFocusChain()) {
        if (part->isAncestorOf(stop) && stop->isVisible() && stop->isEnabled() &&
            (stop->focusPolicy() & Qt::TabFocus) != 0) {
            return stop;
        }
    }
    return nullptr;
}

} // namespace

FocusShower::FocusShower(QObject* parent) : QObject(parent)
{
    qApp->installEventFilter(this);
}

FocusShower::~FocusShower()
{
    delete m_ring;
}

bool FocusShower::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::FocusIn && watched->isWidgetType()) {
        follow(static_cast<QWidget*>(watched), static_cast<QFocusEvent*>(event)->reason());
    } else if (m_ring && watched == m_ring->parent()) {
        if (event->type() == QEvent::FocusOut) {
            m_ring->hide();
        } else if (event->type() == QEvent::Resize) {
            m_ring->resize(static_cast<QResizeEvent*>(event)->size());
        }
    }
    return false;
}

void FocusShower::follow(QWidget* widget, Qt::FocusReason reason)
{
    // Later, since the focus may be moving because the ring's parent is going through its children.
    if (QWidget* old = std::exchange(m_ring, nullptr)) {
        old->deleteLater();
    }
    if (reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason) {
        scrollIntoView(widget);
    }
    if (reason != Qt::MouseFocusReason && needsRing(widget) &&
        widget->window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        m_ring = new Ring(widget);
    }
}

void endTypingOnClickOutside(QWidget* form, QWidget* heir)
{
    qApp->installEventFilter(new TypingEnder(form, heir));
}

void focusNextPart(const QWidgetList& parts, int step)
{
    const auto focused = std::ranges::find_if(
        parts, [](const QWidget* part) { return part->isAncestorOf(QApplication::focusWidget()); });
    const qsizetype count = parts.size();
    qsizetype index = focused == parts.end() ? count - 1 : focused - parts.begin();
    for (qsizetype tried = 0; tried < count; ++tried) {
        index = (index + step + count) % count;
        if (QWidget* stop = firstTabStopIn(parts[index])) {
            stop->setFocus(Qt::TabFocusReason);
            return;
        }
    }
}

} // namespace soundcheck
