#include "model/games/coven_rush/knobs/full_table.h"

namespace soundcheck {
namespace {

// clang-format off
void addMovement(KnobTable& table)
{
    table.category("Travel", ApplyGroup::PlayerStats);
    addNumbers(table, Source::Tuning, {
        {"groundAcceleration", "Ground acceleration", 28, aboveZero(80, 1), "/s",
         FIELD(game.flight.groundAcceleration),
         "The exponential rate at which she nears the velocity that she wants, on the ground."},
        {"acceleration", "Treetop acceleration", 10, aboveZero(40, 1), "/s",
         FIELD(game.flight.acceleration),
         "The exponential rate at which she nears the velocity that she wants, aloft."},
        {"treetop.boost", "Treetop boost", 1.7, {1, 3, 0.05, 1, 20}, "×",
         FIELD(game.flight.boost), "What a held course builds her treetop speed to."},
        {"treetop.boostTime", "Time to full boost", 2, aboveZero(10, 0.25), "s",
         FIELD(game.flight.boostTime), "How long she must hold a course to have all the boost."},
        {"treetop.boostAngle", "Held course", 25, {0, 90, 5, 0, 180}, "°",
         FIELD(game.flight.boostAngle), "A turn sharper than this sheds her boost."},
        {"treetop.turnRate", "Treetop turning", 150, aboveZero(400, 10), "°/s",
         FIELD(game.flight.turnRate), "How fast the course that she holds follows her steering."},
        {"treetop.sharpTurnBleed", "Boost shed in a turn", 3, upTo(10, 0.5), "/s",
         FIELD(game.flight.boostBleed), "The share of the boost lost each second of a sharp turn."},
        {"spells.speed.mult", "Speed spell", 2.2, {1, 4, 0.1, 1, 20}, "×",
         FIELD(game.flight.spellMult), "What the speed spell multiplies her speed by."},
        {"spells.speed.duration", "Speed spell lasts", 4, upTo(20, 0.5), "s",
         FIELD(game.flight.spellDuration), "How long one casting of the speed spell lasts."},
        {"spells.speed.cooldown", "Speed spell recharges", 12, upTo(60, 1), "s",
         FIELD(game.flight.spellCooldown), "The wait from the spell's end to the next casting."},
        {"dash.distance", "Blink distance", 10, upTo(25, 0.5), "m",
         FIELD(game.flight.blinkDistance), "How far a blink takes her, at once."},
        {"dash.cooldown", "Blink cooldown", 1, upTo(5, 0.1), "s",
         FIELD(game.flight.blinkCooldown), "How long a spent blink takes to come back."},
        {"dash.gone", "Untouchable in a blink", 0.05, upTo(0.8, 0.05), "s",
         FIELD(game.flight.blinkGone), "How long after a blink nothing can hit her."},
    });
}

void addHits(KnobTable& table)
{
    table.category("Witch's health", ApplyGroup::PlayerStats);
    addNumbers(table, Source::Tuning, {
        {"witchHealth.hits", "Hits", 3, countSpan(1, 10), "", FIELD(game.health.hits),
         "How many blows knock her out. Every blow costs one, whatever its damage.", true},
        {"witchHealth.repairTime", "Time to regain a hit", 20, aboveZero(60, 1), "s",
         FIELD(game.health.repairTime), "She regains one hit after this long without a blow.",
         true},
        {"witchHealth.grace", "Grace", 0.5, upTo(3, 0.05), "s", FIELD(game.health.grace),
         "For this long after a hit, further blows do nothing.", true},
        {"knockout.releaseEach", "Time to drop a sigil", 1, upTo(5, 0.25), "s",
         FIELD(game.health.releaseEach),
         "Knocked out, she drops one sigil in this time. Its animal stays hers, as a guard."},
        {"knockout.emptyBeat", "Pause with no sigil", 0.5, upTo(5, 0.25), "s",
         FIELD(game.health.emptyBeat), "How long she lies knocked out if she carries nothing."},
        {"knockout.teleport", "Return to the treehouse", 1.6, upTo(20, 0.2), "s",
         FIELD(game.health.teleport), "How long she then takes to be back home, fully healed."},
    });
}

void addThrows(KnobTable& table)
{
    addNumbers(table, Source::Tuning, {
        {"witch.knock.base", "Least throw", 2.5, upTo(10, 0.25), "m",
         FIELD(game.health.throwBase), "How far any blow throws her."},
        {"witch.knock.scale", "Throw for knockback", 0.55, upTo(2, 0.05), "×",
         FIELD(game.health.throwScale), "The metres added for each point of a blow's knockback."},
        {"witch.knock.charge", "Throw by a charge", 12, upTo(30, 0.5), "m",
         FIELD(game.health.throwCharge), "A charge or a pounce throws her at least this far."},
        {"witch.knock.max", "Longest throw", 14, upTo(30, 0.5), "m",
         FIELD(game.health.throwMax), "No blow throws her farther. At 0 she is never thrown."},
        {"witch.knock.ease", "Throw's decay", 10, aboveZero(30, 1), "/s",
         FIELD(game.health.throwEase), "The exponential rate at which a throw dies away."},
        {"witch.knock.stunBase", "Least stagger", 0.25, upTo(1, 0.05), "s",
         FIELD(game.health.stunBase), "How long any blow leaves her unable to act."},
        {"witch.knock.stunScale", "Stagger for distance", 0.07, upTo(0.3, 0.01), "s/m",
         FIELD(game.health.stunScale), "Added for each metre thrown beyond the least throw."},
        {"witch.knock.stunMax", "Longest stagger", 1, upTo(3, 0.05), "s",
         FIELD(game.health.stunMax), "No stagger lasts longer. At 0 she is never staggered."},
        {"witch.knock.immune", "Time between staggers", 1, upTo(5, 0.1), "s",
         FIELD(game.health.immune), "No new stagger starts until this long after the last ended."},
    }, "Throw and stagger");
}
// clang-format on

} // namespace

void addWitchBodyKnobs(KnobTable& table)
{
    addMovement(table);
    addHits(table);
    addThrows(table);
}

} // namespace soundcheck
