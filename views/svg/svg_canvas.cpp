#include "views/svg/svg_canvas.h"

#include "model/report/text/plain_text.h"
#include "views/svg/svg_style.h"

#include <QBuffer>
#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>

#include <fmt/format.h>

namespace soundcheck {
namespace {

using svg::number;

constexpr int dotsPerInch = 96;

/// Writes shapes in the picture's own pixels, grouped by clip and then by style.
class SvgEngine : public QPaintEngine {
public:
    SvgEngine(QSize size, std::string idPrefix)
        : QPaintEngine(AllFeatures),
          m_bounds(QPointF(), size),
          m_idPrefix(std::move(idPrefix))
    {
    }

    using QPaintEngine::drawEllipse;
    using QPaintEngine::drawPolygon;

    Type type() const override { return User; }
    bool begin(QPaintDevice*) override { return true; }
    bool end() override { return true; }
    std::string elements() const { return m_elements + "</g></g>"; }

    void updateState(const QPaintEngineState& changed) override
    {
        m_clipChanged |=
            changed.state().testAnyFlags(DirtyClipPath | DirtyClipRegion | DirtyClipEnabled);
    }

    void drawPath(const QPainterPath& path) override { addPath(path, true); }

    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override
    {
        QPainterPath path;
        path.addPolygon(QList<QPointF>(points, points + count));
        path.setFillRule(mode == OddEvenMode ? Qt::OddEvenFill : Qt::WindingFill);
        if (mode != PolylineMode) {
            path.closeSubpath();
        }
        addPath(path, mode != PolylineMode);
    }

    void drawEllipse(const QRectF& rect) override
    {
        const QRectF box = transform().mapRect(rect);
        if (transform().isRotating() || !qFuzzyCompare(box.width(), box.height())) {
            QPaintEngine::drawEllipse(rect);
        } else if (isInSight(box)) {
            add(shapeStyle(true),
                fmt::format(R"(<circle cx="{}" cy="{}" r="{}"/>)", number(box.center().x()),
                            number(box.center().y()), number(box.width() / 2)));
        }
    }

    void drawTextItem(const QPointF& baseline, const QTextItem& item) override
    {
        if (item.text().isEmpty()) {
            QPaintEngine::drawTextItem(baseline, item);
            return;
        }
        // The length keeps the layout for a reader who lacks the font.
        add(svg::colourAttributes("fill", painter()->pen().color()) +
                svg::fontAttributes(item.font()),
            fmt::format(R"(<text{} textLength="{}" lengthAdjust="spacingAndGlyphs">{}</text>)",
                        placement(baseline), number(item.width()),
                        escapedMarkup(item.text().toStdString())));
    }

    void drawPixmap(const QRectF& target, const QPixmap& pixmap, const QRectF& source) override
    {
        drawImage(target, pixmap.toImage(), source, Qt::AutoColor);
    }

    void drawImage(const QRectF& target, const QImage& image, const QRectF& source,
                   Qt::ImageConversionFlags) override
    {
        QBuffer png;
        image.copy(source.toRect()).save(&png, "PNG");
        add(R"( style="image-rendering:pixelated")",
            fmt::format(R"(<image{} width="{}" height="{}" preserveAspectRatio="none" )"
                        R"(href="data:image/png;base64,{}"/>)",
                        placement(target.topLeft()), number(target.width()),
                        number(target.height()), png.data().toBase64().toStdString()));
    }

private:
    QTransform transform() const { return painter()->combinedTransform(); }
    std::string newId() { return fmt::format("{}-{}", m_idPrefix, ++m_idCount); }

    bool isInSight(const QRectF& box) const
    {
        constexpr double widestPen = 16;
        return box.adjusted(-widestPen, -widestPen, widestPen, widestPen).intersects(m_bounds);
    }

    std::string placement(QPointF point) const
    {
        if (transform().type() > QTransform::TxTranslate) {
            const QTransform moved = QTransform::fromTranslate(point.x(), point.y()) * transform();
            return fmt::format(R"( transform="{}")", svg::matrix(moved));
        }
        point = transform().map(point);
        return fmt::format(R"( x="{}" y="{}")", number(point.x()), number(point.y()));
    }

