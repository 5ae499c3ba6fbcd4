#include "model/report/comparison_report.h"

#include "model/api/game.h"
#include "model/api/revision_text.h"
#include "model/base/text.h"
#include "model/base/version.h"
#include "model/lab/decisions/scorecard_text.h"
#include "model/lab/finding.h"
#include "model/report/caveats.h"
#include "model/report/comparison_sections.h"
#include "model/report/comparison_sheets.h"
#include "model/report/confirmation_report.h"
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
                      : fmt::format(" \\\n  --confirm-seeds {}{}", confirmation->seeds,
                                    confirmation->looks.size() > 1 ? "+" : "");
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
    return {"To reproduce it", {Paragraph{words}, Command{forAnySystem(script)}}};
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
        for (const ComparisonPtr& look : options.confirmation->looks | std::views::drop(1)) {
            for (Table& sheet : comparisonSheets(*look, options.stop)) {
                sheet.title =
                    fmt::format("{} on {}", sheet.title, counted(look->seedCount(), "seed"));
                sheets.push_back(std::move(sheet));
            }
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
