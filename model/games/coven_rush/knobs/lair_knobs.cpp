#include "model/games/coven_rush/knobs/full_table.h"

namespace soundcheck {
namespace {

// clang-format off
void addVolleys(KnobTable& table)
{
    table.category("Legends");
    table.toggle("legends.bombard.on", "Bombardment", true, FIELD(game.volley.bombard))
        .midRun().inTuning()
        .help("Whether an angry legend shoots at a soundsystem while she is out of its reach.");
    addNumbers(table, Source::Tuning, {
        {"legends.bombard.damage", "Bombardment's damage", 150, upTo(600, 10), "",
         FIELD(game.volley.bombardDamage), "What one such shot takes from the soundsystem.", true},
        {"legends.bombard.range", "Bombardment's range", 420, upTo(800, 10), "m",
         FIELD(game.volley.bombardRange), "How far away that soundsystem may stand."},
        {"legends.happyRange", "Happy legend's range", 420, upTo(800, 10), "m",
         FIELD(game.volley.happyRange), "How far a happy legend shoots at the enraged."},
    });
    addNumbers(table, Source::Legends, {
        {"legends.check", "Time between looks for kin", 5, aboveZero(30, 0.5), "s",
         FIELD(game.lairs.check), "How often a legend looks whether any of its kin are left."},
        {"legends.attack.windup", "Volley's wind-up", 2.2, upTo(8, 0.1), "s",
         FIELD(game.volley.windup), "The warning that a legend gives, with its aim fixed."},
        {"legends.attack.recheck", "Time between looks for a target", 0.5, aboveZero(10, 0.25), "s",
         FIELD(game.volley.recheck), "How soon a legend with nothing to shoot at looks again."},
        {"legends.attack.wornReach", "Wearing down within", 40, upTo(120, 5), "m",
         FIELD(game.volley.wornReach), "Enraged creatures this near a happy legend attack it."},
        {"legends.attack.beamWidth", "Beam's width", 3, upTo(12, 0.5), "m",
         FIELD(game.volley.beamWidth), "The width of the beam of a legend that beams."},
        {"legends.attack.beamTime", "Beam's duration", 1.6, upTo(5, 0.2), "s",
         FIELD(game.volley.beamTime), "The time over which that beam's damage is spread."},
        {"legends.attack.lobFlight", "Lob's flight", 3, upTo(10, 0.25), "s",
         FIELD(game.volley.lobFlight), "How long the shot of a legend that lobs is in the air."},
        {"legends.attack.lobRadius", "Lob's radius", 8, upTo(25, 0.5), "m",
         FIELD(game.volley.lobRadius), "The disc that such a shot hits as it lands."},
    });
}

void addLegendCharges(KnobTable& table)
{
    table.category("Legends' charges", ApplyGroup::Physics);
    addNumbers(table, Source::Legends, {
        {"legends.charge.windup", "Wind-up", 2.5, upTo(8, 0.25), "s",
         FIELD(game.legendCharge.windup), "The warning that a charging legend gives."},
        {"legends.charge.accel", "Acceleration", 9, aboveZero(40, 1), "m/s²",
         FIELD(game.legendCharge.accel), "How fast it gathers speed."},
        {"legends.charge.speed", "Speed", 24, aboveZero(60, 1), "m/s",
         FIELD(game.legendCharge.speed), "The top speed of its charge."},
        {"legends.charge.turn", "Steering", 24, upTo(120, 2), "°/s",
         FIELD(game.legendCharge.turn), "How fast it turns after its target."},
        {"legends.charge.brake", "Braking distance", 30, aboveZero(100, 5), "m",
         FIELD(game.legendCharge.brake), "How far it takes to stop from top speed."},
        {"legends.charge.laneWidth", "Lane", 6, upTo(20, 0.5), "m",
         FIELD(game.legendCharge.laneWidth), "It strikes every other species that it comes this near."},
        {"legends.charge.damage", "Damage", 10, upTo(60, 1), "",
         FIELD(game.legendCharge.damage), "What it deals to each creature that it strikes."},
        {"legends.charge.knockback", "Knockback", 9, upTo(30, 1), "",
         FIELD(game.legendCharge.knockback), "How hard it knocks each of them aside."},
        {"legends.charge.returnSpeed", "Walk home", 6, aboveZero(24, 0.5), "m/s",
         FIELD(game.legendCharge.returnSpeed), "How fast it walks back to its lair."},
        {"legends.charge.rest", "Rest", 2, upTo(30, 0.5), "s",
         FIELD(game.legendCharge.rest), "How long it waits there before choosing again."},
    });
}

void addCircles(KnobTable& table)
{
    table.category("Legends");
    table.toggle("legendCircle.slow.on", "A circle shelters her", true, FIELD(game.lairs.slow))
        .midRun().inTuning()
        .help("Whether, while she stands in a sleeping legend's circle, nothing can hit her and "
              "the world slows.");
    addNumber(table, Source::Tuning,
        {"legendCircle.slow.scale", "World's pace from a circle", 0.1, {0.05, 1, 0.05, 0.01, 1}, "×",
         FIELD(game.lairs.slowScale), "How fast the rest of the world runs meanwhile."});
    table.category("Legends", ApplyGroup::LevelConfig);
    table.toggle("legendCircle.baby", "A baby in each circle", true, FIELD(game.lairs.baby))
        .help("Whether each legend has one more wild baby, which keeps to its circle.");
    addNumbers(table, Source::Code, {
        {"legendCircle.radius.min", "Smallest circle", 9, aboveZero(30, 1), "m",
         FIELD(game.lairs.smallestCircle), "The radius of the circle of the smallest species."},
        {"legendCircle.radius.max", "Largest circle", 22, aboveZero(40, 1), "m",
         FIELD(game.lairs.largestCircle), "The radius of the circle of the largest species."},
    }, "Size of circles");
    addNumber(table, Source::Code,
        {"legendCircle.fromSoundsystem", "Lair from the soundsystem", 45, upTo(100, 5), "m",
         FIELD(game.lairs.fromSoundsystem), "A legend lies at least this far from its area's spot."});
}

void addQuests(KnobTable& table)
{
    table.category("Quests and relics");
    addNumbers(table, Source::Tuning, {
        {"legends.buffPower", "Power of buffs", 1, {0, 3, 0.1, 0, 10}, "×",
         FIELD(game.quests.buffPower), "Multiplies the strength of every legend's buff.", true},
        {"legends.questFar", "Reward for a far quest", 0.5, {0, 2, 0.1, 0, 10}, "",
         FIELD(game.quests.far), "The farthest quest's buff is 1 + this times as strong.", true},
    });
    table.category("Quests and relics", ApplyGroup::LevelConfig);
    addNumber(table, Source::Tuning,
        {"legends.questCap", "Farthest quest", 5, upTo(12, 0.5), "areas", FIELD(game.quests.cap),
         "A legend dreams only of species that live this near. At 0 there is no limit.", true});
    addNumbers(table, Source::Legends, {
        {"legends.relics.count", "Relics", 6, countSpan(0, 12), "", FIELD(game.quests.relics),
         "How many relics lie about. One put down in its circle makes a legend happy.", true},
        {"legends.relics.homeInset", "Home's relic", 14, upTo(60, 1), "m",
         FIELD(game.quests.relicInset), "How far inside home's edge the first relic lies."},
        {"legends.relics.minRemoteness", "Remoteness of relics", 0.3, shareSpan, "",
         FIELD(game.quests.relicRemoteness),
         "The others lie at least this share of the way from home to the farthest area."},
        {"legends.relics.spread", "Spread of relics", 400, upTo(1000, 25), "m",
         FIELD(game.quests.relicSpread), "How far apart relics lie, where there is room."},
        {"legends.relics.minGap", "Least gap between relics", 150, upTo(500, 25), "m",
         FIELD(game.quests.relicGap), "No two relics are nearer than this, even if one is left out."},
    });
}
// clang-format on

} // namespace

void addLairKnobs(KnobTable& table)
{
    addVolleys(table);
    addCircles(table);
    addQuests(table);
    addLegendCharges(table);
}

} // namespace soundcheck
