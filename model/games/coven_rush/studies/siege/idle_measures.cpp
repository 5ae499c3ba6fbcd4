#include "model/games/coven_rush/studies/siege/siege_studies.h"
#include "model/studies/grid.h"

// The published figures about idle runs.
namespace soundcheck {
namespace {

/// The wave after the last one survived, in the runs that were lost.
Estimator prepareLossWave(const MeasureContext& context)
{
    const CellRuns runs{&context.model->describe(), context.run({KnobValues{}}).front()};
    std::vector<double> waves = runs.values("waves");
    for (std::size_t run = 0; run < waves.size(); ++run) {
        waves[run] = runs.batch->capped[run] != 0 ? missing : waves[run] + 1;
    }
    return meanOver(std::move(waves));
}

Estimator prepareLife(const MeasureContext& context)
{
    const CellRuns runs{&context.model->describe(), context.run({KnobValues{}}, true).front()};
    std::vector<double> lives = runs.valuesAt("life", context.number("wave"));
    lives.resize(context.seeds.size(), missing);
    return meanOver(std::move(lives));
}

} // namespace

Measure lossWaveMeasure()
{
    return {"loss-wave", prepareLossWave};
}

Measure soundsystemLifeMeasure()
{
    return {"soundsystem-life", prepareLife};
}

} // namespace soundcheck
