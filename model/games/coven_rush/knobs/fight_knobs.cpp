#include "model/games/coven_rush/knobs/full_table.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

constexpr Span multiplier{0.25, 3, 0.05, 0.05, 20};

// clang-format off
void addTargeting(KnobTable& table)
{
    table.category("Fights", ApplyGroup::Physics);
    addNumbers(table, Source::Tuning, {
        {"fight.scale", "Scale of fights", 1, multiplier, "×", FIELD(game.fight.scale),
         "Multiplies every length in a fight: ranges, lunges, radii and sight."},
        {"fight.speed", "Speed of fights", 1, multiplier, "×", FIELD(game.fight.speed),
         "Multiplies every speed in a fight, shots included.", true},
        {"fight.momentum", "Momentum", 1, multiplier, "×", FIELD(game.fight.momentum),
         "Divides every acceleration in a fight, so that bodies turn and stop more slowly."},
        {"combat.reaction", "Reaction", 0.3, upTo(2, 0.05), "s", FIELD(game.fight.reaction),
         "How long a creature stands when it first gains a target."},
        {"combat.pursuitRun", "Sprint", 20, upTo(40, 1), "m/s", FIELD(game.fight.pursuitRun),
         "The speed of most species while their target is over 30 m away."},
        {"combat.aggro", "Sight", 30, upTo(80, 1), "m", FIELD(game.fight.aggro),
         "Wild and enraged creatures attack her animals within this distance."},
        {"combat.leaveArea", "Chase beyond the area", 30, upTo(100, 5), "m",
         FIELD(game.fight.leaveArea), "A wild creature gives up on a target this far outside."},
        {"combat.retreatHome", "Run home to", 40, aboveZero(100, 5), "m",
         FIELD(game.fight.retreatHome), "It then runs back to within this of its area's middle."},
        {"combat.pursuit", "Posse's pursuit", 40, upTo(100, 5), "m", FIELD(game.fight.pursuit),
         "Carried animals fight attackers that are this near her."},
        {"combat.witchLose", "Losing the enraged", 45, upTo(120, 5), "m",
         FIELD(game.fight.witchLose), "Outside its area, an enraged creature drops her this far off."},
        {"guard.radius", "Guard's radius", 40, upTo(100, 5), "m", FIELD(game.fight.guardRadius),
         "A parked animal fights any foe this near its sigil.", true},
        {"wildLegends.guard", "Happy creatures' guard", 70, upTo(150, 5), "m",
         FIELD(game.fight.happyGuard), "A happy creature fights the enraged this near, in its area."},
        {"combat.daze", "Daze", 20, upTo(60, 1), "s", FIELD(game.fight.daze),
         "How long a beaten wild creature lies, still open to letters, before it is gone."},
    });
    table.toggle("game.happyNeedCompany", "Happy creatures need company", true,
                 FIELD(game.fight.happyNeedCompany)).midRun()
        .help("As in the game, happy creatures join a fight only while she or a leashed animal is "
              "in or next to their area.");
    addNumbers(table, Source::Guess, {
        {"game.moveCooldown", "Special moves' cooldown", 5, aboveZero(15, 0.5), "s",
         FIELD(game.fight.moveCooldown),
         "For the moves whose own is not known: digging in, bracing and the flash."},
        {"game.band.near", "Shooters' nearest", 0.5, shareSpan, "", FIELD(game.fight.bandNear),
         "The least share of its range that a shooter keeps, if its own is not known."},
        {"game.band.far", "Shooters' farthest", 0.9, shareSpan, "", FIELD(game.fight.bandFar),
         "The greatest share of its range that a shooter keeps, if its own is not known."},
    });
    constexpr std::array scales{0.5, 0.75, 1.0, 3.2};
    for (int level = Baby; level <= Legend; ++level) {
        addNumber(table, Source::Code,
            {fmt::format("bodies.level.{}", levelNames[level]),
             fmt::format("Body, {}", levelNames[level]), scales[level], aboveZero(5, 0.05), "×",
             FIELD(game.fight.bodyScale[level]),
             fmt::format("The size of each {} beside its species' body.", levelNames[level])})
            .inFile("movement.json", fmt::format("bodies.level[{}]", level))
            .inTable("Levels", levelNames[level], "body");
    }
}

