#include "model/base/text.h"
#include "model/games/coven_rush/studies/states/pool_report.h"
#include "model/games/coven_rush/studies/states/state_studies.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

using namespace states;

constexpr std::array relicCounts{0.0, 1.0, 2.0, 4.0, 8.0};
constexpr int fourRelics = 3;

/// Each of the shot's four knobs is tried at half, at the preset's own value and at double.
constexpr std::array<std::string_view, 4> shotKnobs{
    "legends.attack.damage", "legends.attack.interval", "legends.attack.targets",
    "legends.attack.range"};
constexpr std::array shotFactors{0.5, 1.0, 2.0};
constexpr int levels = static_cast<int>(shotFactors.size());
constexpr int levelPairs = levels * levels;
/// A shot's place in the grid has a digit for each knob, to base `levels`.
constexpr std::array<int, 4> placeValues{1, levels, levelPairs, levels* levelPairs};
constexpr int shotCount = levelPairs * levelPairs;
constexpr int ownShot = shotCount / 2;

/// Weak enough to be lost well within the cap.
Plays relicsPlays()
{
    return {{"defend", "relay"}, {0.1}};
}

void addRelics(const StudyContext& context, const Preset& preset, StudyResult& result)
{
    const double toughest =
        context.model->describe().registry->require("states.legendDefence").highLimit;
    std::vector<KnobValues> variants;
    for (const double count : relicCounts) {
        const KnobValues relics{{"states.relics.min", count}, {"states.relics.max", count}};
        variants.push_back(relics);
        variants.push_back(overlaid(relics, {{"states.legendDefence", toughest}}));
    }
    const std::vector<Pool> pools = runPools(context, preset, relicsPlays(), variants);
    const auto wearable = [&](int row) -> const Pool& { return pools[2 * row]; };
    const auto invulnerable = [&](int row) -> const Pool& { return pools[2 * row + 1]; };

    Table table{"Relics on " + preset.name,
                {"Relics", "Placed", "Minutes", "Legends worn down", "Minutes if invulnerable"}};
    Chart chart{"Run length by relics on " + preset.name,
                {"Relics"},
                {.name = "Run length", .unit = "minutes", .min = 0}};
    chart.series = {{"Legends can be worn down", Mark::Line, 0},
                    {"Invulnerable legends", Mark::Line, 1}};
    for (int row = 0; row < std::ssize(relicCounts); ++row) {
        const Summary minutes = wearable(row).summary("minutes");
        const Summary minutesIfInvulnerable = invulnerable(row).summary("minutes");
        table.rows.push_back({plainCell(relicCounts[row]),
                              measuredCell(wearable(row).summary("relics").mean), meanCell(minutes),
                              measuredCell(wearable(row).summary("wornDown").mean),
                              meanCell(minutesIfInvulnerable)});
        chart.series[0].points.push_back(meanPoint(relicCounts[row], minutes));
        chart.series[1].points.push_back(meanPoint(relicCounts[row], minutesIfInvulnerable));
    }
    result.sections.push_back({table.title, {table, chart}});
    result.findings.push_back(fmt::format(
        "On {}, against no relics, a run with four {}. If nothing can wear a happy legend down, it "
        "{}.",
        preset.name,
        lastsInWords(wearable(fourRelics).differenceFrom(wearable(0), "minutes"), "minutes"),
        lastsInWords(invulnerable(fourRelics).differenceFrom(invulnerable(0), "minutes"),
                     "minutes")));
}

/// Damage × interval × targets × range.
struct ShotGrid {
    const Registry* registry = nullptr;
    std::vector<KnobValues> shots;
    std::vector<Pool> pools;

    const Knob& knob(int index) const { return registry->require(shotKnobs[index]); }
    std::string setting(int shot, int index) const
    {
        return valueWithUnit(knob(index), registry->valueIn(shots[shot], shotKnobs[index]));
    }
};

