#include "model/lab/experiments/sweep.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/knobs/knob_settings.h"
#include "model/lab/experiments/varied_knobs.h"
#include "model/lab/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace soundcheck {
namespace {

constexpr std::int64_t mostCells = 100'000;
constexpr int suggestedParts = 10;
constexpr std::size_t mostCellWarnings = 3;

std::int64_t checkedCellCount(const SweepRequest& request, std::int64_t players)
{
    if (request.ranges.empty() && request.settings.empty()) {
        throw InputError("A sweep needs a knob to vary. Add one.");
    }
    constexpr double beyondAnyLimit = 1e18;
    double cells = std::max<double>(1, std::ssize(request.settings));
    for (const KnobRange& range : request.ranges) {
        if (range.isInterval()) {
            const Knob knob = variedKnob(*request.question.model->describe().registry, range);
            throw InputError(
                fmt::format("{}: a sweep needs a step too. Write FROM:TO:STEP, such as {}:{}.",
                            range.id, rangeText(range),
                            exactNumber(roundStep(knob, range.to - range.from, suggestedParts))));
        }
        cells *= static_cast<double>(range.values.size());
    }
    const double runs =
        cells * static_cast<double>(request.question.scenario.seeds.size() * players);
    checkRunCount(static_cast<std::int64_t>(std::min(runs, beyondAnyLimit)));
    if (cells > mostCells) {
        throw InputError(fmt::format("That is {}, which is past the limit of {} in a sweep. Take "
                                     "larger steps or fewer knobs.",
                                     counted(static_cast<std::int64_t>(cells), "cell"),
                                     counted(mostCells, "cell")));
    }
    return static_cast<std::int64_t>(cells);
}

/// Every knob that any of the settings sets, with the values that it takes. A setting that leaves
/// one out is given the preset's value.
std::vector<KnobRange> completeSettings(std::vector<KnobValues>& settings, const Question& question)
{
    const Registry& registry = *question.model->describe().registry;
    const KnobValues base = overlaid(question.presets.front().knobs, question.scenario.overrides);
    std::vector<KnobRange> ranges;
    for (const Knob* knob : registry.knobsAndCurves()) {
        const auto setsIt = [&](const KnobValues& each) { return each.contains(knob->id); };
        if (std::ranges::any_of(settings, setsIt)) {
            std::set<KnobValue> values;
            for (KnobValues& setting : settings) {
                values.insert(setting.emplace(knob->id, valueOf(*knob, base)).first->second);
            }
            ranges.push_back({knob->id, {values.begin(), values.end()}});
        }
    }
    return ranges;
}

std::vector<Variation> variationsOf(const Sweep& sweep)
{
    std::vector<Variation> variations;
    for (const SweepCell& cell : sweep.cells) {
        if (cell.refusal.empty()) {
            variations.push_back({cell.set, sweep.testbed.scenario().seeds});
        }
    }
    return variations;
}

void warnOfRefusals(Sweep& sweep)
{
    const auto isRefused = [](const SweepCell& cell) { return !cell.refusal.empty(); };
    const auto refused = std::ranges::count_if(sweep.cells, isRefused);
    if (refused == 0) {
        return;
    }
    const auto first = std::ranges::find_if(sweep.cells, isRefused);
    const std::string name = sweep.nameOf(first - sweep.cells.begin());
    if (refused == std::ssize(sweep.cells)) {
        throw InputError(first->refusal).at(name);
    }
    sweep.testbed.warn(fmt::format("{} of {} cannot be played, and left blank. The first is {}: {}",
                                   roundedNumber(static_cast<double>(refused)),
                                   counted(std::ssize(sweep.cells), "cell"), name, first->refusal));
}

/// The model's doubts about the first few cells that raise new ones.
void warnOfValues(Sweep& sweep)
{
    Testbed& testbed = sweep.testbed;
    const std::size_t most = testbed.warnings().size() + mostCellWarnings;
    const int player = static_cast<int>(testbed.players().size()) - 1;
    for (const SweepCell& cell : sweep.cells) {
        if (cell.refusal.empty() && testbed.warnings().size() < most) {
            for (const std::string& warning :
                 testbed.model().warnings(testbed.knobsFor(cell.set, player))) {
                testbed.warn(warning);
            }
        }
    }
}

} // namespace

Sweep planSweep(const SweepRequest& request)
{
    const Registry& registry = *request.question.model->describe().registry;
    std::vector<KnobValues> settings = request.settings;
    const std::vector<KnobRange> ranges =
        settings.empty() ? request.ranges : completeSettings(settings, request.question);
    Sweep sweep{.testbed = Testbed(request.question, rangesByKnob(registry, ranges)),
                .ranges = ranges,
                .sheet = request.sheet};
    const KnobValues base =
        overlaid(sweep.testbed.presets().front().knobs, sweep.testbed.scenario().overrides);
    const std::int64_t count = checkedCellCount(request, std::ssize(sweep.testbed.players()));
    std::vector<KnobValues> playable;
    sweep.cells.reserve(count);
    for (std::int64_t index = 0; index < count; ++index) {
        SweepCell& cell = sweep.cells.emplace_back(
            settings.empty() ? resolvedSettings(registry, settingsOfCell(ranges, index), base)
                             : settings[index]);
        cell.refusal = sweep.testbed.refusalOf(cell.set);
        if (cell.refusal.empty()) {
            playable.push_back(cell.set);
        }
    }
    warnOfRefusals(sweep);
    warnOfValues(sweep);
    sweep.testbed.shareCapAmong(playable);
    return sweep;
}

Sweep runSweep(const Lab& lab, Sweep plan)
{
    Lab watched = lab;
    const auto log = watchFailures(watched);
    std::vector<VariationRuns> runs = plan.testbed.play(watched, variationsOf(plan));
    plan.testbed.warnOfLateChanges(runs);
    auto next = runs.begin();
    for (SweepCell& cell : plan.cells) {
        if (cell.refusal.empty()) {
            cell.runs = std::move(*next++);
        }
    }
    plan.failures = log->failures();
    return plan;
}

Workload Sweep::workload() const
{
    return testbed.workloadOf(variationsOf(*this));
}

Summary Sweep::summaryAt(std::size_t cell, const Readout& readout) const
{
    return cells[cell].runs.empty() ? Summary() : testbed.summaryOf(readout, cells[cell].runs);
}

std::string Sweep::nameOf(std::size_t cell) const
{
    return describeValues(testbed.registry(), ranges, settingsOfCell(ranges, cell));
}

std::optional<RunSpec> Sweep::typicalRun(std::size_t cell, const Readout& readout) const
{
    const double median = summaryAt(cell, readout).median;
    if (std::isnan(median)) {
        return std::nullopt;
    }
    const std::vector<double> values = readout.valuesIn(cells[cell].runs);
    const auto nearest = std::ranges::min_element(values, {}, [median](double value) {
        return std::isnan(value) ? HUGE_VAL : std::abs(value - median);
    });
    const Seed seed = testbed.scenario().seeds.at(static_cast<int>(nearest - values.begin()));
    return testbed.specFor(cells[cell].set, readout.player, seed);
}

std::string describeValues(const Registry& registry, std::span<const KnobRange> ranges,
                           const KnobValues& set)
{
    std::vector<std::string> parts;
    parts.reserve(ranges.size());
    for (const KnobRange& range : ranges) {
        const Knob knob = variedKnob(registry, range);
        parts.push_back(fmt::format("{} {}", knob.label, valueWithUnit(knob, set.at(range.id))));
    }
    return join(parts, ", ");
}

} // namespace soundcheck
