#include "model/report/scorecard_report.h"

#include "model/base/lists.h"
#include "model/base/text.h"
#include "model/lab/decisions/scorecard_text.h"
#include "model/lab/wording.h"
#include "model/report/cells.h"
#include "model/report/text/plain_text.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

std::string gradeWord(const ScoreRow& row, const Score& score)
{
    constexpr std::array ofGoal{"", "met", "missed", "unclear", "", "", "", ""};
    constexpr std::array ofMeasure{"", "better",    "worse",    "unclear",
                                   "", "identical", "not read", ""};
    if (score.grade == Grade::Moved) {
        return std::string(nameOf(score.change->verdict));
    }
    return (row.measure ? ofMeasure : ofGoal).at(static_cast<std::size_t>(score.grade));
}

Axis axisOfRow(const ScoreRow& row)
{
    const bool namesUnit = !row.measure && row.label.find(row.unit) != std::string::npos;
    return {row.label, namesUnit ? "" : row.unit};
}

/// An open side of an interval is not drawn.
ChartPoint pointOfScore(double place, const Score& score)
{
    const bool isClosed = std::isfinite(score.low) && std::isfinite(score.high);
    return {.x = place,
            .y = std::isfinite(score.value) ? score.value : missing,
            .low = isClosed ? score.low : missing,
            .high = isClosed ? score.high : missing};
}

/// From the least to the greatest of its figures, their intervals and its bounds.
std::pair<double, double> extentOf(const ScoreRow& row)
{
    std::vector<double> figures = row.bounds;
    for (const Score& score : row.scores) {
        figures.insert(figures.end(), {score.value, score.low, score.high});
    }
    std::erase_if(figures, [](double figure) { return !std::isfinite(figure); });
    return {quantile(figures, 0), quantile(figures, 1)};
}

void addBoundLines(Chart& chart, const ScoreRow& across, const ScoreRow& up)
{
    const auto add = [&](ChartPoint from, ChartPoint to) {
        if (std::isfinite(from.x + from.y + to.x + to.y)) {
            chart.series.push_back({.name = "Goal",
                                    .dash = Dash::Dotted,
                                    .inLegend = chart.series.empty(),
                                    .points = {std::move(from), std::move(to)}});
        }
    };
    const auto [left, right] = extentOf(across);
    const auto [bottom, top] = extentOf(up);
    for (const double bound : across.bounds) {
        add({bound, bottom}, {bound, top});
    }
    for (const double bound : up.bounds) {
        add({left, bound}, {right, bound});
    }
}

/// How often one preset is ahead of another in the one row and behind it in the other.
int conflictsBetween(const ScoreRow& first, const ScoreRow& second)
{
    int conflicts = 0;
    for (std::size_t one = 0; one < first.scores.size(); ++one) {
        for (std::size_t other = 0; other < first.scores.size(); ++other) {
            conflicts += first.scores[one].merit > first.scores[other].merit &&
                                 second.scores[one].merit < second.scores[other].merit
                             ? 1
                             : 0;
        }
    }
    return conflicts;
}

} // namespace

Tone toneOf(Grade grade)
{
    constexpr std::array tones{Tone::Plain, Tone::Good,     Tone::Bad,      Tone::Doubtful,
                               Tone::Plain, Tone::Doubtful, Tone::Doubtful, Tone::Doubtful};
    return tones.at(static_cast<std::size_t>(grade));
}

