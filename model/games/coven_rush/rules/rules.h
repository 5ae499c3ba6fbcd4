#pragma once

#include "model/games/coven_rush/rules/bot_rules.h"
#include "model/games/coven_rush/rules/forest_look.h"
#include "model/games/coven_rush/rules/full_rules.h"
#include "model/games/coven_rush/rules/species.h"
#include "model/games/coven_rush/rules/state_rules.h"
#include "model/knobs/world_knobs.h"

#include <array>

// Each field is filled by one row of model/knobs/table/, which gives its meaning, unit and default.
namespace soundcheck {

enum class MapShape { Square, Circle };
enum class Picker { Noisy, Route };
enum class ReachRule { Short, BySpecies };

struct MapRules {
    MapShape shape{};
    int squareSide{};
    double circleRadius{};
    double coastAmplitude{};
    double areaSize{};
    double areaScale{};
    double homeDisc{};
    double homeGap{};
    double spotNear{};
    double spotFar{};
    double spotSouth{};
    int speciesCount{};
    double legendShare{};

    double areaWidth() const { return areaSize * areaScale; }
};

struct WaveRules {
    double bootTime{};
    double startDelay{};
    double interval{};
    double lossPenalty{};
    int areasPerWave{};
    Picker picker{};
    double wobble{};
    double lobeSize{};
    int candidates{};
    bool spreadFromLast{};
    int fewestRings{};
    int mostRings{};
    int fewestWedges{};
    int mostWedges{};
};

struct GrowthRules {
    bool on{};
    double perWave{};
    std::array<double, 3> weights{}; ///< Baby, young, adult.
};

struct PopulationRules {
    std::array<int, 3> start{}; ///< Baby, young, adult.
    double startSpread{};
    double adultsPerDistance{};
    GrowthRules growth;
};

struct CreatureRules {
    std::array<double, levelCount> hp{};
    std::array<double, levelCount> dps{};
    double speed{};
    double legendSpeed{};
    double fastMult{};
    double paceSpread{};
    std::array<double, allSpecies.size()> strength{};
    ReachRule reachRule{};
    std::array<double, 2> shortReach{};                           ///< Young, adult.
    std::array<std::array<double, 2>, reachKinds.size()> reach{}; ///< By kind; young, adult.
    double legendReach{};
};

struct CombatRules {
    double soundsystemHealth{};
    double soundsystemRadius{};
    double homeHealth{};
    double homeRadius{};
    double marchMult{};
};

struct SimulationRules {
    int maxWaves{};
    double maxMinutes{};
    double stallChance{};
};

enum class PlayerStyle { Growing, Bot };

struct PretendPlayerRules {
    PlayerStyle style{};
    double growth{};
    int fromWave{};
    double fightTime{};
};

struct DirectorRules {
    bool on{};
    double alpha{};
    double base{};
    double perWave{};
    double power{};
    double expected{};
    bool byWave{};
};

struct LogisticsRules {
    bool on{};
    double stopTime{};
    double sweep{};
    double sigilTime{};
    double referenceWidth{};
    double referenceSpeed{};
};

/// What only the siege model reads.
struct SiegeRules {
    double step{};
    double marchOn{};
    bool lossPenalty{};
    bool areaLegends{};
    double happyChance{};
    double guardRadius{};
    double healTime{};
    PretendPlayerRules player;
    DirectorRules director;
    LogisticsRules logistics;
};

/// Everything that the built-in engines read, baked once from validated knob values.
struct Rules {
    MapRules map;
    WaveRules waves;
    PopulationRules population;
    CreatureRules creatures;
    CombatRules combat;
    SimulationRules simulation;
    SiegeRules siege;
    StateRules states;
    GameRules game;
    BotRules bot;
    TravelRules travel;
    LetterRules letters;
    BerryRules berries;
    LegendRules legends;
    WorldSettings worldSettings;
    WorldMultipliers world; ///< Composed from worldSettings.
    ForestLook look;
};

} // namespace soundcheck
