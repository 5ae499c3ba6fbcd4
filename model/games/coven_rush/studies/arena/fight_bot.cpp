#include "model/base/error.h"
#include "model/base/text.h"
#include "model/games/coven_rush/full/arena_model.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/studies/arena/arena_studies.h"
#include "model/games/coven_rush/studies/arena/fight_trials.h"
#include "model/games/coven_rush/world/population.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace soundcheck {
namespace {

using namespace arena;

constexpr std::array waves{1, 5, 10, 20, 30};
constexpr std::array builds{0, 2, 4, 7};
constexpr std::array<GridCell, 3> areasTried{{{2, 0}, {-2, 0}, {0, 2}}};

struct FightBot {
    std::string_view name;
    std::string_view movement;
    double pace = 0;
};

/// The crude ones, then the skilled one.
constexpr std::array<FightBot, 6> bots{{
    {"greedy", "greedy"},
    {"kiter", "kiter"},
    {"circle20", "circle", 0.2},
    {"circle35", "circle", 0.35},
    {"circle50", "circle", 0.5},
    {"skilled", "skilled"},
}};

/// The published stand-ins for so many buffs. Each build has those before it too.
KnobValues withBuild(KnobValues knobs, int buffs)
{
    const auto change = [&](const char* id, double scale, double add = 0) {
        knobs[id] = covenRushKnobs()->numberIn(knobs, id) * scale + add;
    };
    if (buffs >= 2) {
        change("invites.burst", 1, 1);
        change("invites.homing", 2);
        change("invites.homingRange", 2);
    }
    if (buffs >= 4) {
        knobs["invites.multiShot"] = 3.0;
        knobs["invites.spread"] = 30.0;
        change("invites.cooldown", 0.5);
    }
    if (buffs >= 7) {
        change("invites.burst", 2);
        change("invites.range", 1.5);
        change("invites.radius", 2);
    }
    return knobs;
}

/// What a wild area holds once a wave has landed elsewhere.
std::vector<ArenaGroup> populationOf(const Rules& rules, const Area& area, Seed seed, int wave)
{
    std::array<int, levelCount> counts{};
    for (const Level level : {Baby, Young, Adult}) {
        counts[level] = startingCount(rules, area, level);
    }
    const GrowthRules& growth = rules.population.growth;
    for (int past = 1; past <= wave; ++past) {
        const int grown = growthAt(growth, countScale(rules, area.species), past);
        for (int number = 0; number < grown; ++number) {
            ++counts[grownLevel(growth, seed, area, past, number)];
        }
    }
    std::vector<ArenaGroup> groups;
    for (const Level level : {Baby, Young, Adult}) {
        if (counts[level] > 0) {
            groups.push_back({std::string(allSpecies[area.species].name), level, counts[level]});
        }
    }
    return groups;
}

/// Some of the grid: a wave, a build or a bot that is not given stands for all of them.
struct Slice {
    std::optional<int> wave;
    std::optional<int> build;
    std::string_view bot; ///< A name, or "crude" for all but the skilled one.

    bool holds(int itsWave, int itsBuild, const FightBot& itsBot) const
    {
        return wave.value_or(itsWave) == itsWave && build.value_or(itsBuild) == itsBuild &&
               (bot.empty() || bot == itsBot.name || (bot == "crude" && itsBot.name != "skilled"));
    }
};

/// Each seed has its own species and populations, so every fight is a batch of one.
class Grid {
public:
    Grid(const Lab& lab, const Model& model, const KnobValues& knobs, const SeedPlan& seeds,
         const Slice& wanted = {})
        : m_model(model),
          m_seeds(seeds.size())
    {
        const Rules rules = assembleRules(knobs);
        for (int run = 0; run < seeds.size(); ++run) {
            const Forest forest(rules.map, seeds.at(run));
            for (const GridCell cell : areasTried) {
                if (const int area = forest.areaIn(cell); area != noArea) {
                    addArea(rules, knobs, forest.area(area), {run, seeds.at(run)}, wanted);
                }
            }
        }
        if (m_requests.empty()) {
            throw InputError("There is nobody to invite two areas from home. Use a larger map, or "
                             "start its areas with some creatures.");
        }
        m_batches = lab.run(m_requests);
    }

