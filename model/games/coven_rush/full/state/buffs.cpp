#include "model/games/coven_rush/full/state/buffs.h"

namespace soundcheck::full {
namespace {

Kit plainKit(const Rules& rules)
{
    const FlightRules& flight = rules.game.flight;
    const InviteRules& invites = rules.game.invites;
    return {.burst = static_cast<double>(rules.letters.burst),
            .cooldown = rules.letters.cooldown,
            .letterSpeed = invites.speed,
            .range = invites.range,
            .radius = invites.radius,
            .blinkDistance = flight.blinkDistance,
            .blinkGone = flight.blinkGone,
            .groundSpeed = rules.travel.groundSpeed,
            .groundAcceleration = flight.groundAcceleration,
            .turnRate = flight.turnRate,
            .treetopSpeed = rules.travel.treetopSpeed,
            .riseTime = rules.travel.riseTime,
            .descendTime = rules.travel.descendTime};
}

void addKnack(Kit& kit, const Knack& knack, const BuffAmounts& amounts, double power)
{
    const int gain = static_cast<int>(std::ceil(amounts.gives * power));
    kit.*knack.count = std::min(kit.*knack.count + gain, knack.isSwitch() ? 1 : amounts.most);
}

/// The limits bind buffs. A designer's own value may lie outside them.
double withinLimits(const KitNumber& number, double limit, double buffed, double plain)
{
    const bool shortens = number.gain == Gain::Shortens;
    return std::clamp(buffed, std::min(shortens ? limit : number.least, plain),
                      std::max(shortens ? number.most : limit, plain));
}

} // namespace

Kit kitOf(const Rules& rules, const std::vector<Buff>& buffs)
{
    const Kit plain = plainKit(rules);
    Kit kit = plain;
    Kit added;
    for (const Buff& buff : buffs) {
        const BuffKind& kind = buffKinds[buff.species];
        const BuffAmounts& amounts = rules.game.buffs.bySpecies[buff.species];
        const double power = rules.game.quests.buffPower * buff.strength;
        if (kind.knack.count != nullptr) {
            addKnack(kit, kind.knack, amounts, power);
        }
        for (std::size_t index = 0; index < kind.changes.size(); ++index) {
            const Change& change = kind.changes[index];
            if (change.value == nullptr) {
                continue;
            }
            if (change.number().gain == Gain::Adds) {
                added.*change.value += amounts.changes[index] * power;
            } else {
                kit.*change.value *= std::max(0.0, 1 + (amounts.changes[index] - 1) * power);
            }
        }
    }
    for (std::size_t index = 0; index < kitNumbers.size(); ++index) {
        const auto value = kitNumbers[index].value;
        kit.*value = withinLimits(kitNumbers[index], rules.game.buffs.limits[index],
                                  kit.*value + added.*value, plain.*value);
    }
    kit.burst = std::ceil(kit.burst);
    return kit;
}

std::string_view buffName(int species)
{
    return buffKinds[species].name;
}

std::string_view buffEffect(int species)
{
    return buffKinds[species].effect;
}

} // namespace soundcheck::full
