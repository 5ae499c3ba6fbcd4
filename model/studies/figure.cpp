#include "model/studies/figure.h"

#include "model/base/error.h"
#include "model/lab/statistics.h"

#include <fmt/format.h>

#include <numeric>

namespace soundcheck {
namespace {

std::vector<double> picked(const std::vector<double>& values, std::span<const int> runs)
{
    std::vector<double> present;
    for (const int run : runs) {
        if (!std::isnan(values[run])) {
            present.push_back(values[run]);
        }
    }
    return present;
}

} // namespace

Estimator meanOver(std::vector<double> values)
{
    return [values = std::move(values)](std::span<const int> runs) {
        const std::vector<double> present = picked(values, runs);
        const double sum = std::accumulate(present.begin(), present.end(), 0.0);
        return present.empty() ? missing : sum / static_cast<double>(present.size());
    };
}

Estimator medianOver(std::vector<double> values)
{
    return [values = std::move(values)](std::span<const int> runs) {
        return quantile(picked(values, runs), 0.5);
    };
}

double MeasureContext::number(std::string_view argument) const
{
    const auto found = arguments.find(argument);
    if (found == arguments.end() || !std::holds_alternative<double>(found->second)) {
        throw InputError(fmt::format("give \"{}\" a number among its \"arguments\".", argument));
    }
    return std::get<double>(found->second);
}

std::vector<BatchPtr> MeasureContext::run(const std::vector<KnobValues>& cells,
                                          bool withDetail) const
{
    std::vector<BatchRequest> requests;
    requests.reserve(cells.size());
    for (const KnobValues& cell : cells) {
        requests.push_back({model, overlaid(knobs, cell), seeds, withDetail});
    }
    return lab.run(requests);
}

} // namespace soundcheck