ShotGrid runShots(const StudyContext& context, const Preset& preset)
{
    ShotGrid grid{context.model->describe().registry.get(), std::vector<KnobValues>(shotCount)};
    const KnobValues own = context.knobsFor(preset);
    for (int index = 0; index < std::ssize(shotKnobs); ++index) {
        const Knob& knob = grid.knob(index);
        for (int shot = 0; shot < shotCount; ++shot) {
            const double value = grid.registry->numberIn(own, knob.id) *
                                 shotFactors[shot / placeValues[index] % levels];
            grid.shots[shot][knob.id] =
                std::clamp(knob.whole ? std::floor(value) : value, knob.lowLimit, knob.highLimit);
        }
    }
    grid.pools = runPools(context, preset, relicsPlays(), grid.shots);
    return grid;
}

Chart shotHeatMap(const Preset& preset, const ShotGrid& grid)
{
    Chart chart{"Run length by the legend's shot on " + preset.name,
                {"Damage / interval"},
                {"Targets / range"}};
    HeatMap map{{"Run length", "minutes"}};
    for (int pair = 0; pair < levelPairs; ++pair) {
        const int first = pair * levelPairs;
        chart.x.categories.push_back(grid.setting(pair, 0) + " / " + grid.setting(pair, 1));
        chart.y.categories.push_back(grid.setting(first, 2) + " / " + grid.setting(first, 3));
        std::vector<double>& row = map.rows.emplace_back();
        for (int column = 0; column < levelPairs; ++column) {
            row.push_back(grid.pools[first + column].summary("minutes").mean);
        }
    }
    chart.heatMap = std::move(map);
    return chart;
}

void addShots(const StudyContext& context, const Preset& preset, StudyResult& result)
{
    constexpr int changes = 2 * static_cast<int>(shotKnobs.size());
    const ShotGrid grid = runShots(context, preset);
    Table table{"One knob of the shot at a time on " + preset.name,
                {"Knob", "From", "To", "Minutes", "Difference (95% interval)"}};
    Difference largest{.mean = 0};
    std::string largestChange;
    for (int index = 0; index < std::ssize(shotKnobs); ++index) {
        for (const int shot : {ownShot - placeValues[index], ownShot + placeValues[index]}) {
            const Pool& pool = grid.pools[shot];
            const Difference difference =
                pool.differenceFrom(grid.pools[ownShot], "minutes", changes);
            table.rows.push_back({grid.knob(index).label, grid.setting(ownShot, index),
                                  grid.setting(shot, index), meanCell(pool.summary("minutes")),
                                  changeCell(difference)});
            if (std::abs(difference.mean) >= std::abs(largest.mean)) {
                largest = difference;
                largestChange = fmt::format("the {} at {}", lowerCase(grid.knob(index).label),
                                            grid.setting(shot, index));
            }
        }
    }
    result.sections.push_back(
        {"The legend's shot on " + preset.name, {shotHeatMap(preset, grid), table}});
    result.findings.push_back(fmt::format(
        "On {}, of the changes to one knob of the shot, the largest comes with {}: a run {}.",
        preset.name, largestChange, lastsInWords(largest, "minutes")));
}

StudyResult relicsRecipe(const StudyContext& context)
{
    StudyResult result;
    for (const Preset& preset : context.presets) {
        addRelics(context, preset, result);
        addShots(context, preset, result);
    }
    result.caveats = {fmt::format("Each figure pools {}.", relicsPlays().inWords()),
                      "In the heat map, a run that reaches the cap counts as ending there.",
                      "One shot serves happy and angry legends alike, so a stronger one also costs "
                      "her army more. Home's legend, where a preset has one, needs no relic."};
    return result;
}

} // namespace

Study relicsStudy()
{
    return {.name = "relics",
            .title = "Relics and the legend's shot",
            .summary = "How much of a run do happy legends decide?",
            .model = "states",
            .presets = {"v80"},
            .seeds = 12,
            .settings = fiveHourSettings(),
            .varies = {"player.policy", "player.skill"},
            .recipe = relicsRecipe};
}

} // namespace soundcheck
