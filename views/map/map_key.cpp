#include "views/map/map_key.h"

#include "views/map/drawing.h"

#include <QPainter>
#include <QtMath>

namespace soundcheck {
namespace {

constexpr int rowHeight = 17;
constexpr double swatchGap = 4;
constexpr double entryGap = 11;

/// Each entry's box, from the top left of the key.
std::vector<QRectF> boxesOf(const std::vector<KeyEntry>& key, double width)
{
    const QFont font = mapFont();
    std::vector<QRectF> boxes;
    QPointF next;
    for (const KeyEntry& entry : key) {
        const double entryWidth = entry.swatchWidth + swatchGap + textWidth(entry.label, font);
        if (next.x() > 0 && next.x() + entryWidth > width) {
            next = {0, next.y() + rowHeight};
        }
        boxes.emplace_back(next, QSizeF(entryWidth, rowHeight));
        next.rx() += entryWidth + entryGap;
    }
    return boxes;
}

} // namespace

int keyHeight(const std::vector<KeyEntry>& key, double width)
{
    return key.empty() ? rowHeight : qCeil(boxesOf(key, width).back().bottom());
}

void paintKey(QPainter& painter, const QRectF& rect, const std::vector<KeyEntry>& key,
              const Theme& theme)
{
    const std::vector<QRectF> boxes = boxesOf(key, rect.width());
    for (std::size_t index = 0; index < key.size(); ++index) {
        const KeyEntry& entry = key[index];
        const QRectF box = boxes[index].translated(rect.topLeft());
        entry.paintSwatch(painter, {box.topLeft(), QSizeF(entry.swatchWidth, rowHeight)}, theme);
        drawLabel(painter, box.adjusted(entry.swatchWidth + swatchGap, 0, 0, 0), entry.label,
                  mapFont(), theme.mutedText, Qt::AlignLeft);
    }
}

} // namespace soundcheck
