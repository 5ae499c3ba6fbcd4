#include "model/lab/experiments/slider_response.h"

#include "model/lab/experiments/sweep.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

namespace soundcheck {
namespace {

/// One drawing of the curve. Each has the runs of the one before among its own.
struct Pass {
    int stride = 1;      ///< It takes every so many of the positions.
    int seedDivisor = 1; ///< Of the seeds that the finest takes.
};

constexpr std::array<Pass, 3> passes{{{4, 8}, {1, 4}, {1, 1}}};
constexpr int mostParts = 40;
constexpr int mostPartsIfSlow = 16;
constexpr int mostSeeds = 100;
constexpr int fewestSeeds = 3;
/// Nobody asked for this work, so a finer pass is not begun if it would take longer.
constexpr double longestPassSeconds = 90;

/// On the slider's own steps, so that a staircase shows its edges where the handle stops.
std::vector<KnobValue> positionsOf(const Knob& knob, int parts)
{
    const double span = knob.max - knob.min;
    const double step = knob.step > 0 ? knob.step * std::ceil(tidied(span / knob.step) / parts)
                                      : roundStep(knob, span, parts);
    return steppedRange(knob, knob.min, knob.max, knob.whole ? std::ceil(step) : tidied(step))
        .values;
}

SweepRequest sweepFor(const SliderRequest& request, const Pass& pass)
{
    const ModelDescription& model = request.question.model->describe();
    const Knob& knob = model.registry->require(request.knob);
    const std::vector<KnobValue> all =
        positionsOf(knob, isSlow(model) ? mostPartsIfSlow : mostParts);
    const std::size_t stride = std::ssize(all) > 2 * pass.stride ? pass.stride : 1;
    std::vector<KnobValue> taken;
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (index % stride == 0 || index + 1 == all.size()) {
            taken.push_back(all[index]);
        }
    }
    SweepRequest sweep{request.question, {listedRange(knob, taken)}};
    int& seeds = sweep.question.scenario.seeds.count;
    seeds = std::max(std::min(seeds, fewestSeeds), seeds / pass.seedDivisor);
    return sweep;
}

SliderResponse responseIn(const Sweep& sweep)
{
    const ModelDescription& model = sweep.testbed.description();
    const int metric = model.findMetric(sweep.testbed.scenario().metric).value_or(0);
    SliderResponse response{.metric = model.metrics[metric],
                            .players = sweep.testbed.players(),
                            .seeds = sweep.testbed.scenario().seeds.size()};
    response.curves.resize(response.players.size());
    for (std::size_t cell = 0; cell < sweep.cells.size(); ++cell) {
        response.positions.push_back(std::get<double>(sweep.ranges.front().values[cell]));
        for (int player = 0; player < std::ssize(response.players); ++player) {
            response.curves[player].push_back(sweep.summaryAt(cell, {metric, player}));
        }
    }
    return response;
}

} // namespace

std::optional<SliderRequest> sliderRequest(const Model& model, const Preset& preset,
                                           const Scenario& scenario, const Knob& knob)
{
    const ModelDescription& description = model.describe();
    const auto setsIt = [&](const std::string& player) {
        return description.player(player).knobs.contains(knob.id);
    };
    if (knob.control != Control::Slider || knob.max <= knob.min || knob.role == Role::Display ||
        !knob.isReadBy(description.id) || scenario.overrides.contains(knob.id) ||
        std::ranges::any_of(scenario.players, setsIt)) {
        return std::nullopt;
    }
    Question question{&model, {Preset()}, scenario};
    question.presets.front().knobs = description.effectiveKnobs(preset.knobs);
    question.presets.front().knobs.erase(knob.id);
    question.scenario.seeds.count = std::min(scenario.seeds.count, mostSeeds);
    question.scenario.precision.reset();
    return SliderRequest{question, knob.id};
}

void traceSlider(const Lab& lab, const SliderRequest& request,
                 const std::function<void(SliderResponse)>& onCurve)
{
    using Clock = std::chrono::steady_clock;
    Sweep plan = planSweep(sweepFor(request, passes.front()));
    for (std::size_t pass = 1;; ++pass) {
        const auto runs = static_cast<double>(plan.workload().runs);
        const Clock::time_point start = Clock::now();
        SliderResponse response = responseIn(runSweep(lab, plan));
        const double secondsEach =
            std::chrono::duration<double>(Clock::now() - start).count() / runs;
        bool final = pass == passes.size();
        if (!final) {
            plan = planSweep(sweepFor(request, passes.at(pass)));
            final = secondsEach * static_cast<double>(plan.workload().runs) > longestPassSeconds;
        }
        response.final = final;
        onCurve(std::move(response));
        if (final) {
            return;
        }
    }
}

} // namespace soundcheck
