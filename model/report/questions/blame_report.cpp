#include "model/report/questions/blame_report.h"

#include "model/base/lists.h"
#include "model/base/text.h"
#include "model/lab/finding.h"
#include "model/lab/observations.h"
#include "model/lab/wording.h"
#include "model/report/cells.h"
#include "model/report/chart_parts.h"
#include "model/report/questions/question_parts.h"
#include "model/report/reproduction.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace soundcheck {
namespace {

constexpr std::size_t mostBarsInReport = 16;

bool hasChances(const Blame& blame)
{
    return !blame.subject.per->empty();
}

/// "knockout events", or "damage of hit events".
std::string thingsBlamed(const Blame& blame)
{
    const bool isFilter = blame.label.find(':') != std::string::npos;
    const std::string events =
        (isFilter ? "“" + blame.label + "”" : inSentence(blame.label)) + " events";
    return blame.subject.sum.empty() ? events : "totals of " + blame.subject.sum + " in " + events;
}

std::string withInterval(const Summary& summary)
{
    return std::isnan(summary.low)
               ? meanText(summary)
               : fmt::format("{} ({})", meanText(summary), intervalText(summary));
}

std::string percentOf(double share)
{
    return std::isnan(share) ? roundedNumber(share)
                             : fixedNumber(100 * share, share < 0.1 ? 1 : 0) + "%";
}

/// By the low end of its interval, so that one unlucky meeting does not come first.
double assuredRate(const BlameFigure& figure)
{
    return std::fmax(figure.perChance.low, 0) + 1e-9 * std::fmax(figure.perChance.mean, 0);
}

std::string changesInWords(const Blame& blame, int track)
{
    constexpr std::size_t mostNamed = 4;
    const std::optional<Difference>& total = blame.total.figures[track].change;
    if (!total) {
        return {};
    }
    std::vector<std::string> moved;
    for (const BlameRow& row : blame.rows) {
        if (const Difference& change = *row.figures[track].change; isClear(change)) {
            moved.push_back(fmt::format("{} ({})", row.value, meanText(change)));
        }
    }
    return fmt::format(" Against {}, the total {}{}.", blame.coverage.plan.presets.front().name,
                       changeInWords(*total),
                       moved.empty() ? ""
                                     : ". Clearly changed: " +
                                           listInWords(cutShort(moved, mostNamed, "other")));
}

Table blameTable(const Blame& blame, int track)
{
    Table table{subjectOfTrack(blame.coverage, track),
                {capitalised(join(blame.subject.by, ", ")), "Per run", "95% interval", "Share"}};
    if (hasChances(blame)) {
        table.columns.insert(table.columns.end(), {"Per " + *blame.subject.per, "Its interval"});
    }
    if (blame.total.figures[track].change) {
        table.columns.insert(table.columns.end(), {"Change", "Verdict"});
    }
    const auto addRow = [&](const BlameRow& row, double share) {
        const BlameFigure& figure = row.figures[track];
        std::vector<Cell>& cells = table.rows.emplace_back();
        cells = {row.value,
                 {meanText(figure.perRun), figure.perRun.mean},
                 intervalText(figure.perRun),
                 {percentOf(share), share}};
        if (hasChances(blame)) {
            cells.insert(cells.end(), {{meanText(figure.perChance), figure.perChance.mean},
                                       intervalText(figure.perChance)});
        }
        if (figure.change) {
            cells.insert(cells.end(), {{meanText(*figure.change), figure.change->mean},
                                       verdictText(*figure.change)});
        }
    };
    for (const BlameRow& row : blame.rows) {
        if (const BlameFigure& figure = row.figures[track];
            figure.example || (figure.change && figure.change->mean != 0)) {
            addRow(row, figure.share);
        }
    }
    addRow(blame.total, table.rows.empty() ? missing : 1);
    return table;
}

Table blameSheet(const Blame& blame)
{
    Table sheet{"Blame",
                {"preset", "player", "value", "per run", "low", "high", "share", "chances",
                 "per chance", "per chance low", "per chance high", "difference", "difference low",
                 "difference high", "verdict"}};
    for (int track = 0; track < blame.coverage.trackCount(); ++track) {
        for (const BlameRow& row : blame.rows) {
            const BlameFigure& figure = row.figures[track];
            const Difference change = figure.change.value_or(Difference());
            std::vector<Cell>& cells = sheet.rows.emplace_back(trackCells(blame.coverage, track));
            cells.push_back(row.values.size() == 1 ? typedCell(row.values.front()) : row.value);
            for (const double value :
                 {figure.perRun.mean, figure.perRun.low, figure.perRun.high, figure.share,
                  hasChances(blame) ? figure.perChance.count : missing, figure.perChance.mean,
                  figure.perChance.low, figure.perChance.high, change.mean, change.low,
                  change.high}) {
                cells.push_back(figureCell(value));
            }
            cells.emplace_back(figure.change ? verdictText(change) : "");
        }
    }
    return sheet;
}

std::string blameOptions(const BlameSubject& subject)
{
    return fmt::format("blame --event {} --by {}{} --per {}", shellWord(subject.events),
                       shellWord(join(subject.by, ",")),
                       subject.sum.empty() ? "" : " --sum " + shellWord(subject.sum),
                       subject.per->empty() ? "none" : shellWord(*subject.per));
}

std::string worstInWords(const WorstSeeds& found)
{
    const MetricInfo& metric = found.metric;
    const double scale = metric.kind == MetricKind::Rate ? 100 / metric.always : 1;
    return std::isinf(found.threshold)
               ? inSentence(metric.label) + " never comes"
               : fmt::format("{} is {} or {}", inSentence(metric.label),
                             withUnit(roundedNumber(found.threshold * scale), unitOf(metric)),
                             metric.better == Better::Lower ? "more" : "less");
}

} // namespace

