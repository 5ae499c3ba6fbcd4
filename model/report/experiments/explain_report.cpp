#include "model/base/text.h"
#include "model/lab/finding.h"
#include "model/lab/wording.h"
#include "model/report/cells.h"
#include "model/report/experiments/experiment_parts.h"
#include "model/report/experiments/experiment_reports.h"
#include "model/report/waterfall.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace soundcheck {
namespace {

constexpr std::size_t mostNamed = 3;
constexpr std::size_t mostSteps = 14;

/// The groups, from the greatest share either way.
std::vector<std::size_t> bySize(const Attribution& attribution)
{
    std::vector<std::size_t> order(attribution.shares.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t group) {
        const double share = attribution.shares[group].mean;
        return std::isnan(share) ? 0 : -std::abs(share);
    });
    return order;
}

std::string labelOf(const ChangeGroup& group)
{
    return group.changes.size() == 1
               ? group.changes.front()
               : fmt::format("{} ({})", group.name, counted(std::ssize(group.changes), "knob"));
}

std::string headlineOn(const Explanation& explanation, const Attribution& attribution)
{
    const MetricInfo info = explanation.testbed.infoOf(attribution.readout);
    if (attribution.total.pairs == 0) {
        return info.label + " has no seed with a value throughout";
    }
    if (attribution.total.allCapped) {
        return info.label + " cannot be compared, since every run reaches the cap";
    }
    std::vector<std::string> named;
    for (const std::size_t group : bySize(attribution)) {
        const Difference& share = attribution.shares[group];
        if (isClear(share) && named.size() < mostNamed) {
            named.push_back(fmt::format("{} from {}", signedNumber(share.mean),
                                        inSentence(explanation.groups[group].name)));
        }
    }
    std::string change = "changes by " + meanText(attribution.total, info.unit);
    if (attribution.total.verdict == Verdict::Identical) {
        change = "is identical";
    } else if (attribution.total.verdict == Verdict::Unclear) {
        change = "does not clearly change";
    }
    return fmt::format("{} {}{}{}", info.label, change, named.empty() ? "" : ": ",
                       listInWords(named));
}

std::string findingOn(const Explanation& explanation, const Attribution& attribution)
{
    const Difference& total = attribution.total;
    return fmt::format("{}\nFrom {} to {}: {} in all{} (95%: {}) · {}",
                       headlineOn(explanation, attribution), meanText(attribution.baseline),
                       meanText(attribution.candidate), meanText(total), capText(total),
                       intervalText(total), seedsAndModel(explanation.testbed));
}

Chart waterfallOf(const Explanation& explanation, const Attribution& attribution)
{
    const Testbed& testbed = explanation.testbed;
    const MetricInfo info = testbed.infoOf(attribution.readout);
    Chart chart{fmt::format("From {} to {}, change by change", testbed.presets().front().name,
                            testbed.presets().back().name),
                {"Change in " + inSentence(info.label), info.unit}};
    ChartSeries steps = waterfallSeries("Share of the difference", testbed.presets().back().colour);
    steps.inLegend = false;
    const auto add = [&](std::string label, double start, const Difference& share,
                         std::string note) {
        const auto row = static_cast<double>(chart.y.categories.size());
        chart.y.categories.push_back(std::move(label));
        steps.points.push_back(
            {start + share.mean, row, start + share.low, start + share.high, std::move(note)});
        return start + share.mean;
    };
    const std::vector<std::size_t> order = bySize(attribution);
    const std::size_t shown = order.size() > mostSteps ? mostSteps - 1 : order.size();
    double sum = 0;
    for (std::size_t place = 0; place < shown; ++place) {
        const ChangeGroup& group = explanation.groups[order[place]];
        sum = add(labelOf(group), sum, attribution.shares[order[place]],
                  group.changes.size() > 1 ? join(group.changes, "\n") : "");
    }
    if (shown < order.size()) {
        add(counted(static_cast<int>(order.size() - shown), "other change"), sum,
            {.mean = attribution.total.mean - sum}, "");
    }
    add("All together", 0, attribution.total, "");
    chart.series.push_back(std::move(steps));
    return chart;
}

