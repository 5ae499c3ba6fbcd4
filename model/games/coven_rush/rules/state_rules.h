#pragma once

#include <array>

// The parts of Rules that came with the creature-state model. Each field is filled by one row of
// model/knobs/table/, which gives its meaning, unit and default.
namespace soundcheck {

enum class Policy { Idle, Defend, Third, Leash, Babies, Relay, Mass };
enum class BerryCost { ByValue, Fixed };
enum class LairRule { Farthest, Near };

/// How the witch and her army get about.
struct TravelRules {
    double treetopSpeed{};
    double groundSpeed{};
    double descendTime{};
    double riseTime{};
    double runSpeed{};
    double posseMult{};
    double routeFactor{};

    double landingTime() const { return descendTime + riseTime; }
    /// Metres a second in a straight line, winding included.
    double posseSpeed() const { return runSpeed * posseMult / routeFactor; }
};

struct WitchRules {
    Policy policy{};
    double skill{};
    std::array<double, 3> talkTime{}; ///< Baby, young, adult.
    double approach{};
    double leashTime{};
    double walkIn{};
    double margin{};
    double angryHazard{};
    double angryDetour{};
    double retreatHealth{};
};

/// The copies that she holds of each buff that bears on inviting.
struct Buffs {
    int flutter{};
    int fan{};
    int rearGuard{};
    int howl{};
    int quickFire{};
    int echo{};
    int windUp{};
    int orbit{};
    int cache{};
    int charm{};
    int bigHeart{};
    int strike{};
    int longThread{};
    int pierce{};
    int skimming{};
    int spawn{};
    int spiral{};
    int lanterns{};
    int wings{};
    int burrow{};
    int scamper{};
    int dash{};
};

struct LetterRules {
    bool on{};
    int crowd{};
    int burst{};
    double burstGap{};
    double cooldown{};
    int multiShot{};
    std::array<int, 3> hits{}; ///< Baby, young, adult.
    double hitGap{};
    double accuracy{};
    double bestAccuracy{};
    double cover{};
    int maxTargets{};
    double maxRate{};
    Buffs buffs;
};

struct BerryRules {
    double fewestPerArea{};
    double mostPerArea{};
    BerryCost cost{};
    double valuePerBerry{};
    std::array<int, 2> fixedCost{}; ///< To become young, adult.
    double reach{};
};

struct RelicRules {
    int fewest{};
    int most{};
    int every{};
    double time{};
};

struct LegendRules {
    double shotDamage{};
    double shotInterval{};
    int shotTargets{};
    double shotRange{};
    double angryAfter{};
    double moodCheck{};
    double healTime{};
    double defence{};
    LairRule lair{};
    double lairDistance{};
    bool atHome{};
    double homeDistance{};
};

struct LastStandRules {
    double share{};
    double factor{};
    int fromWave{};
};

struct StateRules {
    double step{};
    double guardRadius{};
    bool ownKind{};
    double dazedTime{};
    double dazeRadius{};
    double grownSpread{};
    double ravenRange{};
    WitchRules witch;
    RelicRules relics;
    LastStandRules lastStand;
};

} // namespace soundcheck
