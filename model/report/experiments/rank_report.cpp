#include "model/base/lists.h"
#include "model/base/text.h"
#include "model/lab/wording.h"
#include "model/report/cells.h"
#include "model/report/experiments/experiment_parts.h"
#include "model/report/experiments/experiment_reports.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

constexpr std::size_t mostLeadersNamed = 3;
constexpr std::size_t mostBars = 12;

/// The report's part on one outcome.
class OutcomeWriter {
public:
    OutcomeWriter(const Ranking& ranking, const RankOutcome& outcome)
        : m_ranking(ranking),
          m_outcome(outcome),
          m_info(ranking.testbed.infoOf(outcome.readout))
    {
        for (const int factor : outcome.order) {
            if (outcome.screenings[factor].influence == Influence::Clear) {
                (ranking.factors[factor].triedAlone ? m_triedAlone : m_numbers).push_back(factor);
            }
        }
    }

    std::string finding() const;
    Section section() const;
    void addToSheet(Table& sheet) const;

private:
    const Screening& screeningOf(int factor) const { return m_outcome.screenings[factor]; }
    std::string rangeOf(int factor) const;
    std::string moveThatRaises(int factor) const;
    std::string advice(int factor) const;
    Chart screeningChart() const;
    Table screeningTable() const;
    Table aloneTable() const;
    void addIndices(Section& section) const;

    const Ranking& m_ranking;
    const RankOutcome& m_outcome;
    MetricInfo m_info;
    std::vector<int> m_numbers;    ///< The factors with a clear effect, the greatest first,
    std::vector<int> m_triedAlone; ///< and the same for those tried alone.
};

std::string OutcomeWriter::rangeOf(int factor) const
{
    const RankFactor& each = m_ranking.factors[factor];
    const Knob& knob = m_ranking.knobOf(factor);
    if (knob.control == Control::Slider && !each.triedAlone) {
        return spanText(knob, each.range.from, each.range.to);
    }
    std::vector<std::string> options;
    options.reserve(each.range.values.size());
    for (const KnobValue& value : each.range.values) {
        options.push_back(valueWithUnit(knob, value));
    }
    return each.triedAlone
               ? fmt::format("{} → {}", valueWithUnit(knob, each.own), listInWords(options, "or"))
               : join(options, ", ");
}

/// "lower", "higher", "on", or "it depends" where the other knobs decide.
std::string OutcomeWriter::moveThatRaises(int factor) const
{
    const int direction = screeningOf(factor).direction();
    const Knob& knob = m_ranking.knobOf(factor);
    if (direction == 0) {
        return "it depends";
    }
    if (knob.control == Control::Slider) {
        return direction > 0 ? "higher" : "lower";
    }
    return valueWithUnit(knob, m_ranking.factors[factor].at(direction > 0 ? 1 : 0));
}

std::string OutcomeWriter::advice(int factor) const
{
    return fmt::format("{} ({})", inSentence(m_ranking.knobOf(factor).label),
                       moveThatRaises(factor));
}

std::string OutcomeWriter::finding() const
{
    const std::string how =
        fmt::format("{} screened · {}", counted(std::ssize(m_ranking.factors), "knob"),
                    m_ranking.isInGroups() && m_ranking.failures.count == 0
                        ? m_ranking.testbed.description().name
                        : seedsAndModel(m_ranking.testbed, m_ranking.failures));
    if (m_numbers.empty() && m_triedAlone.empty()) {
        return fmt::format("No knob clearly moves the {}\n{}", inSentence(m_info.label), how);
    }
    if (m_numbers.empty()) {
        const int first = m_triedAlone.front();
        return fmt::format("What most moves the {}: {} ({})\n{}", inSentence(m_info.label),
                           inSentence(m_ranking.knobOf(first).label), rangeOf(first), how);
    }
    std::vector<std::string> named;
    for (std::size_t place = 0; place < std::min(mostLeadersNamed, m_numbers.size()); ++place) {
        named.push_back(advice(m_numbers[place]));
    }
    const int first = m_numbers.front();
    const Summary& size = screeningOf(first).size;
    std::string alone;
    if (!m_triedAlone.empty() && screeningOf(m_triedAlone.front()).size.mean > size.mean) {
        const int greatest = m_triedAlone.front();
        alone =
            fmt::format(". Tried alone, “{}” {} does more: {}", m_ranking.knobOf(greatest).label,
                        rangeOf(greatest), signedNumber(screeningOf(greatest).effect.mean));
    }
    return fmt::format("What most {} the {}: {}\nSteps in {} move it at a mean rate of {} for the "
                       "span from {} (95%: {}){} · {}",
                       m_outcome.readout.over ? "widens" : "raises", inSentence(m_info.label),
                       listInWords(named), inSentence(m_ranking.knobOf(first).label),
                       withUnit(roundedNumber(size.mean), m_info.unit), rangeOf(first),
                       intervalText(size.low, size.high), alone, how);
}