    std::vector<BatchPtr> in(const Slice& slice, std::optional<int> run = {}) const
    {
        std::vector<BatchPtr> batches;
        for (std::size_t index = 0; index < m_fights.size(); ++index) {
            const Fight& fight = m_fights[index];
            if (slice.holds(fight.wave, fight.build, *fight.bot) &&
                run.value_or(fight.run) == fight.run) {
                batches.push_back(m_batches[index]);
            }
        }
        return batches;
    }

    double mean(const Slice& slice, Metric metric) const { return pooledMean(in(slice), metric); }

    std::vector<double> bySeed(const Slice& slice, Metric metric) const
    {
        std::vector<double> means;
        means.reserve(m_seeds);
        for (int run = 0; run < m_seeds; ++run) {
            means.push_back(pooledMean(in(slice, run), metric));
        }
        return means;
    }

private:
    struct Fight {
        int run;
        int wave;
        int build;
        const FightBot* bot;
    };

    void addArea(const Rules& rules, const KnobValues& knobs, const Area& area,
                 std::pair<int, Seed> map, const Slice& wanted)
    {
        const auto [run, seed] = map;
        for (const int wave : waves) {
            ArenaSetup setup{.enemies = populationOf(rules, area, seed, wave),
                             .layout = ArenaLayout::Scatter,
                             .distance = 42,
                             .areaRadius = rules.map.areaWidth() * std::numbers::inv_sqrtpi,
                             .timeCap = 240,
                             .invites = true};
            for (const int build : builds) {
                for (const FightBot& bot : bots) {
                    if (!setup.enemies.empty() && wanted.holds(wave, build, bot)) {
                        setup.movement = bot.movement;
                        setup.pace = bot.pace;
                        m_requests.push_back(
                            trial(m_model, withBuild(knobs, build), setup, {1, seed}));
                        m_fights.push_back({run, wave, build, &bot});
                    }
                }
            }
        }
    }

    const Model& m_model;
    int m_seeds;
    std::vector<Fight> m_fights;

