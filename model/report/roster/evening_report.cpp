#include "model/report/roster/evening_report.h"

#include "model/report/cells.h"
#include "model/report/failure_section.h"
#include "model/report/reproduction.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

template <typename Test>
std::vector<std::string> entriesWhere(const Roster& roster, const Evening& evening, Test test)
{
    std::vector<std::string> names;
    for (int entry = 0; entry < roster.size(); ++entry) {
        if (test(evening.entries[entry])) {
            names.push_back(roster.entries[entry]);
        }
    }
    return names;
}

bool hasObstacle(const EvenedEntry& entry)
{
    return entry.obstacle != EveningObstacle::None;
}

std::string eveningSmallPrint(const EveningRequest& request, const Evening& evening)
{
    const char* advice =
        evening.outcome == EveningOutcome::Unconfirmed
            ? "More seeds or a wider band may settle it. "
        : evening.outcome == EveningOutcome::Unreachable
            ? "Try a wider range or another knob. The others are evened out among themselves. "
            : "";
    return fmt::format("{}Judged on fresh seeds: {} · {} in all · {}", advice,
                       countsText(evening.after.counts()), counted(evening.fights, "fight"),
                       request.roster.model->describe().name);
}

std::string countersFinding(const Roster& roster, const std::vector<RosterCounter>& counters)
{
    std::vector<std::string> reversed;
    for (const RosterCounter& counter : counters) {
        if (counter.isReversed) {
            reversed.push_back(fmt::format("{} over {}", roster.entries[counter.winner],
                                           roster.entries[counter.loser]));
        }
    }
    return fmt::format("Counters: {} of {} clearly stay, and {}.\nA counter is a clear win that "
                       "the two ratings do not explain.",
                       std::ranges::count_if(counters, &RosterCounter::stays), counters.size(),
                       reversed.empty()
                           ? "none is turned round"
                           : "these are turned round: " + shortList(std::move(reversed)));
}

std::string placeOfEntry(const EvenedEntry& entry, const Band& band)
{
    if (entry.isInside) {
        return "inside";
    }
    return hasObstacle(entry) ? "out of reach" : band.excludes(entry.after) ? "outside" : "unclear";
}

Table changesTable(const EveningRequest& request, const Evening& evening,
                   const std::vector<int>& order)
{
    Table table{request.vary,
                {capitalised(request.roster.noun), "From", "To", "Won", "Wins now", "95% interval",
                 "Band"}};
    for (const int index : order) {
        const EvenedEntry& entry = evening.entries[index];
        table.rows.push_back({request.roster.entries[index], typedCell(entry.from),
                              typedCell(entry.to), rateCell(entry.before), rateCell(entry.after),
                              intervalText(entry.after), placeOfEntry(entry, request.band)});
    }
    return table;
}

Table changesSheet(const EveningRequest& request, const Evening& evening)
{
    const auto exact = [](double rate) { return std::isnan(rate) ? Cell() : typedCell(rate); };
    Table sheet{"Changes",
                {"entry", "knob", "from", "to", "before", "winRate", "low", "high", "band"}};
    for (int index = 0; index < request.roster.size(); ++index) {
        const EvenedEntry& entry = evening.entries[index];
        sheet.rows.push_back({request.roster.entries[index], entry.knob->id, typedCell(entry.from),
                              typedCell(entry.to), exact(entry.before.mean),
                              exact(entry.after.mean), exact(entry.after.low),
                              exact(entry.after.high), placeOfEntry(entry, request.band)});
    }
    return sheet;
}

