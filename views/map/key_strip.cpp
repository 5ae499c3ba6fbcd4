#include "views/map/key_strip.h"

#include <QPainter>

namespace soundcheck {

KeyStrip::KeyStrip(QWidget* parent) : QWidget(parent)
{
    setObjectName("mapKey");
    setAccessibleName("Legend of the maps");
    setContentsMargins(6, 0, 0, 0);
}

void KeyStrip::setKey(std::vector<KeyEntry> key, const Look& look)
{
    m_key = std::move(key);
    m_look = look;
    QStringList labels;
    for (const KeyEntry& entry : m_key) {
        labels.append(entry.label);
    }
    setAccessibleDescription(labels.join("; "));
    setFixedHeight(keyHeight(m_key, contentsRect().width()));
    update();
}

void KeyStrip::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintKey(painter, contentsRect(), m_key, mapColours(Theme::current(), m_look));
}

void KeyStrip::resizeEvent(QResizeEvent* /*event*/)
{
    setFixedHeight(keyHeight(m_key, contentsRect().width()));
}

} // namespace soundcheck
