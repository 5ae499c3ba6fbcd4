#include "model/base/text.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/states/letters.h"
#include "model/games/coven_rush/studies/states/pool_report.h"
#include "model/games/coven_rush/studies/states/state_studies.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

using namespace states;

struct Stack {
    std::string name;
    std::vector<std::string> buffs; ///< One entry for each copy.
};

struct Crowd {
    std::string name;
    int adults = 0;
    int young = 0;
    int babies = 0;
};

struct Limit {
    std::string name;
    KnobValues knobs;
    bool oneCopy = false;
};

const std::vector<Stack> stacks{
    {"None", {}},
    {"Flutter, Charm", {"flutter", "charm"}},
    {"Fan, Quick fire, Wings", {"fan", "quickFire", "wings"}},
    {"Echo, Pierce and two more", {"echo", "pierce", "bigHeart", "scamper"}},
    {"Howl, Spawn, Strike", {"howl", "spawn", "strike"}},
    {"Worst", {"flutter", "fan", "echo", "howl", "quickFire", "pierce", "spawn"}},
    {"Worst, second Fan and Echo",
     {"flutter", "fan", "fan", "echo", "echo", "howl", "quickFire", "pierce", "spawn"}},
};
constexpr int worstStack = 5;

const std::vector<Crowd> crowds{
    {"One adult", 1, 0, 0},  {"One of each", 1, 1, 1}, {"Four mixed", 2, 1, 1},
    {"Six adults", 6, 0, 0}, {"Ten mixed", 4, 3, 3},
};

const std::vector<Limit> limits{
    {"No time between hits", {{"invites.perAnimalHitGap", 0.0}}},
    {"0.5 s between hits", {{"invites.perAnimalHitGap", 0.5}}},
    {"0.75 s between hits", {{"invites.perAnimalHitGap", 0.75}}},
    {"1 s between hits", {{"invites.perAnimalHitGap", 1.0}}},
    {"One copy of each buff", {}, true},
    {"3 targets, 0.5 s", {{"invites.perAnimalHitGap", 0.5}, {"states.letters.maxTargets", 3.0}}},
    {"2 targets, 0.5 s", {{"invites.perAnimalHitGap", 0.5}, {"states.letters.maxTargets", 2.0}}},
    {"5 hits a second", {{"states.letters.maxRate", 5.0}}},
};

constexpr std::array crowdSizes{1, 3, 6, 10};
/// The aim is that no stack fills a crowd more than about this many times as fast as none.
constexpr double aimedSpeedUp = 2;

Plays throughputPlays()
{
    return {{"defend", "relay"}, {0.25}};
}

KnobValues knobsOf(const Stack& stack, bool oneCopy = false)
{
    KnobValues knobs{{"states.letters.on", true}};
    for (const std::string& buff : stack.buffs) {
        const auto copies = static_cast<double>(std::ranges::count(stack.buffs, buff));
        knobs["states.buffs." + buff] = oneCopy ? 1 : copies;
    }
    return knobs;
}

LetterRules lettersOf(const KnobValues& base, const Stack& stack, bool oneCopy = false)
{
    return assembleRules(overlaid(base, knobsOf(stack, oneCopy))).letters;
}

/// At skill 1.
double secondsToFill(const LetterRules& letters, const Crowd& crowd)
{
    std::vector<int> needs(crowd.adults, letters.hits[Adult]);
    needs.insert(needs.end(), crowd.young, letters.hits[Young]);
    needs.insert(needs.end(), crowd.babies, letters.hits[Baby]);
    return fillTime(letters, 1, needs);
}

Table rateTable(const Preset& preset, const KnobValues& base)
{
    Table table{"Letters and hits a second on " + preset.name,
                {"Buffs", "Letters", "Landing", "Reached"}};
    for (const int size : crowdSizes) {
        table.columns.push_back(fmt::format("Hits on {}", size));
    }
    for (const Stack& stack : stacks) {
        const LetterRules letters = lettersOf(base, stack);
        const Throughput stream = throughputOf(letters);
        std::vector<Cell> row{stack.name, measuredCell(stream.lettersPerSecond),
                              percentCell(stream.shareLanding), plainCell(stream.animalsReached)};
        for (const int size : crowdSizes) {
            row.push_back(measuredCell(hitsPerSecond(letters, 1, size)));
        }
        table.rows.push_back(std::move(row));
    }
    return table;
}

Table fillTable(const Preset& preset, const KnobValues& base)
{
    Table table{"Seconds to fill a crowd on " + preset.name, {"Buffs"}};
    std::ranges::transform(crowds, std::back_inserter(table.columns), &Crowd::name);
    for (const Stack& stack : stacks) {
        const LetterRules letters = lettersOf(base, stack);
        std::vector<Cell> row{stack.name};
        for (const Crowd& crowd : crowds) {
            row.push_back(measuredCell(secondsToFill(letters, crowd)));
        }
        table.rows.push_back(std::move(row));
    }
    return table;
}

