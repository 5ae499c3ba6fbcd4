#include "model/report/roster/tournament_report.h"

#include "model/base/lists.h"
#include "model/report/cells.h"
#include "model/report/failure_section.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

std::string strengthFinding(const Tournament& tournament, std::size_t preset)
{
    const Roster& roster = tournament.request.roster;
    const PresetMatchups& played = tournament.presets[preset];
    const Standings& standings = played.standings;
    const auto named = [&](int entry) {
        return fmt::format("{} at {}", roster.entries[entry],
                           rateText(standings.entries[entry].winRate));
    };
    std::vector<int> rated = standings.order;
    std::erase_if(rated, [&](int entry) { return standings.entries[entry].winRate.count == 0; });
    const auto isUneven = [&](int entry) {
        return Band{0.5, 0.5}.excludes(entryRate(played.table, entry, usualRisk / roster.size()));
    };
    const std::string& name = tournament.request.presets[preset].name;
    std::string headline = fmt::format("On {}, no fight says who won.", name);
    if (!rated.empty()) {
        headline =
            std::ranges::any_of(rated, isUneven)
                ? fmt::format("On {}, the highest win rate is {}, and the lowest {}.", name,
                              named(rated.front()), named(rated.back()))
                : fmt::format("On {}, no {} is clearly above or below 50%. They run from {} to {}.",
                              name, roster.noun, named(rated.back()), named(rated.front()));
    }
    const std::string doubt =
        tournament.isFirstLook ? "a first look"
                               : fmt::format("{} of {} too close to call", standings.pairsInDoubt,
                                             counted(roster.pairCount(), "pair"));
    return fmt::format("{}\n{} · {} · {}", headline, countsText(played.table.counts()), doubt,
                       roster.model->describe().name);
}

std::string changeFinding(const Tournament& tournament, std::size_t preset)
{
    constexpr std::size_t mostNamed = 4;
    const std::vector<Difference>& changes = tournament.presets[preset].changes;
    std::vector<int> moved = tournament.presets[preset].standings.order;
    std::erase_if(moved, [&](int entry) { return !isClear(changes[entry]); });
    std::ranges::stable_sort(moved, std::greater(),
                             [&](int entry) { return std::abs(changes[entry].mean); });
    std::vector<std::string> parts;
    parts.reserve(moved.size());
    for (const int entry : moved) {
        parts.push_back(
            fmt::format("{} {} from {} to {}", tournament.request.roster.entries[entry],
                        changes[entry].mean > 0 ? "rises" : "falls",
                        meanText(tournament.presets.front().standings.entries[entry].winRate),
                        meanText(tournament.presets[preset].standings.entries[entry].winRate)));
    }
    const bool isSame = std::ranges::count(changes, Verdict::Identical, &Difference::verdict) ==
                        std::ssize(changes);
    const char* none = isSame ? "every fight ends the same way" : "no win rate clearly changes";
    return fmt::format(
        "From {} to {}, {}.{}", tournament.request.presets.front().name,
        tournament.request.presets[preset].name,
        parts.empty()
            ? none
            : listInWords({parts.begin(), parts.begin() + std::min(parts.size(), mostNamed)}),
        parts.size() > mostNamed
            ? fmt::format("\nThe table of changes has {} more.", parts.size() - mostNamed)
            : "");
}

std::string sideSentence(const Summary& firstSide)
{
    const char* verdict = firstSide.low > 0.5    ? "The first side has an edge"
                          : firstSide.high < 0.5 ? "The second side has an edge"
                                                 : "Neither side has a clear edge";
    return fmt::format("{}: the first wins {}.", verdict, rateText(firstSide));
}

std::string circleText(const Roster& roster, const CounterCircle& circle)
{
    std::string text;
    for (const int entry : circle) {
        text += roster.entries[entry] + " beats ";
    }
    return text + roster.entries[circle.front()];
}

