#include "model/base/text.h"
#include "model/games/coven_rush/knobs/full_table.h"
#include "model/games/coven_rush/rules/bestiary.h"

#include <fmt/format.h>

// Each charger's and each leaper's own numbers.
namespace soundcheck {
namespace {

struct ChargeField {
    std::string_view id; ///< Also its key in the species' move in movement.json.
    std::string_view label;
    double ChargerRules::* member;
    Span span;
    std::string_view unit;
    std::string_view help;
};

constexpr ChargerRules usualCharge{.near = 10,
                                   .far = 45,
                                   .windup = 0.5,
                                   .cooldown = 5,
                                   .speed = 30,
                                   .time = 1.6,
                                   .overshoot = 8,
                                   .brake = 30,
                                   .turn = 140,
                                   .knockback = 15};
constexpr double elkOvershoot = 16;
constexpr double elkTurn = 60;

// clang-format off
constexpr auto chargeFields = std::to_array<ChargeField>({
    {"from", "shortest", &ChargerRules::near, upTo(60, 1), "m",
     "It does not charge a target that is nearer than this."},
    {"to", "longest", &ChargerRules::far, upTo(100, 1), "m",
     "It does not charge a target that is farther than this."},
    {"windup", "wind-up", &ChargerRules::windup, upTo(3, 0.05), "s",
     "How long it paws the ground, with its lane fixed."},
    {"cooldown", "cooldown", &ChargerRules::cooldown, aboveZero(15, 0.5), "s",
     "From the start of one charge to that of the next."},
    {"speed", "speed", &ChargerRules::speed, aboveZero(60, 1), "m/s",
     "Its top speed, unless fight.charge.chase asks for more."},
    {"time", "duration", &ChargerRules::time, aboveZero(5, 0.1), "s",
     "How long it may run, times fight.charge.reach. It may run longer to catch her."},
    {"overshoot", "overshoot", &ChargerRules::overshoot, upTo(40, 1), "m",
     "How far past its target it runs, times fight.charge.reach."},
    {"brake", "braking", &ChargerRules::brake, aboveZero(100, 5), "m/s²",
     "How hard it then brakes, times fight.charge.brake."},
    {"turn", "turning", &ChargerRules::turn, upTo(360, 10), "°/s",
     "How fast it curves back as it brakes, times fight.charge.turn."},
    {"knockback", "knockback", &ChargerRules::knockback, upTo(40, 1), "",
     "A charge moves a creature 0.6 m for each point."},
});
// clang-format on

std::string moveKey(std::string_view species, std::string_view key)
{
    return fmt::format("profiles.{}.move.{}", species, key);
}

void addCharger(KnobTable& table, int species)
{
    const full::SpeciesKind& kind = full::bestiary[species];
    ChargerRules defaults = usualCharge;
    if (kind.move == full::Move::LongCharge) {
        defaults.overshoot = elkOvershoot;
        defaults.turn = elkTurn;
    }
    for (const ChargeField& field : chargeFields) {
        const auto member = field.member;
        Row& row = addNumber(table, Source::Code,
                             {fmt::format("charges.{}.{}", kind.name, field.id),
                              fmt::format("{} charge: {}", capitalised(kind.name), field.label),
                              defaults.*member, field.span, std::string(field.unit),
                              FIELD(game.fight.charge.bySpecies[species].*member),
                              std::string(field.help)})
                       .inTable("Charges", kind.name, field.label);
        if (member != &ChargerRules::knockback) {
            row.inFile("movement.json", moveKey(kind.name, field.id));
        }
    }
}

void addLeaper(KnobTable& table, const std::string& species, const std::string& leap,
               LeaperRules LeapRules::* own, const LeaperRules& defaults)
{
    const auto add = [&](const NumberRow& number, std::string_view column, std::string_view key) {
        addNumber(table, Source::Code, number)
            .inFile("movement.json", moveKey(species, key))
            .inTable("Leaps", species, column);
    };
    const auto field = [own](double LeaperRules::* member) {
        return FIELD(game.fight.leap.*own.*member);
    };
    const std::string id = "game." + leap;
    add({id + ".near", "Shortest " + leap, defaults.near, upTo(30, 1), "m",
         field(&LeaperRules::near),
         fmt::format("A {} does not {} inside this distance.", species, leap)},
        "shortest", "from");
    add({id + ".far", "Longest " + leap, defaults.far, upTo(60, 1), "m", field(&LeaperRules::far),
         fmt::format("How far a {} {}s, before the leap's reach multiplies it.", species, leap)},
        "longest", "to");
    add({id + ".flight", "Flight of a " + leap, defaults.flight, aboveZero(3, 0.05), "s",
         field(&LeaperRules::flight), fmt::format("How long a {} is in the air.", species)},
        "flight", "time");
    add({id + ".cooldown", "Time between " + leap + "s", defaults.cooldown, aboveZero(15, 0.1), "s",
         field(&LeaperRules::cooldown),
         fmt::format("From the start of one {} to that of the next.", leap)},
        "cooldown", "cooldown");
}

} // namespace

void addMoveKnobs(KnobTable& table)
{
    using enum full::Move;
    table.category("Charges and leaps", ApplyGroup::Physics);
    addLeaper(table, "lynx", "pounce", &LeapRules::pounce, {6, 22, 0.45, 2.5});
    addLeaper(table, "toad", "hop", &LeapRules::hop, {8, 30, 0.9, 2.6});
    for (int species = 0; species < std::ssize(allSpecies); ++species) {
        const full::Move move = full::bestiary[species].move;
        if (move == Charge || move == LongCharge || move == HerdCharge || move == RamCharge) {
            addCharger(table, species);
        }
    }
}

} // namespace soundcheck