Table sharesTable(const Explanation& explanation, const Attribution& attribution)
{
    const std::string unit = explanation.testbed.infoOf(attribution.readout).unit;
    Table table{unit.empty() ? "" : "Shares, in " + unit,
                {"Change", "Share", "95% interval", "Verdict", "By itself"}};
    const auto add = [&](const std::string& label, const Difference& share, Cell alone) {
        const bool none = share.verdict == Verdict::Identical;
        table.rows.push_back({label, signedCell(share.mean), intervalText(share.low, share.high),
                              none ? "no effect" : verdictText(share), std::move(alone)});
    };
    for (const std::size_t group : bySize(attribution)) {
        add(labelOf(explanation.groups[group]), attribution.shares[group],
            signedCell(attribution.alone[group]));
    }
    add("All together", attribution.total, {});
    return table;
}

Table sharesSheet(const Explanation& explanation)
{
    Table sheet{"Shares",
                {"player", "metric", "group", "knobs", "share", "low", "high", "verdict", "alone",
                 "total"}};
    for (const Attribution& attribution : explanation.attributions) {
        for (const std::size_t index : bySize(attribution)) {
            const ChangeGroup& group = explanation.groups[index];
            const Difference& share = attribution.shares[index];
            std::vector<std::string> ids;
            for (const auto& [id, value] : group.set) {
                ids.push_back(id);
            }
            sheet.rows.push_back({playerKey(explanation.testbed, attribution.readout),
                                  explanation.testbed.infoOf(attribution.readout).id, group.name,
                                  join(ids, " "), figureCell(share.mean), figureCell(share.low),
                                  figureCell(share.high), std::string(nameOf(share.verdict)),
                                  figureCell(attribution.alone[index]),
                                  figureCell(attribution.total.mean)});
        }
    }
    return sheet;
}

Section bulletSection(std::string heading, std::vector<std::string> items)
{
    return items.empty() ? Section() : Section{std::move(heading), {Bullets{std::move(items)}}};
}

std::vector<std::string> groupsInFull(const Explanation& explanation)
{
    std::vector<std::string> items;
    for (const ChangeGroup& group : explanation.groups) {
        if (group.changes.size() > 1) {
            items.push_back(fmt::format("{}: {}.", group.name, join(group.changes, "; ")));
        }
    }
    return items;
}

std::vector<std::string> caveatsOn(const Explanation& explanation)
{
    std::vector<std::string> caveats{
        "A share is a Shapley value: what the change adds, averaged over the orders in which the "
        "changes could be made. Where it differs from the figure by itself, changes interact."};
    caveats.push_back(explanation.exact
                          ? "Every mixture of the two presets was played, so the shares are exact "
                            "for these seeds."
                          : fmt::format("{} were sampled. The intervals allow for that, and the "
                                        "shares still add up to the total.",
                                        counted(explanation.orders, "order")));
    if (const int absent = explanation.attributions.back().baseline.absent; absent > 0) {
        caveats.push_back(
            fmt::format("{} had no value under some mixture, and none of those is counted.",
                        counted(absent, "seed")));
    }
    return caveats;
}

} // namespace

Report explainReport(const Explanation& explanation)
{
    const Testbed& testbed = explanation.testbed;
    Report report{fmt::format("Why {} differs from {}", testbed.presets().back().name,
                              testbed.presets().front().name)};
    if (explanation.groups.empty()) {
        report.findings.push_back(explanation.inertChanges.empty()
                                      ? "The two presets have the same values"
                                      : "Nothing that differs can change a run of the " +
                                            testbed.description().name);
    } else {
        for (auto each = explanation.attributions.rbegin(); each != explanation.attributions.rend();
             ++each) {
            report.findings.push_back(findingOn(explanation, *each));
            report.sections.push_back(
                {testbed.infoOf(each->readout).label,
                 {waterfallOf(explanation, *each), sharesTable(explanation, *each)}});
        }
    }
    report.sections.push_back(bulletSection("Knobs that move together", groupsInFull(explanation)));
    report.sections.push_back(
        bulletSection("Changes that do nothing here", explanation.inertChanges));
    report.sheets.push_back(sharesSheet(explanation));

    std::vector<std::string> options = commandOptions("explain", testbed, {}, explanation.metric);
    options.back() += fmt::format(" --orders {}", explanation.orders);
    addSmallPrint(report, testbed,
                  {std::move(options), caveatsOn(explanation), explanation.failures});
    return report;
}

} // namespace soundcheck