Chart OutcomeWriter::screeningChart() const
{
    const char* const rises = m_outcome.readout.over ? "widens" : "rises";
    Chart chart{std::string("How steeply each knob acts over its range") +
                    (m_ranking.isInGroups() ? "" : ", by Morris's screening"),
                {"Change in " + inSentence(m_info.label), m_info.unit}};
    ChartSeries bars{fmt::format("as the knob goes up: right if it {}", rises), Mark::Bars,
                     m_ranking.testbed.presets().front().colour};
    ChartSeries noise{"seed noise", Mark::Bars};
    for (std::size_t place = 0; place < std::min(mostBars, m_numbers.size()); ++place) {
        const int factor = m_numbers[place];
        const Screening& screening = screeningOf(factor);
        const auto row = static_cast<double>(place);
        const double side = screening.effect.mean < 0 ? -1 : 1;
        const auto [low, high] =
            std::minmax({side * screening.size.low, side * screening.size.high});
        chart.y.categories.push_back(m_ranking.knobOf(factor).label);
        bars.points.push_back(
            {side * screening.size.mean, row, low, high,
             fmt::format("Over {}{}", rangeOf(factor),
                         screening.direction() == 0 ? "\nIts sign depends on other knobs" : ""),
             factor});
        noise.points.push_back({.x = side * screening.noise, .y = row, .tag = factor});
    }
    chart.series = {std::move(bars), std::move(noise)};
    return chart;
}

Table OutcomeWriter::screeningTable() const
{
    Table table{m_info.unit.empty() ? "" : "Effects, in " + m_info.unit,
                {"Knob", "Range", m_outcome.readout.over ? "Widens when" : "Rises when", "Effect",
                 "95% interval", "Seed noise", "Id"}};
    for (const int factor : m_numbers) {
        const Screening& screening = screeningOf(factor);
        const Knob& knob = m_ranking.knobOf(factor);
        table.rows.push_back({knob.label, rangeOf(factor), moveThatRaises(factor),
                              figureCell(screening.size.mean),
                              intervalText(screening.size.low, screening.size.high),
                              figureCell(screening.noise), knob.id});
    }
    return table;
}

Table OutcomeWriter::aloneTable() const
{
    Table table{"Tried alone", {"Knob", "Tried", "Change", "95% interval", "Seed noise", "Id"}};
    for (const int factor : m_triedAlone) {
        const Screening& screening = screeningOf(factor);
        const Knob& knob = m_ranking.knobOf(factor);
        table.rows.push_back({knob.label, rangeOf(factor), signedCell(screening.effect.mean),
                              intervalText(screening.effect.low, screening.effect.high),
                              figureCell(screening.noise), knob.id});
    }
    return table;
}

Cell percentCell(double share)
{
    return {std::isnan(share) ? "–" : fixedNumber(100 * share, 0) + "%", 100 * share};
}

Cell percentInterval(const VarianceShare& share)
{
    return std::isnan(share.low) ? "–"
                                 : fmt::format("{} to {}%", fixedNumber(100 * share.low, 0),
                                               fixedNumber(100 * share.high, 0));
}

