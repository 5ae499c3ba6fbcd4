#include "model/base/text.h"
#include "model/games/coven_rush/knobs/full_table.h"
#include "model/games/coven_rush/rules/bestiary.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

struct AttackField {
    std::string_view id;
    std::string_view label;
    double AttackRules::* member;
    Span span;
    std::string_view unit;
    std::string_view help;
};

// clang-format off
constexpr std::array<AttackField, 14> attackFields{{
    {"range", "range", &AttackRules::range, aboveZero(60, 0.1), "m", "How far it reaches"},
    {"windup", "wind-up", &AttackRules::windup, upTo(3, 0.05), "s",
     "The warning that it gives, with its aim fixed"},
    {"cooldown", "cooldown", &AttackRules::cooldown, aboveZero(8, 0.1), "s",
     "The wait after it. A longer one makes each blow heavier"},
    {"factor", "damage", &AttackRules::factor, upTo(3, 0.05), "×",
     "One blow is the level's damage a second × the cooldown × this"},
    {"lunge", "lunge", &AttackRules::lunge, upTo(30, 0.5), "m", "How far the attacker dashes"},
    {"speed", "speed", &AttackRules::speed, aboveZero(80, 1), "m/s", "How fast the shot flies"},
    {"radius", "radius", &AttackRules::radius, aboveZero(15, 0.1), "m", "The disc that it hits"},
    {"flight", "flight", &AttackRules::flight, upTo(4, 0.1), "s", "How long the lob is in the air"},
    {"width", "width", &AttackRules::width, upTo(8, 0.1), "m", "How wide the beam is"},
    {"duration", "duration", &AttackRules::duration, upTo(4, 0.1), "s", "How long the beam burns"},
    {"sweep", "sweep", &AttackRules::sweep, upTo(180, 5), "°/s",
     "How fast the beam swings after its target"},
    {"knockback", "knockback", &AttackRules::knockback, upTo(40, 1), "",
     "It moves a creature 0.6 m for each point"},
    {"slowTime", "slow", &AttackRules::slowTime, upTo(8, 0.25), "s", "How long it slows a creature"},
    {"slowMult", "slowed speed", &AttackRules::slowMult, shareSpan, "×",
     "The share of its speed that a slowed creature keeps"},
}};
// clang-format on

/// "young bears", or "young wolves, foxes and others" for a common attack.
std::string usersOf(int attack)
{
    constexpr std::size_t mostNamed = 4;
    const Level level = attack % 2 == 0 ? Young : Adult;
    std::vector<std::string> names;
    for (int species = 0; species < std::ssize(allSpecies); ++species) {
        if (full::attackOf(species, level) == attack) {
            names.emplace_back(allSpecies[species].name);
        }
    }
    return names.size() > mostNamed
               ? fmt::format("most species' {}", level == Young ? "young" : "adults")
               : fmt::format("the {} {}", levelNames[level], listInWords(names));
}

void addAttack(KnobTable& table, int attack)
{
    const full::AttackKind& kind = full::attackKinds[attack];
    for (const AttackField& field : attackFields) {
        const double value = kind.defaults.*field.member;
        if (value == 0) {
            continue;
        }
        const auto member = field.member;
        addNumber(table, Source::Combat,
                  {fmt::format("attacks.{}.{}", kind.name, field.id),
                   fmt::format("{}: {}", capitalised(kind.name), field.label), value, field.span,
                   std::string(field.unit), FIELD(game.attacks[attack].*member),
                   fmt::format("{}. It is the attack of {}.", field.help, usersOf(attack))})
            .inTable("Attacks", kind.name, field.label);
    }
}

void addSpecies(KnobTable& table, int species)
{
    const full::SpeciesKind& kind = full::bestiary[species];
    const bool guessed = kind.name == "newt" || kind.name == "heron";
    const auto add = [&](NumberRow number, const std::string& gameKey) {
        const std::string column = number.label;
        number.id = fmt::format("species.{}.{}", kind.name, number.id);
        number.label = fmt::format("{}: {}", capitalised(kind.name), column);
        addNumber(table, guessed ? Source::Guess : Source::Code, number)
            .inFile("movement.json", gameKey)
            .inTable("Species", kind.name, column);
    };
    add({"speed", "speed", kind.defaults.speed, aboveZero(30, 0.5), "m/s",
         FIELD(game.species[species].speed),
         fmt::format("The top speed of the {} in a fight.", kind.name)},
        fmt::format("profiles.{}.speed", kind.name));
    add({"accel", "acceleration", kind.defaults.accel, aboveZero(250, 5), "m/s²",
         FIELD(game.species[species].accel),
         fmt::format("How sharply the {} starts, turns and stops.", kind.name)},
        fmt::format("profiles.{}.accel", kind.name));
    add({"body", "body", kind.defaults.body, aboveZero(2, 0.05), "m",
         FIELD(game.species[species].body), fmt::format("The radius of an adult {}.", kind.name)},
        fmt::format("bodies.radius.{}", kind.name));
}

} // namespace

void addBestiaryKnobs(KnobTable& table)
{
    table.category("Attacks", ApplyGroup::Physics);
    for (int attack = 0; attack < attackCount; ++attack) {
        addAttack(table, attack);
    }
    table.category("Species in a fight", ApplyGroup::Physics);
    for (int species = 0; species < std::ssize(allSpecies); ++species) {
        addSpecies(table, species);
    }
}

} // namespace soundcheck
