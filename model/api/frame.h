#pragma once

#include "model/base/geometry.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace soundcheck {

/// Something on the map that can be pointed at. Its id holds for the whole run.
struct Subject {
    /// A group is all that is attacking one base.
    enum class Kind { Area, Base, Group, Thing, Player };

    Kind kind = Kind::Area;
    std::int64_t id = 0; ///< An area's index, or a thing's id. The player needs none.

    bool operator==(const Subject&) const = default;
};

struct AreaShape {
    std::string name;
    Point site;
    std::vector<Point> outline;
};

/// The part of the map that never changes during a run. Distances are in metres.
struct Terrain {
    std::vector<AreaShape> areas;
    double areaWidth = 0;
    std::vector<Point> bounds; ///< Places that a view of the whole run must take in.
};

enum class Shade : unsigned char { Plain, Lit, Lost };

struct Thing {
    enum class Kind : unsigned char { Player, Enemy, Ally, Neutral, Base };
    static constexpr int largestSize = 4;

    std::int64_t id = 0;
    Kind kind = Kind::Neutral;
    Point position;
    int size = 2;     ///< From 1.
    float health = 1; ///< A share of the whole.

    Subject subject() const;
    bool operator==(const Thing&) const = default;
};

/// A line that shows for a moment.
struct ShotMark {
    Point from;
    Point to;
    bool friendly = false;

    bool operator==(const ShotMark&) const = default;
};

/// Words at a place. They may float up and fade.
struct LabelMark {
    Point position;
    std::string text;
    double faded = 0; ///< From 0 when it appears to 1 when it is gone.

    bool operator==(const LabelMark&) const = default;
};

/// What a game adds to its frames for its own painter. Nothing else reads it.
struct FrameDetail {
    virtual ~FrameDetail() = default;
};

/// One moment of a run of any game, as plain data.
struct Frame {
    std::shared_ptr<const Terrain> terrain;
    double time = 0; ///< Seconds.
    int wave = 0;
    std::string ending;                ///< "Lost in wave 8", in a run's last frame only.
    std::vector<std::string> readings; ///< For the map's heading, most telling first.
    std::vector<Shade> shades;         ///< By area.
    std::vector<Thing> things;
    std::vector<Point> trail; ///< Where the player has lately been, oldest first.
    std::vector<ShotMark> shots;
    std::vector<LabelMark> labels;
    std::shared_ptr<const FrameDetail> detail;
};

/// Where the player or a thing is. Nothing for other subjects, or if it is not on the map.
std::optional<Point> placeOf(const Frame& frame, const Subject& subject);

} // namespace soundcheck
