#pragma once

#include "model/api/look.h"
#include "views/map/camera.h"
#include "views/map/map_key.h"

#include <memory>

namespace soundcheck {

/// All that decides how one map looks at one moment. The frame has a terrain.
struct MapScene {
    const Frame& frame;
    Projection view;
    const Theme& theme;
};

/// Draws one map of a game's frames in one look, and knows what is where on it.
class MapPainter {
public:
    virtual ~MapPainter() = default;

    virtual void paintGround(QPainter& painter, const MapScene& scene) = 0;
    /// All that stands or moves on the ground, and how the run ended.
    virtual void paintMarks(QPainter& painter, const MapScene& scene,
                            const std::optional<Subject>& selection) = 0;
    /// The colour off the edge of the map.
    virtual QColor backdrop(const Theme& theme) const = 0;
    /// The symbol for the origin, on a map of many seeds.
    virtual void paintHome(QPainter& painter, QPointF centre, double radius,
                           const Theme& theme) const = 0;

    /// The topmost thing under a pixel.
    virtual std::optional<Subject> subjectAt(const MapScene& scene, QPointF pixel) const = 0;
    /// What the keyboard steps through.
    virtual std::vector<Subject> subjectsInTurn(const MapScene& scene) const = 0;
    /// One camera for maps side by side.
    virtual Camera cameraOnAction(const std::vector<const Frame*>& frames) const = 0;

    /// The legend. It goes by what the model can show, so that it keeps still during playback.
    virtual std::vector<KeyEntry> key(const std::vector<const Frame*>& frames) const = 0;
    /// For frames that look different from close by: 0 from afar and 1 from close by.
    virtual std::optional<double> closeness(const Frame& /*frame*/,
                                            const Projection& /*view*/) const
    {
        return std::nullopt;
    }
    virtual std::vector<KeyEntry> closeKey(const std::vector<const Frame*>& /*frames*/) const
    {
        return {};
    }
};

/// Whether a painter may keep pictures from one frame to the next. Without, it draws only vectors.
enum class Caching { Off, On };

/// The ability of a game that paints its own maps.
struct OwnPainter {
    std::function<std::unique_ptr<MapPainter>(const Look&, Caching)> make;
};

/// The game's own, or else one that draws any game's areas, things, lines and labels.
std::unique_ptr<MapPainter> makeMapPainter(const Look& look, Caching caching);

} // namespace soundcheck
