#include "model/lab/roster/roster.h"

#include "model/base/error.h"
#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace soundcheck {

const Roster& rosterOf(const Game& game)
{
    const auto* roster = game.ability<Roster>();
    if (roster == nullptr) {
        throw InputError(fmt::format(
            R"({} has no roster. In its manifest, name the two dropdown knobs that choose the sides and the metric that says who won: "roster": {{"sides": ["side1", "side2"], "win": "won"}}.)",
            capitalised(game.name)));
    }
    return *roster;
}

Roster narrowed(Roster roster, const std::vector<std::string>& names)
{
    const std::vector<std::string> all = std::exchange(roster.entries, {});
    for (const std::string& name : names) {
        const auto found = std::ranges::find_if(
            all, [&](const std::string& entry) { return equalIgnoringCase(entry, name); });
        if (found == all.end()) {
            throw InputError(fmt::format("The roster has no {} {}.{}", roster.noun, inQuotes(name),
                                         didYouMean(name, all)));
        }
        if (std::ranges::count(roster.entries, *found) > 0) {
            throw InputError(fmt::format("{} is named twice. Name it once.", inQuotes(name)));
        }
        roster.entries.push_back(*found);
    }
    checkRosterSize(roster);
    return roster;
}

void checkRosterSize(const Roster& roster)
{
    if (roster.size() < 2) {
        throw InputError(
            fmt::format("A roster of one has no matchups. Give it two {} or more.", roster.plural));
    }
    if (roster.size() > mostRosterEntries) {
        throw InputError(
            fmt::format("The roster has {} {}, which is past the limit of {} that can all play "
                        "each other. Name some with --entries, or give the sides fewer options.",
                        roster.size(), roster.plural, mostRosterEntries));
    }
}

} // namespace soundcheck