    std::string shapeStyle(bool filled)
    {
        const std::string stroke = svg::strokeAttributes(painter()->pen(), transform());
        const QBrush brush = filled ? painter()->brush() : QBrush();
        if (brush.style() == Qt::LinearGradientPattern ||
            brush.style() == Qt::RadialGradientPattern) {
            const std::string id = newId();
            m_elements += svg::gradientElement(id, brush, transform());
            return fmt::format(R"x( fill="url(#{})"{})x", id, stroke);
        }
        if (brush.style() == Qt::NoBrush) {
            return R"( fill="none")" + stroke;
        }
        return svg::colourAttributes("fill", brush.color()) + stroke;
    }

    void addPath(const QPainterPath& path, bool filled)
    {
        const QPainterPath placed = transform().map(path);
        if (placed.isEmpty() || !isInSight(placed.controlPointRect())) {
            return;
        }
        const bool evenOdd = filled && path.fillRule() == Qt::OddEvenFill;
        add(shapeStyle(filled) + (evenOdd ? R"( fill-rule="evenodd")" : ""),
            fmt::format(R"(<path d="{}"/>)", svg::outline(placed)));
    }

    void followClip()
    {
        if (!std::exchange(m_clipChanged, false)) {
            return;
        }
        std::optional<std::string> clip;
        if (painter()->hasClipping()) {
            clip = svg::outline(transform().map(painter()->clipPath()));
        }
        if (clip == m_clip) {
            return;
        }
        m_clip = clip;
        m_style.clear();
        if (!clip) {
            m_elements += "</g></g>\n<g><g>";
            return;
        }
        m_elements += "</g></g>\n";
        m_elements += fmt::format(R"(<clipPath id="{0}"><path d="{1}"/></clipPath>)"
                                  R"x(<g clip-path="url(#{0})"><g>)x",
                                  newId(), *clip);
    }

    void add(std::string style, const std::string& element)
    {
        followClip();
        if (painter()->opacity() < 1) {
            style += fmt::format(R"( opacity="{}")", number(painter()->opacity()));
        }
        if (style != m_style) {
            m_elements += fmt::format("</g>\n<g{}>", style);
            m_style = std::move(style);
        }
        m_elements += element;
    }

    QRectF m_bounds;
    std::string m_idPrefix;
    int m_idCount = 0;
    std::string m_elements = "<g><g>";
    std::string m_style;
    std::optional<std::string> m_clip;
    bool m_clipChanged = false;
};

class SvgDevice : public QPaintDevice {
public:
    SvgDevice(QSize size, SvgEngine& engine) : m_size(size), m_engine(&engine) {}

    QPaintEngine* paintEngine() const override { return m_engine; }

protected:
    int metric(PaintDeviceMetric wanted) const override
    {
        switch (wanted) {
        case PdmWidth:
            return m_size.width();
        case PdmHeight:
            return m_size.height();
        case PdmDepth:
            return 32;
        case PdmDevicePixelRatio:
            return 1;
        case PdmDevicePixelRatioScaled:
            return static_cast<int>(devicePixelRatioFScale());
        case PdmDpiX:
        case PdmDpiY:
        case PdmPhysicalDpiX:
        case PdmPhysicalDpiY:
            return dotsPerInch;
        default:
            return 0;
        }
    }

private:
    QSize m_size;
    SvgEngine* m_engine;
};

} // namespace

std::string drawSvg(const SvgOptions& options, const std::function<void(QPainter&)>& paint)
{
    SvgEngine engine(options.size, options.idPrefix);
    SvgDevice device(options.size, engine);
    QPainter painter(&device);
    paint(painter);
    painter.end();
    return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" )"
                       R"(viewBox="0 0 {0} {1}" role="img" aria-label="{2}" xml:space="preserve" )"
                       R"(font-family="Inter, system-ui, sans-serif">{3}</svg>)",
                       options.size.width(), options.size.height(),
                       escapedMarkup(oneLine(options.title)), engine.elements());
}

std::string escapedMarkup(std::string_view text)
{
    return QString::fromStdString(printable(text)).toHtmlEscaped().toStdString();
}

} // namespace soundcheck
