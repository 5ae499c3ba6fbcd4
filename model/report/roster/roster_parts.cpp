#include "model/report/roster/roster_parts.h"

#include "model/base/lists.h"
#include "model/report/reproduction.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

std::vector<std::string> namesInOrder(const Roster& roster, const std::vector<int>& order)
{
    std::vector<std::string> names;
    names.reserve(order.size());
    for (const int entry : order) {
        names.push_back(roster.entries[entry]);
    }
    return names;
}

} // namespace

Chart matrixChart(const Roster& roster, const FightTable& table, const std::vector<int>& order,
                  std::string title)
{
    const std::vector<std::string> names = namesInOrder(roster, order);
    HeatMap map{.value = {.name = "Row's win rate", .unit = "%", .min = 0, .max = 100},
                .centre = 50};
    for (const int one : order) {
        map.rows.emplace_back();
        map.notes.emplace_back();
        for (const int other : order) {
            const Summary rate = one == other ? Summary() : pairRate(table, one, other);
            map.rows.back().push_back(
                std::nearbyint(100 * rate.mean)); // So that mirror cells add up to 100.
            map.notes.back().push_back(one == other
                                           ? ""
                                           : fmt::format("95%: {}\n{}", intervalText(rate),
                                                         countsText(table.counts(one, other))));
        }
    }
    return {.title = std::move(title),
            .x = {.name = "Against", .categories = names},
            .y = {.name = capitalised(roster.noun), .categories = names},
            .heatMap = std::move(map)};
}

Chart ratesChart(const Roster& roster, const std::vector<int>& order,
                 const std::vector<NamedRates>& presets, const std::vector<double>& guides)
{
    Chart chart{"Win rates, with 95% intervals",
                {.name = "Win rate", .unit = "%", .min = 0, .max = 100},
                {.name = capitalised(roster.noun), .categories = namesInOrder(roster, order)}};
    for (const double guide : guides) {
        chart.series.push_back(
            {.name = fmt::format("{:.10g}%", 100 * guide),
             .dash = Dash::Dashed,
             .faint = true,
             .inLegend = false,
             .points = {{100 * guide, -0.5}, {100 * guide, roster.size() - 0.5}}});
    }
    for (const NamedRates& preset : presets) {
        ChartSeries series{.name = preset.name,
                           .mark = Mark::Markers,
                           .colour = preset.colour,
                           .inLegend = presets.size() > 1};
        for (int row = 0; row < roster.size(); ++row) {
            if (const Summary& rate = preset.rates[order[row]]; rate.count > 0) {
                series.points.push_back(
                    {100 * rate.mean, static_cast<double>(row), 100 * rate.low, 100 * rate.high});
            }
        }
        chart.series.push_back(std::move(series));
    }
    return chart;
}

std::string rateText(const Summary& rate)
{
    return std::isnan(rate.low) ? meanText(rate)
                                : fmt::format("{} ({})", meanText(rate), intervalText(rate));
}

Cell rateCell(const Summary& rate)
{
    return {meanText(rate), rate.mean};
}

std::string shortList(std::vector<std::string> names)
{
    constexpr std::size_t mostNamed = 8;
    return listInWords(cutShort(std::move(names), mostNamed, "other"));
}

std::string countsText(const FightCounts& counts)
{
    std::vector<std::string> parts;
    for (const auto& [count, noun] :
         {std::pair(counts.draws, "draw"), std::pair(counts.stalemates, "stalemate"),
          std::pair(counts.failed, "failed fight")}) {
        if (count > 0) {
            parts.push_back(counted(count, noun));
        }
    }
    return counted(counts.fights, "fight") + (parts.empty() ? "" : ", with " + listInWords(parts));
}

std::vector<std::string> rosterCaveats(const Roster& roster)
{
    std::vector<std::string> caveats{
        roster.staging,
        fmt::format("Every pair plays from both sides, on seeds of its own. A win rate is the mean "
                    "over all the other {}. A draw or a stalemate is half a win, and the intervals "
                    "allow for either result of a failed fight.",
                    roster.plural)};
    std::ranges::copy(roster.model->describe().caveats, std::back_inserter(caveats));
    return caveats;
}

Section rosterCommandSection(const Roster& roster, std::vector<std::string> words,
                             const std::vector<Preset>& presets, const KnobValues& overrides,
                             const std::optional<SeedPlan>& seeds)
{
    const ModelDescription& model = roster.model->describe();
    if (roster.entries != rosterOf(*model.game).entries) {
        words.push_back("--entries " + shellWord(join(roster.entries, ",")));
    }
    std::string script = commandScript(join(words, " "), model, presets,
                                       {.seeds = seeds.value_or(SeedPlan{0}),
                                        .overrides = overrides,
                                        .external = model.game->manifest});
    if (!seeds) {
        constexpr std::string_view unstated = " --seeds 0";
        script.erase(script.rfind(unstated), unstated.size());
    }
    return {"To run it again", {Command{forAnySystem(script)}}};
}

} // namespace soundcheck
