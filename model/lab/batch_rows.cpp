#include "model/lab/batch_rows.h"

#include <algorithm>

namespace soundcheck {

std::vector<std::vector<BatchPtr>> runRows(const Lab& lab, const Model& model,
                                           const Scenario& scenario,
                                           const std::vector<std::vector<KnobValues>>& rows)
{
    SeedPlan seeds = scenario.seeds;
    if (scenario.precision) {
        seeds.count = std::min(seeds.count, model.describe().defaultSeeds);
    }
    std::vector<BatchRequest> requests;
    for (const std::vector<KnobValues>& row : rows) {
        for (const KnobValues& knobs : row) {
            requests.push_back(
                {.model = &model, .knobs = knobs, .seeds = seeds, .branch = scenario.branch});
        }
    }
    const std::vector<BatchPtr> batches = lab.run(requests);

    std::vector<std::vector<BatchPtr>> shaped;
    auto next = batches.begin();
    for (const std::vector<KnobValues>& row : rows) {
        shaped.emplace_back(next, next + std::ssize(row));
        next += std::ssize(row);
    }
    return shaped;
}

} // namespace soundcheck