Table limitTable(const Preset& preset, const KnobValues& base)
{
    Table table{"Limits, on ten mixed, on " + preset.name,
                {"Limit", "No buffs (s)", "Biggest stack (s)", "Times as fast", "Within twice"}};
    for (const Limit& limit : limits) {
        const KnobValues limited = overlaid(base, limit.knobs);
        const double plain = secondsToFill(lettersOf(limited, stacks.front()), crowds.back());
        const double buffed =
            secondsToFill(lettersOf(limited, stacks.back(), limit.oneCopy), crowds.back());
        table.rows.push_back({limit.name, measuredCell(plain), measuredCell(buffed),
                              measuredCell(plain / buffed),
                              plain <= aimedSpeedUp * buffed ? "yes" : "no"});
    }
    return table;
}

Table runTable(const StudyContext& context, const Preset& preset)
{
    std::vector<KnobValues> variants;
    std::ranges::transform(stacks, std::back_inserter(variants),
                           [](const Stack& stack) { return knobsOf(stack); });
    const std::vector<Pool> pools = runPools(context, preset, throughputPlays(), variants);

    Table table{"Whole runs on " + preset.name,
                {"Buffs", "Invites", "Waves survived", "Minutes", "Against no buffs"}};
    const int others = static_cast<int>(stacks.size()) - 1;
    for (std::size_t stack = 0; stack < stacks.size(); ++stack) {
        const Pool& pool = pools[stack];
        table.rows.push_back(
            {stacks[stack].name, measuredCell(pool.summary("invites").mean),
             meanCell(pool.summary("waves")), meanCell(pool.summary("minutes")),
             stack == 0 ? Cell(noValue)
                        : changeCell(pool.differenceFrom(pools.front(), "minutes", others))});
    }
    return table;
}

std::string findingOf(const Preset& preset, const KnobValues& base)
{
    const LetterRules plain = lettersOf(base, stacks.front());
    const double slow = secondsToFill(plain, crowds.back());
    const double fast = secondsToFill(lettersOf(base, stacks[worstStack]), crowds.back());
    return fmt::format(
        "On {}, with no buffs, one adult takes {} s to fill and ten mixed creatures "
        "take {} s. The worst stack of seven buffs fills the ten in {} s, {} times as fast.",
        preset.name, roundedNumber(secondsToFill(plain, crowds.front())), roundedNumber(slow),
        roundedNumber(fast), roundedNumber(slow / fast));
}

StudyResult throughputRecipe(const StudyContext& context)
{
    Chart chart{"Time to fill ten mixed creatures", {"Buffs"}, {"Time to fill", "s"}};
    std::ranges::transform(stacks, std::back_inserter(chart.x.categories), &Stack::name);

    StudyResult result;
    for (const Preset& preset : context.presets) {
        const KnobValues base = context.knobsFor(preset);
        ChartSeries bars{preset.name, Mark::Bars, preset.colour};
        for (int stack = 0; stack < std::ssize(stacks); ++stack) {
            bars.points.push_back({static_cast<double>(stack),
                                   secondsToFill(lettersOf(base, stacks[stack]), crowds.back())});
        }
        chart.series.push_back(std::move(bars));
        result.findings.push_back(findingOf(preset, base));
        result.sections.push_back({preset.name,
                                   {rateTable(preset, base), fillTable(preset, base),
                                    limitTable(preset, base), runTable(context, preset)}});
    }
    result.sections.insert(result.sections.begin(), {"Buff stacks", {chart}});
    result.caveats = {
        "Rates and fill times are a closed-form estimate at skill 1, whose buff effects are the "
        "game's own guesses. v80 has the published firing figures, and current has today's.",
        "The worst stack is Flutter, Fan, Echo, Howl, Quick fire, Pierce and Spawn. Ten mixed is "
        "four "
        "adults, three young and three babies.",
        fmt::format("Whole runs pool {}, holding the stack from the start.",
                    throughputPlays().inWords())};
    return result;
}

} // namespace

Study throughputStudy()
{
    return {.name = "throughput",
            .title = "Invite throughput",
            .summary =
                "How much faster do stacks of buffs fill a crowd, and which limit tames them?",
            .model = "states",
            .presets = {"v80", "current"},
            .seeds = 12,
            .settings = {{"party.interval", 120.0}, {"states.step", 1.0}, {"sim.maxWaves", 60.0}},
            .varies = {"player.policy", "player.skill", "states.letters.on"},
            .recipe = throughputRecipe};
}

Measure fillTimeMeasure()
{
    return {"fill-time", [](const MeasureContext& context) {
                const auto count = [&](std::string_view level) {
                    return static_cast<int>(context.number(level));
                };
                const double seconds =
                    secondsToFill(assembleRules(context.knobs).letters,
                                  {"", count("adults"), count("young"), count("babies")});
                return Estimator([seconds](std::span<const int>) { return seconds; });
            }};
}

} // namespace soundcheck
