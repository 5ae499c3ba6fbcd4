#include "model/base/text.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/studies/bots/bot_studies.h"
#include "model/games/coven_rush/studies/bots/grid_parts.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <cmath>

// The changes that the game's builders checked with their bots, a study to each.
namespace soundcheck {
namespace {

using namespace bots;

constexpr double halfHour = 30;

std::vector<NamedKnobs> fourKnobs(const KnobValues& preset)
{
    const auto scaled = [&](const std::vector<std::string>& ids, double factor) {
        KnobValues knobs;
        for (const std::string& id : ids) {
            knobs[id] = covenRushKnobs()->numberIn(preset, id) * factor;
        }
        return knobs;
    };
    const KnobValues cheaper =
        overlaid(scaled({"berries.cost.per"}, 2), {{"berries.cost.by", std::string("value")}});
    return {{"as it is"},
            {"tougher soundsystems", scaled({"combat.soundsystemHealth"}, 2)},
            {"cheaper evolving", cheaper},
            {"triple berries",
             scaled({"berries.perArea.min", "berries.perArea.max", "berries.bushesPerArea"}, 3)},
            {"half growth", scaled({"population.growth.perWave"}, 0.5)}};
}

/// As she played then: feeding her young, and parking her whole posse at each siege.
NamedKnobs feederAndGuard()
{
    return {"skilled", overlaid(strategy("custom").knobs,
                                {{"bot.feed", true}, {"bot.guards", 99.0}, {"bot.keep", 0.0}})};
}

Chart gapChart(const RunGrid& grid)
{
    Chart chart{titled(grid, "The skill gap"), {"Rules"}, {"Skill gap", "minutes"}};
    ChartSeries bars{.name = "Skill gap", .mark = Mark::Bars, .colour = 1, .inLegend = false};
    for (int rule = 0; rule < grid.ruleCount(); ++rule) {
        const Difference gap = gapOf(grid, rule, 1).size();
        chart.x.categories.push_back(grid.rules[rule].label);
        bars.points.push_back({static_cast<double>(rule), gap.mean, gap.low, gap.high});
    }
    chart.series = {bars};
    return chart;
}

void describeFourKnobs(const RunGrid& grid, StudyResult& result)
{
    std::vector<std::string> wider;
    std::vector<std::string> evidence;
    for (int rule = 1; rule < grid.ruleCount(); ++rule) {
        const Difference change =
            gapOf(grid, rule, 1).over(gapOf(grid, 0, 1), grid.ruleCount() - 1);
        if (change.verdict == Verdict::Higher) {
            wider.push_back(grid.rules[rule].label);
        }
        evidence.push_back(fmt::format("With {} it {}.", grid.rules[rule].label,
                                       changeInWords(change, "minutes")));
    }
    result.findings.push_back(fmt::format(
        "On {}, the skill gap of {} minutes is clearly widened by {}.\n{}", grid.name,
        measuredCell(gapOf(grid, 0, 1).size().mean).text,
        wider.empty() ? "none of the four knobs" : listInWords(wider), join(evidence, " ")));
    result.sections.push_back(
        {grid.name,
         {gapChart(grid),
          gridTable(grid, "Four knobs",
                    {withInterval(grid, "Minutes", "minutes"), changeIn(grid, "Change", "minutes"),
                     skillGaps(grid), meanOf(grid, "Evolved", "evolved")}),
          barChart(grid, "minutes")}});
    noteConduct(grid, result);
}

std::vector<NamedKnobs> bombardments()
{
    const auto hitting = [](double damage) {
        return NamedKnobs{plainNumber(damage),
                          {{"legends.bombard.on", damage > 0}, {"legends.bombard.damage", damage}}};
    };
    return {hitting(0), hitting(150), hitting(300)};
}

void describeBombardment(const RunGrid& grid, StudyResult& result)
{
    for (int rule = 1; rule < grid.ruleCount(); ++rule) {
        std::vector<std::string> runs;
        runs.reserve(grid.players.size());
        for (int player = 0; player < grid.playerCount(); ++player) {
            const Difference change =
                grid.at(rule, player).over(grid.at(0, player), "minutes", grid.ruleCount() - 1);
            runs.push_back(fmt::format("the {} bot's run {}", grid.players[player].label,
                                       lastsInWords(change, "minutes")));
        }
        result.findings.push_back(fmt::format("On {}, with bombardment at {} rather than none, {}.",
                                              grid.name, grid.rules[rule].label,
                                              listInWords(runs)));
    }
    const std::string heading = "Damage of a shot";
    result.sections.push_back(
        {grid.name,
         {barChart(grid, "minutes", heading),
          gridTable(grid, "Bombardment",
                    {withInterval(grid, "Minutes", "minutes"), changeIn(grid, "Change", "minutes"),
                     firstTime(grid, "First loss (minute)", "firstLoss"),
                     meanOf(grid, "Angry legends", "angry")},
                    heading)}});
    noteConduct(grid, result);
}

std::string befriendingInWords(const RunGrid& grid, int player)
{
    const double before = grid.at(0, player).mean("befriended");
    const double share = grid.at(1, player).mean("befriended") / before - 1;
    std::string text = moveInWords(grid.at(0, player), grid.at(1, player), "befriended");
    if (std::isfinite(share)) {
        text += fmt::format(" ({:+.0f}%)", 100 * share);
    }
    return text;
}

/// Two ways of inviting, judged by how many creatures she wins in half an hour.
Study invitingStudy(Study study, const NamedKnobs& before, const NamedKnobs& after)
{
    const auto describe = [](const RunGrid& grid, StudyResult& result) {
        result.findings.push_back(fmt::format(
            "On {}, with {} in place of {}, the number that the skilled bot befriends {}.\nFor the "
            "crude bot it {}.",
            grid.name, grid.rules[1].label, grid.rules[0].label, befriendingInWords(grid, 0),
            befriendingInWords(grid, 1)));
        result.sections.push_back({grid.name,
                                   {barChart(grid, "befriended"),
                                    gridTable(grid, "Inviting",
                                              {withInterval(grid, "Befriended", "befriended"),
                                               changeIn(grid, "Change", "befriended"),
                                               meanOf(grid, "Time inviting (%)", "timeInviting"),
                                               meanOf(grid, "Knockouts", "knockouts")})}});
        noteConduct(grid, result);
    };
    study.model = "game";
    study.seeds = 12;
    study.settings = capAt(halfHour);
    study.varies = {"bot.kind"};
    for (const auto& [id, value] : before.knobs) {
        study.varies.push_back(id);
    }
    study.recipe = [variants = always({before, after}), describe](const StudyContext& context) {
        return studyEachPreset(context, variants, {bot("skilled"), bot("crude")}, describe);
    };
    return study;
}

} // namespace

Study fourKnobsStudy()
{
    return {.name = "four-knobs",
            .title = "Four knobs and the skill gap",
            .summary = "Do tougher soundsystems, cheaper evolving, triple berries or half growth "
                       "make good play count for more?",
            .model = "game",
            .presets = {"v129"},
            .seeds = 8,
            .settings = capAt(wholeRunMinutes),
            .varies = {"bot.kind", "bot.strategy", "bot.feed", "bot.guards", "bot.keep"},
            .recipe = [](const StudyContext& context) {
                StudyResult result = studyEachPreset(
                    context, fourKnobs, {bot("idle"), feederAndGuard()}, describeFourKnobs);
                result.caveats.emplace_back(
                    "The skilled bot feeds her young and parks her whole posse at each siege. Each "
                    "change is to the preset's own value: twice the soundsystems' health, twice "
                    "the worth of a berry, three times the berries and bushes, half the growth.");
                return result;
            }};
}

Study bombardmentStudy()
{
    return {.name = "bombardment",
            .title = "Bombardment",
            .summary = "Whose run is shortened when angry legends shoot at soundsystems?",
            .model = "game",
            .seeds = 8,
            .settings = capAt(wholeRunMinutes),
            .varies = {"bot.kind", "legends.bombard.on", "legends.bombard.damage"},
            .recipe = [](const StudyContext& context) {
                return studyEachPreset(context, always(bombardments()),
                                       {bot("idle"), bot("crude"), bot("skilled")},
                                       describeBombardment);
            }};
}

Study inviteDrainStudy()
{
    return invitingStudy(
        {.name = "invite-drain",
         .title = "The invite drain",
         .summary = "Who gains when a part-filled meter drains more slowly?"},
        {"the quick drain", {{"invites.drain", 0.08}, {"affection.drainDelay", 1.5}}},
        {"the slow drain", {{"invites.drain", 0.03}, {"affection.drainDelay", 4.0}}});
}

Study lettersStudy()
{
    const KnobValues fifthOfOctober{{"invites.burst", 3.0},       {"invites.cooldown", 0.6},
                                    {"invites.range", 22.0},      {"invites.speed", 26.0},
                                    {"invites.hits.baby", 3.0},   {"invites.hits.young", 6.0},
                                    {"invites.hits.adult", 12.0}, {"invites.perAnimalHitGap", 0.5}};
    KnobValues today;
    for (const auto& [id, value] : fifthOfOctober) {
        today[id] = covenRushKnobs()->valueIn({}, id);
    }
    return invitingStudy({.name = "letters",
                          .title = "The letters of 5 October",
                          .summary = "Is inviting slower with today's letters than with the bursts "
                                     "of 5 October?"},
                         {"the letters of 5 October", fifthOfOctober}, {"today's letters", today});
}

} // namespace soundcheck
