#include "views/help/hint_bubble.h"

#include "views/parts/small_parts.h"
#include "views/theme/theme.h"

#include <QAccessible>
#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPainterPath>
#include <QToolButton>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int bubbleWidth = 224;
/// The arrow's length. That much is left clear on every side of the box.
constexpr int arrow = 7;
constexpr double cornerRadius = 7;

QToolButton* button(const char* name, const QString& text, QWidget* parent)
{
    QToolButton* made = quietButton(text, parent);
    made->setObjectName(name);
    made->setFocusPolicy(Qt::TabFocus);
    return made;
}

/// The middle of the arrow's base, on the side of the box that faces that edge of the target.
QPointF arrowBase(const QRectF& box, QPointF towards, Qt::Edge edge)
{
    constexpr double clear = cornerRadius + arrow;
    const double x = std::clamp(towards.x(), box.left() + clear, box.right() - clear);
    const double y = std::clamp(towards.y(), box.top() + clear, box.bottom() - clear);
    if (edge == Qt::LeftEdge || edge == Qt::RightEdge) {
        return {edge == Qt::LeftEdge ? box.right() : box.left(), y};
    }
    return {x, edge == Qt::TopEdge ? box.bottom() : box.top()};
}

} // namespace

HintBubble::HintBubble(QWidget* window)
    : QWidget(window),
      m_text(plainLabel({}, this)),
      m_count(new QLabel(this)),
      m_dismiss(button("dismissHints", tr("Hide all (Esc)"), this)),
      m_next(button("nextHint", {}, this))
{
    setObjectName("hint");
    setAccessibleName(tr("Hint"));
    setAttribute(Qt::WA_NoMousePropagation);
    m_text->setObjectName("hintText");
    m_count->setFont(smallFont());
    setTone(m_count, "muted");
    connect(m_dismiss, &QToolButton::clicked, this, &HintBubble::dismissed);
    connect(m_next, &QToolButton::clicked, this, &HintBubble::nextRequested);

    auto* foot = new QHBoxLayout;
    foot->setSpacing(10);
    foot->addWidget(m_count, 1);
    foot->addWidget(m_dismiss);
    foot->addWidget(m_next);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(arrow + 11, arrow + 7, arrow + 9, arrow + 3);
    column->setSpacing(2);
    column->addWidget(m_text);
    column->addLayout(foot);
    hide();
}

void HintBubble::setHint(const QString& text, int number, int count)
{
    m_text->setText(text);
    m_count->setText(tr("%1 of %2").arg(number).arg(count));
    m_next->setText(number < count ? tr("Next ›") : tr("Done"));
    m_next->setAccessibleName(number < count ? tr("Next hint") : tr("Done with the hints"));
    m_next->setAccessibleDescription(text);
    setAccessibleDescription(text);
    ensurePolished();
    resize(bubbleWidth, heightForWidth(bubbleWidth));
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void HintBubble::pointAt(const QRect& target, Qt::Edge edge, int highest)
{
    QRect place = rect();
    place.moveCenter(target.center());
    switch (edge) {
    case Qt::LeftEdge:
        place.moveRight(target.left() - 1);
        break;
    case Qt::RightEdge:
        place.moveLeft(target.right() + 1);
        break;
    case Qt::TopEdge:
        place.moveBottom(target.top() - 1);
        break;
    case Qt::BottomEdge:
        place.moveTop(target.bottom() + 1);
        break;
    }
    const QSize spare = (parentWidget()->size() - size()).expandedTo({0, 0});
    move(std::clamp(place.x(), 0, spare.width()),
         std::clamp(std::max(place.y(), highest), 0, spare.height()));

    const QPoint towards = target.center() - pos();
    if (towards != m_towards || edge != m_edge) {
        m_towards = towards;
        m_edge = edge;
        update();
    }
}

void HintBubble::paintEvent(QPaintEvent* /*event*/)
{
    constexpr double inset = arrow + 0.5;
    const QRectF box = QRectF(rect()).adjusted(inset, inset, -inset, -inset);
    QPainterPath outline;
    outline.addRoundedRect(box, cornerRadius, cornerRadius);
    // The half of this diamond that sticks out of the box is the arrow.
    QPainterPath diamond;
    diamond.addPolygon(QPolygonF({{-arrow, 0}, {0, -arrow}, {arrow, 0}, {0, arrow}, {-arrow, 0}})
                           .translated(arrowBase(box, m_towards, m_edge)));

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Theme::current().accent);
    painter.setBrush(Theme::current().card);
    painter.drawPath(outline.united(diamond));
}

} // namespace soundcheck
