#include "model/studies/grid.h"

#include <algorithm>
#include <cmath>

namespace soundcheck {

std::vector<double> CellRuns::values(std::string_view metric) const
{
    return batch->column(model->metricIndex(metric));
}

Summary CellRuns::summary(std::string_view metric) const
{
    return summarise(*batch, *model, model->metricIndex(metric));
}

Difference CellRuns::over(const CellRuns& baseline, std::string_view metric, int candidates) const
{
    return pairedDifference(*baseline.batch, *batch, *model, model->metricIndex(metric),
                            candidates);
}

int CellRuns::lost() const
{
    return batch->size() - batch->cappedCount() - static_cast<int>(batch->failures.size());
}

std::vector<double> CellRuns::valuesAt(std::string_view series, double x, double ifLost) const
{
    const int index = model->seriesIndex(series);
    std::vector<double> found(batch->details.size(), missing);
    for (std::size_t run = 0; run < found.size(); ++run) {
        const std::vector<Series>& all = batch->details[run].series;
        if (all.empty()) {
            continue;
        }
        const Series& one = all[index];
        const auto place = std::llround((x - one.start) / one.step);
        if (place >= 0 && place < std::ssize(one.values)) {
            found[run] = one.values[place];
        } else if (batch->capped[run] == 0) {
            found[run] = ifLost;
        }
    }
    return found;
}

void playGrids(const StudyContext& context, std::vector<RunGrid>& grids, bool withDetail)
{
    std::vector<KnobValues> cells;
    for (const RunGrid& grid : grids) {
        for (const NamedKnobs& rules : grid.rules) {
            for (const NamedKnobs& player : grid.players) {
                cells.push_back(overlaid(rules.knobs, player.knobs));
            }
        }
    }
    const std::vector<BatchPtr> batches = context.run(cells, withDetail);
    auto next = batches.begin();
    for (RunGrid& grid : grids) {
        grid.cells.resize(grid.rules.size() * grid.players.size());
        std::ranges::generate(grid.cells,
                              [&] { return CellRuns{&context.model->describe(), *next++}; });
    }
}

RunGrid playGrid(const StudyContext& context, std::vector<NamedKnobs> rules,
                 std::vector<NamedKnobs> players, bool withDetail)
{
    std::vector<RunGrid> grids{{"", std::move(rules), std::move(players)}};
    playGrids(context, grids, withDetail);
    return std::move(grids.front());
}

} // namespace soundcheck
