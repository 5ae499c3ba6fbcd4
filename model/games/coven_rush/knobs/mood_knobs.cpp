#include "model/games/coven_rush/knobs/table.h"

namespace soundcheck {
namespace {

void addShot(KnobTable& table)
{
    table
        .slider("legends.attack.damage", "Shot's damage", 10, {0, 60, 1, 0, 1e5},
                FIELD(legends.shotDamage))
        .basic()
        .midRun()
        .inFile("legends.json", "attack.damage")
        .readBy({"states", "game"})
        .help("What a legend's shot deals to each creature that it hits. A happy legend shoots "
              "the enraged, and an angry one her army.");
    table
        .slider("legends.attack.interval", "Time between shots", 15, {1, 60, 1, 0.1, 36000},
                FIELD(legends.shotInterval))
        .unit("s")
        .basic()
        .midRun()
        .inFile("legends.json", "attack.interval")
        .readBy({"states", "game"})
        .help("How long a legend waits after a shot that hit something.");
    table
        .slider("legends.attack.targets", "Shot's targets", 3, {1, 10, 1, 1, 1000},
                FIELD(legends.shotTargets))
        .basic()
        .midRun()
        .inFile("legends.json", "attack.targets")
        .readBy({"states", "game"})
        .help("How many creatures one volley aims at.");
    table
        .slider("legends.attack.range", "Shot's range", 420, {50, 800, 10, 0, 1e5},
                FIELD(legends.shotRange))
        .unit("m")
        .basic()
        .midRun()
        .inFile("legends.json", "attack.range")
        .readBy({"states", "game"})
        .help("How far from its lair a legend shoots, and how far an angry one slows her invites.");
}

void addMoods(KnobTable& table)
{
    table
        .slider("legends.angryAfter", "Time restless", 60, {0, 600, 10, 0, 1e6},
                FIELD(legends.angryAfter))
        .unit("s")
        .midRun()
        .inFile("legends.json", "angryAfter")
        .readBy({"states", "game"})
        .help("How long a legend with none of its kin left stays restless before it turns angry.");
    table
        .slider("states.moodCheck", "Time between mood checks", 2, {0.5, 30, 0.5, 0.1, 3600},
                FIELD(legends.moodCheck))
        .unit("s")
        .role(Role::Assumption)
        .midRun()
        .help("How often legends look for their kin.");
    table
        .slider("legends.healTime", "Legend's healing", 120, {10, 600, 10, 0.1, 1e6},
                FIELD(legends.healTime))
        .unit("s")
        .midRun()
        .inFile("legends.json", "healTime")
        .readBy({"states", "game"})
        .help("How long a happy legend with no enemy near takes to heal from nothing to full.");
    table
        .slider("states.legendDefence", "Happy legend's toughness", 1, {0.25, 10, 0.25, 0.01, 1e4},
                FIELD(legends.defence))
        .unit("×")
        .help("Multiplies the health of a happy legend. At the limit nothing wears one down.");
}

void addLairs(KnobTable& table)
{
    table
        .dropdown("legends.lair", "Place of a lair", "near", {"farthest", "near"},
                  FIELD(legends.lair))
        .group(ApplyGroup::LevelConfig)
        .readBy({"states", "game"})
        .help("Whether a legend lies at the farthest from the middle of nine random points of its "
              "area, as until 6 October, or at a set distance from the middle.");
    table
        .slider("legends.lairDistance", "Lair's distance", 0.4, {0, 0.75, 0.05, 0, 2},
                FIELD(legends.lairDistance))
        .unit("areas")
        .group(ApplyGroup::LevelConfig)
        .readBy({"states", "game"})
        .help("How far from the middle of its area a legend lies, while lairs are \"near\".");
    table.toggle("home.legend", "Home has a legend", false, FIELD(legends.atHome))
        .group(ApplyGroup::LevelConfig)
        .readBy({"states", "game"})
        .help("Whether home starts with a happy legend, as it did until late on 5 October.");
    table
        .slider("home.legendDistance", "Home legend's distance", 70, {0, 200, 5, 0, 2000},
                FIELD(legends.homeDistance))
        .unit("m")
        .role(Role::Assumption)
        .group(ApplyGroup::LevelConfig)
        .readBy({"states", "game"})
        .help("How far from the dancefloor home's legend lies. The original value is lost: this "
              "one is a guess.");
}

void addRelics(KnobTable& table)
{
    constexpr Span relicCount{0, 10, 1, 0, 1000};

    table.slider("states.relics.min", "Fewest relics", 3, relicCount, FIELD(states.relics.fewest))
        .help("Each run has at least this many relics. One makes a legend happy.");
    table.slider("states.relics.max", "Most relics", 4, relicCount, FIELD(states.relics.most))
        .help("Each run has at most this many relics.");
    table
        .slider("states.relicEvery", "Waves between relics", 4, {1, 12, 1, 1, 1e5},
                FIELD(states.relics.every))
        .role(Role::Assumption)
        .basic()
        .midRun()
        .help("She finds a relic at every wave whose number is a multiple of this.");
    table
        .slider("states.relicTime", "Placing a relic", 5, {0, 60, 1, 0, 36000},
                FIELD(states.relics.time))
        .unit("s")
        .role(Role::Assumption)
        .midRun()
        .help("How long she takes to give a legend a relic.");
}

} // namespace

void addMoodKnobs(KnobTable& table)
{
    table.category("Legends");
    addShot(table);
    addMoods(table);
    addLairs(table);
    addRelics(table);
}

} // namespace soundcheck
