#include "model/base/text.h"
#include "model/games/coven_rush/full/bouts/setup.h"
#include "model/games/coven_rush/full/state/buffs.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck::arena {
namespace {

std::vector<std::string> groupTexts(const std::vector<ArenaGroup>& side)
{
    std::vector<std::string> texts;
    texts.reserve(side.size());
    for (const ArenaGroup& group : side) {
        texts.push_back(fmt::format("{} {} {}", group.count, levelNames[group.level],
                                    group.count == 1 ? group.species : pluralOf(group.species)));
    }
    return texts;
}

std::string placing(const ArenaSetup& setup)
{
    const std::string metres = roundedNumber(setup.distance);
    switch (setup.layout) {
    case ArenaLayout::Ring:
        return fmt::format("on a ring {} m out", metres);
    case ArenaLayout::Scatter:
        return fmt::format("scattered up to {} m out", metres);
    case ArenaLayout::Lines:
        break;
    }
    return fmt::format("{} m away", metres);
}

std::string witchInWords(const ArenaSetup& setup)
{
    const Movement movement = movementNamed(setup.movement);
    std::vector<std::string> clauses{std::string(movements()[static_cast<int>(movement)].verb)};
    if (movement == Movement::Circle) {
        clauses.front() += fmt::format(" at {}% of her speed", roundedNumber(100 * setup.pace));
    }
    if (setup.invites) {
        clauses.emplace_back("throws letters");
    }
    if (setup.endlessHits) {
        clauses.emplace_back("cannot be knocked out");
    }
    std::string text = fmt::format(" The witch {}.", listInWords(clauses));
    if (!setup.buffs.empty()) {
        std::vector<std::string> buffs;
        buffs.reserve(setup.buffs.size());
        for (const std::string& giver : setup.buffs) {
            buffs.emplace_back(full::buffName(buffGiver(giver)));
        }
        text += fmt::format(" She has {}.", listInWords(buffs));
    }
    return text;
}

} // namespace

std::string pluralOf(std::string_view species)
{
    constexpr std::array<std::array<std::string_view, 2>, 5> irregular{{{"wolf", "wolves"},
                                                                        {"fox", "foxes"},
                                                                        {"lynx", "lynxes"},
                                                                        {"woodlouse", "woodlice"},
                                                                        {"dormouse", "dormice"}}};
    for (const auto& [one, several] : irregular) {
        if (one == species) {
            return std::string(several);
        }
    }
    return std::string(species) + "s";
}

std::string sideText(const std::vector<ArenaGroup>& side)
{
    return join(groupTexts(side), ", ");
}

std::string titleOf(const ArenaSetup& setup)
{
    if (!setup.name.empty()) {
        return setup.name;
    }
    std::vector<std::string> hers = groupTexts(setup.party);
    if (hasWitch(setup)) {
        hers.insert(hers.begin(), "The witch");
    }
    return fmt::format("{} against {}", listInWords(hers), listInWords(groupTexts(setup.enemies)));
}

std::string inWords(const ArenaSetup& setup)
{
    std::string text;
    if (!setup.party.empty()) {
        text = fmt::format("The party: {}. ", listInWords(groupTexts(setup.party)));
    }
    text += fmt::format("The enemies: {}, {} and {}", listInWords(groupTexts(setup.enemies)),
                        setup.enraged ? "enraged" : "wild", placing(setup));
    text += setup.areaRadius > 0
                ? fmt::format(", in an area {} m in radius.", roundedNumber(setup.areaRadius))
                : ".";
    if (hasWitch(setup)) {
        text += witchInWords(setup);
    }
    return text + fmt::format(" It ends {}after {} s at most.",
                              setup.firstMoveOnly ? "with the first charge or leap, or " : "",
                              roundedNumber(setup.timeCap));
}

std::vector<std::string> warningsAbout(const ArenaSetup& setup)
{
    std::vector<std::string> shared;
    for (const ArenaGroup& group : setup.party) {
        if (std::ranges::count(setup.enemies, group.species, &ArenaGroup::species) > 0 &&
            std::ranges::count(shared, pluralOf(group.species)) == 0) {
            shared.push_back(pluralOf(group.species));
        }
    }
    std::vector<std::string> warnings;
    if (!shared.empty()) {
        warnings.push_back(fmt::format("There are {} on both sides, and no creature fights its own "
                                       "species.",
                                       listInWords(shared)));
    }
    if (setup.areaRadius > 0 && setup.areaRadius < setup.distance && !setup.enraged) {
        warnings.emplace_back("The area is smaller than the starting distance, so wild enemies may "
                              "go home rather than fight.");
    }
    return warnings;
}

} // namespace soundcheck::arena