Table scorecardTable(const Scorecard& card, const Decisions& decisions)
{
    Table table{"", {""}};
    std::vector<Cell> standings{"Decision"};
    bool isAnyDecided = false;
    for (const Preset& preset : card.presets) {
        const Standing standing = decisionOn(decisions, preset).standing;
        isAnyDecided = isAnyDecided || standing != Standing::Open;
        const bool isBaseline = table.columns.size() == 1 && standing == Standing::Open;
        standings.push_back(toned(isBaseline ? "baseline" : std::string(nameOf(standing)),
                                  standing == Standing::Chosen ? Tone::Changed : Tone::Plain));
        table.columns.push_back(preset.name);
    }
    if (isAnyDecided) {
        table.rows.push_back(std::move(standings));
    }
    const std::string usual = usualModelOf(card);
    for (int index = 0; index < std::ssize(card.rows); ++index) {
        if (card.goalCount > 0 && (index == 0 || index == card.goalCount)) {
            table.rows.push_back({toned(index == 0 ? "Goals" : "Measures", Tone::Heading)});
        }
        const ScoreRow& row = card.rows[index];
        std::vector<Cell>& cells = table.rows.emplace_back(1, row.title());
        for (int preset = 0; preset < std::ssize(card.presets); ++preset) {
            const Score& score = row.scores[preset];
            cells.push_back(
                toned({scoreText(row, preset, usual), score.value}, toneOf(score.grade)));
        }
    }
    return table;
}

Section scorecardSection(const Scorecard& card, const Decisions& decisions)
{
    std::string key = scorecardBasis(card);
    key += card.goalCount > 0 ? " A goal is met (✓), missed (✗) or unclear (?)." : "";
    if (card.presets.size() > 1) {
        key += fmt::format(
            " ▲ and ▼ are clear changes from {}, marked ✓ or ✗ where one way is better.",
            card.presets.front().name);
    }
    Section section{"Scorecard", {scorecardTable(card, decisions), Paragraph{key}}};
    Bullets problems;
    for (const ScoreRow& row : card.rows) {
        for (const Score& score : row.scores) {
            if (score.model.empty()) {
                addOnce(problems.items, row.label + ": " + score.evidence);
            }
        }
    }
    if (!problems.items.empty()) {
        section.blocks.emplace_back(std::move(problems));
    }
    return section;
}

Table scorecardSheet(const Scorecard& card)
{
    Table sheet{"Scorecard",
                {"Row", "Kind", "Preset", "Value", "Low", "High", "Unit", "Change", "Verdict",
                 "Model", "Seeds"}};
    for (const ScoreRow& row : card.rows) {
        for (std::size_t preset = 0; preset < card.presets.size(); ++preset) {
            const Score& score = row.scores[preset];
            const Difference change = score.change.value_or(Difference());
            sheet.rows.push_back(
                {row.label, row.measure ? "measure" : "goal", card.presets[preset].name,
                 figureCell(score.value), figureCell(score.low), figureCell(score.high), row.unit,
                 signedCell(change.mean * (change.toPercent > 0 ? change.toPercent : 1)),
                 gradeWord(row, score), score.model, figureCell(score.seeds)});
        }
    }
    return sheet;
}

std::string recommendationOf(const Scorecard& card, const Decisions& decisions)
{
    for (const Preset& preset : card.presets) {
        if (const Decision decision = decisionOn(decisions, preset);
            decision.standing == Standing::Chosen) {
            const std::string lead = fmt::format("{} was {}. {}", preset.name,
                                                 standingText(decision, preset), decision.reason);
            return fmt::format("{}\n{}", trimmed(oneLine(lead)), oneLine(scorecardSentence(card)));
        }
    }
    return oneLine(scorecardSentence(card));
}

Section decisionsSection(const std::vector<Preset>& presets, const Decisions& decisions)
{
    Bullets lines;
    for (const Preset& preset : presets) {
        const Decision decision = decisionOn(decisions, preset);
        if (decision.standing == Standing::Rejected || decision.standing == Standing::Shortlisted) {
            lines.items.emplace_back(trimmed(fmt::format(
                "{} was {}. {}", preset.name, standingText(decision, preset), decision.reason)));
        }
    }
    return lines.items.empty() ? Section{"Decisions"} : Section{"Decisions", {std::move(lines)}};
}

