#include "model/base/text.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/states/systems.h"
#include "model/games/coven_rush/studies/states/pool_report.h"
#include "model/games/coven_rush/studies/states/state_studies.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

using namespace states;

constexpr std::array valuesPerBerry{14.5, 7.25, 3.625, 1.8125};
// Places among the variants.
constexpr int beforeDoubling = 1;
constexpr int afterDoubling = 2;

/// Quick enough to have an army worth feeding.
Plays berryCostPlays()
{
    return {{"third", "leash", "babies", "relay", "mass"}, {1}};
}

struct Price {
    std::string label;
    KnobValues knobs;
};

std::vector<Price> prices()
{
    std::vector<Price> result;
    result.reserve(valuesPerBerry.size() + 2);
    for (const double value : valuesPerBerry) {
        result.push_back(
            {fmt::format("{} F a berry", value),
             {{"berries.cost.by", std::string("value")}, {"berries.cost.per", value}}});
    }
    result.push_back({"Fixed", {{"berries.cost.by", std::string("fixed")}}});
    result.push_back({"No berries", {{"berries.perArea.min", 0.0}, {"berries.perArea.max", 0.0}}});
    return result;
}

/// For the first species, which stands for all while their strengths are equal.
int costOf(const KnobValues& knobs, Level from)
{
    return berryCost(assembleRules(knobs), 0, from);
}

Chart priceChart(const Preset& preset, const std::vector<Price>& all,
                 const std::vector<Pool>& pools)
{
    Chart chart{"Run length by the price of a level on " + preset.name,
                {"Price"},
                {"Run length", "minutes"}};
    for (const Price& price : all) {
        chart.x.categories.push_back(price.label);
    }
    const std::vector<std::string>& policies = pools.front().plays.policies;
    for (int policy = 0; policy < std::ssize(policies); ++policy) {
        ChartSeries bars{capitalised(policies[policy]), Mark::Bars, policy};
        for (int price = 0; price < std::ssize(all); ++price) {
            bars.points.push_back(meanPoint(price, pools[price].summary(policy, 0, "minutes")));
        }
        chart.series.push_back(std::move(bars));
    }
    return chart;
}

void addBerryCost(const StudyContext& context, const Preset& preset, StudyResult& result)
{
    const std::vector<Price> all = prices();
    std::vector<KnobValues> variants;
    std::ranges::transform(all, std::back_inserter(variants), &Price::knobs);
    const std::vector<Pool> pools = runPools(context, preset, berryCostPlays(), variants);
    const int others = static_cast<int>(all.size()) - 1;
    const auto change = [&](const Pool& pool) {
        return pool.differenceFrom(pools[beforeDoubling], "minutes", others);
    };

    Table table{"The price of a level on " + preset.name,
                {"Price", "Berries a level", "Evolutions", "Strongest army (F)", "Minutes",
                 "Against " + all[beforeDoubling].label}};
    for (int price = 0; price < std::ssize(all); ++price) {
        const Pool& pool = pools[price];
        const KnobValues knobs = context.knobsFor(preset, all[price].knobs);
        table.rows.push_back(
            {all[price].label,
             price + 1 == std::ssize(all)
                 ? std::string(noValue)
                 : fmt::format("{}, then {}", costOf(knobs, Baby), costOf(knobs, Young)),
             measuredCell(pool.summary("evolved").mean),
             measuredCell(pool.summary("peakArmy").mean), meanCell(pool.summary("minutes")),
             price == beforeDoubling ? Cell(noValue) : changeCell(change(pool))});
    }
    result.sections.push_back({preset.name, {table, priceChart(preset, all, pools)}});
    result.findings.push_back(fmt::format("On {}, when a level takes twice the berries ({} becomes "
                                          "{}), a run {}. With no berries at all it {}.",
                                          preset.name, all[beforeDoubling].label,
                                          all[afterDoubling].label,
                                          lastsInWords(change(pools[afterDoubling]), "minutes"),
                                          lastsInWords(change(pools.back()), "minutes")));
}

StudyResult berryCostRecipe(const StudyContext& context)
{
    StudyResult result;
    for (const Preset& preset : context.presets) {
        addBerryCost(context, preset, result);
    }
    result.caveats = {
        fmt::format("The table pools {}. Only leashed creatures eat berries.",
                    berryCostPlays().inWords()),
        "A stronger army can shorten a run, since she then leaves off recruiting to take on more "
        "sieges. With states.margin at 0 she never does."};
    return result;
}

} // namespace

Study berryCostStudy()
{
    return {.name = "berry-cost",
            .title = "Berry cost",
            .summary = "What does the price of evolving do to her army and to a run?",
            .model = "states",
            .presets = {"v80"},
            .seeds = 24,
            .settings = overlaid(fiveHourSettings(), {{"party.interval", 120.0}}),
            .varies = {"player.policy", "player.skill", "berries.cost.by", "berries.cost.per"},
            .recipe = berryCostRecipe};
}

Measure berryCostMeasure()
{
    return {"berry-cost", [](const MeasureContext& context) {
                const double cost =
                    costOf(context.knobs,
                           context.number("level") == static_cast<int>(Adult) ? Young : Baby);
                return Estimator([cost](std::span<const int>) { return cost; });
            }};
}

} // namespace soundcheck
