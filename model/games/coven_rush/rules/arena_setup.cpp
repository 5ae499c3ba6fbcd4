#include "model/games/coven_rush/rules/arena_setup.h"

#include "model/base/error.h"
#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>

// Parts and resume files know a batch by this text, so its form never changes.
namespace soundcheck {
namespace {

void requireReadable(bool isReadable)
{
    if (!isReadable) {
        throw InputError("An arena's set-up cannot be read. Delete it, and set it up again.");
    }
}

double numberWithin(const std::string& word, double most = 1e9)
{
    const std::optional<double> number = parseNumber(word);
    requireReadable(number && *number >= 0 && *number <= most);
    return *number;
}

std::vector<ArenaGroup> sideIn(const std::string& line)
{
    const std::vector<std::string> words = split(line, ' ');
    requireReadable(words.size() % 3 == 1);
    std::vector<ArenaGroup> side;
    for (std::size_t at = 1; at < words.size(); at += 3) {
        const auto level = std::ranges::find(levelNames, words[at + 1]) - levelNames.begin();
        requireReadable(level < levelCount);
        side.push_back(
            {words[at + 2], static_cast<Level>(level), static_cast<int>(numberWithin(words[at]))});
    }
    return side;
}

} // namespace

StartingState startOf(const ArenaSetup& arena)
{
    std::string text = fmt::format(
        "arena {} {} {} {} {} {} {} {} {} {} {}", arena.enraged, static_cast<int>(arena.layout),
        arena.distance, arena.areaRadius, arena.timeCap, arena.movement, arena.pace, arena.invites,
        arena.endlessHits, arena.firstMoveOnly, fmt::join(arena.buffs, ","));
    for (const auto* side : {&arena.party, &arena.enemies}) {
        text += "\nside";
        for (const ArenaGroup& group : *side) {
            text += fmt::format(" {} {} {}", group.count, levelNames[group.level], group.species);
        }
    }
    return {arena.name, text};
}

ArenaSetup arenaOf(const StartingState& start)
{
    const std::vector<std::string> lines = split(start.text, '\n');
    requireReadable(lines.size() == 3);
    std::vector<std::string> words = split(lines[0], ' ');
    requireReadable(words.size() == 11 || words.size() == 12);
    constexpr auto lastLayout = static_cast<int>(ArenaLayout::Scatter);
    return {.name = start.name,
            .party = sideIn(lines[1]),
            .enemies = sideIn(lines[2]),
            .enraged = words[1] == "true",
            .layout = static_cast<ArenaLayout>(numberWithin(words[2], lastLayout)),
            .distance = numberWithin(words[3]),
            .areaRadius = numberWithin(words[4]),
            .timeCap = numberWithin(words[5]),
            .movement = words[6],
            .pace = numberWithin(words[7]),
            .invites = words[8] == "true",
            .endlessHits = words[9] == "true",
            .firstMoveOnly = words[10] == "true",
            .buffs = words.size() == 12 ? split(words[11], ',') : std::vector<std::string>()};
}

std::vector<ArenaSetup> arenasOf(const std::vector<StartingState>& starts)
{
    std::vector<ArenaSetup> arenas;
    std::ranges::transform(starts, std::back_inserter(arenas), arenaOf);
    return arenas;
}

} // namespace soundcheck
