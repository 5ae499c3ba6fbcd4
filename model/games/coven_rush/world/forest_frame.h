#pragma once

#include "model/api/frame.h"
#include "model/games/coven_rush/rules/close_up.h"
#include "model/games/coven_rush/rules/species.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace soundcheck {

/// Home is at the origin.
struct ForestTerrain : Terrain {
    int home = 0;
    double homeDisc = 0; ///< The radius within which all ground is home's.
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

/// One moment of a run in full, as plain data for the painter, whichever model made it.
struct ForestFrame {
    std::shared_ptr<const ForestTerrain> terrain;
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
    std::vector<LabelMark> popups;
    std::optional<WitchMark> witch;
    CloseUp closeUp;
    std::optional<FightMark> stage; ///< In an arena, the ground that the camera should start on.

    bool operator==(const ForestFrame&) const = default;
};

/// The same moment as any game's, with all of it attached as the detail.
Frame neutralFrame(ForestFrame forest);
/// The detail of a frame that neutralFrame() made.
const ForestFrame& forestOf(const Frame& frame);

} // namespace soundcheck
