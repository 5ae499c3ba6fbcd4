#include "model/games/coven_rush/arena/matchups.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/games/coven_rush/arena/fights.h"
#include "model/games/coven_rush/full/arena_model.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

namespace soundcheck::arena {
namespace {

/// A surprise of this many percent, or more, counts as a misjudged fight.
constexpr double lopsided = 50;

std::vector<int> speciesOf(const Rules& rules)
{
    std::vector<int> species(rules.map.speciesCount);
    std::iota(species.begin(), species.end(), 0);
    std::ranges::sort(species, {}, [](int one) {
        return std::pair(full::bestiary[one].archetype, full::bestiary[one].name);
    });
    return species;
}

void checkSpecies(const std::vector<int>& species)
{
    for (const int one : species) {
        if (std::ranges::count(species, one) > 1) {
            throw InputError(
                fmt::format("The {} is named twice. Name it once.", allSpecies[one].name));
        }
    }
    if (species.size() < 2) {
        throw InputError("A matchup table needs two species or more.");
    }
}

Matchup matchupOf(const Batch& batch, const Prediction& prediction)
{
    const auto happened = [&](Metric metric) {
        return static_cast<int>(std::ranges::count(batch.column(metric), 100.0));
    };
    return {summarise(batch.column(Margin)).mean,
            prediction.margin(),
            std::max(prediction.party, prediction.enemies),
            summarise(batch.column(Seconds)).mean,
            happened(Won),
            happened(Stalemates)};
}

void playRow(Lab lab, const Game& game, const KnobValues& knobs, int row, Matchups& matchups)
{
    std::vector<BatchRequest> requests;
    for (int column = 0; column < matchups.size(); ++column) {
        if (column != row) {
            requests.push_back({.model = &arenaModel(game),
                                .knobs = knobs,
                                .seeds = matchups.plan.seeds,
                                .start = startOf(matchups.setupAt(row, column))});
        }
    }
    if (lab.onProgress) {
        const std::int64_t inRow = std::ssize(requests) * matchups.plan.seeds.size();
        lab.onProgress = [report = lab.onProgress, row, inRow, &matchups](Progress part) {
            report({row * inRow + inRow * part.done / part.total, inRow * matchups.size()});
        };
    }
    const std::vector<BatchPtr> batches = lab.run(requests);
    const Rules rules = assembleRules(knobs);
    for (int index = 0; index < std::ssize(batches); ++index) {
        matchups.cells[row][index < row ? index : index + 1] =
            matchupOf(*batches[index], predict(rules, arenaOf(*requests[index].start)));
    }
}

std::string noteOn(const Matchups& matchups, int row, int column)
{
    const Matchup& cell = matchups.cells[row][column];
    if (std::isnan(cell.lead)) {
        return row == column ? "No creature fights its own species." : "";
    }
    return fmt::format("The {} win {} of {}{}\nThey end {}, and Lanchester predicts {}",
                       pluralOf(matchups.nameAt(row)), cell.wins,
                       counted(matchups.plan.seeds.size(), "fight"),
                       cell.stalemates > 0 ? ", with " + counted(cell.stalemates, "stalemate") : "",
                       leadText(cell.lead), leadText(cell.predicted));
}

/// How far one species beats its prediction against another, over both ways round.
double edge(const Matchups& matchups, int one, int other)
{
    return (matchups.cells[one][other].surprise() - matchups.cells[other][one].surprise()) / 2;
}

struct Standing {
    int place = 0;
    double edge = 0; ///< Its mean against all the others.
    int best = 0;    ///< The opponents against which it is greatest and least.
    int worst = 0;
};

/// The most underrated first.
std::vector<Standing> standings(const Matchups& matchups)
{
    std::vector<Standing> all;
    for (int place = 0; place < matchups.size(); ++place) {
        std::vector<int> others(matchups.size());
        std::iota(others.begin(), others.end(), 0);
        std::erase(others, place);
        const auto edgeOver = [&](int other) { return edge(matchups, place, other); };
        const auto [worst, best] = std::ranges::minmax(others, {}, edgeOver);
        const double sum =
            std::transform_reduce(others.begin(), others.end(), 0.0, std::plus(), edgeOver);
        all.push_back({place, sum / static_cast<double>(others.size()), best, worst});
    }
    std::ranges::stable_sort(all, std::greater(), &Standing::edge);
    return all;
}

/// The widest win of a species over one that does better against the field.
std::optional<std::string> sharpestCounter(const Matchups& matchups,
                                           const std::vector<Standing>& ranked)
{
    std::optional<std::string> words;
    double sharpest = 0;
    for (std::size_t lower = 0; lower < ranked.size(); ++lower) {
        for (std::size_t upper = 0; upper < lower; ++upper) {
            const double win = edge(matchups, ranked[lower].place, ranked[upper].place);
            const double upset = win + ranked[upper].edge - ranked[lower].edge;
            if (win > 0 && upset > sharpest) {
                sharpest = upset;
                words = fmt::format("The sharpest counter: {} (ranked {}) beat {} (ranked {}) by "
                                    "{}% of a side's F.",
                                    pluralOf(matchups.nameAt(ranked[lower].place)), lower + 1,
                                    pluralOf(matchups.nameAt(ranked[upper].place)), upper + 1,
                                    fixedNumber(win, 0));
            }
        }
    }
    return words;
}

} // namespace

std::string Matchups::nameAt(int place) const
{
    return std::string(allSpecies[plan.species[place]].name);
}

ArenaSetup Matchups::setupAt(int row, int column) const
{
    return {.party = {{nameAt(row), plan.level, plan.count}},
            .enemies = {{nameAt(column), plan.level, plan.count}}};
}

Matchups playMatchups(const Lab& lab, const Game& game, const KnobValues& knobs, MatchupPlan plan,
                      const std::function<void(const Matchups&)>& onRow)
{
    if (plan.species.empty()) {
        plan.species = speciesOf(assembleRules(knobs));
    }
    checkSpecies(plan.species);
    const std::size_t size = plan.species.size();
    checkRunCount(static_cast<std::int64_t>(size * (size - 1)) * plan.seeds.size());
    Matchups matchups{std::move(plan), {size, std::vector<Matchup>(size)}};
    for (int row = 0; row < matchups.size(); ++row) {
        playRow(lab, game, knobs, row, matchups);
        if (onRow) {
            onRow(matchups);
        }
    }
    return matchups;
}

Chart matchupChart(const Matchups& matchups, const std::string& preset)
{
    const MatchupPlan& plan = matchups.plan;
    Chart chart{.title = fmt::format("{0} against {0}, {1}, on {2}", plan.count,
                                     levelNames[plan.level], preset),
                .x = {"Enemies"},
                .y = {"Party"}};
    HeatMap map{.value = {.name = "Party's lead over the prediction",
                          .unit = "% of F",
                          .min = -100,
                          .max = 100},
                .centre = 0};
    for (int row = 0; row < matchups.size(); ++row) {
        chart.y.categories.push_back(matchups.nameAt(row));
        map.rows.emplace_back();
        map.notes.emplace_back();
        for (int column = 0; column < matchups.size(); ++column) {
            map.rows.back().push_back(std::round(matchups.cells[row][column].surprise()));
            map.notes.back().push_back(noteOn(matchups, row, column));
        }
    }
    chart.x.categories = chart.y.categories;
    chart.heatMap = std::move(map);
    return chart;
}

std::vector<std::string> matchupFindings(const Matchups& matchups, const std::string& preset)
{
    int misjudged = 0;
    int stalemates = 0;
    for (const std::vector<Matchup>& row : matchups.cells) {
        for (const Matchup& cell : row) {
            misjudged += std::abs(cell.surprise()) >= lopsided ? 1 : 0;
            stalemates += cell.stalemates;
        }
    }
    const int cells = matchups.size() * (matchups.size() - 1);
    const std::vector<Standing> ranked = standings(matchups);
    const auto named = [&](const Standing& standing) {
        return fmt::format("{} ({}%)", pluralOf(matchups.nameAt(standing.place)),
                           signedNumber(std::round(standing.edge)));
    };
    std::vector<std::string> findings{fmt::format(
        "On {}, fighting value is out by half a side or more in {} of {}. It most "
        "underrates {}, and most overrates {}.\nThese are surprises, not win rates: how much "
        "better a species does than Lanchester's square law predicts from its fighting value.",
        preset, percentText(1.0 * misjudged / cells), counted(cells, "matchup"),
        named(ranked.front()), named(ranked.back()))};
    if (std::optional<std::string> counter = sharpestCounter(matchups, ranked)) {
        findings.push_back(std::move(*counter));
    }
    if (stalemates > 0) {
        findings.push_back(fmt::format(
            "Stalemates at the time cap: {} of {}. They count with the F that each side then had.",
            stalemates, counted(std::int64_t{cells} * matchups.plan.seeds.size(), "fight")));
    }
    return findings;
}

Table rankingTable(const Matchups& matchups, const std::string& preset)
{
    Table table{"Lead over the prediction on " + preset + ", as a share of a side's F",
                {"Species", "Archetype", "Mean (%)", "Best against", "Worst against"}};
    for (const Standing& standing : standings(matchups)) {
        const full::SpeciesKind& kind = full::bestiary[matchups.plan.species[standing.place]];
        const auto against = [&](int other) {
            return fmt::format("{} ({})", matchups.nameAt(other),
                               signedNumber(std::round(edge(matchups, standing.place, other))));
        };
        table.rows.push_back({std::string(kind.name),
                              std::string(full::archetypeNames[static_cast<int>(kind.archetype)]),
                              {signedNumber(std::round(standing.edge)), standing.edge},
                              against(standing.best),
                              against(standing.worst)});
    }
    return table;
}

Table matchupSheet(const Matchups& matchups, const std::string& preset)
{
    Table table{"Matchups",
                {"preset", "party", "enemies", "fights", "wins", "stalemates", "seconds", "lead",
                 "predicted", "surprise"}};
    for (int row = 0; row < matchups.size(); ++row) {
        for (int column = 0; column < matchups.size(); ++column) {
            if (const Matchup& cell = matchups.cells[row][column]; row != column) {
                table.rows.push_back({preset, matchups.nameAt(row), matchups.nameAt(column),
                                      plainCell(matchups.plan.seeds.size()), plainCell(cell.wins),
                                      plainCell(cell.stalemates), measuredCell(cell.seconds),
                                      measuredCell(cell.lead), measuredCell(cell.predicted),
                                      measuredCell(cell.surprise())});
            }
        }
    }
    return table;
}

} // namespace soundcheck::arena
