#include "model/lab/roster/equilibrium.h"

#include "model/api/run_result.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace soundcheck {
namespace {

constexpr double negligibleShare = 1e-9;
constexpr double eloPerLogOdds = 400 / std::numbers::ln10;

/// The simplex method for: the greatest sum of weights y ≥ 0 with (1 + rates) y ≤ 1. Those weights
/// are in the proportions of the equilibrium. Labels below the size are entries, and the rest
/// slacks.
class MixTableau {
public:
    explicit MixTableau(const RateMatrix& rates)
        : m_size(static_cast<int>(rates.size())),
          m_cells(m_size + 1, std::vector<double>(m_size + 1, 1)),
          m_rowLabels(m_size),
          m_columnLabels(m_size)
    {
        for (int row = 0; row < m_size; ++row) {
            std::ranges::transform(rates[row], m_cells[row].begin(),
                                   [](double rate) { return 1 + rate; });
        }
        std::ranges::fill(m_cells.back(), -1);
        std::iota(m_columnLabels.begin(), m_columnLabels.end(), 0);
        std::iota(m_rowLabels.begin(), m_rowLabels.end(), m_size);
    }

    std::vector<double> solve()
    {
        // The steepest column is quickest. Bland's rule, which cannot go round in circles, takes
        // over if that is slow to end.
        const int patience = 10 * m_size;
        for (int step = 0;; ++step) {
            const int column = enteringColumn(step > patience);
            const int row = column < 0 ? -1 : leavingRow(column);
            if (row < 0) {
                return weights();
            }
            pivot(row, column);
        }
    }

private:
    int enteringColumn(bool byLabel) const
    {
        const std::vector<double>& costs = m_cells.back();
        int best = -1;
        for (int column = 0; column < m_size; ++column) {
            if (costs[column] < -negligibleShare &&
                (best < 0 || (byLabel ? m_columnLabels[column] < m_columnLabels[best]
                                      : costs[column] < costs[best]))) {
                best = column;
            }
        }
        return best;
    }

    int leavingRow(int column) const
    {
        constexpr double rounding = 1e-12;
        int best = -1;
        double least = HUGE_VAL;
        for (int row = 0; row < m_size; ++row) {
            if (m_cells[row][column] <= negligibleShare) {
                continue;
            }
            const double ratio = m_cells[row].back() / m_cells[row][column];
            if (ratio < least - rounding ||
                (ratio <= least + rounding && m_rowLabels[row] < m_rowLabels[best])) {
                best = row;
                least = ratio;
            }
        }
        return best;
    }

    void pivot(int row, int column)
    {
        std::vector<double>& chosen = m_cells[row];
        const double scale = 1 / std::exchange(chosen[column], 1);
        for (double& cell : chosen) {
            cell *= scale;
        }
        for (std::vector<double>& other : m_cells) {
            if (&other != &chosen) {
                const double factor = std::exchange(other[column], 0);
                for (int place = 0; place <= m_size; ++place) {
                    other[place] -= factor * chosen[place];
                }
            }
        }
        std::swap(m_rowLabels[row], m_columnLabels[column]);
    }

    std::vector<double> weights() const
    {
        std::vector<double> found(m_size);
        for (int row = 0; row < m_size; ++row) {
            if (m_rowLabels[row] < m_size && m_cells[row].back() > negligibleShare) {
                found[m_rowLabels[row]] = m_cells[row].back();
            }
        }
        return found;
    }

    int m_size;
    std::vector<std::vector<double>>
        m_cells; ///< The last row is the costs, and the last column the bounds.
    std::vector<int> m_rowLabels;
    std::vector<int> m_columnLabels;
};

} // namespace

std::vector<double> equilibriumOf(const RateMatrix& rates)
{
    std::vector<double> mix = MixTableau(rates).solve();
    const double total = std::accumulate(mix.begin(), mix.end(), 0.0);
    for (double& share : mix) {
        share /= total;
    }
    return mix;
}

double expectedRate(double lead)
{
    return 1 / (1 + std::exp(-lead / eloPerLogOdds));
}

double ratingAt(const std::vector<double>& ratings, int entry, double winRate)
{
    constexpr int halvings = 30;
    if (std::isnan(winRate) || winRate <= 0 || winRate >= 1) {
        return missing;
    }
    const double lead = eloPerLogOdds * std::log(winRate / (1 - winRate));
    double low = std::ranges::min(ratings) + lead;
    double high = std::ranges::max(ratings) + lead;
    for (int step = 0; step < halvings; ++step) {
        const double middle = (low + high) / 2;
        double wins = 0;
        for (int other = 0; other < std::ssize(ratings); ++other) {
            wins += other == entry ? 0 : expectedRate(middle - ratings[other]);
        }
        (wins < winRate * static_cast<double>(ratings.size() - 1) ? low : high) = middle;
    }
    return (low + high) / 2;
}

std::vector<double> ratingsFor(const std::vector<double>& winRates)
{
    constexpr int mostSweeps = 300;
    constexpr double settled = 0.01;
    std::vector<double> ratings(winRates.size());
    double moved = HUGE_VAL;
    for (int sweep = 0; sweep < mostSweeps && moved > settled; ++sweep) {
        moved = 0;
        for (int entry = 0; entry < std::ssize(ratings); ++entry) {
            const double rating = ratingAt(ratings, entry, winRates[entry]);
            moved = std::max(moved, std::abs(rating - std::exchange(ratings[entry], rating)));
        }
    }
    const double mean =
        std::accumulate(ratings.begin(), ratings.end(), 0.0) / static_cast<double>(ratings.size());
    for (double& rating : ratings) {
        rating -= mean;
    }
    return ratings;
}

} // namespace soundcheck
