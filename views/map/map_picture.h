#pragma once

#include "model/report/document/report.h"
#include "views/theme/theme.h"

#include <QRect>

class QPainter;

namespace soundcheck {

/// Paints the picture's maps under one camera that frames the action, with their headers, a scale
/// bar and a legend: side by side, or in rows of two if there are more than three. It draws only
/// vectors, and leaves the caption to the caller.
void paintMapPicture(QPainter& painter, const QRect& rect, const MapPicture& picture,
                     const Theme& theme, const Framing& framing = {});

/// The same without the legend, whose height would change from one frame of a clip to the next.
void paintMaps(QPainter& painter, const QRect& rect, const MapPicture& picture, const Theme& theme,
               const Framing& framing);
int mapsHeight(const MapPicture& picture, int width);
/// The framing or, if it leaves the camera to the action, one that holds it where it is now.
Framing heldStill(const MapPicture& picture, const Framing& framing);

/// A height that suits the picture at this width.
int mapPictureHeight(const MapPicture& picture, int width, const Framing& framing = {});

} // namespace soundcheck