void addEveningSmallPrint(const EveningRequest& request, const Evening& evening, Report& report)
{
    std::vector<std::string> caveats = evening.warnings;
    std::ranges::move(rosterCaveats(request.roster), std::back_inserter(caveats));
    caveats.emplace_back("Each is moved only far enough for its interval to fit in the band, so "
                         "more seeds give smaller changes. The knobs may do more than decide these "
                         "fights: compare the answer with the preset that it came from.");
    report.sections.push_back({"Caveats", {Bullets{std::move(caveats)}}});
    report.sections.push_back(rosterCommandSection(
        request.roster,
        {"even", "--vary " + shellWord(request.vary),
         fmt::format("--within {}:{}", request.band.low, request.band.high)},
        {request.preset}, request.overrides,
        request.seeds ? std::optional(SeedPlan{*request.seeds}) : std::nullopt));
}

} // namespace

std::string eveningHeadline(const EveningRequest& request, const Evening& evening)
{
    const Roster& roster = request.roster;
    const std::string band = bandText(request.band);
    switch (evening.outcome) {
    case EveningOutcome::AlreadyMet:
        return fmt::format("On {}, every {} already wins {}.", request.preset.name, roster.noun,
                           band);
    case EveningOutcome::Found:
        return fmt::format("With {} to {}, every {} wins {}.",
                           counted(std::ssize(evening.changes), "change"), request.preset.name,
                           roster.noun, band);
    case EveningOutcome::Unreachable:
        return fmt::format("This knob cannot bring {} to {}.",
                           shortList(entriesWhere(roster, evening, hasObstacle)), band);
    case EveningOutcome::Unconfirmed:
        break;
    }
    return fmt::format(
        "The fresh seeds do not confirm {} for {}.", band,
        shortList(entriesWhere(roster, evening, std::not_fn(&EvenedEntry::isInside))));
}

std::string obstacleText(const EvenedEntry& entry)
{
    const std::string reached = fixedNumber(100 * entry.reached, 0);
    switch (entry.obstacle) {
    case EveningObstacle::NoEffect:
        return fmt::format(
            "wins {}%, and {} makes no clear difference from one end of its range to the other",
            reached, entry.knob->id);
    case EveningObstacle::EndOfRange:
        return fmt::format("wins {}% with {} at {}, the end of its range", reached, entry.knob->id,
                           exactNumber(entry.tried));
    case EveningObstacle::NoValueFits:
        return fmt::format(
            "wins {}% with {} at {}, and the search found no value that brings it in", reached,
            entry.knob->id, exactNumber(entry.tried));
    case EveningObstacle::None:
        break;
    }
    return {};
}

Report eveningReport(const EveningRequest& request, const Evening& evening, RosterDetail detail)
{
    const Roster& roster = request.roster;
    Report report{.title = "Evening out " + request.preset.name,
                  .findings = {eveningHeadline(request, evening) + "\n" +
                               eveningSmallPrint(request, evening)},
                  .sheets = {changesSheet(request, evening)}};
    if (!evening.changes.empty() && !evening.counters.empty()) {
        report.findings.push_back(countersFinding(roster, evening.counters));
    }
    Bullets obstacles;
    for (int entry = 0; entry < roster.size(); ++entry) {
        if (hasObstacle(evening.entries[entry])) {
            obstacles.items.push_back(
                fmt::format("{} {}.", roster.entries[entry], obstacleText(evening.entries[entry])));
        }
    }
    if (!obstacles.items.empty()) {
        report.sections.push_back({"Out of reach", {std::move(obstacles)}});
    }
    const NamedRates before{request.preset.name, 0, entryRates(evening.before)};
    const NamedRates after{evening.preset.name, 1, entryRates(evening.after)};
    const std::vector<int> order = orderByRate(before.rates);
    report.sections.push_back(
        {"Before and after",
         {ratesChart(roster, order, {before, after}, {request.band.low, request.band.high}),
          changesTable(request, evening, order),
          matrixChart(roster, evening.after, order,
                      "Who beats whom now, in the old order of strength")}});
    addFailures(report, evening.failures, roster.model->game().manifest);
    if (detail == RosterDetail::Full) {
        addEveningSmallPrint(request, evening, report);
    }
    return report;
}

} // namespace soundcheck
