#include "model/games/coven_rush/studies/arena/fight_trials.h"

#include "model/base/error.h"
#include "model/games/coven_rush/arena/setup_options.h"
#include "model/games/coven_rush/full/arena_model.h"
#include "model/games/coven_rush/studies/arena/arena_studies.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace arena {

BatchRequest trial(const Model& model, KnobValues knobs, const ArenaSetup& setup,
                   const SeedPlan& seeds)
{
    return {.model = &arenaModel(model.game()),
            .knobs = std::move(knobs),
            .seeds = seeds,
            .start = startOf(setup)};
}

std::vector<double> pooled(std::span<const BatchPtr> batches, Metric metric)
{
    std::vector<double> values;
    for (const BatchPtr& batch : batches) {
        std::ranges::copy(batch->column(metric), std::back_inserter(values));
    }
    return values;
}

double pooledMean(std::span<const BatchPtr> batches, Metric metric)
{
    return summarise(pooled(batches, metric)).mean;
}

std::vector<double> meanBySeed(std::span<const BatchPtr> batches, Metric metric)
{
    std::vector<double> means(batches.front()->size());
    std::vector<double> values(batches.size());
    for (int run = 0; run < std::ssize(means); ++run) {
        std::ranges::transform(batches, values.begin(),
                               [&](const BatchPtr& batch) { return batch->value(run, metric); });
        means[run] = summarise(values).mean;
    }
    return means;
}

std::string textArgument(const MeasureContext& context, std::string_view name)
{
    const auto found = context.arguments.find(name);
    if (found == context.arguments.end()) {
        throw InputError(fmt::format("give \"{}\" among its \"arguments\".", name));
    }
    return valueText(found->second);
}

} // namespace arena

Measure arenaMeasure()
{
    return {"arena", [](const MeasureContext& context) {
                using namespace arena;
                ArenaSetup setup;
                for (const SetupOption& option : setupOptions()) {
                    if (context.arguments.contains(option.name)) {
                        option.read(setup, textArgument(context, option.name));
                    }
                }
                const int metric = arenaModel(context.model->game())
                                       .describe()
                                       .metricIndex(textArgument(context, "metric"));
                const BatchPtr batch =
                    context.lab.run({trial(*context.model, context.knobs, setup, context.seeds)})
                        .front();
                return meanOver(batch->column(metric));
            }};
}

} // namespace soundcheck
