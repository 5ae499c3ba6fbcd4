#include "model/report/comparison_tables.h"

#include "model/base/text.h"
#include "model/lab/finding.h"
#include "model/lab/wording.h"
#include "model/report/cells.h"
#include "model/report/chart_parts.h"

#include <algorithm>

namespace soundcheck {
namespace {

void addSummary(std::vector<Cell>& row, const Summary& summary)
{
    row.emplace_back(meanText(summary), summary.mean);
    row.emplace_back(intervalText(summary));
}

/// Null stands for the baseline's, which has none.
void addDifference(std::vector<Cell>& row, const Difference* difference)
{
    if (!difference) {
        row.insert(row.end(), {Cell(), Cell(), Cell("baseline")});
        return;
    }
    row.emplace_back(meanText(*difference), difference->mean);
    row.emplace_back(intervalText(*difference));
    row.emplace_back(verdictText(*difference));
}

/// `value` is a place among a category's values.
std::vector<Cell> resultRow(const Comparison& comparison, int metric,
                            std::optional<std::size_t> value, int player, int preset)
{
    const Outcome& outcome = comparison.outcomes[player][preset];
    const CategoryShare* share = value ? &outcome.shares.at(metric)[*value] : nullptr;
    const Summary& summary = share ? share->summary : outcome.summaries[metric];
    const MetricInfo& info = comparison.model.metrics[metric];
    const std::string name = axisFor(info).name;
    std::vector<Cell> row{share ? name + " “" + share->value + "”"
                                : Axis{name, summary.toPercent > 0 ? "" : info.unit}.title(),
                          comparison.players[player].id, comparison.presets[preset].name};
    addSummary(row, summary);
    if (comparison.presets.size() > 1) {
        addDifference(row, preset == 0 ? nullptr
                           : share     ? &share->change
                                       : &outcome.differences[metric]);
    }
    row.push_back(figureCell(summary.absent));
    return row;
}

void addResultRows(Table& table, const Comparison& comparison, int metric)
{
    const auto& categories = comparison.outcomes.front().front().shares;
    const std::size_t values = categories.contains(metric) ? categories.at(metric).size() : 0;
    for (std::size_t value = 0; value < std::max<std::size_t>(1, values); ++value) {
        for (int player = 0; player < std::ssize(comparison.players); ++player) {
            for (int preset = 0; preset < std::ssize(comparison.presets); ++preset) {
                table.rows.push_back(resultRow(comparison, metric,
                                               values > 0 ? std::optional(value) : std::nullopt,
                                               player, preset));
            }
        }
    }
}

Cell valueCell(const Knob& knob, const KnobValue& value)
{
    const double* number = std::get_if<double>(&value);
    return {valueWithUnit(knob, value), number ? *number : missing};
}

/// Why a knob that differs may make no difference here, or nothing.
std::string caveatOn(const Knob& knob, const Comparison& comparison)
{
    if (knob.role == Role::Display) {
        return "display only";
    }
    if (!knob.isReadBy(comparison.model.id)) {
        return "not read by the " + comparison.model.name;
    }
    const auto setsIt = [&](const Player& player) { return player.knobs.contains(knob.id); };
    if (std::ranges::all_of(comparison.players, setsIt)) {
        return "set by the player";
    }
    return comparison.scenario.overrides.contains(knob.id) ? "overridden by the scenario" : "";
}

} // namespace

Table resultsTable(const Comparison& comparison)
{
    Table table{"Results", {"Metric", "Player", "Preset", "Mean", "95% interval"}};
    if (comparison.presets.size() > 1) {
        table.columns.insert(table.columns.end(), {"Difference", "Its interval", "Verdict"});
    }
    table.columns.emplace_back("Missing");
    addResultRows(table, comparison, comparison.headline);
    for (int metric = 0; metric < std::ssize(comparison.model.metrics); ++metric) {
        if (metric != comparison.headline && !comparison.model.metrics[metric].advanced) {
            addResultRows(table, comparison, metric);
        }
    }
    return table;
}

Table gapTable(const Comparison& comparison)
{
    const Axis gapAxis{comparison.gaps.empty() ? "Gap" : "Gap over " + comparison.gapBase().id,
                       comparison.headlineInfo().unit};
    const bool paired = comparison.presets.size() > 1;
    Table table{"Skill gaps", {"Player", "Preset", gapAxis.title(), "95% interval"}};
    if (paired) {
        table.columns.insert(table.columns.end(), {"Change", "Its interval", "Verdict"});
    }
    for (int player = 0; player < std::ssize(comparison.players); ++player) {
        for (int preset = 0; preset < std::ssize(comparison.presets); ++preset) {
            const SkillGap* gap = comparison.findGap(preset, player);
            if (!gap) {
                continue;
            }
            std::vector<Cell> row{comparison.players[player].id, comparison.presets[preset].name};
            addSummary(row, gap->gap);
            if (paired) {
                addDifference(row, preset == 0 ? nullptr : &gap->change);
            }
            table.rows.push_back(std::move(row));
        }
    }
    return table;
}

Table changesTable(const Comparison& comparison)
{
    const Registry& registry = *comparison.model.registry;
    Table table{"What changed", {"Knob", "Id"}};
    std::vector<KnobValues> sets;
    for (const Preset& preset : comparison.presets) {
        table.columns.push_back(preset.name);
        sets.push_back(preset.knobs);
    }
    const std::vector<const Knob*> knobs = registry.differing(sets);
    const bool anyCaveat = std::ranges::any_of(
        knobs, [&](const Knob* knob) { return !caveatOn(*knob, comparison).empty(); });
    if (anyCaveat) {
        table.columns.emplace_back("Note");
    }
    for (const Knob* knob : knobs) {
        std::vector<Cell> row{knob->label, knob->id};
        for (const KnobValues& values : sets) {
            row.push_back(valueCell(*knob, registry.valueIn(values, knob->id)));
        }
        if (anyCaveat) {
            row.emplace_back(caveatOn(*knob, comparison));
        }
        table.rows.push_back(std::move(row));
    }
    return table;
}

} // namespace soundcheck
