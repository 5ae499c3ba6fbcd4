#include "model/studies/saved_question.h"

#include "model/base/text.h"
#include "model/lab/finding.h"
#include "model/lab/measures/measured_game.h"
#include "model/lab/wording.h"
#include "model/report/chart_parts.h"
#include "model/report/comparison_charts.h"
#include "model/report/comparison_sheets.h"
#include "model/report/comparison_tables.h"
#include "model/report/questions/pacing_report.h"
#include "model/report/questions/question_parts.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

std::vector<Preset> presetsUnder(const StudyContext& context, const SavedQuestion& saved,
                                 const NamedKnobs& condition)
{
    std::vector<Preset> presets;
    for (const Preset& preset : context.presets) {
        for (const NamedKnobs& variant :
             saved.variants.empty() ? std::vector<NamedKnobs>(1) : saved.variants) {
            const int place = static_cast<int>(presets.size());
            presets.push_back(
                {.name = variant.label.empty() ? preset.name : preset.name + ", " + variant.label,
                 .knobs = overlaid(overlaid(preset.knobs, condition.knobs),
                                   overlaid(context.settings, variant.knobs)),
                 .colour = saved.variants.empty() ? preset.colour : place,
                 .id = place});
        }
    }
    return presets;
}

/// Rows under each condition go into one sheet of that name.
void addToSheets(StudyResult& result, Table sheet, const std::string& condition)
{
    sheet.columns.insert(sheet.columns.begin(), "condition");
    for (std::vector<Cell>& row : sheet.rows) {
        row.insert(row.begin(), condition);
    }
    const auto same = std::ranges::find(result.sheets, sheet.title, &Table::title);
    if (same == result.sheets.end()) {
        result.sheets.push_back(std::move(sheet));
    } else {
        std::ranges::move(sheet.rows, std::back_inserter(same->rows));
    }
}

/// "At 60 s waves: …"
std::string under(const std::string& condition, const std::string& finding)
{
    return condition.empty() ? finding : condition + ": " + finding;
}

void answerByMetric(const Lab& lab, const Question& question, const SavedQuestion& saved,
                    StudyResult& result)
{
    Section& section = result.sections.back();
    Comparison comparison = compare(lab, question, {.withDetail = !saved.byWave.empty()});
    for (MetricInfo& metric : comparison.model.metrics) {
        metric.advanced = std::ranges::count(saved.metrics, metric.id) == 0;
    }
    analyse(comparison);
    const auto presets = static_cast<int>(comparison.presets.size());
    for (int preset = presets > 1 ? 1 : 0; saved.byWave.empty() && preset < presets; ++preset) {
        const Finding finding = findingFor(comparison, preset);
        result.findings.push_back(under(section.heading, finding.headlineText()) + "\n" +
                                  finding.detail);
    }
    section.blocks.emplace_back(spreadChart(comparison, comparison.headline));
    section.blocks.emplace_back(resultsTable(comparison));
    addToSheets(result, comparisonSheets(comparison).back(), section.heading);
}

std::string courseOf(const Pacing& pacing, int track)
{
    const PacingTrack& own = pacing.tracks[track];
    const auto isCommon = [&](const PacedWave& wave) {
        return 2 * wave.figures.front().summary.count >= own.runs;
    };
    const auto last =
        own.waves.rend() - 1 - std::find_if(own.waves.rbegin(), own.waves.rend(), isCommon);
    const std::string subject = subjectOfTrack(pacing.coverage, track);
    if (last < 1) {
        return subject + ", most runs have no figure for any wave.";
    }
    std::vector<std::string> parts;
    for (std::size_t index = 0; index < std::min<std::size_t>(2, pacing.measures.size()); ++index) {
        const WaveMeasure& measure = pacing.measures[index];
        parts.push_back(
            fmt::format("{} from {} to {}", inSentence(measure.label),
                        meanText(own.waves[1].figures[index].summary),
                        meanText(own.waves[last].figures[index].summary, measure.unit)));
    }
    return fmt::format("{}, between wave 1 and wave {}, the last that half the runs have: {}.",
                       subject, last, listInWords(parts));
}

void answerByWave(const Lab& lab, const Question& question, const SavedQuestion& saved,
                  StudyResult& result)
{
    Section& section = result.sections.back();
    const Pacing pacing =
        measurePacing(lab, {.inquiry = {question}, .measures = saved.byWave, .ofWaveSeries = true});
    for (int track = 0; track < pacing.coverage.trackCount(); ++track) {
        result.findings.push_back(under(section.heading, courseOf(pacing, track)));
        if (pacing.coverage.presetOf(track) == 0) {
            std::ranges::move(pacingCharts(pacing, {pacing.coverage.playerOf(track)}),
                              std::back_inserter(section.blocks));
        }
        section.blocks.emplace_back(pacingTable(pacing, track));
    }
    addToSheets(result, pacingSheet(pacing), section.heading);
}

StudyResult answer(const StudyContext& context, const SavedQuestion& saved)
{
    const std::string& id = context.model->describe().id;
    const Model& model = measuredGame(context.model->game(), saved.measures).model(id);
    Lab lab = context.lab;
    lab.cache = lab.cache ? lab.cache : makeBatchCache();
    StudyResult result{.caveats = saved.caveats};
    std::vector<std::vector<KnobValues>> asked;
    for (const NamedKnobs& condition :
         saved.conditions.empty() ? std::vector<NamedKnobs>(1) : saved.conditions) {
        Question question{&model,
                          presetsUnder(context, saved, condition),
                          {.players = saved.players,
                           .seeds = context.seeds,
                           .metric = saved.metrics.empty() ? "" : saved.metrics.front(),
                           .gapBase = saved.players.front(),
                           .measures = saved.measures}};
        std::vector<KnobValues> rules;
        rules.reserve(question.presets.size());
        for (const Preset& preset : question.presets) {
            rules.push_back(model.describe().effectiveKnobs(preset.knobs));
        }
        const bool isOverruled = std::ranges::any_of(condition.knobs, [&](const auto& entry) {
            return context.overrides.contains(entry.first);
        });
        if (isOverruled || std::ranges::count(asked, rules) > 0) {
            continue;
        }
        asked.push_back(std::move(rules));
        result.sections.push_back({condition.label});
        if (!saved.metrics.empty()) {
            answerByMetric(lab, question, saved, result);
        }
        if (!saved.byWave.empty()) {
            answerByWave(lab, question, saved, result);
        }
    }
    return result;
}

} // namespace

std::function<StudyResult(const StudyContext&)> asking(SavedQuestion question)
{
    return [saved = std::move(question)](const StudyContext& context) {
        return answer(context, saved);
    };
}

} // namespace soundcheck
