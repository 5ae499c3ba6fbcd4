#pragma once

#include "model/base/geometry.h"
#include "model/lab/close_up.h"
#include "model/world/species.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace soundcheck {

/// Something on the map that can be pointed at. Its id holds for the whole run.
struct Subject {
    enum class Kind { Area, Soundsystem, Siege, Creature, Witch };

    Kind kind = Kind::Area;
    std::int64_t id = 0; ///< The area's index for the first three kinds, else a creature's id.

    bool operator==(const Subject&) const = default;
};

struct AreaShape {
    std::string name; ///< "home", "wolf area 2E 1N"
    Point site;
    std::vector<Point> outline;
};

/// The part of the map that never changes during a run. Home is at the origin.
struct Terrain {
    std::vector<AreaShape> areas;
    int home = 0;
    double homeDisc = 0;  ///< The radius within which all ground is home's.
    double areaWidth = 0; ///< Metres.
    std::vector<Point> bushes;
};

enum class AreaState : unsigned char { Wild, Next, AfterNext, Party, Fallen };

struct SoundsystemMark {
    int area = 0;
    Point position;
    double radius = 0;
    double health = 0; ///< 0 once it has fallen.
    double fullHealth = 0;
    std::optional<double> fellAt; ///< Seconds.

    bool operator==(const SoundsystemMark&) const = default;
};

/// Everything that is marching on or striking one soundsystem.
struct SiegeMark {
    int area = 0;
    Point position;   ///< The soundsystem's.
    double value = 0; ///< F.
    int count = 0;

    bool operator==(const SiegeMark&) const = default;
};

enum class CreatureState : unsigned char { Wild, Enraged, Happy, Leashed, Dazed };
enum class Activity : unsigned char { Resting, Marching, Striking, Stalled, Fighting };

struct CreatureMark {
    std::int64_t id = 0;
    Point position;
    int huddle = 0; ///< Its place among creatures that share one point. The view fans them out.
    int species = 0;
    Level level = Young;
    CreatureState state = CreatureState::Wild;
    Activity activity = Activity::Resting;
    float healthShare = 1;
    BodyMark body;

    bool operator==(const CreatureMark&) const = default;
};

/// The rest of a walk.
struct MarchMark {
    Point from;
    Point to;

    bool operator==(const MarchMark&) const = default;
};

enum class Mood : unsigned char { Asleep, Restless, Angry, Happy };

/// A legend that stays in one place. One that besieges is a CreatureMark.
struct LegendMark {
    std::int64_t id = 0; ///< A creature's id.
    Point position;
    int species = 0;
    Mood mood = Mood::Asleep;
    double range = 0; ///< How far it reaches while awake.
    float healthShare = 1;
    BodyMark body;
    Point lair;        ///< The middle of its circle, which it leaves only to charge.
    double circle = 0; ///< That circle's radius, or 0 in a model that has none.

    bool operator==(const LegendMark&) const = default;
};

struct FightMark {
    Point position;
    double radius = 0;

    bool operator==(const FightMark&) const = default;
};

/// A legend's shot, shown for a moment.
struct ShotMark {
    Point from;
    Point to;
    bool friendly = false;

    bool operator==(const ShotMark&) const = default;
};

/// Words that float up from a place and fade, such as "−60 s".
struct PopupMark {
    Point position;
    std::string text;
    double faded = 0; ///< From 0 when it appears to 1 when it is gone.

    bool operator==(const PopupMark&) const = default;
};

struct WitchMark {
    Point position;
    std::vector<Point> route; ///< Where she has lately been, oldest first.
    std::optional<Point> goal;
    std::string task;
    std::optional<Point> army; ///< Where her leashed creatures are, if she has any.
    std::optional<Point> armyGoal;
    double armyValue = 0;
    std::optional<WitchBodyMark> body;

    bool operator==(const WitchMark&) const = default;
};

/// One moment of a run, as plain data for the one map view, whichever model made it.
struct Frame {
    std::shared_ptr<const Terrain> terrain;
    double time = 0; ///< Seconds.
    int wave = 0;
    std::string ending;                ///< "Lost in wave 8", in a run's last frame only.
    std::vector<std::string> readings; ///< "6 standing", "player F 58", most telling first.
    std::vector<AreaState> areas;
    std::vector<SoundsystemMark> soundsystems; ///< Fallen ones included.
    std::vector<SiegeMark> sieges;
    std::vector<CreatureMark> creatures;
    std::vector<MarchMark> marches;
    std::vector<LegendMark> legends;
    std::vector<FightMark> fights;
    std::vector<ShotMark> shots;
    std::vector<PopupMark> popups;
    std::optional<WitchMark> witch;
    CloseUp closeUp;
    std::optional<FightMark> stage; ///< In an arena, the ground that the camera should start on.

    bool operator==(const Frame&) const = default;
};

} // namespace soundcheck