void OutcomeWriter::addIndices(Section& section) const
{
    const SobolIndices& indices = m_outcome.indices;
    std::vector<int> order;
    for (int leader = 0; leader < std::ssize(indices.total); ++leader) {
        if (!std::isnan(indices.total[leader].value)) {
            order.push_back(leader);
        }
    }
    if (order.empty()) {
        return;
    }
    std::ranges::stable_sort(order, {}, [&](int leader) { return -indices.total[leader].value; });
    const std::string title = "The leaders' shares of the variance, by Sobol's indices";
    Chart chart{title, {"Share of the variance in " + inSentence(m_info.label), "%"}};
    chart.series = {
        {"alone", Mark::Bars},
        {"with its interactions", Mark::Bars, m_ranking.testbed.presets().front().colour}};
    Table table{title, {"Knob", "Alone", "95% interval", "With interactions", "95% interval"}};
    for (const int leader : order) {
        const int factor = m_ranking.leaders[leader];
        const auto row = static_cast<double>(chart.y.categories.size());
        const auto bar = [&](const VarianceShare& share) {
            return ChartPoint{100 * share.value, row, 100 * share.low,
                              100 * share.high,  "",  factor};
        };
        chart.y.categories.push_back(m_ranking.knobOf(factor).label);
        chart.series[0].points.push_back(bar(indices.alone[leader]));
        chart.series[1].points.push_back(bar(indices.total[leader]));
        table.rows.push_back({chart.y.categories.back(), percentCell(indices.alone[leader].value),
                              percentInterval(indices.alone[leader]),
                              percentCell(indices.total[leader].value),
                              percentInterval(indices.total[leader])});
    }
    std::string spread =
        fmt::format("Together the leaders move the mean by a standard deviation of {}.",
                    withUnit(roundedNumber(indices.factorSd), m_info.unit));
    if (!std::isnan(indices.seedSd)) {
        spread += fmt::format(" Seed noise moves one run by {}, and is not counted in the shares.",
                              withUnit(roundedNumber(indices.seedSd), m_info.unit));
    }
    section.blocks.insert(section.blocks.end(),
                          {std::move(chart), std::move(table), Paragraph{spread}});
}

Section OutcomeWriter::section() const
{
    Section section{m_info.label};
    if (!m_numbers.empty()) {
        section.blocks.insert(section.blocks.end(), {screeningChart(), screeningTable()});
    }
    addIndices(section);
    if (!m_triedAlone.empty()) {
        section.blocks.emplace_back(aloneTable());
    }
    return section;
}

const std::vector<std::string> sheetColumns{
    "player", "metric",    "rank",       "knob",   "range",     "influence",
    "effect", "low",       "high",       "signed", "sd",        "noise",
    "alone",  "alone low", "alone high", "total",  "total low", "total high"};

void OutcomeWriter::addToSheet(Table& sheet) const
{
    int place = 0;
    for (const int factor : m_outcome.order) {
        const Screening& screening = screeningOf(factor);
        const KnobRange& range = m_ranking.factors[factor].range;
        std::vector<Cell> row{playerKey(m_ranking.testbed, m_outcome.readout),
                              m_info.id,
                              figureCell(++place),
                              range.id,
                              rangeOf(factor),
                              std::string(nameOf(screening.influence))};
        std::vector<double> figures{screening.size.mean,   screening.size.low,  screening.size.high,
                                    screening.effect.mean, screening.effect.sd, screening.noise};
        const auto leader =
            std::ranges::find(m_ranking.leaders, factor) - m_ranking.leaders.begin();
        if (leader < std::ssize(m_ranking.leaders)) {
            for (const VarianceShare& share :
                 {m_outcome.indices.alone[leader], m_outcome.indices.total[leader]}) {
                figures.insert(figures.end(), {share.value, share.low, share.high});
            }
        }
        std::ranges::transform(figures, std::back_inserter(row), figureCell);
        sheet.rows.push_back(std::move(row));
    }
}

/// The factors whose greatest influence on any outcome is this.
std::vector<int> factorsWith(const Ranking& ranking, Influence influence)
{
    std::vector<int> factors;
    for (int factor = 0; factor < std::ssize(ranking.factors); ++factor) {
        const auto of = [factor](const RankOutcome& outcome) {
            return outcome.screenings[factor].influence;
        };
        if (of(std::ranges::min(ranking.outcomes, {}, of)) == influence) {
            factors.push_back(factor);
        }
    }
    return factors;
}

Section listOf(const Ranking& ranking, Influence influence, std::string heading,
               std::string_view meaning)
{
    std::vector<std::string> ids;
    for (const int factor : factorsWith(ranking, influence)) {
        ids.push_back(ranking.factors[factor].range.id);
    }
    if (ids.empty()) {
        return {};
    }
    constexpr std::size_t mostNamed = 20; // The CSV and the JSON have them all.
    return {std::move(heading),
            {Paragraph{fmt::format("{}: {}.", meaning,
                                   join(cutShort(ids, mostNamed, "other knob"), ", "))}}};
}