    std::vector<BatchRequest> m_requests;
    std::vector<BatchPtr> m_batches;
};

Chart chartOf(const Grid& grid, Metric metric, const Preset& preset)
{
    const std::string& label = fightMetrics()[metric].info.label;
    Chart chart{fmt::format("{} by wave on {}, over all builds", label, preset.name),
                {.name = "Wave", .rungs = {waves.begin(), waves.end()}},
                {.name = label, .unit = "%", .min = 0, .max = 100}};
    for (int index = 0; index < std::ssize(bots); ++index) {
        ChartSeries line{std::string(bots[index].name), Mark::Line, index};
        for (const int wave : waves) {
            line.points.push_back({1.0 * wave, grid.mean({wave, {}, bots[index].name}, metric)});
        }
        chart.series.push_back(std::move(line));
    }
    return chart;
}

Chart buffMap(const Grid& grid, const Preset& preset)
{
    Chart chart{.title = "Knocked out by wave and buffs on " + preset.name,
                .x = {"Wave"},
                .y = {"Bot and buffs"},
                .heatMap = HeatMap{{.name = "Knocked out", .unit = "%", .min = 0, .max = 100}}};
    std::ranges::transform(waves, std::back_inserter(chart.x.categories), plainNumber);
    for (const std::string_view bot : {"greedy", "crude", "skilled"}) {
        for (const int build : builds) {
            chart.y.categories.push_back(
                fmt::format("{}, {} buffs", bot == "crude" ? "all five crude" : bot, build));
            std::vector<double>& row = chart.heatMap->rows.emplace_back();
            for (const int wave : waves) {
                row.push_back(std::round(grid.mean({wave, build, bot}, KnockedOut)));
            }
        }
    }
    return chart;
}

/// A row for each bot, or with `everyCell` for each wave, build and bot.
void addRows(const Grid& grid, const Preset& preset, bool everyCell, Table& table)
{
    const auto add = [&](const Slice& slice, std::vector<Cell> row) {
        for (const Metric metric : {Hits, KnockedOut, Seconds, Invited, Heals, Stalemates}) {
            row.push_back(measuredCell(grid.mean(slice, metric)));
        }
        table.rows.push_back(std::move(row));
    };
    for (const FightBot& bot : bots) {
        if (!everyCell) {
            add({.bot = bot.name}, {std::string(bot.name)});
            continue;
        }
        for (const int wave : waves) {
            for (const int build : builds) {
                add({wave, build, bot.name},
                    {preset.name, std::string(bot.name), plainCell(wave), plainCell(build)});
            }
        }
    }
}

Table tableHeaded(std::string title, std::vector<std::string> columns)
{
    columns.insert(columns.end(), {"Hits taken", "Knocked out (%)", "Seconds", "Invited (%)",
                                   "Heals", "Out of time (%)"});
    return {std::move(title), std::move(columns)};
}

std::string findingOf(const Grid& grid, const Preset& preset)
{
    const auto share = [&](const Slice& slice, Metric metric) {
        return percentText(grid.mean(slice, metric) / 100);
    };
    const Slice skilled{.bot = "skilled"};
    const Slice crude{.bot = "crude"};
    return fmt::format(
        "On {}, the skilled bot is knocked out in {} of fights and invites {} of an area. The "
        "crude bots are knocked out in {}, and invite {}.\nWith no buffs the crude bots are "
        "knocked out in {} at wave {} and {} at wave {}. With {} buffs that is {} and {}.",
        preset.name, share(skilled, KnockedOut), share(skilled, Invited), share(crude, KnockedOut),
        share(crude, Invited), share({waves.front(), 0, "crude"}, KnockedOut), waves.front(),
        share({waves.back(), 0, "crude"}, KnockedOut), waves.back(), builds.back(),
        share({waves.front(), builds.back(), "crude"}, KnockedOut),
        share({waves.back(), builds.back(), "crude"}, KnockedOut));
}

StudyResult fightBotRecipe(const StudyContext& context)
{
    StudyResult result;
    Table cells = tableHeaded("Every cell", {"Preset", "Bot", "Wave", "Buffs"});
    for (const Preset& preset : context.presets) {
        const Grid grid(context.lab, *context.model, context.knobsFor(preset), context.seeds);
        Table table = tableHeaded("Means over every wave and build on " + preset.name, {"Bot"});
        addRows(grid, preset, false, table);
        addRows(grid, preset, true, cells);
        result.findings.push_back(findingOf(grid, preset));
        result.sections.push_back({preset.name,
                                   {std::move(table), chartOf(grid, KnockedOut, preset),
                                    chartOf(grid, Invited, preset), buffMap(grid, preset)}});
    }
    result.sheets = {std::move(cells)};
    result.caveats = {
        "She lands in the middle of three areas of each map, as they stand at that wave, and "
        "invites until none is left, she is knocked out, or 240 s pass. The species matters "
        "greatly, so a few seeds give only a rough picture. A .csv or .xlsx report has every cell.",
        "The builds are stand-ins that scale her letters, and not the legends' own buffs. The "
        "arena can give her those. An area is a disc of the same size as a real one."};
    return result;
}

/// Per seed: a metric's mean for one bot, or with "over" its ratio to another's.
Estimator fightBotEstimate(const MeasureContext& context)
{
    const auto given = [&](const char* name) {
        return context.arguments.contains(name) ? std::optional<int>(context.number(name))
                                                : std::nullopt;
    };
    const auto metric = static_cast<Metric>(
        arenaModel(context.model->game()).describe().metricIndex(textArgument(context, "metric")));
    const auto meanFor = [&](const char* argument) {
        const std::string bot = textArgument(context, argument);
        const Slice slice{given("wave"), given("buffs"), bot};
        return meanOver(Grid(context.lab, *context.model, context.knobs, context.seeds, slice)
                            .bySeed(slice, metric));
    };
    if (!context.arguments.contains("over")) {
        return meanFor("bot");
    }
    return [top = meanFor("bot"), bottom = meanFor("over")](std::span<const int> runs) {
        return top(runs) / bottom(runs);
    };
}

} // namespace

Study fightBotStudy()
{
    return {.name = "fight-bot",
            .title = "The fight bot",
            .summary = "How dangerous is it to invite a whole area, by wave, buffs and bot?",
            .model = "game",
            .seeds = 4,
            .recipe = fightBotRecipe};
}

Measure fightBotMeasure()
{
    return {"fight-bot", fightBotEstimate};
}

} // namespace soundcheck
