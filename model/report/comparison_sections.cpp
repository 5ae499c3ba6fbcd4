#include "model/report/comparison_sections.h"

#include "model/base/text.h"
#include "model/report/cells.h"
#include "model/report/chart_parts.h"
#include "model/report/comparison_charts.h"
#include "model/report/comparison_tables.h"
#include "model/report/failure_section.h"
#include "model/report/scorecard_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace soundcheck {
namespace {

std::string settingText(const Registry& registry, const std::string& id, const KnobValue& value)
{
    const Knob* knob = registry.find(id);
    return knob ? fmt::format("{} {}", knob->label, valueWithUnit(*knob, value))
                : fmt::format("{} {}", id, valueText(value));
}

std::string scenarioText(const Comparison& comparison)
{
    const Registry& registry = *comparison.model.registry;
    std::vector<std::string> plays;
    plays.reserve(comparison.players.size());
    for (const Player& player : comparison.players) {
        plays.push_back(player.play.empty() ? "each preset's own player" : player.play);
    }
    std::string text = fmt::format("{} of the {}, for {}.", counted(comparison.seedCount(), "seed"),
                                   comparison.model.name, listInWords(plays));
    if (comparison.presets.size() > 1) {
        text += fmt::format(" Differences are from {}.", comparison.presets.front().name);
    }
    std::vector<std::string> settings;
    for (const auto& [id, value] : comparison.scenario.overrides) {
        settings.push_back(settingText(registry, id, value));
    }
    for (const KnobChange& change : comparison.scenario.branch) {
        settings.push_back(fmt::format("{} from {}", settingText(registry, change.id, change.value),
                                       clockTime(change.time)));
    }
    return settings.empty() ? text
                            : fmt::format("{} Set in every run: {}.", text, join(settings, "; "));
}

void dropColumn(Table& table, std::ptrdiff_t column)
{
    table.columns.erase(table.columns.begin() + column);
    for (auto& row : table.rows) {
        row.erase(row.begin() + column);
    }
}

/// Without a count of missing values that is 0 all the way down.
Table tidyTable(Table table)
{
    const auto column = std::ranges::find(table.columns, "Missing") - table.columns.begin();
    const auto isZero = [column](const auto& row) { return row[column].number == 0; };
    if (column < std::ssize(table.columns) && std::ranges::all_of(table.rows, isZero)) {
        dropColumn(table, column);
    }
    return table;
}

/// A lone preset has no baseline, so it is set beside the defaults.
Table differencesFromDefaults(const Comparison& comparison)
{
    const Registry& registry = *comparison.model.registry;
    const Preset& preset = comparison.presets.front();
    Table table{"", {"Knob", "Id", "Default", preset.name}};
    for (const Knob* knob :
         registry.differing({{}, comparison.model.effectiveKnobs(preset.knobs)})) {
        table.rows.push_back({knob->label, knob->id, valueWithUnit(*knob, knob->defaultValue),
                              valueWithUnit(*knob, registry.valueIn(preset.knobs, knob->id))});
    }
    return table;
}

} // namespace

ResultSections resultSections(const Comparison& comparison)
{
    ResultSections results{{"Results", {Paragraph{scenarioText(comparison)}}}};
    Table rest = resultsTable(comparison);
    rest.title.clear();
    const auto rowsPerMetric = std::ssize(comparison.presets) * std::ssize(comparison.players);
    if (rowsPerMetric == 1) {
        results.headline.blocks.emplace_back(tidyTable(std::move(rest)));
        return results;
    }
    for (int metric = 0; metric < 2 && !rest.rows.empty(); ++metric) {
        const auto end = rest.rows.begin() + rowsPerMetric;
        Table table{rest.rows.front().front().text, rest.columns, {rest.rows.begin(), end}};
        rest.rows.erase(rest.rows.begin(), end);
        dropColumn(table, 0);
        results.headline.blocks.emplace_back(tidyTable(std::move(table)));
    }
    if (!comparison.gaps.empty()) {
        results.headline.blocks.emplace_back(gapTable(comparison));
    }
    if (!rest.rows.empty()) {
        results.others.blocks.emplace_back(tidyTable(std::move(rest)));
    }
    return results;
}

