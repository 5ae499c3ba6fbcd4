#include "model/base/text.h"
#include "model/games/coven_rush/full/state/buffs.h"
#include "model/games/coven_rush/studies/bots/bot_studies.h"
#include "model/games/coven_rush/studies/bots/grid_parts.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>

// What each buff is worth to a whole run.
namespace soundcheck {
namespace {

using namespace bots;

struct BuffWorth {
    int giver = 0;
    Difference minutes;
    Difference befriended;
    Difference knockouts;

    std::string name() const { return std::string(full::buffName(giver)); }
};

/// The first has no buff, and the others follow the order of the species.
std::vector<NamedKnobs> startingBuffs()
{
    std::vector<NamedKnobs> variants{{"no buff", {{"bot.buff", std::string("none")}}}};
    for (const Species& species : allSpecies) {
        const std::string giver(species.name);
        variants.push_back({giver, {{"bot.buff", giver}}});
    }
    return variants;
}

/// The best first. They share the chance of a false verdict.
std::vector<BuffWorth> rankedBuffs(const RunGrid& grid)
{
    const int count = grid.ruleCount() - 1;
    std::vector<BuffWorth> buffs;
    for (int giver = 0; giver < count; ++giver) {
        const auto change = [&](std::string_view metric) {
            return grid.at(giver + 1, 0).over(grid.at(0, 0), metric, count);
        };
        buffs.push_back({giver, change("minutes"), change("befriended"), change("knockouts")});
    }
    std::ranges::stable_sort(buffs, std::greater(), [](const BuffWorth& buff) {
        return std::isnan(buff.minutes.mean) ? -HUGE_VAL : buff.minutes.mean;
    });
    return buffs;
}

std::string buffsJudged(const std::vector<BuffWorth>& buffs, Verdict verdict)
{
    std::vector<std::string> names;
    for (const BuffWorth& buff : buffs) {
        if (buff.minutes.verdict == verdict) {
            names.push_back(buff.name());
        }
    }
    return listInWords(names);
}

void addBuffFindings(const RunGrid& grid, const std::vector<BuffWorth>& buffs, StudyResult& result)
{
    const std::string longer = buffsJudged(buffs, Verdict::Higher);
    result.findings.push_back(
        fmt::format("On {}, {}.\n{} ranks first: with it her run {}. Buffs whose intervals overlap "
                    "may change places on other seeds.",
                    grid.name,
                    longer.empty() ? "no buff clearly lengthens a run on these seeds"
                                   : "a run is clearly longer with " + longer,
                    buffs.front().name(), lastsInWords(buffs.front().minutes, "minutes")));
    if (const std::string shorter = buffsJudged(buffs, Verdict::Lower); !shorter.empty()) {
        result.findings.push_back(fmt::format("It is clearly shorter with {}.", shorter));
    }
    if (const std::string same = buffsJudged(buffs, Verdict::Identical); !same.empty()) {
        result.findings.push_back(fmt::format("No run's length changes with {}.", same));
    }
}

void describeBuffs(const RunGrid& grid, StudyResult& result)
{
    const std::vector<BuffWorth> buffs = rankedBuffs(grid);
    Chart chart{titled(grid, "What each buff adds to a run"),
                {"Change in run length", "minutes"},
                {"Buff"}};
    ChartSeries marks{.name = "Change", .mark = Mark::Markers, .colour = 0, .inLegend = false};
    Table table{titled(grid, "Against no buff"),
                {"Buff", "Legend", "Minutes", "Befriended", "Knockouts"}};
    for (const BuffWorth& buff : buffs) {
        marks.points.push_back({buff.minutes.mean, static_cast<double>(marks.points.size()),
                                buff.minutes.low, buff.minutes.high,
                                std::string(full::buffEffect(buff.giver))});
        chart.y.categories.push_back(buff.name());
        table.rows.push_back({buff.name(), std::string(allSpecies[buff.giver].name),
                              changeCell(buff.minutes), changeCell(buff.befriended),
                              changeCell(buff.knockouts)});
    }
    chart.series = {std::move(marks)};
    addBuffFindings(grid, buffs, result);
    result.sections.push_back({grid.name, {std::move(chart), std::move(table)}});
    noteConduct(grid, result);
}

} // namespace

Study buffsStudy()
{
    return {
        .name = "buffs",
        .title = "What each buff is worth",
        .summary = "How much longer does the skilled bot last with each buff from the start?",
        .model = "game",
        .seeds = 24,
        .settings = capAt(2 * wholeRunMinutes),
        .varies = {"bot.kind", "bot.buff"},
        .recipe = [](const StudyContext& context) {
            StudyResult result =
                studyEachPreset(context, always(startingBuffs()), {bot("skilled")}, describeBuffs);
            result.caveats.emplace_back("The bot plays the same way whatever buff she has, so one "
                                        "that calls for another style of play is underrated.");
            return result;
        }};
}

} // namespace soundcheck
