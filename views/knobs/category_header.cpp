#include "views/knobs/category_header.h"

#include "views/parts/small_parts.h"
#include "views/theme/theme.h"

#include <QPainter>

namespace soundcheck {
namespace {

constexpr int textLeft = 25;
constexpr int roomForCount = 32;

} // namespace

CategoryHeader::CategoryHeader(const QString& name, QWidget* parent)
    : QAbstractButton(parent),
      m_name(name)
{
    setObjectName("category:" + name);
    setAccessibleName(name);
    setCheckable(true);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void CategoryHeader::setChanged(int count, int colour)
{
    if (count == m_changed && colour == m_colour) {
        return;
    }
    m_changed = count;
    m_colour = colour;
    setToolTip(count == 0 ? QString() : QString("%1 changed from the baseline").arg(count));
    setAccessibleDescription(toolTip());
    update();
}

QSize CategoryHeader::sizeHint() const
{
    return {120, 27};
}

bool CategoryHeader::event(QEvent* event)
{
    return claimsSpace(*event) || QAbstractButton::event(event);
}

void CategoryHeader::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    drawArrow(painter);

    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    painter.setFont(bold);
    painter.setPen(Theme::current().text);
    const int room = width() - textLeft - (m_changed > 0 ? roomForCount : 0);
    const QString name = painter.fontMetrics().elidedText(m_name, Qt::ElideRight, room);
    painter.drawText(rect().adjusted(textLeft, 0, 0, 0), Qt::AlignVCenter, name);

    if (m_changed > 0) {
        drawCount(painter, textLeft + painter.fontMetrics().horizontalAdvance(name) + 7);
    }
    if (hasFocus()) {
        drawFocusFrame(painter, rect().adjusted(5, 1, -4, -1));
    }
}

void CategoryHeader::drawArrow(QPainter& painter) const
{
    painter.save();
    painter.translate(14, height() / 2.0);
    painter.rotate(isChecked() ? 90 : 0);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Theme::current().text);
    painter.drawPolygon(QPolygonF({{-2, -3}, {3, 0}, {-2, 3}}));
    painter.restore();
}

void CategoryHeader::drawCount(QPainter& painter, int left) const
{
    constexpr double pillHeight = 15;
    const QString count = QString::number(m_changed);
    QFont font = smallFont();
    font.setWeight(QFont::DemiBold);
    painter.setFont(font);
    const double width = std::max(pillHeight, painter.fontMetrics().horizontalAdvance(count) + 8.0);
    const QRectF pill(left, (height() - pillHeight) / 2, width, pillHeight);

    painter.setPen(Qt::NoPen);
    painter.setBrush(Theme::current().colour(m_colour));
    painter.drawRoundedRect(pill, pillHeight / 2, pillHeight / 2);
    painter.setPen(Theme::current().card);
    painter.drawText(pill, Qt::AlignCenter, count);
}

} // namespace soundcheck