Section chartSection(const Comparison& comparison, const Scorecard& card)
{
    Section section{"Charts"};
    if (const auto rows = usualTradeOff(card); rows && card.presets.size() > 2) {
        section.blocks = {Paragraph{tradeOffSentence(card, rows->first, rows->second)},
                          tradeOffChart(card, rows->first, rows->second)};
    } else {
        section.blocks = {spreadChart(comparison, comparison.headline)};
    }
    section.blocks.emplace_back(seedChart(comparison));
    return section;
}

Section seriesSection(const Comparison& comparison)
{
    Section section{"Over the run"};
    for (int player = 0; player < std::ssize(comparison.players); ++player) {
        if (!comparison.model.series.empty() &&
            !comparison.outcomes[player].front().batch->details.empty()) {
            section.blocks.emplace_back(seriesChart(comparison, player));
        }
    }
    return section;
}

Section pinnedSection(const std::vector<PinnedChart>& charts, const std::vector<Preset>& presets)
{
    Section section{"Chosen charts"};
    for (const PinnedChart& pinned : charts) {
        section.blocks.emplace_back(*pinned.chart);
        const auto isStillThere = [&](const KnobValues& knobs) {
            return std::ranges::count(presets, knobs, &Preset::knobs) > 0;
        };
        if (!std::ranges::all_of(pinned.presets, isStillThere)) {
            section.blocks.emplace_back(Paragraph{fmt::format(
                "This chart is from {}, and the presets have changed since.", pinned.date)});
        }
    }
    return section;
}

Section withoutZeros(Section section)
{
    for (Block& block : section.blocks) {
        auto& [title, columns, rows] = std::get<Table>(block);
        const auto mean = std::ranges::find(columns, "Mean") - columns.begin();
        std::set<std::string> telling;
        for (const std::vector<Cell>& row : rows) {
            if (row.at(mean).number.value_or(0) != 0) {
                telling.insert(row.front().text);
            }
        }
        std::erase_if(rows, [&](const auto& row) { return !telling.contains(row.front().text); });
    }
    std::erase_if(section.blocks,
                  [](const Block& block) { return std::get<Table>(block).rows.empty(); });
    return section;
}

Section changesSection(const Comparison& comparison)
{
    const bool alone = comparison.presets.size() == 1;
    Table changes = alone ? differencesFromDefaults(comparison) : changesTable(comparison);
    changes.title.clear();
    if (changes.rows.empty()) {
        return {"What changed",
                {Paragraph{alone ? "Nothing: these are the default rules."
                                 : "Nothing: the presets have the same values."}}};
    }
    constexpr std::size_t baseline = 2; // After the label and the id.
    const std::size_t values = std::max<std::size_t>(2, comparison.presets.size());
    for (std::vector<Cell>& row : changes.rows) {
        for (Cell& cell : std::span(row).subspan(baseline, values)) {
            cell.tone = cell.text == row[baseline].text ? Tone::Plain : Tone::Changed;
        }
    }
    constexpr std::size_t mostBesideIds = 4;
    if (values > mostBesideIds) {
        dropColumn(changes, 1);
    }
    return {"What changed", {std::move(changes)}};
}

void addPresetNotes(Section& section, const std::vector<Preset>& presets)
{
    Bullets notes;
    for (const Preset& preset : presets) {
        if (!trimmed(preset.notes).empty()) {
            notes.items.push_back(fmt::format("{}: {}", preset.name, trimmed(preset.notes)));
        }
    }
    if (!notes.items.empty()) {
        section.blocks.emplace_back(std::move(notes));
    }
}

void addFailureSection(Report& report, const Comparison& comparison)
{
    if (const Failures failures = failuresOf(comparison); failures.count > 0) {
        report.sections.push_back(failureSection(failures, comparison.scenario.external));
    }
}

} // namespace soundcheck
