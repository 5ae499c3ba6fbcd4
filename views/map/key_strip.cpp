#include "views/map/key_strip.h"

#include <QPainter>

#include <algorithm>

namespace soundcheck {
namespace {

bool sameLabels(const std::vector<KeyEntry>& a, const std::vector<KeyEntry>& b)
{
    return std::ranges::equal(a, b, {}, &KeyEntry::label, &KeyEntry::label);
}

} // namespace

KeyStrip::KeyStrip(QWidget* parent) : QWidget(parent)
{
    setObjectName("mapKey");
    setAccessibleName("Legend of the maps");
    setContentsMargins(6, 0, 0, 0);
}

void KeyStrip::setKey(std::vector<KeyEntry> key, const Look& look, std::vector<KeyEntry> spare)
{
    if (look == m_look && !key.empty() && sameLabels(key, m_key) && sameLabels(spare, m_spare)) {
        return;
    }
    m_key = std::move(key);
    m_spare = std::move(spare);
    m_look = look;
    QStringList labels;
    for (const KeyEntry& entry : m_key) {
        labels.append(entry.label);
    }
    setAccessibleDescription(labels.join("; "));
    fitHeight();
    update();
}

void KeyStrip::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintKey(painter, contentsRect(), m_key, Theme::current());
}

void KeyStrip::resizeEvent(QResizeEvent* /*event*/)
{
    fitHeight();
}

void KeyStrip::fitHeight()
{
    const int room = contentsRect().width();
    setFixedHeight(std::max(keyHeight(m_key, room), keyHeight(m_spare, room)));
}

} // namespace soundcheck