void addCharges(KnobTable& table)
{
    table.category("Charges and leaps", ApplyGroup::Physics);
    addNumbers(table, Source::Tuning, {
        {"fight.charge.reach", "Charge's reach", 2, multiplier, "×", FIELD(game.fight.charge.reach),
         "Multiplies how far past its target a charge runs, and how long it may last."},
        {"fight.charge.turn", "Turning after a charge", 0.4, upTo(2, 0.05), "×",
         FIELD(game.fight.charge.turn), "Multiplies how fast a braking charger curves back."},
        {"fight.charge.brake", "Braking after a charge", 0.5, multiplier, "×",
         FIELD(game.fight.charge.brake), "Multiplies how hard a charger brakes."},
        {"fight.charge.chase", "Charge against her speed", 1.6, upTo(3, 0.1), "×",
         FIELD(game.fight.charge.chase),
         "A charge runs at least this many times as fast as she does, and long enough to catch her."},
        {"fight.charge.miss", "Winded after a miss", 1.2, upTo(4, 0.1), "s",
         FIELD(game.fight.charge.miss), "How long a charger that touched nothing stands helpless."},
    }, "Charges");
    table.toggle("fight.charge.contact", "A charge hits all it touches", true,
                 FIELD(game.fight.charge.contact)).midRun().inTuning().bundle("Charges")
        .help("Off, a charge can hit only its target, and ends when it does.");
    addNumbers(table, Source::Tuning, {
        {"fight.leap.reach", "Leap's reach", 1.5, multiplier, "×", FIELD(game.fight.leap.reach),
         "Multiplies the distance from which a leaper jumps."},
        {"fight.leap.through", "Pounce's overshoot", 5, {-5, 15, 0.5, -100, 300}, "m",
         FIELD(game.fight.leap.through),
         "How far past its target a lynx lands. Below 0 it lands short, and so does a toad."},
        {"fight.leap.lead", "Leap's lead", 1, upTo(2, 0.1), "×", FIELD(game.fight.leap.lead),
         "At 1 a leaper jumps to where its target will be, and at 0 to where it is."},
    }, "Leaps");
    table.toggle("fight.leap.contact", "A pounce hits all it touches", true,
                 FIELD(game.fight.leap.contact)).midRun().inTuning().bundle("Leaps")
        .help("Off, a lynx's pounce can hit only its target, as it lands.");
    addNumber(table, Source::Guess,
        {"game.charge.accel", "Charge's acceleration", 40, aboveZero(100, 5), "m/s²",
         FIELD(game.fight.charge.accel), "The boar's, which we give to most other chargers too."})
        .inFile("movement.json", "profiles.boar.move.accel");
    addNumbers(table, Source::Guess, {
        {"game.charge.elkAccel", "Elk's acceleration", 25, aboveZero(100, 5), "m/s²",
         FIELD(game.fight.charge.elkAccel), "How fast an elk gathers speed in a charge."},
        {"game.charge.ramAccel", "Ram's acceleration", 60, aboveZero(100, 5), "m/s²",
         FIELD(game.fight.charge.ramAccel), "How fast a ram gathers speed in a charge."},
    });
    addNumbers(table, Source::Code, {
        {"game.charge.ramBacking", "Ram's backing", 7, upTo(20, 0.5), "m/s",
         FIELD(game.fight.charge.ramBacking), "How fast a ram backs away as it winds up a charge."},
        {"game.charge.touch", "Charge's touch", 2.5, upTo(8, 0.1), "m",
         FIELD(game.fight.charge.touch),
         "A charge or a pounce hits within its attack's range of the body, up to this."},
        {"game.pounce.grasp", "Pounce's grasp", 1, upTo(8, 0.1), "m", FIELD(game.fight.leap.grasp),
         "What a pounce adds to its attack's range as it lands."},
    });
}

