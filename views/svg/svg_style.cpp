#include "views/svg/svg_style.h"

#include "model/base/text.h"

#include <QFont>
#include <QPainterPath>
#include <QPen>

#include <fmt/format.h>

#include <cmath>

namespace soundcheck::svg {
namespace {

std::string dashAttribute(const QPen& pen, double width)
{
    std::vector<std::string> lengths;
    for (const double length : pen.dashPattern()) {
        lengths.push_back(number(length * std::max(width, 1.0)));
    }
    return lengths.empty() ? "" : fmt::format(R"( stroke-dasharray="{}")", join(lengths, " "));
}

std::string gradientGeometry(const QGradient& gradient)
{
    if (gradient.type() == QGradient::RadialGradient) {
        const auto& radial = static_cast<const QRadialGradient&>(gradient);
        return fmt::format(R"( cx="{:.6g}" cy="{:.6g}" r="{:.6g}")", radial.center().x(),
                           radial.center().y(), radial.radius());
    }
    const auto& linear = static_cast<const QLinearGradient&>(gradient);
    return fmt::format(R"( x1="{:.6g}" y1="{:.6g}" x2="{:.6g}" y2="{:.6g}")", linear.start().x(),
                       linear.start().y(), linear.finalStop().x(), linear.finalStop().y());
}

} // namespace

std::string number(double value)
{
    return exactNumber(std::isfinite(value) ? std::round(value * 100) / 100 : 0);
}

std::string matrix(const QTransform& transform)
{
    return fmt::format("matrix({:.6g} {:.6g} {:.6g} {:.6g} {} {})", transform.m11(),
                       transform.m12(), transform.m21(), transform.m22(), number(transform.dx()),
                       number(transform.dy()));
}

std::string outline(const QPainterPath& path)
{
    std::string data;
    QPointF start;
    for (int index = 0; index < path.elementCount(); ++index) {
        const QPainterPath::Element element = path.elementAt(index);
        if (element.isMoveTo()) {
            start = element;
        }
        // The letters are in the order of QPainterPath::ElementType.
        data += std::string_view("MLC ").at(element.type);
        data += number(element.x) + ' ' + number(element.y);
        const bool last = index + 1 == path.elementCount() || path.elementAt(index + 1).isMoveTo();
        if (last && !element.isMoveTo() && QPointF(element) == start) {
            data += 'Z';
        }
    }
    return data;
}

std::string colourAttributes(std::string_view property, const QColor& colour)
{
    std::string text = fmt::format(R"( {}="#{:06x}")", property, colour.rgb() & RGB_MASK);
    if (colour.alpha() < 255) {
        text += fmt::format(R"( {}-opacity="{}")", property, number(colour.alphaF()));
    }
    return text;
}

std::string strokeAttributes(const QPen& pen, const QTransform& transform)
{
    if (pen.style() == Qt::NoPen) {
        return {};
    }
    const double scale = pen.isCosmetic() ? 1 : std::sqrt(std::abs(transform.determinant()));
    const double width = pen.widthF() > 0 ? pen.widthF() * scale : 1;
    std::string text = colourAttributes("stroke", pen.color()) +
                       fmt::format(R"( stroke-width="{}")", number(width)) +
                       dashAttribute(pen, width);
    if (pen.capStyle() != Qt::FlatCap) {
        text += fmt::format(R"( stroke-linecap="{}")",
                            pen.capStyle() == Qt::RoundCap ? "round" : "square");
    }
    if (pen.joinStyle() == Qt::RoundJoin || pen.joinStyle() == Qt::BevelJoin) {
        text += fmt::format(R"( stroke-linejoin="{}")",
                            pen.joinStyle() == Qt::RoundJoin ? "round" : "bevel");
    }
    return text;
}

std::string fontAttributes(const QFont& font)
{
    const double pixels = font.pixelSize() > 0 ? font.pixelSize() : font.pointSizeF() * 96 / 72;
    std::string text = fmt::format(R"( font-size="{}")", number(pixels));
    if (font.weight() != QFont::Normal) {
        text += fmt::format(R"( font-weight="{}")", static_cast<int>(font.weight()));
    }
    return font.italic() ? text + R"( font-style="italic")" : text;
}

std::string gradientElement(std::string_view id, const QBrush& brush, const QTransform& transform)
{
    const QGradient& gradient = *brush.gradient();
    const bool radial = gradient.type() == QGradient::RadialGradient;
    const std::string_view tag = radial ? "radialGradient" : "linearGradient";
    std::string text = fmt::format(R"(<{} id="{}"{})", tag, id, gradientGeometry(gradient));
    if (gradient.coordinateMode() == QGradient::LogicalMode) {
        text += fmt::format(R"( gradientUnits="userSpaceOnUse" gradientTransform="{}")",
                            matrix(brush.transform() * transform));
    }
    text += '>';
    for (const auto& [offset, colour] : gradient.stops()) {
        text += fmt::format(R"(<stop offset="{}" stop-color="#{:06x}" stop-opacity="{}"/>)",
                            number(offset), colour.rgb() & RGB_MASK, number(colour.alphaF()));
    }
    return text + fmt::format("</{}>", tag);
}

} // namespace soundcheck::svg
