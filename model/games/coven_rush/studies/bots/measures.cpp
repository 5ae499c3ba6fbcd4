#include "model/base/error.h"
#include "model/base/text.h"
#include "model/games/coven_rush/studies/bots/bot_studies.h"
#include "model/games/coven_rush/studies/bots/grid.h"

#include <fmt/format.h>

#include <algorithm>

// How `verify` measures the published figures and findings of the bots.
namespace soundcheck {
namespace {

using namespace bots;

std::string wordOf(const MeasureContext& context, std::string_view argument)
{
    const auto found = context.arguments.find(argument);
    if (found == context.arguments.end()) {
        throw InputError(fmt::format("give \"{}\" among its \"arguments\".", argument));
    }
    return valueText(found->second);
}

KnobValues baselineOf(const MeasureContext& context)
{
    KnobValues knobs = context.arguments;
    std::erase_if(knobs,
                  [](const auto& entry) { return entry.first.find('.') == std::string::npos; });
    return knobs;
}

/// Always with detail, so that every figure can share the same runs.
std::vector<CellRuns> play(const MeasureContext& context, const std::vector<KnobValues>& cells)
{
    std::vector<CellRuns> runs;
    runs.reserve(cells.size());
    for (const BatchPtr& batch : context.run(cells, true)) {
        runs.push_back({&context.model->describe(), batch});
    }
    return runs;
}

bool comparesMedians(const MeasureContext& context)
{
    const std::string of = context.arguments.contains("of") ? wordOf(context, "of") : "mean";
    if (of != "mean" && of != "median") {
        throw InputError(R"("of" must be "mean" or "median".)");
    }
    return of == "median";
}

Measure contrast(std::string name, double (*combine)(double ours, double baseline))
{
    return {std::move(name), [combine](const MeasureContext& context) {
                const std::string metric = wordOf(context, "metric");
                const std::vector<CellRuns> runs = play(context, {{}, baselineOf(context)});
                const auto over = comparesMedians(context) ? medianOver : meanOver;
                return Estimator([combine, ours = over(runs[0].values(metric)),
                                  baseline = over(runs[1].values(metric))](auto seeds) {
                    return combine(ours(seeds), baseline(seeds));
                });
            }};
}

/// A finding is judged once, on all our seeds, so it has no tolerance.
Estimator answer(bool holds)
{
    return [holds](std::span<const int>) { return holds ? 1.0 : 0.0; };
}

Estimator judged(const MeasureContext& context, const Difference& difference)
{
    const bool higher = difference.verdict == Verdict::Higher;
    const bool lower = difference.verdict == Verdict::Lower;
    const std::map<std::string, bool> claims{{"higher", higher},
                                             {"lower", lower},
                                             {"no higher", !higher},
                                             {"unchanged", !higher && !lower}};
    const auto claim = claims.find(wordOf(context, "is"));
    if (claim == claims.end()) {
        throw InputError("\"is\" must be higher, lower, no higher or unchanged.");
    }
    return answer(claim->second && difference.pairs > 1 && !difference.allCapped);
}

} // namespace

Measure botDifferenceMeasure()
{
    return contrast("bot-difference", [](double ours, double baseline) { return ours - baseline; });
}

Measure botPercentMeasure()
{
    return contrast("bot-percent", [](double ours, double baseline) {
        return baseline > 0 ? 100 * (ours / baseline - 1) : missing;
    });
}

Measure botSeriesMeasure()
{
    return {"bot-series", [](const MeasureContext& context) {
                const CellRuns runs = play(context, {KnobValues{}}).front();
                return meanOver(runs.valuesAt(wordOf(context, "series"), context.number("at")));
            }};
}

Measure botFindingMeasure()
{
    return {"bot-finding", [](const MeasureContext& context) {
                const std::vector<CellRuns> runs = play(context, {{}, baselineOf(context)});
                return judged(context, runs[0].over(runs[1], wordOf(context, "metric")));
            }};
}

Measure gapFindingMeasure()
{
    return {"gap-finding", [](const MeasureContext& context) {
                const KnobValues idle = bot("idle").knobs;
                const KnobValues baseline = baselineOf(context);
                const std::vector<CellRuns> runs =
                    play(context, {{}, idle, baseline, overlaid(baseline, idle)});
                return judged(context, Gap{runs[0], runs[1]}.over({runs[2], runs[3]}));
            }};
}

Measure bestStrategyMeasure()
{
    return {"best-strategy", [](const MeasureContext& context) {
                std::vector<KnobValues> cells{KnobValues{}};
                std::ranges::transform(publishedStrategies(), std::back_inserter(cells),
                                       &NamedKnobs::knobs);
                const std::vector<CellRuns> runs = play(context, cells);
                return answer(std::ranges::all_of(runs, [&](const CellRuns& other) {
                    return runs.front().mean("minutes") >= other.mean("minutes");
                }));
            }};
}

} // namespace soundcheck
