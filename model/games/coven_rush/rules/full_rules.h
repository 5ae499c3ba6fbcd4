#pragma once

#include "model/games/coven_rush/rules/buff_rules.h"
#include "model/games/coven_rush/rules/species.h"

#include <array>

// The parts of Rules that only the full rules read. Each field is filled by one row of
// model/games/coven_rush/knobs/, which gives its meaning, unit and default.
namespace soundcheck {

struct FlightRules {
    double groundAcceleration{};
    double acceleration{};
    double boost{};
    double boostTime{};
    double boostAngle{};
    double turnRate{};
    double boostBleed{};
    double spellMult{};
    double spellDuration{};
    double spellCooldown{};
    double blinkDistance{};
    double blinkCooldown{};
    double blinkGone{};
};

struct WitchHealthRules {
    int hits{};
    double repairTime{};
    double grace{};
    double throwBase{};
    double throwScale{};
    double throwCharge{};
    double throwMax{};
    double throwEase{};
    double stunBase{};
    double stunScale{};
    double stunMax{};
    double immune{};
    double releaseEach{};
    double emptyBeat{};
    double teleport{};
};

struct InviteRules {
    double spread{};
    double speed{};
    double range{};
    double radius{};
    double homing{};
    double homingCone{};
    double homingRange{};
    double amount{};
    double fireSlow{};
    double drain{};
    double drainDelay{};
    double pickupDelay{};
};

struct WeightRules {
    std::array<double, 3> levels{}; ///< Baby, young, adult.
    double free{};
    double maxTension{};
    double drag{};
    double drift{};
    double extreme{};
    double rise{};
    double sink{};
    double sinkMax{};
    double floor{};
};

/// What leashes a happy creature.
enum class Leashing { Rune, SecondMeter };

struct LeashRules {
    Leashing by{};
    double length{};
    double runeRadius{};
    double pickRadius{};
    double spacing{};
    double posse{};
    double leave{};
    double engaged{};
    double routeFactor{};
    WeightRules weight;
};

/// What an attack does not use is 0.
struct AttackRules {
    double range{};
    double windup{};
    double cooldown{};
    double factor = 1;
    double lunge{};
    double speed{};
    double radius{};
    double flight{};
    double width{};
    double duration{};
    double sweep{};
    double knockback{};
    double slowTime{};
    double slowMult{};
};

constexpr int attackCount = 20;

struct SpeciesRules {
    double speed{};
    double accel{};
    double body{};
};

/// One species' charge, before the multipliers of ChargeRules.
struct ChargerRules {
    double near{};
    double far{};
    double windup{};
    double cooldown{};
    double speed{};
    double time{};
    double overshoot{};
    double brake{};
    double turn{};
    double knockback{};
};

struct CounterRules {
    double flierMelee{};
    double armouredShot{};
    double armouredLob{};
    double armouredBeam{};
    double armouredKnockback{};
    double armouredStun{};
    double swarmLob{};
    double swarmBeam{};
    double swarmPulse{};
    double heavyKnockback{};
    double heavySlow{};
};

struct ChargeRules {
    double reach{};
    double turn{};
    double brake{};
    bool contact{};
    double chase{};
    double miss{};
    double accel{};
    double elkAccel{};
    double ramAccel{};
    double ramBacking{};
    double touch{};
    std::array<ChargerRules, allSpecies.size()> bySpecies; ///< All 0 for one that never charges.
};

struct LeaperRules {
    double near{};
    double far{};
    double flight{};
    double cooldown{};
};

struct LeapRules {
    double reach{};
    double through{};
    double lead{};
    bool contact{};
    double grasp{};
    LeaperRules pounce;
    LeaperRules hop;
};

struct FightRules {
    double scale{};
    double speed{};
    double momentum{};
    double reaction{};
    double pursuitRun{};
    double aggro{};
    double leaveArea{};
    double retreatHome{};
    double pursuit{};
    double witchLose{};
    double guardRadius{};
    double happyGuard{};
    bool happyNeedCompany{};
    double daze{};
    double moveCooldown{};
    double bandNear{};
    double bandFar{};
    std::array<double, levelCount> bodyScale{};
    ChargeRules charge;
    LeapRules leap;
    CounterRules counters;
};

struct NapRules {
    bool on{};
    double chance{};
    double shortest{};
    double longest{};
    double wake{};
};

struct BushRules {
    double perArea{};
    int fewestInPatch{};
    int mostInPatch{};
    double patchRadius{};
    double detour{};
    double eatTime{};
};

struct VolleyRules {
    double windup{};
    double recheck{};
    double happyRange{};
    double wornReach{};
    double beamWidth{};
    double beamTime{};
    double lobFlight{};
    double lobRadius{};
    bool bombard{};
    double bombardRange{};
    double bombardDamage{};
};

struct LegendChargeRules {
    double windup{};
    double accel{};
    double speed{};
    double turn{};
    double brake{};
    double laneWidth{};
    double damage{};
    double knockback{};
    double returnSpeed{};
    double rest{};
};

struct LairRules {
    double check{};
    double smallestCircle{};
    double largestCircle{};
    double fromSoundsystem{};
    bool baby{};
    bool slow{};
    double slowScale{};
};

struct QuestRules {
    double cap{};
    double far{};
    double buffPower{};
    int relics{};
    double relicInset{};
    double relicRemoteness{};
    double relicSpread{};
    double relicGap{};
};

/// What may be played on a coarser clock, or not at all.
struct DetailRules {
    bool shortcuts{};
    double simRadius{};
    double action{};
    int every{};
};

struct GameRules {
    FlightRules flight;
    WitchHealthRules health;
    InviteRules invites;
    LeashRules leash;
    FightRules fight;
    std::array<AttackRules, attackCount> attacks;
    std::array<SpeciesRules, allSpecies.size()> species;
    NapRules naps;
    BushRules bushes;
    VolleyRules volley;
    LegendChargeRules legendCharge;
    LairRules lairs;
    QuestRules quests;
    BuffRules buffs;
    DetailRules detail;
};

} // namespace soundcheck
