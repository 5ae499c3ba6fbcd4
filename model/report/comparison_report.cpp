#include "model/report/comparison_report.h"

#include "model/api/game.h"
#include "model/api/revision_text.h"
#include "model/base/text.h"
#include "model/base/version.h"
#include "model/lab/finding.h"
#include "model/report/caveats.h"
#include "model/report/comparison_charts.h"
#include "model/report/comparison_sheets.h"
#include "model/report/comparison_tables.h"
#include "model/report/confirmation_report.h"
#include "model/report/failure_section.h"
#include "model/report/reproduction.h"
#include "model/report/run_sections.h"
#include "model/report/text/plain_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

std::string titleOf(const Comparison& comparison)
{
    const std::string& baseline = comparison.presets.front().name;
    std::vector<std::string> candidates;
    for (std::size_t preset = 1; preset < comparison.presets.size(); ++preset) {
        candidates.push_back(comparison.presets[preset].name);
    }
    if (candidates.empty()) {
        return fmt::format("{} on the {}", baseline, comparison.model.name);
    }
    const bool few = candidates.size() <= 3;
    return fmt::format("{} against {}",
                       few ? listInWords(candidates) : counted(std::ssize(candidates), "candidate"),
                       baseline);
}

std::vector<std::string> findingsOf(const Comparison& comparison,
                                    const std::optional<Confirmation>& confirmation)
{
    std::vector<std::string> findings;
    const auto presetCount = static_cast<int>(comparison.presets.size());
    for (int preset = presetCount > 1 ? 1 : 0; preset < presetCount; ++preset) {
        const Finding finding =
            verdictFor(comparison, confirmation ? &*confirmation : nullptr, preset);
        std::vector<std::string> lines{oneLine(finding.headlineText()), oneLine(finding.detail)};
        std::ranges::transform(finding.notes, std::back_inserter(lines), oneLine);
        findings.push_back(join(lines, "\n"));
    }
    return findings;
}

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

struct Results {
    Section headline;
    Section others{"Other metrics"};
};

