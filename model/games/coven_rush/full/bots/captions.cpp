#include "model/games/coven_rush/full/bots/bot.h"

#include <fmt/format.h>

#include <map>

namespace soundcheck::full {
namespace {

struct Wording {
    std::string_view caption;
    Pursuit pursuit;
};

/// By Doing::Kind.
constexpr std::array<Wording, 19> wordings{{
    {"waiting", Pursuit::Waiting},
    {"hovering", Pursuit::Waiting},
    {"knocked out", Pursuit::KnockedOut},
    {"healing", Pursuit::Healing},
    {"flying to defend at wave {wave}", Pursuit::Defending},
    {"defending at wave {wave}", Pursuit::Defending},
    {"posting guards at wave {wave}", Pursuit::Defending},
    {"dodging {one} at wave {wave}", Pursuit::Defending},
    {"doing a quest on the spot", Pursuit::Quests},
    {"fetching a relic", Pursuit::Relics},
    {"delivering a relic to the {legend} legend", Pursuit::Relics},
    {"fetching {one} for the {legend} legend", Pursuit::Quests},
    {"delivering {one} to the {legend} legend", Pursuit::Quests},
    {"feeding her posse", Pursuit::Feeding},
    {"collecting a rune", Pursuit::Inviting},
    {"putting {one} back", Pursuit::Inviting},
    {"flying to the {many}", Pursuit::Travelling},
    {"inviting {one}", Pursuit::Inviting},
    {"searching", Pursuit::Waiting},
}};
static_assert(wordings.size() == static_cast<std::size_t>(Doing::Kind::Searching) + 1);

std::string oneOf(std::string_view name)
{
    return fmt::format("{} {}", name.find_first_of("aeiou") == 0 ? "an" : "a", name);
}

std::string manyOf(std::string_view name)
{
    static const std::map<std::string_view, std::string_view> irregular{
        {"dormouse", "dormice"}, {"elk", "elk"},     {"fox", "foxes"},
        {"lynx", "lynxes"},      {"wolf", "wolves"}, {"woodlouse", "woodlice"}};
    const auto found = irregular.find(name);
    return found == irregular.end() ? fmt::format("{}s", name) : std::string(found->second);
}

} // namespace

std::string captionOf(const Doing& doing)
{
    const std::string_view name = allSpecies[doing.species].name;
    return fmt::format(fmt::runtime(wordings[static_cast<int>(doing.kind)].caption),
                       fmt::arg("one", oneOf(name)), fmt::arg("many", manyOf(name)),
                       fmt::arg("legend", allSpecies[doing.legend].name),
                       fmt::arg("wave", doing.wave));
}

std::vector<std::string> pursuitNames()
{
    return {"Waiting", "Travelling", "Inviting", "Defending",  "Healing",
            "Feeding", "Quests",     "Relics",   "Knocked out"};
}

int pursuitOf(const Doing& doing)
{
    return static_cast<int>(wordings[static_cast<int>(doing.kind)].pursuit);
}

} // namespace soundcheck::full