std::string blameSentence(const Blame& blame, int track)
{
    return subjectOfTrack(blame.coverage, track) + ", " + blameClaims(blame, track);
}

std::string blameClaims(const Blame& blame, int track)
{
    const BlameFigure& total = blame.total.figures[track];
    if (!total.example) {
        return fmt::format("there are no {} in {}.{}", thingsBlamed(blame),
                           counted(total.perRun.count, "run"), changesInWords(blame, track));
    }
    const auto figureOf = [track](const BlameRow& row) -> auto& { return row.figures[track]; };
    const BlameRow& most = *std::ranges::max_element(
        blame.rows, {}, [&](const BlameRow& row) { return figureOf(row).perRun.mean; });
    const std::string by = listInWords(blame.subject.by);
    const auto rivals = std::ranges::count_if(blame.rows, [&](const BlameRow& row) {
        return &row != &most && figureOf(row).example &&
               !(figureOf(row).perRun.high < figureOf(most).perRun.low);
    });
    std::string text = fmt::format(
        "{} come to {} a run. By {}, {} has the most: {}{}.", thingsBlamed(blame),
        withInterval(total.perRun), by, most.value, percentOf(figureOf(most).share),
        rivals == 0 ? "" : fmt::format(", though {} may have as many", counted(rivals, "other")));
    const BlameRow& worst = *std::ranges::max_element(
        blame.rows, {}, [&](const BlameRow& row) { return assuredRate(figureOf(row)); });
    if (hasChances(blame) && figureOf(worst).perChance.low > 0) {
        text +=
            fmt::format(" For each {} of its own, {} has {}, against {} over all.",
                        *blame.subject.per, worst.value, withInterval(figureOf(worst).perChance),
                        roundedNumber(total.perChance.mean));
    }
    return text + changesInWords(blame, track);
}

Chart blameChart(const Blame& blame, int player, BlameScale scale, std::size_t mostRows)
{
    const std::vector<Preset>& presets = blame.coverage.plan.presets;
    const std::size_t firstTrack = player * presets.size();
    const bool isPerRun = scale == BlameScale::PerRun;
    const auto sizeOf = [&](int row) {
        double size = 0;
        for (const BlameFigure& figure :
             std::span(blame.rows[row].figures).subspan(firstTrack, presets.size())) {
            size += isPerRun ? std::abs(figure.perRun.mean) : assuredRate(figure);
        }
        return size;
    };
    std::vector<int> rows(blame.rows.size());
    std::iota(rows.begin(), rows.end(), 0);
    if (!blame.isOrdered) {
        std::erase_if(rows, [&](int row) { return !(sizeOf(row) > 0); });
        std::ranges::stable_sort(rows, std::greater(), sizeOf);
    }
    const std::size_t all = rows.size();
    rows.resize(blame.isOrdered ? all : std::min(all, mostRows));

    const std::string per = isPerRun ? "Per run" : "Per " + *blame.subject.per;
    Chart chart{.title = fmt::format("{}: {} by {}", per, thingsBlamed(blame),
                                     listInWords(blame.subject.by)),
                .y = {per}};
    chart.title += rows.size() < all ? fmt::format(" ({} of {})", rows.size(), all) : "";
    for (const int row : rows) {
        chart.x.categories.push_back(blame.rows[row].value);
    }
    for (std::size_t preset = 0; preset < presets.size(); ++preset) {
        ChartSeries bars{presets[preset].name, Mark::Bars, presets[preset].colour};
        for (const int row : rows) {
            const BlameFigure& figure = blame.rows[row].figures[firstTrack + preset];
            ChartPoint point = pointFor(static_cast<double>(bars.points.size()),
                                        isPerRun ? figure.perRun : figure.perChance);
            point.note = isPerRun ? percentOf(figure.share) + " of all"
                                  : fmt::format("Out of {}", roundedNumber(figure.perChance.count));
            point.tag = row;
            bars.points.push_back(std::move(point));
        }
        chart.series.push_back(std::move(bars));
    }
    return chart;
}