Bullets metaOf(const Roster& roster, const Standings& standings, bool hasClaims)
{
    constexpr std::size_t mostCircles = 3;
    std::vector<int> byShare = standings.order;
    std::ranges::stable_sort(byShare, std::greater(),
                             [&](int entry) { return standings.entries[entry].mix; });
    std::vector<std::string> mix;
    std::map<PickAdvice, std::vector<std::string>> picks;
    for (const int index : byShare) {
        const EntryStanding& entry = standings.entries[index];
        picks[entry.pick].push_back(roster.entries[index]);
        if (entry.mix > 0) {
            mix.push_back(
                fmt::format("{} {}%", roster.entries[index], roundedNumber(100 * entry.mix)));
        }
    }
    Bullets meta{{sideSentence(standings.firstSide),
                  fmt::format("The mix that nothing beats, on these fights: {}.",
                              shortList(std::move(mix)))}};
    if (!hasClaims) {
        return meta;
    }
    for (const auto& [pick, label] : {std::pair(PickAdvice::Must, "Must be picked"),
                                      std::pair(PickAdvice::Never, "Never worth picking")}) {
        meta.items.push_back(fmt::format("{}: {}.", label,
                                         picks[pick].empty() ? "none that these seeds can show"
                                                             : shortList(picks[pick])));
    }
    for (std::size_t index = 0; index < std::min(mostCircles, standings.circles.size()); ++index) {
        meta.items.push_back(
            fmt::format("A circle of counters: {}.", circleText(roster, standings.circles[index])));
    }
    if (standings.circles.empty()) {
        meta.items.emplace_back("These seeds show no circle of counters.");
    }
    return meta;
}

std::string ratingText(const EntryStanding& entry)
{
    const auto [low, high] = entry.ratingRange;
    const auto whole = [](double rating) { return signedNumber(std::round(rating)); };
    if (std::isnan(low) && std::isnan(high)) {
        return whole(entry.rating);
    }
    return fmt::format("{} ({})", whole(entry.rating),
                       std::isnan(low)
                           ? whole(high) + " or less"
                           : whole(low) + (std::isnan(high) ? " or more" : " to " + whole(high)));
}

std::string mixText(const EntryStanding& entry)
{
    const auto percent = [](double share) { return fixedNumber(100 * share, 0); };
    return percent(entry.mix) + "%" +
           (entry.mixRange.high > 0 ? fmt::format(" ({} to {})", percent(entry.mixRange.low),
                                                  percent(entry.mixRange.high))
                                    : "");
}

Table standingsTable(const Roster& roster, const Standings& standings)
{
    Table table{
        "", {capitalised(roster.noun), "Win rate", "95% interval", "Rating", "In the mix", "Pick"}};
    for (const int index : standings.order) {
        const EntryStanding& entry = standings.entries[index];
        table.rows.push_back({roster.entries[index],
                              rateCell(entry.winRate),
                              intervalText(entry.winRate),
                              {ratingText(entry), entry.rating},
                              {mixText(entry), entry.mix},
                              std::string(nameOf(entry.pick))});
    }
    return table;
}

/// For a terminal, which draws no chart.
Table matrixTable(const Roster& roster, const PresetMatchups& played)
{
    Table table{"The row's win rate against the column (%)", {""}};
    for (const int one : played.standings.order) {
        table.columns.push_back(roster.entries[one]);
        std::vector<Cell>& row = table.rows.emplace_back(std::vector<Cell>{roster.entries[one]});
        for (const int other : played.standings.order) {
            const double rate = one == other ? missing : pairRate(played.table, one, other).mean;
            row.emplace_back(std::isnan(rate) ? "–" : fixedNumber(100 * rate, 0), rate);
        }
    }
    return table;
}

Section presetSection(const Tournament& tournament, std::size_t preset, RosterDetail detail)
{
    constexpr int mostColumnsInText = 10;
    const Roster& roster = tournament.request.roster;
    const PresetMatchups& played = tournament.presets[preset];
    const Preset& named = tournament.request.presets[preset];
    Section section{
        named.name,
        {matrixChart(roster, played.table, played.standings.order, matrixTitle(named))}};
    if (detail == RosterDetail::Brief && roster.size() <= mostColumnsInText) {
        section.blocks.emplace_back(matrixTable(roster, played));
    }
    section.blocks.emplace_back(metaOf(roster, played.standings, !tournament.isFirstLook));
    section.blocks.emplace_back(standingsTable(roster, played.standings));
    return section;
}

Section ratesSection(const Tournament& tournament)
{
    const TournamentRequest& request = tournament.request;
    const Standings& baseline = tournament.presets.front().standings;
    std::vector<NamedRates> all;
    all.reserve(request.presets.size());
    for (std::size_t preset = 0; preset < request.presets.size(); ++preset) {
        all.push_back({request.presets[preset].name, request.presets[preset].colour,
                       entryRates(tournament.presets[preset].table)});
    }
    Section section{all.size() > 1 ? "Before and after" : "Win rates",
                    {ratesChart(request.roster, baseline.order, all, {0.5})}};
    for (std::size_t preset = 1; preset < all.size(); ++preset) {
        Table table{"",
                    {capitalised(request.roster.noun), all.front().name, all[preset].name, "Change",
                     "Verdict"}};
        for (const int entry : baseline.order) {
            const Difference& change = tournament.presets[preset].changes[entry];
            table.rows.push_back({request.roster.entries[entry], rateCell(all.front().rates[entry]),
                                  rateCell(all[preset].rates[entry]), changeCell(change),
                                  std::string(nameOf(change.verdict))});
        }
        section.blocks.emplace_back(std::move(table));
    }
    return section;
}

