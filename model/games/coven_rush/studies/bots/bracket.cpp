#include "model/base/text.h"
#include "model/games/coven_rush/studies/bots/bot_studies.h"
#include "model/games/coven_rush/studies/bots/grid_parts.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

// The balance at both ends: the bracket, the strategies, and the pass that weighs changes by them.
namespace soundcheck {
namespace {

using namespace bots;

/// A poor player's first waves are those up to this minute, when the third is due.
constexpr int earlyMinute = 20;

GridColumn earlyKnockouts(const RunGrid& grid)
{
    return meanAt(grid, fmt::format("Knockouts by minute {}", earlyMinute), "knockouts",
                  earlyMinute);
}

std::string minuteInWords(const Summary& first)
{
    constexpr double secondsInMinute = 60;
    if (std::isnan(first.median)) {
        return fmt::format("in only {}", counted(first.count, "run"));
    }
    return first.median < 1 ? fmt::format("after {:.0f} s", first.median * secondsInMinute)
                            : fmt::format("at minute {}", roundedNumber(first.median));
}

std::string firstWavesInWords(const CellRuns& poor)
{
    const Summary knockout = poor.summary("firstKnockout");
    const Summary loss = poor.summary("firstLoss");
    const Summary early = summarise(poor.valuesAt("knockouts", earlyMinute));
    std::string text = knockout.count == 0
                           ? "is never knocked out"
                           : fmt::format("is first knocked out {}", minuteInWords(knockout));
    if (knockout.count > 0 && early.count > 0) {
        text += fmt::format(" and {} times by minute {}", roundedNumber(early.mean), earlyMinute);
    }
    return text + (loss.count == 0
                       ? ", and loses no soundsystem"
                       : fmt::format(", and loses her first soundsystem {}", minuteInWords(loss)));
}

std::string ceilingInWords(const CellRuns& top)
{
    const int runs = top.batch->size();
    const std::string held = fmt::format("holds {} soundsystems at her peak",
                                         measuredCell(top.mean("peakStanding")).text);
    if (top.lost() == 0) {
        return fmt::format("{} and is never beaten within the cap, so no ceiling shows. Raise "
                           "sim.maxMinutes to look for one",
                           held);
    }
    return fmt::format("{} and is beaten in {} of {}, lasting {}", held, top.lost(),
                       counted(runs, "run"), meanInWords(top.summary("minutes"), "minutes"));
}

void describeBracket(const RunGrid& grid, StudyResult& result)
{
    enum Place { Idle, Hover, Novice, Crude, Skilled, Top };
    const auto lasts = [&](int player, int baseline) {
        return lastsInWords(grid.at(0, player).over(grid.at(0, baseline), "minutes"), "minutes");
    };
    result.findings.push_back(
        fmt::format("Against idle on {}, the skilled bot {}. Against her, the top bot {}.\n"
                    "An idle run lasts {}.",
                    grid.name, lasts(Skilled, Idle), lasts(Top, Skilled),
                    meanInWords(grid.at(0, Idle).summary("minutes"), "minutes")));
    result.findings.push_back(fmt::format(
        "The poor player's first waves: the novice {}.\nAgainst idle her run {}, and the crude "
        "bot's {}.",
        firstWavesInWords(grid.at(0, Novice)), lasts(Novice, Idle), lasts(Crude, Idle)));
    result.findings.push_back(
        fmt::format("The top player's ceiling: she {}.", ceilingInWords(grid.at(0, Top))));

    result.sections.push_back(
        {grid.name,
         {barChart(grid, "minutes"),
          gridTable(grid, "How the runs end",
                    {withInterval(grid, "Minutes", "minutes"), skillGaps(grid),
                     meanOf(grid, "Waves", "waves"), runsLost(grid),
                     firstTime(grid, "First loss (minute)", "firstLoss"),
                     meanOf(grid, "Most standing", "peakStanding")}),
          linesByPlayer(grid, 0, "standing", 0),
          gridTable(grid, "How she plays",
                    {firstTime(grid, "First knockout (minute)", "firstKnockout"),
                     earlyKnockouts(grid), meanOf(grid, "Knockouts", "knockouts"),
                     meanOf(grid, "Befriended", "befriended"), meanOf(grid, "Party", "party"),
                     meanOf(grid, "Angry legends", "angry"), meanOf(grid, "Stuck", "stuck"),
                     meanOf(grid, "Dithers", "dithers")}),
          timeChart(grid, 0)}});
    noteConduct(grid, result);
}

/// Idle, then the skilled bot under each strategy.
std::vector<NamedKnobs> strategyPlayers()
{
    std::vector<NamedKnobs> players{bot("idle"), strategy("default")};
    std::ranges::move(publishedStrategies(), std::back_inserter(players));
    players.push_back(strategy("game"));
    return players;
}

/// Names the best of the players from `first` on, and those that it clearly outlasts.
std::string bestInWords(const RunGrid& grid, int rule, int first)
{
    const int best = longestLived(grid, rule, first);
    const int count = grid.playerCount() - first;
    std::vector<std::string> beaten;
    for (int player = first; player < grid.playerCount(); ++player) {
        // The best was picked by its result, so the interval allows for every pair.
        const Difference lead =
            grid.at(rule, best).over(grid.at(rule, player), "minutes", count * (count - 1) / 2);
        // One that reached the cap might have gone on for longer still.
        if (lead.verdict == Verdict::Higher && (lead.atLeast || !lead.withinCap)) {
            beaten.push_back(grid.players[player].label);
        }
    }
    return fmt::format("{} lasts longest, {} minutes, {}", grid.players[best].label,
                       meanText(grid.at(rule, best).summary("minutes")),
                       beaten.empty() ? "but is not clearly ahead of any other"
                                      : "and is clearly ahead of " + listInWords(beaten));
}

void describeStrategies(const RunGrid& grid, StudyResult& result)
{
    const int best = longestLived(grid, 0, 1);
    result.findings.push_back(
        fmt::format("On {}, {}.\nAgainst idle it {}.", grid.name, bestInWords(grid, 0, 1),
                    lastsInWords(gapOf(grid, 0, best).size(grid.playerCount() - 1), "minutes")));
    result.sections.push_back(
        {grid.name,
         {barChart(grid, "minutes"),
          gridTable(grid, "The strategies",
                    {withInterval(grid, "Minutes", "minutes"), skillGaps(grid),
                     firstTime(grid, "First loss (minute)", "firstLoss"),
                     meanOf(grid, "Befriended", "befriended"), meanOf(grid, "Evolved", "evolved"),
                     meanOf(grid, "Buffs", "buffs"), meanOf(grid, "Knockouts", "knockouts")}),
          timeChart(grid, 0)}});
    noteConduct(grid, result);
}

// Places among the players of the pass. The strategies run from the skilled bot's own.
enum PassPlace { PassIdle, PassNovice, PassTop, PassSkilled };

/// The presets, and with two or more candidates, all their changes together.
std::vector<NamedKnobs> passRules(const StudyContext& context)
{
    std::vector<NamedKnobs> rules = presetChoices(context);
    if (rules.size() > 2) {
        const Registry& registry = *context.model->describe().registry;
        NamedKnobs together{rules.size() == 3 ? "both" : "all together", rules.front().knobs};
        for (const NamedKnobs& each : rules) {
            for (const Knob* knob : registry.differing({rules.front().knobs, each.knobs})) {
                together.knobs[knob->id] = registry.valueIn(each.knobs, knob->id);
            }
        }
        rules.push_back(std::move(together));
    }
    return rules;
}

/// A candidate's verdict at each end of the bracket and in the middle, with the evidence beneath.
std::string weighed(const RunGrid& grid, int rule)
{
    const int candidates = grid.ruleCount() - 1;
    const auto change = [&](int player) {
        return grid.at(rule, player).over(grid.at(0, player), "minutes", candidates);
    };
    const Difference knockouts =
        pairedDifference(grid.at(0, PassNovice).valuesAt("knockouts", earlyMinute),
                         grid.at(rule, PassNovice).valuesAt("knockouts", earlyMinute), candidates);
    const Difference gap =
        gapOf(grid, rule, PassSkilled).over(gapOf(grid, 0, PassSkilled), candidates);

    std::vector<std::string> effects;
    const auto note = [&](const Difference& difference, const char* higher, const char* lower) {
        if (difference.verdict == Verdict::Higher || difference.verdict == Verdict::Lower) {
            effects.emplace_back(difference.verdict == Verdict::Higher ? higher : lower);
        }
    };
    note(knockouts, "makes the poor player's first waves harsher",
         "makes the poor player's first waves gentler");
    note(change(PassNovice), "lengthens the poor player's run", "shortens the poor player's run");
    note(gap, "widens the skill gap", "narrows the skill gap");
    note(change(PassTop), "raises the top player's ceiling", "lowers the top player's ceiling");

    return fmt::format(
        "Against {}, {} {}.\nThe novice's count of knockouts by minute {} {}, and her run {}. The "
        "skill gap {}. The top bot {}.",
        grid.rules.front().label, inQuotes(grid.rules[rule].label),
        effects.empty() ? "moves neither end of the bracket nor the skill gap clearly"
                        : listInWords(effects),
        earlyMinute, changeInWords(knockouts), lastsInWords(change(PassNovice), "minutes"),
        changeInWords(gap, "minutes"), lastsInWords(change(PassTop), "minutes"));
}

/// The same runs, for some of the players.
RunGrid withPlayers(const RunGrid& grid, const std::vector<int>& places)
{
    RunGrid part{grid.name, grid.rules};
    for (int rule = 0; rule < grid.ruleCount(); ++rule) {
        for (const int place : places) {
            part.cells.push_back(grid.at(rule, place));
            if (rule == 0) {
                part.players.push_back(grid.players[place]);
            }
        }
    }
    return part;
}

Section strategySection(const RunGrid& grid)
{
    Chart chart{"Skill gap by strategy", {"Strategy"}, {"Skill gap", "minutes"}};
    Table table{"Skill gap by strategy (minutes)", {"Strategy"}};
    for (int player = PassSkilled; player < grid.playerCount(); ++player) {
        chart.x.categories.push_back(grid.players[player].label);
        table.rows.push_back({chart.x.categories.back()});
    }
    Bullets best;
    for (int rule = 0; rule < grid.ruleCount(); ++rule) {
        const std::string& label = grid.rules[rule].label;
        ChartSeries bars{label, Mark::Bars, rule};
        for (int row = 0; row < std::ssize(table.rows); ++row) {
            const Difference gap = gapOf(grid, rule, PassSkilled + row).size();
            bars.points.push_back({static_cast<double>(row), gap.mean, gap.low, gap.high});
            table.rows[row].push_back(skillGaps(grid).cellOf(rule, PassSkilled + row));
        }
        table.columns.push_back(label);
        chart.series.push_back(std::move(bars));
        best.items.push_back(
            fmt::format("Under {}, {}.", inQuotes(label), bestInWords(grid, rule, PassSkilled)));
    }
    return {"The strategies", {chart, table, best}};
}

StudyResult balancePass(const StudyContext& context)
{
    std::vector<NamedKnobs> players{bot("idle"), bot("novice"), bot("top"), strategy("default")};
    std::ranges::move(publishedStrategies(), std::back_inserter(players));
    const RunGrid grid = playGrid(context, passRules(context), players);
    RunGrid bracket = withPlayers(grid, {PassIdle, PassNovice, PassSkilled, PassTop});
    bracket.players[2].label = "skilled";
    const RunGrid poor = withPlayers(grid, {PassNovice});
    const RunGrid top = withPlayers(grid, {PassTop});

    StudyResult result;
    for (int rule = 1; rule < grid.ruleCount(); ++rule) {
        result.findings.push_back(weighed(grid, rule));
    }
    result.findings.push_back(
        fmt::format("On {}, among the strategies {}.\nThe novice {}. The top bot {}.",
                    grid.rules.front().label, bestInWords(grid, 0, PassSkilled),
                    firstWavesInWords(poor.at(0, 0)), ceilingInWords(top.at(0, 0))));
    result.sections = {
        {"The bracket",
         {barChart(bracket, "minutes"),
          gridTable(bracket, "Run length",
                    {withInterval(bracket, "Minutes", "minutes"),
                     changeIn(bracket, "Change", "minutes"), skillGaps(bracket)})}},
        {"The poor player's first waves",
         {gridTable(poor, "The novice",
                    {firstTime(poor, "First knockout (minute)", "firstKnockout"),
                     earlyKnockouts(poor), withInterval(poor, "Befriended", "befriended"),
                     firstTime(poor, "First loss (minute)", "firstLoss")})}},
        {"The top player's ceiling",
         {gridTable(top, "The top bot",
                    {runsLost(top), withInterval(top, "Waves", "waves"),
                     meanOf(top, "Most standing", "peakStanding"),
                     firstTime(top, "First loss (minute)", "firstLoss")})}},
        strategySection(grid)};
    noteConduct(grid, result);
    return result;
}

} // namespace

Study bracketStudy()
{
    return {.name = "bracket",
            .title = "The bracket",
            .summary = "Is a poor player crushed at once, and can the best steamroll the map?",
            .model = "game",
            .seeds = 8,
            .settings = capAt(wholeRunMinutes),
            .varies = {"bot.kind"},
            .recipe = [](const StudyContext& context) {
                return studyEachPreset(context, asItIs(),
                                       {bot("idle"), bot("hover"), bot("novice"), bot("crude"),
                                        bot("skilled"), bot("top")},
                                       describeBracket);
            }};
}

Study strategiesStudy()
{
    return {.name = "strategies",
            .title = "The strategy table",
            .summary = "Which use of the skilled bot's time keeps the party going longest?",
            .model = "game",
            .seeds = 8,
            .settings = capAt(wholeRunMinutes),
            .varies = {"bot.kind", "bot.strategy"},
            .recipe = [](const StudyContext& context) {
                return studyEachPreset(context, asItIs(), strategyPlayers(), describeStrategies);
            }};
}

Study balancePassStudy()
{
    return {.name = "balance-pass",
            .title = "The balance pass",
            .summary =
                "What does each change do at both ends of the bracket, and to each strategy?",
            .model = "game",
            .presets = {"current", "level-gap", "slow-drain"},
            .seeds = 8,
            .settings = capAt(wholeRunMinutes),
            .varies = {"bot.kind", "bot.strategy"},
            .recipe = balancePass};
}

} // namespace soundcheck
