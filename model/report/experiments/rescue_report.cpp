#include "model/report/experiments/rescue_report.h"

#include "model/base/text.h"
#include "model/lab/wording.h"
#include "model/report/cells.h"
#include "model/report/chart_parts.h"
#include "model/report/experiments/experiment_parts.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

std::string verdictOn(const Rescue& rescue, const MetricInfo& info)
{
    const auto amount = [&](double value) { return withUnit(roundedNumber(value), info.unit); };
    const SeedFigures& before = rescue.before;
    if (before.seed >= before.typical) {
        return fmt::format("This seed needs no rescue: it reaches {}, and the typical run {}.\n"
                           "Watch a worse seed, and run this again.",
                           amount(before.seed), roundedNumber(before.typical));
    }
    if (rescue.remedies.empty()) {
        return fmt::format("No one knob lifts this seed from {} to the typical run's {}.\n"
                           "Sweep two knobs together, or tune to a goal on a low percentile.",
                           roundedNumber(before.seed), amount(before.typical));
    }
    const Remedy& first = rescue.remedies.front();
    const std::string smallPrint =
        first.isLuck
            ? "It does not help bad runs in general, so it may be luck."
            : fmt::format("Of the changes that do so and help other bad runs too, it moves "
                          "the typical run least, to {}. Confirm it with bots.",
                          roundedNumber(first.figures.typical));
    return fmt::format("{} lifts this seed from {} to {}. The typical run was {}.\n{}",
                       first.change, roundedNumber(before.seed), amount(first.figures.seed),
                       roundedNumber(before.typical), smallPrint);
}

Table remedyTable(const Rescue& rescue, const MetricInfo& info)
{
    Table table{axisFor(info).title(), {"Change", "This seed", "Typical run", "10th percentile"}};
    const auto addRow = [&](const std::string& change, const SeedFigures& figures) {
        table.rows.push_back({change, figureCell(figures.seed), figureCell(figures.typical),
                              figureCell(figures.poor)});
    };
    addRow("None", rescue.before);
    for (const Remedy& remedy : rescue.remedies) {
        addRow(remedy.change + (remedy.isLuck ? " (luck)" : ""), remedy.figures);
    }
    return table;
}

} // namespace

Report rescueReport(const Rescue& rescue)
{
    const Testbed& testbed = rescue.testbed;
    const MetricInfo info = testbed.infoOf({});
    Report report{
        .title = fmt::format("Rescuing seed {} of {}", rescue.seed, testbed.presets().front().name),
        .findings = {verdictOn(rescue, info)},
        .sheets = {remedyTable(rescue, info)}};
    if (rescue.knobsTried == 0) {
        return report;
    }
    report.sections.push_back({"Each knob's smallest move that works", {report.sheets.front()}});
    const Bullets advice{
        {fmt::format("{} tried, each by itself: the basic game rules. The typical run is the "
                     "median ({}).",
                     counted(rescue.knobsTried, "knob"), seedsAndModel(testbed, {})),
         "One seed is an illustration, and a change can save it by luck. One that helps bad runs "
         "in general raises the 10th percentile too. Add it as a preset to get its verdict.",
         "Confirm a change with bots before you trust it. A quick model can credit a knob for "
         "which the full rules give nothing."}};
    report.sections.push_back({"How to read it", {advice}});
    return report;
}

} // namespace soundcheck
