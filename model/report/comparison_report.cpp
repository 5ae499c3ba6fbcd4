#include "model/report/comparison_report.h"

#include "model/api/game.h"
#include "model/api/revision_text.h"
#include "model/base/text.h"
#include "model/base/version.h"
#include "model/lab/decisions/scorecard_text.h"
#include "model/lab/finding.h"
#include "model/report/caveats.h"
#include "model/report/cells.h"
#include "model/report/chart_parts.h"
#include "model/report/comparison_charts.h"
#include "model/report/comparison_sheets.h"
#include "model/report/comparison_tables.h"
#include "model/report/confirmation_report.h"
#include "model/report/failure_section.h"
#include "model/report/reproduction.h"
#include "model/report/run_sections.h"
#include "model/report/scorecard_report.h"
#include "model/report/text/plain_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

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

Section chartSection(const Comparison& comparison, const Scorecard& card)
{
    Section section{"Charts"};
    if (const auto rows = usualTradeOff(card); rows && card.presets.size() > 2) {
        section.blocks = {tradeOffChart(card, rows->first, rows->second),
                          Paragraph{tradeOffSentence(card, rows->first, rows->second)}};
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

/// Without the metrics that are 0 or missing under every preset and player.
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
    constexpr std::size_t baseline = 2; // After the label and the id.
    const std::size_t values = std::max<std::size_t>(2, comparison.presets.size());
    for (std::vector<Cell>& row : changes.rows) {
        for (Cell& cell : std::span(row).subspan(baseline, values)) {
            cell.tone = cell.text == row[baseline].text ? Tone::Plain : Tone::Changed;
        }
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

Section reproductionSection(const Comparison& comparison, const ReportOptions& options)
{
    const std::optional<Confirmation>& confirmation = options.confirmation;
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
    if (!options.goalsText.empty()) {
        script = fmt::format(
            "cat > reproduced-goals.json <<'END'\n{}\nEND\n{} --goals reproduced-goals.json",
            trimmed(options.goalsText), script);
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
    if (options.scorecard && options.scorecard->goalCount > 0) {
        sheets.push_back(scorecardSheet(*options.scorecard));
    }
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

/// Makes the sections of one report. Only those that are asked for cost anything.
class SectionMaker {
public:
    SectionMaker(const Model& quickModel, const Comparison& quick, const ReportOptions& options)
        : m_quickModel(quickModel),
          m_quick(quick),
          m_options(options),
          m_runs(runsBehindVerdicts(quick, options.confirmation)),
          m_model(&m_runs == &quick ? quickModel : quickModel.game().model(m_runs.model.id)),
          m_card(options.scorecard ? *options.scorecard : usualScorecard())
    {
    }

    const Comparison& runs() const { return m_runs; }

    /// One candidate's verdict says it all, unless there are goals or a choice to tell of.
    std::vector<std::string> findings() const
    {
        std::vector<std::string> findings;
        if (isOfMany() || m_card.goalCount > 0 || favouriteOf(m_card, m_options.decisions)) {
            findings.push_back(recommendationOf(m_card, m_options.decisions));
        }
        if (!isOfMany()) {
            std::ranges::move(findingsOf(m_quick, m_options.confirmation),
                              std::back_inserter(findings));
        }
        std::ranges::move(doubtsAbout(m_runs, m_model.describe()), std::back_inserter(findings));
        return findings;
    }

    Section notes() const { return withNotes({}, m_options.notes).sections.front(); }
    Section scorecard() const { return scorecardSection(m_card, m_options.decisions); }

    Section changes() const
    {
        Section section = changesSection(m_runs);
        addPresetNotes(section, m_runs.presets);
        return section;
    }

    Section decisions() const
    {
        std::vector<Preset> presets = m_quick.presets;
        presets.insert(presets.end(), m_options.parked.begin(), m_options.parked.end());
        return decisionsSection(presets, m_options.decisions);
    }

    Section verdicts() const
    {
        return isOfMany() ? Section{"Each candidate's verdict",
                                    {Bullets{findingsOf(m_quick, m_options.confirmation)}}}
                          : Section();
    }

    Section results() const { return resultSections(m_runs).headline; }

    Section forecast() const
    {
        return m_options.confirmation ? confirmationSection(m_quick, *m_options.confirmation)
                                      : Section();
    }

    Section charts() const { return chartSection(m_runs, m_card); }
    Section series() const { return seriesSection(m_runs); }
    Section pinned() const { return pinnedSection(m_options.plan.charts, m_quick.presets); }
    Section metrics() const { return withoutZeros(resultSections(m_runs).others); }

    Section run() const
    {
        // Another revision would replay runs that the figures do not describe.
        const ModelDescription& today = m_model.describe();
        if (!today.hasFrames || today.revision != m_runs.model.revision) {
            return {};
        }
        const std::optional<int> favourite = favouriteOf(m_card, m_options.decisions);
        return typicalRunSection(
            m_model, m_runs, m_options.stop,
            {m_options.plan.featured,
             favourite ? std::optional(m_card.presets[*favourite].id) : std::nullopt, isOfMany()});
    }

    Section bookmarks() const
    {
        return bookmarkSection(m_quickModel, m_options.bookmarks, m_options.stop);
    }

    Section caveats() const
    {
        return {"Caveats", {Bullets{caveatsOf(m_runs, m_model.describe())}}};
    }

    Section reproduction() const { return reproductionSection(m_quick, m_options); }

private:
    bool isOfMany() const { return m_quick.presets.size() > 2; }

    Scorecard usualScorecard() const
    {
        const std::optional<Confirmation>& confirmation = m_options.confirmation;
        return scorecardOf({.stop = m_options.stop}, m_quick,
                           confirmation ? &*confirmation : nullptr, {});
    }

    const Model& m_quickModel;
    const Comparison& m_quick;
    const ReportOptions& m_options;
    const Comparison& m_runs;
    const Model& m_model;
    Scorecard m_card;
};

struct SectionRecipe {
    ReportSection about;
    Section (SectionMaker::*make)() const;
};

// Workspaces hold these ids.
constexpr auto sectionRecipes = std::to_array<SectionRecipe>({
    {{"notes", "Your notes"}, &SectionMaker::notes},
    {{"scorecard", "Scorecard"}, &SectionMaker::scorecard},
    {{"changes", "What changed"}, &SectionMaker::changes},
    {{"decisions", "Decisions"}, &SectionMaker::decisions},
    {{"verdicts", "Each candidate's verdict"}, &SectionMaker::verdicts},
    {{"results", "Results in full", false}, &SectionMaker::results},
    {{"forecast", "Forecast and verdict", false}, &SectionMaker::forecast},
    {{"charts", "Charts"}, &SectionMaker::charts},
    {{"series", "Over the run", false}, &SectionMaker::series},
    {{"pinned", "Chosen charts"}, &SectionMaker::pinned},
    {{"run", "The featured run"}, &SectionMaker::run},
    {{"bookmarks", "Bookmarks"}, &SectionMaker::bookmarks},
    {{"metrics", "Other metrics", false}, &SectionMaker::metrics},
    {{"caveats", "Caveats"}, &SectionMaker::caveats},
    {{"reproduce", "To reproduce it"}, &SectionMaker::reproduction},
});

} // namespace

std::span<const ReportSection> reportSections()
{
    static const auto sections = [] {
        std::array<ReportSection, sectionRecipes.size()> all;
        std::ranges::transform(sectionRecipes, all.begin(), &SectionRecipe::about);
        return all;
    }();
    return sections;
}

std::vector<std::string> sectionsWanted(const ReportPlan& plan, std::size_t presets)
{
    std::vector<std::string> ids = plan.sections;
    for (const ReportSection& section : reportSections()) {
        if (plan.sections.empty() && (section.isForMany || presets <= 2)) {
            ids.emplace_back(section.id);
        }
    }
    return ids;
}

Report comparisonReport(const Model& quickModel, const Comparison& quick,
                        const ReportOptions& options)
{
    const SectionMaker maker(quickModel, quick, options);
    const ReportPlan& plan = options.plan;
    Report report{trimmed(plan.title).empty() ? titleOf(maker.runs()) : plan.title,
                  maker.findings()};
    for (const std::string& id : sectionsWanted(plan, quick.presets.size())) {
        for (const SectionRecipe& recipe : sectionRecipes) {
            if (recipe.about.id == id) {
                report.sections.push_back((maker.*recipe.make)());
            }
        }
    }
    // Nobody may leave these out.
    addFailureSection(report, maker.runs());
    if (options.withSheets) {
        report.sheets = sheetsFor(quick, options);
    }
    return report;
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

Report briefReport(const Comparison& quick, const std::optional<Confirmation>& confirmation,
                   const std::optional<Scorecard>& scorecard)
{
    const Comparison& comparison = runsBehindVerdicts(quick, confirmation);
    const auto [headline, others] = resultSections(comparison);
    Report report{"", findingsOf(quick, confirmation), {headline, others}};
    if (confirmation) {
        report.sections.insert(report.sections.begin() + 1,
                               confirmationSection(quick, *confirmation));
    }
    if (scorecard) {
        report.findings.insert(report.findings.begin(), recommendationOf(*scorecard, {}));
        report.sections.insert(report.sections.begin(), scorecardSection(*scorecard));
    }
    if (comparison.presets.size() > 1) {
        report.sections.push_back(changesSection(comparison));
    }
    addFailureSection(report, comparison);
    return report;
}

} // namespace soundcheck