Section noEffectSection(const Ranking& ranking)
{
    Bullets knobs;
    for (const int factor : factorsWith(ranking, Influence::None)) {
        const Knob& knob = ranking.knobOf(factor);
        const std::string& why = ranking.whyNone[factor];
        const std::string name = fmt::format("{} ({})", knob.label, knob.id);
        knobs.items.push_back(why.starts_with(name) ? why
                                                    : fmt::format("{} changed no run.{}{}", name,
                                                                  why.empty() ? "" : " ", why));
    }
    return knobs.items.empty() ? Section() : Section{"No effect", {std::move(knobs)}};
}

std::vector<std::string> caveatsOn(const Ranking& ranking)
{
    const RankEffort& effort = ranking.effort;
    std::vector<std::string> caveats{fmt::format(
        "An effect is the change that a knob's whole range would make, averaged without its sign "
        "over {} trajectories (Morris's μ*). Seed noise is the effect that luck alone would show.",
        effort.trajectories)};
    if (ranking.isInGroups()) {
        caveats = {fmt::format(
            "All the knobs moved at once, among their ends and their middles, to find suspects. "
            "Those were then measured on fresh seeds: {} in all. An effect is how far the result "
            "travels over a knob's range. One that shows only beside another knob's can be missed.",
            counted(ranking.screenedRuns, "run"))};
    }
    caveats.push_back(
        ranking.askedRanges.empty()
            ? fmt::format("The order depends on the ranges. Each number went {}% of its value each "
                          "way, within its slider. Toggles, dropdowns, small counts and rules at 0 "
                          "were tried alone. Give ranges to ask about others.",
                          effort.spanPercent)
            : "The order depends on the ranges that were given.");
    if (!ranking.leaders.empty()) {
        caveats.push_back(fmt::format(
            "The Sobol indices come from {} of {} each, on seeds that the screening did not use. "
            "Only the leaders moved, and every other knob had the preset's value.",
            counted(ranking.outcomes.front().indices.rows, "sample"),
            counted(ranking.sobolSeeds, "seed")));
    }
    if (ranking.cappedRuns > 0) {
        caveats.push_back(
            fmt::format("{} of the screening's {} reached the cap, so effects hold only within it.",
                        roundedNumber(static_cast<double>(ranking.cappedRuns)),
                        counted(ranking.screenedRuns, "run")));
    }
    if (ranking.testbed.scenario().seeds.size() == 1 && !ranking.isInGroups()) {
        caveats.emplace_back("With one seed, an effect cannot be told from noise.");
    }
    return caveats;
}

} // namespace

Report rankReport(const Ranking& ranking)
{
    const Testbed& testbed = ranking.testbed;
    Report report{"Which knobs matter on " + testbed.presets().front().name};
    Table sheet{"Knobs", sheetColumns};
    for (auto outcome = ranking.outcomes.rbegin(); outcome != ranking.outcomes.rend(); ++outcome) {
        const OutcomeWriter writer(ranking, *outcome);
        report.findings.push_back(writer.finding());
        report.sections.push_back(writer.section());
        writer.addToSheet(sheet);
    }
    report.sheets.push_back(std::move(sheet));
    report.sections.push_back(listOf(ranking, Influence::InNoise, "Within the seed noise",
                                     ranking.isInGroups()
                                         ? "These move it by no more than luck could"
                                         : "These change runs, but by no more than luck could"));
    report.sections.push_back(noEffectSection(ranking));
    report.sections.push_back(listOf(ranking, Influence::Untested, "Not tested",
                                     "No step of these could be both played and measured"));

    const RankEffort& effort = ranking.effort;
    std::vector<std::string> options = commandOptions("rank", testbed, ranking.askedRanges,
                                                      ranking.outcomes.front().readout.metric);
    options.push_back(fmt::format("--trajectories {} --leaders {} --samples {} --span {}",
                                  effort.trajectories, effort.leaders, effort.samples,
                                  effort.spanPercent));
    addSmallPrint(report, testbed, {std::move(options), caveatsOn(ranking), ranking.failures});
    return report;
}

} // namespace soundcheck