Report blameReport(const Blame& blame)
{
    const Coverage& coverage = blame.coverage;
    const auto presets = static_cast<int>(coverage.plan.presets.size());
    Report report{.title = fmt::format("{} by {}", capitalised(thingsBlamed(blame)),
                                       listInWords(blame.subject.by)),
                  .sheets = {blameSheet(blame)}};
    for (int player = 0; player < std::ssize(coverage.plan.players); ++player) {
        Section section{capitalised(coverage.plan.players[player].play)};
        for (const BlameScale scale : {BlameScale::PerRun, BlameScale::PerChance}) {
            if (!blame.rows.empty() && (scale == BlameScale::PerRun || hasChances(blame))) {
                section.blocks.emplace_back(blameChart(blame, player, scale, mostBarsInReport));
            }
        }
        for (int track = player * presets; track < (player + 1) * presets; ++track) {
            report.findings.push_back(blameSentence(blame, track));
            section.blocks.emplace_back(blameTable(blame, track));
        }
        report.sections.push_back(std::move(section));
    }
    report.findings.back() += "\n" + basisOf(coverage);
    addSmallPrint(
        report, coverage, blameOptions(blame.subject),
        {"A longer run has more events. The largest of many rows owes something to luck."});
    return report;
}

std::vector<std::string> worstSeedsSentences(const WorstSeeds& found)
{
    const std::string subject = subjectOfTrack(found.coverage, 0);
    if (std::isnan(found.threshold)) {
        return {fmt::format("{}, {} is the same in every run, so none is worst.", subject,
                            inSentence(found.metric.label))};
    }
    const std::string seeds = counted(found.coverage.seedCount(), "seed");
    std::vector<std::string> lines{fmt::format(
        "{}, the worst seeds are those where {}. {}", subject, worstInWords(found),
        !found.rules.empty()   ? fmt::format("What they share was found on {}, and held on as many "
                                               "fresh ones.",
                                             seeds)
        : found.rulesTried > 0 ? fmt::format("No pattern was found: {} from {} did not hold on as "
                                             "many fresh ones.",
                                             counted(found.rulesTried, "rule"), seeds)
                               : fmt::format("No pattern was found in {}.", seeds))};
    for (const SeedRule& rule : found.rules) {
        lines.push_back(
            fmt::format("Where {}, {} of {} are among the worst, against {} of the rest.",
                        rule.inWords(), withInterval(rule.inside.worst),
                        counted(rule.inside.seeds, "seed"), meanText(rule.outside.worst)));
    }
    return lines;
}

Report worstSeedsReport(const WorstSeeds& found)
{
    Report report{"What the worst seeds share", worstSeedsSentences(found)};
    report.findings.back() +=
        fmt::format("\n{} · looked at {}", basisOf(found.coverage), listInWords(found.facts));
    const std::string outcome = axisFor(found.metric).title();
    Table table{"On the fresh seeds",
                {"Rule", "Seeds", "Among the worst", "Of the rest", outcome, "In the rest",
                 "Example seed", "As a filter"}};
    Chart chart{.title = "The share of seeds that are among the worst",
                .x = {.name = "Among the worst", .unit = "%", .min = 0},
                .series = {{"Where it holds", Mark::Bars, enemyColour}, {"Elsewhere", Mark::Bars}}};
    for (const SeedRule& rule : found.rules) {
        table.rows.push_back({rule.inWords(),
                              figureCell(rule.inside.seeds),
                              {meanText(rule.inside.worst), rule.inside.worst.mean},
                              {meanText(rule.outside.worst), rule.outside.worst.mean},
                              figureCell(rule.inside.outcome.mean),
                              figureCell(rule.outside.outcome.mean),
                              std::to_string(rule.example.seed),
                              rule.formula()});
        for (const bool isInside : {true, false}) {
            ChartPoint bar = pointFor(static_cast<double>(chart.y.categories.size()),
                                      (isInside ? rule.inside : rule.outside).worst);
            std::swap(bar.x, bar.y);
            chart.series[isInside ? 0 : 1].points.push_back(std::move(bar));
        }
        chart.y.categories.push_back(rule.inWords());
    }
    if (!found.rules.empty()) {
        report.sections.push_back({"", {std::move(chart), table}});
    }
    report.sheets = {std::move(table)};
    addSmallPrint(
        report, found.coverage, "worst --metric " + shellWord(found.metric.id),
        {"A pattern that covers few seeds, or moves them little, takes more seeds to find."});
    return report;
}

} // namespace soundcheck
