#pragma once

#include <string>

class QBrush;
class QColor;
class QFont;
class QPainterPath;
class QPen;
class QTransform;

// Qt's drawing state as SVG. Attributes start with a space.
namespace soundcheck::svg {

/// To a hundredth, without trailing zeros.
std::string number(double value);
std::string matrix(const QTransform& transform);
/// The value of a path's "d".
std::string outline(const QPainterPath& path);

/// `property` is "fill" or "stroke".
std::string colourAttributes(std::string_view property, const QColor& colour);
/// For shapes whose points have been through `transform` already.
std::string strokeAttributes(const QPen& pen, const QTransform& transform);
std::string fontAttributes(const QFont& font);
/// The element for a brush with a linear or radial gradient.
std::string gradientElement(std::string_view id, const QBrush& brush, const QTransform& transform);

} // namespace soundcheck::svg