/// The headline and its companion get a table each, so that the other metrics do not bury them.
Results resultSections(const Comparison& comparison)
{
    Results results{{"Results", {Paragraph{scenarioText(comparison)}}}};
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

Section chartSection(const Comparison& comparison, const std::vector<Chart>& extras)
{
    Section section{"Charts",
                    {spreadChart(comparison, comparison.headline), seedChart(comparison)}};
    for (int player = 0; player < std::ssize(comparison.players); ++player) {
        const bool hasSeries = !comparison.model.series.empty() &&
                               !comparison.outcomes[player].front().batch->details.empty();
        if (hasSeries) {
            section.blocks.emplace_back(seriesChart(comparison, player));
        }
    }
    section.blocks.insert(section.blocks.end(), extras.begin(), extras.end());
    return section;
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

/// The findings have already said that runs failed.
void addFailureSection(Report& report, const Comparison& comparison)
{
    if (const Failures failures = failuresOf(comparison); failures.count > 0) {
        report.sections.push_back(failureSection(failures, comparison.scenario.external));
    }
}

Section reproductionSection(const Comparison& comparison,
                            const std::optional<Confirmation>& confirmation)
{
    std::string basis = fmt::format("revision {} of the {}", revisionAsRead(comparison.model),
                                    comparison.model.name);
    std::string script = reproductionScript(comparison);
    if (confirmation && confirmation->runs && confirmation->botModel.confirms) {
        basis += fmt::format(" and revision {} of the {}", confirmation->botModel.revision,
                             confirmation->botModel.name);
        script += comparison.scenario.seeds.areNamed()
                      ? " \\\n  --confirm"
                      : fmt::format(" \\\n  --confirm-seeds {}", confirmation->seeds);
    }
    const std::string words =
        fmt::format("Written by Soundcheck {}, from {}. On that revision, "
                    "pasting this into a shell {}:",
                    programVersion(), basis,
                    comparison.model.deterministic ? "gives the same figures"
                                                   : "plays it afresh, with other luck");
    return {"To reproduce it", {Paragraph{words}, Command{script}}};
}

/// The runs that the verdicts rest on, if that is one model's for every candidate.
const Comparison& runsBehindVerdicts(const Comparison& quick,
                                     const std::optional<Confirmation>& confirmation)
{
    const auto isJudged = [](const ConfirmedPreset& preset) {
        return preset.verdictAt.has_value();
    };
    return confirmation && confirmation->runs &&
                   std::ranges::all_of(confirmation->presets, isJudged)
               ? *confirmation->runs
               : quick;
}

/// The quick model's runs stay last, since a CSV file holds the last sheet.
std::vector<Table> sheetsFor(const Comparison& quick, const ReportOptions& options)
{
    std::vector<Table> sheets;
    if (options.confirmation && options.confirmation->runs) {
        sheets.push_back(confirmationTable(*options.confirmation));
        sheets.back().title = "Forecast and verdict";
        for (Table& sheet : comparisonSheets(*options.confirmation->runs, options.stop)) {
            sheet.title = "Verdict " + lowerCase(sheet.title);
            sheets.push_back(std::move(sheet));
        }
    }
    std::ranges::move(comparisonSheets(quick, options.stop), std::back_inserter(sheets));
    return sheets;
}

} // namespace

Report comparisonReport(const Model& quickModel, const Comparison& quick,
                        const ReportOptions& options)
{
    const Comparison& comparison = runsBehindVerdicts(quick, options.confirmation);
    const Model& model =
        &comparison == &quick ? quickModel : quickModel.game().model(comparison.model.id);
    const ModelDescription& today = model.describe();
    Report report{titleOf(comparison), findingsOf(quick, options.confirmation)};
    std::ranges::move(doubtsAbout(comparison, today), std::back_inserter(report.findings));

    std::vector<Section>& sections = report.sections;
    Results results = resultSections(comparison);
    sections.push_back({std::string(notesHeading)});
    sections.push_back(changesSection(comparison));
    addPresetNotes(sections.back(), comparison.presets);
    sections.push_back(std::move(results.headline));
    if (options.confirmation) {
        sections.push_back(confirmationSection(quick, *options.confirmation));
    }
    addFailureSection(report, comparison);
    sections.push_back(chartSection(comparison, options.extraCharts));
    sections.push_back(std::move(results.others));
    // Another revision would replay runs that the figures do not describe.
    if (today.hasFrames && today.revision == comparison.model.revision) {
        sections.push_back(typicalRunSection(model, comparison, options.stop));
    }
    sections.push_back(bookmarkSection(quickModel, options.bookmarks, options.stop));

    Bullets caveats{options.extraCaveats};
    std::ranges::move(caveatsOf(comparison, today), std::back_inserter(caveats.items));
    sections.push_back({"Caveats", {std::move(caveats)}});
    sections.push_back(reproductionSection(quick, options.confirmation));
    if (options.withSheets) {
        report.sheets = sheetsFor(quick, options);
    }
    return withNotes(std::move(report), options.notes);
}

Report withNotes(Report report, const std::string& notes)
{
    auto section = std::ranges::find(report.sections, notesHeading, &Section::heading);
    if (section == report.sections.end()) {
        section = report.sections.insert(section, {std::string(notesHeading)});
    }
    section->blocks.clear();
    if (!trimmed(notes).empty()) {
        section->blocks.emplace_back(Paragraph{std::string(trimmed(notes))});
    }
    return report;
}

Report briefReport(const Comparison& quick, const std::optional<Confirmation>& confirmation)
{
    const Comparison& comparison = runsBehindVerdicts(quick, confirmation);
    const auto [headline, others] = resultSections(comparison);
    Report report{"", findingsOf(quick, confirmation), {headline, others}};
    if (confirmation) {
        report.sections.insert(report.sections.begin() + 1,
                               confirmationSection(quick, *confirmation));
    }
    if (comparison.presets.size() > 1) {
        report.sections.push_back(changesSection(comparison));
    }
    addFailureSection(report, comparison);
    return report;
}

} // namespace soundcheck
