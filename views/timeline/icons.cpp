#include "views/timeline/icons.h"

#include "views/theme/theme.h"

#include <QIconEngine>
#include <QPainter>

namespace soundcheck {
namespace {

constexpr double gridSize = 16;

struct Drawing {
    QList<QPolygonF> solids;
    QList<QPolygonF> lines;
    bool mirrored = false;
};

Drawing mirrored(Drawing drawing)
{
    drawing.mirrored = true;
    return drawing;
}

Drawing drawingOf(TimelineIcon icon)
{
    using Shape = QPolygonF;
    switch (icon) {
    case TimelineIcon::Start:
        return mirrored(drawingOf(TimelineIcon::End));
    case TimelineIcon::PreviousEvent:
        return mirrored(drawingOf(TimelineIcon::NextEvent));
    case TimelineIcon::PreviousFrame:
        return mirrored(drawingOf(TimelineIcon::NextFrame));
    case TimelineIcon::Play:
        return {.solids = {Shape{{4, 2.5}, {13.5, 8}, {4, 13.5}}}};
    case TimelineIcon::Pause:
        return {.solids = {Shape(QRectF(4, 3, 2, 10)), Shape(QRectF(10, 3, 2, 10))}};
    case TimelineIcon::NextFrame:
        return {.lines = {Shape{{5, 4}, {12, 8}, {5, 12}, {5, 4}}}};
    case TimelineIcon::NextEvent:
        return {.solids = {Shape{{10.4, 8}, {12.2, 6.2}, {14, 8}, {12.2, 9.8}}},
                .lines = {Shape{{3.5, 4}, {7.5, 8}, {3.5, 12}}}};
    case TimelineIcon::End:
        return {.solids = {Shape{{3, 4}, {10, 8}, {3, 12}}},
                .lines = {Shape{{12.5, 3.5}, {12.5, 12.5}}}};
    case TimelineIcon::Difference:
        return {.lines = {Shape{{3, 6}, {13, 6}}, Shape{{3, 10}, {13, 10}},
                          Shape{{10.5, 2.5}, {5.5, 13.5}}}};
    case TimelineIcon::Branch:
        return {.solids = {Shape{{12, 2.5}, {14.5, 4.5}, {12, 6.5}},
                           Shape{{12, 9.5}, {14.5, 11.5}, {12, 13.5}}},
                .lines = {Shape{{1.5, 11.5}, {12, 11.5}}, Shape{{4, 11.5}, {8.5, 4.5}, {12, 4.5}}}};
    case TimelineIcon::Bookmark:
        return {.lines = {Shape{{4, 2.5}, {12, 2.5}, {12, 13.5}, {8, 10}, {4, 13.5}, {4, 2.5}}}};
    }
    return {};
}

class TimelineIconEngine : public QIconEngine {
public:
    explicit TimelineIconEngine(TimelineIcon icon) : m_icon(icon) {}

    QIconEngine* clone() const override { return new TimelineIconEngine(m_icon); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode,
               QIcon::State /*state*/) override
    {
        const Theme& theme = Theme::current();
        const QColor ink = mode == QIcon::Disabled ? theme.border : theme.text;
        const Drawing drawing = drawingOf(m_icon);
        const double scale = std::min(rect.width(), rect.height()) / gridSize;
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->translate(QRectF(rect).center());
        painter->scale(drawing.mirrored ? -scale : scale, scale);
        painter->translate(-gridSize / 2, -gridSize / 2);
        painter->setPen(QPen(ink, 1.3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter->setBrush(ink);
        for (const QPolygonF& solid : drawing.solids) {
            painter->drawPolygon(solid);
        }
        for (const QPolygonF& line : drawing.lines) {
            painter->drawPolyline(line);
        }
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    TimelineIcon m_icon;
};

} // namespace

QIcon timelineIcon(TimelineIcon icon)
{
    return QIcon(new TimelineIconEngine(icon));
}

} // namespace soundcheck
