#pragma once

#include "model/report/document/chart.h"

#include <QImage>

namespace soundcheck {

/// A flat line at 20 in colour 0, and three tagged dots in colour 1.
inline Chart lineAndDots()
{
    return {.title = "Sample",
            .x = {"Time", "minutes"},
            .y = {"Power", "F"},
            .series = {{.name = "<b>line</b> & co", .colour = 0, .points = {{0, 20}, {100, 20}}},
                       {.name = "dots",
                        .mark = Mark::Dots,
                        .colour = 1,
                        .points = {{.x = 80, .y = 100, .tag = 8},
                                   {.x = 20, .y = 60, .note = "Seed 1000", .tag = 2},
                                   {.x = 50, .y = 80, .tag = 5, .atLeast = true}}}}};
}

/// Whether a pixel is that colour, give or take antialiasing.
inline bool isInk(const QImage& image, QPointF at, const QColor& colour)
{
    for (const int down : {-1, 0, 1}) {
        const QColor found = image.pixelColor(at.toPoint() + QPoint(0, down));
        if (std::abs(found.red() - colour.red()) + std::abs(found.green() - colour.green()) +
                std::abs(found.blue() - colour.blue()) <
            90) {
            return true;
        }
    }
    return false;
}

} // namespace soundcheck