std::optional<std::pair<int, int>> usualTradeOff(const Scorecard& card)
{
    std::optional<std::pair<int, int>> best;
    std::tuple most{false, false, -1};
    const auto hasFigures = [&](int row) {
        return std::isfinite(card.rows[row].scores.back().value);
    };
    for (int y = 0; y < std::ssize(card.rows); ++y) {
        for (int x = y + 1; x < std::ssize(card.rows); ++x) {
            const std::tuple worth{hasFigures(x) && hasFigures(y), x < card.goalCount,
                                   conflictsBetween(card.rows[x], card.rows[y])};
            if (worth > most) {
                most = worth;
                best = {x, y};
            }
        }
    }
    return best;
}

Chart tradeOffChart(const Scorecard& card, int xRow, int yRow)
{
    const ScoreRow& across = card.rows[xRow];
    const ScoreRow& up = card.rows[yRow];
    Chart chart{"Trade-off", axisOfRow(across), axisOfRow(up)};
    const auto placeOf = [&](int preset) {
        const double x = across.scores[preset].value;
        return pointOfScore(std::isfinite(x) ? x : missing, up.scores[preset]);
    };
    addBoundLines(chart, across, up);
    ChartSeries front{.name = "Unbeaten", .dash = Dash::Dashed};
    for (const int preset : unbeatenOn(across, up)) {
        front.points.push_back({placeOf(preset).x, placeOf(preset).y});
    }
    std::erase_if(front.points, [](const ChartPoint& point) { return std::isnan(point.x); });
    std::ranges::sort(front.points, {}, &ChartPoint::x);
    if (front.points.size() > 1) {
        chart.series.push_back(std::move(front));
    }
    for (int preset = 0; preset < std::ssize(card.presets); ++preset) {
        const Preset& rules = card.presets[preset];
        ChartPoint point = placeOf(preset);
        if (std::isnan(point.x)) {
            continue;
        }
        point.tag = preset;
        if (const ChartPoint wide = pointOfScore(0, across.scores[preset]); !std::isnan(wide.low)) {
            chart.series.push_back({.name = rules.name,
                                    .colour = rules.colour,
                                    .faint = true,
                                    .inLegend = false,
                                    .points = {{wide.low, point.y}, {wide.high, point.y}}});
        }
        chart.series.push_back(
            {.name = rules.name, .mark = Mark::Markers, .colour = rules.colour, .points = {point}});
    }
    return chart;
}

std::string tradeOffSentence(const Scorecard& card, int xRow, int yRow)
{
    std::vector<std::string> names;
    for (const int preset : unbeatenOn(card.rows[xRow], card.rows[yRow])) {
        names.push_back(card.presets[preset].name);
    }
    const auto isAssumed = [&](int row) {
        return card.rows[row].measure && card.rows[row].better == Better::Unstated;
    };
    return names.empty()
               ? ""
               : fmt::format("Nothing beats {} on both{}.", listInWords(names, "or"),
                             isAssumed(xRow) || isAssumed(yRow) ? ", if higher is better" : "");
}

Report evidenceReport(const Scorecard& card, int row)
{
    const ScoreRow& scores = card.rows[row];
    Table table{"", {"Preset", "Value", "95% interval", "Verdict", "Model", "Seeds"}};
    Chart chart{.title = scores.label, .y = axisOfRow(scores)};
    Bullets stories;
    for (std::size_t preset = 0; preset < card.presets.size(); ++preset) {
        const Preset& rules = card.presets[preset];
        const Score& score = scores.scores[preset];
        table.rows.push_back({rules.name,
                              {score.figure, score.value},
                              score.interval,
                              toned(gradeWord(scores, score), toneOf(score.grade)),
                              capitalised(score.model),
                              figureCell(score.seeds)});
        stories.items.push_back(rules.name + ": " + score.evidence);
        chart.x.categories.push_back(rules.name);
        chart.series.push_back({.name = rules.name,
                                .mark = Mark::Markers,
                                .colour = rules.colour,
                                .inLegend = false,
                                .points = {pointOfScore(static_cast<double>(preset), score)}});
    }
    chart.y.name = scores.measure ? chart.y.name : "Figure";
    return {scores.title(), {}, {{"", {std::move(table), std::move(chart), std::move(stories)}}}};
}

} // namespace soundcheck