Cell sheetCell(double value)
{
    return std::isfinite(value) ? Cell(exactNumber(value), value) : Cell();
}

std::vector<Table> tournamentSheets(const Tournament& tournament)
{
    const std::vector<std::string>& names = tournament.request.roster.entries;
    Table entries{"Entries",
                  {"preset", "entry", "winRate", "low", "high", "rating", "ratingLow", "ratingHigh",
                   "mix", "pick"}};
    Table cells{
        "Matchups",
        {"preset", "a", "b", "winRate", "low", "high", "fights", "draws", "stalemates", "failed"}};
    for (std::size_t index = 0; index < tournament.presets.size(); ++index) {
        const std::string& preset = tournament.request.presets[index].name;
        const PresetMatchups& played = tournament.presets[index];
        for (const int one : played.standings.order) {
            const EntryStanding& entry = played.standings.entries[one];
            entries.rows.push_back({preset, names[one], sheetCell(entry.winRate.mean),
                                    sheetCell(entry.winRate.low), sheetCell(entry.winRate.high),
                                    sheetCell(entry.rating), sheetCell(entry.ratingRange.low),
                                    sheetCell(entry.ratingRange.high), sheetCell(entry.mix),
                                    std::string(nameOf(entry.pick))});
            for (const int other : played.standings.order) {
                if (one != other) {
                    const Summary rate = pairRate(played.table, one, other);
                    const FightCounts counts = played.table.counts(one, other);
                    cells.rows.push_back({preset, names[one], names[other], sheetCell(rate.mean),
                                          sheetCell(rate.low), sheetCell(rate.high),
                                          sheetCell(counts.fights), sheetCell(counts.draws),
                                          sheetCell(counts.stalemates), sheetCell(counts.failed)});
                }
            }
        }
    }
    return {std::move(entries), std::move(cells)};
}

Section tournamentCaveats(const Tournament& tournament)
{
    std::vector<std::string> caveats = tournament.warnings;
    std::ranges::move(rosterCaveats(tournament.request.roster), std::back_inserter(caveats));
    if (!tournament.request.seeds) {
        caveats.emplace_back("Pairs that a first look left in doubt were given more seeds. That "
                             "look's fights are not counted.");
    }
    caveats.emplace_back("A rating is in Elo points round 0, and knows nothing of counters. A pick "
                         "is claimed only if it holds in every one of hundreds of matrices that "
                         "these fights leave plausible. More seeds show more.");
    return {"Caveats", {Bullets{std::move(caveats)}}};
}

} // namespace

Report tournamentReport(const Tournament& tournament, RosterDetail detail)
{
    const TournamentRequest& request = tournament.request;
    Report report{.title = "Matchups", .sheets = tournamentSheets(tournament)};
    const bool compares = request.presets.size() > 1;
    if (compares) {
        report.sections.push_back(ratesSection(tournament));
    }
    for (std::size_t preset = 0; preset < request.presets.size(); ++preset) {
        if (preset > 0) {
            report.findings.insert(report.findings.begin() + static_cast<int>(preset) - 1,
                                   changeFinding(tournament, preset));
        }
        report.findings.push_back(strengthFinding(tournament, preset));
        report.sections.push_back(presetSection(tournament, preset, detail));
    }
    if (!compares) {
        report.sections.push_back(ratesSection(tournament));
    }
    addFailures(report, tournament.failures, request.roster.model->game().manifest);
    if (detail == RosterDetail::Full) {
        report.sections.push_back(tournamentCaveats(tournament));
        report.sections.push_back(rosterCommandSection(
            request.roster, {"matchups"}, request.presets, request.overrides, request.seeds));
    }
    return report;
}

std::string matrixTitle(const Preset& preset)
{
    return "Who beats whom on " + preset.name;
}

std::string fightText(const Roster& roster, const PickedFight& fight)
{
    const std::string winner =
        roster.entries[fight.score > 0.5 ? fight.first : fight.second] + " wins";
    return fmt::format("{} against {} on seed {}: {}", roster.entries[fight.first],
                       roster.entries[fight.second], fight.spec.seed,
                       std::isnan(fight.score) ? "it fails"
                       : fight.score == 0.5    ? "neither wins"
                                               : winner);
}

} // namespace soundcheck