void addCounters(KnobTable& table)
{
    constexpr Span factor = upTo(3, 0.05);
    table.category("Traits", ApplyGroup::Physics);
    addNumbers(table, Source::Combat, {
        {"counters.flier.melee", "Fliers against melee", 0.5, factor, "×",
         FIELD(game.fight.counters.flierMelee), "Multiplies the melee damage that a flier takes."},
        {"counters.armoured.shot", "Armour against shots", 0.35, factor, "×",
         FIELD(game.fight.counters.armouredShot), "Multiplies a shot's damage to the armoured."},
        {"counters.armoured.lob", "Armour against lobs", 0.35, factor, "×",
         FIELD(game.fight.counters.armouredLob), "Multiplies a lob's damage to the armoured."},
        {"counters.armoured.beam", "Armour against beams", 0.35, factor, "×",
         FIELD(game.fight.counters.armouredBeam), "Multiplies a beam's damage to the armoured."},
        {"counters.armoured.knockback", "Knockback on armour", 2, factor, "×",
         FIELD(game.fight.counters.armouredKnockback), "Multiplies how far the armoured are knocked."},
        {"counters.armoured.stun", "Stun on armour", 1.2, upTo(4, 0.1), "s",
         FIELD(game.fight.counters.armouredStun),
         "How long knockback stuns the armoured. It cancels a wind-up too."},
        {"counters.swarm.lob", "Lobs on swarms", 2, factor, "×",
         FIELD(game.fight.counters.swarmLob), "Multiplies a lob's damage to bats and moths."},
        {"counters.swarm.beam", "Beams on swarms", 2, factor, "×",
         FIELD(game.fight.counters.swarmBeam), "Multiplies a beam's damage to bats and moths."},
        {"counters.swarm.pulse", "Pulses on swarms", 2, factor, "×",
         FIELD(game.fight.counters.swarmPulse), "Multiplies a pulse's damage to bats and moths."},
        {"counters.heavy.knockback", "Knockback on the heavy", 0, factor, "×",
         FIELD(game.fight.counters.heavyKnockback), "Multiplies how far the heavy are knocked."},
        {"counters.heavy.slow", "Slows on the heavy", 0.5, factor, "×",
         FIELD(game.fight.counters.heavySlow), "Multiplies how long a slow lasts on the heavy."},
    });
}

void addNaps(KnobTable& table)
{
    table.category("Creatures", ApplyGroup::Physics);
    table.toggle("naps.on", "Naps", true, FIELD(game.naps.on)).midRun().inTuning()
        .help("Whether wild creatures nap. One that is asleep cannot be invited or fought.");
    addNumbers(table, Source::Tuning, {
        {"naps.chance", "Chance of a nap", 0.3, shareSpan, "", FIELD(game.naps.chance),
         "The chance that a wild creature naps at a pause, unless she has landed in its area."},
        {"naps.wake", "Time to wake", 1.2, upTo(10, 0.2), "s", FIELD(game.naps.wake),
         "How long after she lands in its area a napping creature wakes."},
    });
    addNumber(table, Source::Code,
        {"naps.length.min", "Shortest nap", 20, upTo(120, 5), "s", FIELD(game.naps.shortest),
         "Every nap lasts at least this long."}).inTuning("naps.length[0]").bundle("Nap length");
    addNumber(table, Source::Code,
        {"naps.length.max", "Longest nap", 60, upTo(120, 5), "s", FIELD(game.naps.longest),
         "Every nap lasts at most this long."}).inTuning("naps.length[1]").bundle("Nap length");
}
// clang-format on

} // namespace

void addFightKnobs(KnobTable& table)
{
    addTargeting(table);
    addCharges(table);
    addCounters(table);
    addNaps(table);
}

} // namespace soundcheck
