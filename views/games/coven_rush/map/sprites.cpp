#include "views/games/coven_rush/map/sprites.h"

#include "views/map/drawing.h"

#include <QPainter>

namespace soundcheck {
namespace {

/// No glyph reaches further from its centre than this many radii.
constexpr double widestReach = 1.5;
/// Only close up is a soundsystem larger, and then few are in view.
constexpr double largestSoundsystemSprite = 16;
constexpr double healthSteps = 64;
/// A zoom passes through many sizes of every token in view.
constexpr std::size_t mostTokenSprites = 800;
constexpr double largestTokenSprite = 48;

QPixmap makeSprite(double reach, double pixelRatio,
                   const std::function<void(QPainter&, QPointF middle)>& draw)
{
    const int side = qCeil(2 * (reach + 0.5) * pixelRatio);
    QPixmap sprite(side, side);
    sprite.setDevicePixelRatio(pixelRatio);
    sprite.fill(Qt::transparent);
    QPainter painter(&sprite);
    painter.setRenderHint(QPainter::Antialiasing);
    draw(painter, QPointF(side, side) / (2 * pixelRatio));
    return sprite;
}

/// On whole device pixels, where it is a plain copy.
void drawSprite(QPainter& painter, const QPixmap& sprite, QPointF centre, double pixelRatio)
{
    const double half = sprite.width() / 2.0;
    const QPoint corner = (centre * pixelRatio - QPointF(half, half)).toPoint();
    painter.drawPixmap(QPointF(corner) / pixelRatio, sprite);
}

} // namespace

void paintCopies(QPainter& painter, std::span<const QPointF> centres, double reach,
                 const std::function<void(QPainter&, QPointF centre)>& draw)
{
    const bool copies = paintsPixels(painter) && centres.size() > 2;
    const double pixelRatio = painter.device()->devicePixelRatioF();
    const QPixmap sprite = copies ? makeSprite(reach, pixelRatio, draw) : QPixmap();
    for (const QPointF centre : centres) {
        if (copies) {
            drawSprite(painter, sprite, centre, pixelRatio);
        } else {
            draw(painter, centre);
        }
    }
}

void Sprites::paint(QPainter& painter, std::span<const Stamp> stamps, const MapColours& colours)
{
    forgetIfOutdated(painter, colours);
    for (const Stamp& stamp : stamps) {
        QPixmap& sprite = m_glyphs[{stamp.glyph, stamp.radius}];
        if (sprite.isNull()) {
            const auto draw = [&](QPainter& canvas, QPointF middle) {
                paintStamps(canvas, std::array{Stamp{stamp.glyph, middle, stamp.radius}}, colours);
            };
            sprite = makeSprite(stamp.radius * widestReach, m_pixelRatio, draw);
        }
        drawSprite(painter, sprite, stamp.centre, m_pixelRatio);
    }
}

void Sprites::paint(QPainter& painter, const SoundsystemStamp& stamp, const MapColours& colours)
{
    if (stamp.radius > largestSoundsystemSprite) {
        paintSoundsystem(painter, stamp, colours);
        return;
    }
    forgetIfOutdated(painter, colours);
    const double radius = std::round(2 * stamp.radius) / 2;
    const double health = std::ceil(stamp.healthShare * healthSteps) / healthSteps;
    QPixmap& sprite = m_soundsystems[{radius, health, stamp.home}];
    if (sprite.isNull()) {
        sprite = makeSprite(radius, m_pixelRatio, [&](QPainter& canvas, QPointF middle) {
            paintSoundsystem(canvas, {middle, radius, health, stamp.home}, colours);
        });
    }
    drawSprite(painter, sprite, stamp.centre, m_pixelRatio);
}

void Sprites::paint(QPainter& painter, const Token& token, const MapColours& colours)
{
    if (token.radius > largestTokenSprite) {
        paintToken(painter, token, colours);
        return;
    }
    forgetIfOutdated(painter, colours);
    if (m_tokens.size() > mostTokenSprites) {
        m_tokens.clear();
    }
    Token sized = token;
    sized.radius = std::round(2 * token.radius) / 2;
    QPixmap& sprite = m_tokens[{token.figure, token.glyph, sized.radius, token.facesLeft}];
    if (sprite.isNull()) {
        const auto draw = [&](QPainter& canvas, QPointF middle) {
            sized.centre = middle;
            paintToken(canvas, sized, colours);
        };
        sprite = makeSprite(sized.radius * widestReach, m_pixelRatio, draw);
    }
    drawSprite(painter, sprite, token.centre, m_pixelRatio);
}

void Sprites::forgetIfOutdated(const QPainter& painter, const MapColours& colours)
{
    const double pixelRatio = painter.device()->devicePixelRatioF();
    if (colours != m_colours || pixelRatio != m_pixelRatio) {
        m_colours = colours;
        m_pixelRatio = pixelRatio;
        m_glyphs.clear();
        m_soundsystems.clear();
        m_tokens.clear();
    }
}

} // namespace soundcheck
