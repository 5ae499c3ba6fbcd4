#include "model/lab/experiments/level_fit.h"

#include "model/base/lists.h"
#include "model/lab/cholesky.h"
#include "model/lab/intervals.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace soundcheck {
namespace {

using Column = std::vector<double>;
/// A weight for each level.
using Contrast = std::array<double, 3>;

constexpr Contrast slope{-0.5, 0, 0.5};
constexpr Contrast bend{0, 1, 0};
constexpr Contrast atLow{1, 0, 0};
constexpr Contrast atHigh{0, 0, 1};

constexpr double falseClaimRate = 0.05;
/// What is left is rounding once its square is this share of the whole.
constexpr double roundedAway = 1e-18;
constexpr int fewestSpareRows = 8;

/// The rows that have a result, with each block's shared luck taken out of every column.
class Rows {
public:
    explicit Rows(std::span<const double> results) : m_results(results) {}

    Column centred(Column column) const
    {
        for (std::size_t first = 0; first < column.size(); first += LevelDesign::rowsInBlock) {
            const std::span block = std::span(column).subspan(first, LevelDesign::rowsInBlock);
            for (std::size_t row = 0; row < block.size(); ++row) {
                block[row] = std::isnan(m_results[first + row]) ? missing : block[row];
            }
            const double mean = momentsOf(block).mean;
            for (double& value : block) {
                value = std::isnan(value) ? 0 : value - mean;
            }
        }
        return column;
    }

    Column results() const { return centred({m_results.begin(), m_results.end()}); }

    Column of(const std::vector<LevelDesign::Level>& levels, const Contrast& contrast) const
    {
        Column column(levels.size());
        std::ranges::transform(levels, column.begin(), [&](auto level) { return contrast[level]; });
        return centred(std::move(column));
    }

    int freedom() const
    {
        int count = 0;
        for (std::size_t first = 0; first < m_results.size(); first += LevelDesign::rowsInBlock) {
            count += std::max(
                0, momentsOf(m_results.subspan(first, LevelDesign::rowsInBlock)).count - 1);
        }
        return count;
    }

private:
    std::span<const double> m_results;
};

/// With a vector whose blocks are centred, the column need not be.
double productWith(const Column& centred, const std::vector<LevelDesign::Level>& levels,
                   const Contrast& contrast)
{
    double sum = 0;
    for (std::size_t row = 0; row < levels.size(); ++row) {
        sum += centred[row] * contrast[levels[row]];
    }
    return sum;
}

void subtract(Column& from, const Column& column, double times)
{
    std::ranges::transform(from, column, from.begin(),
                           [=](double a, double b) { return a - times * b; });
}

/// A figure with its standard error.
struct Fitted {
    double value = 0;
    double error = 0;

    Summary summary(int freedom) const
    {
        const double reach = criticalValue(freedom + 1, falseClaimRate) * error;
        return {.count = freedom, .mean = value, .low = value - reach, .high = value + reach};
    }
};

/// `size` is how far the result travels over the range, with either sign.
Screening screeningOf(Influence influence, Fitted effect, Fitted size, int freedom)
{
    Screening screening{influence, Fitted{std::abs(size.value), size.error}.summary(freedom),
                        effect.summary(freedom), std::sqrt(2 / std::numbers::pi) * size.error};
    screening.size.low = std::max(0.0, screening.size.low);
    return screening;
}

struct Candidate {
    int factor = 0;
    const Contrast* contrast = nullptr;
    double squares = 0;
};

} // namespace

Suspects findSuspects(const LevelDesign& design, std::span<const double> results, int most)
{
    const Rows rows(results);
    std::vector<Candidate> candidates;
    for (int factor = 0; factor < std::ssize(design.levels); ++factor) {
        for (const Contrast* contrast : {&slope, &bend}) {
            const Column column = rows.of(design.levels[factor], *contrast);
            candidates.push_back({factor, contrast, dotProduct(column, column)});
        }
    }
    Column left = rows.results();
    const double whole = dotProduct(left, left);
    const auto gainOf = [&](const Candidate& each) {
        return each.squares > 0
                   ? std::pow(productWith(left, design.levels[each.factor], *each.contrast), 2) /
                         each.squares
                   : 0;
    };

    // About one that does nothing gets through, for fresh seeds to clear.
    int freedom = rows.freedom();
    const double telling =
        std::pow(criticalValue(freedom, 1.0 / static_cast<double>(candidates.size())), 2);
    Suspects suspects;
    std::vector<Column> taken;
    for (; std::ssize(suspects.factors) < most && freedom > fewestSpareRows; --freedom) {
        const Candidate best = std::ranges::max(candidates, {}, gainOf);
        const double unexplained = dotProduct(left, left);
        if (unexplained <= roundedAway * whole || gainOf(best) < telling * unexplained / freedom) {
            break;
        }
        Column column = rows.of(design.levels[best.factor], *best.contrast);
        for (const Column& earlier : taken) {
            subtract(column, earlier, dotProduct(column, earlier) / dotProduct(earlier, earlier));
        }
        subtract(left, column, dotProduct(left, column) / dotProduct(column, column));
        taken.push_back(std::move(column));
        addOnce(suspects.factors, best.factor);
    }

    const double variance = dotProduct(left, left) / freedom;
    suspects.screenings.resize(design.levels.size());
    for (const Candidate& each : candidates) {
        if (each.contrast == &slope && each.squares > 0 && freedom > fewestSpareRows) {
            const Fitted effect{productWith(left, design.levels[each.factor], slope) / each.squares,
                                std::sqrt(variance / each.squares)};
            suspects.screenings[each.factor] =
                screeningOf(Influence::InNoise, effect, effect, freedom);
        }
    }
    return suspects;
}

std::vector<Screening> fitLevels(const LevelDesign& design, std::span<const double> results)
{
    const Rows rows(results);
    std::vector<Column> columns;
    std::vector<std::array<int, 2>> placesOf; // Each factor's two ends among the columns, or -1.
    Cholesky products;
    for (const std::vector<LevelDesign::Level>& levels : design.levels) {
        std::array<int, 2>& places = placesOf.emplace_back();
        for (const int end : {0, 1}) {
            columns.push_back(rows.of(levels, end == 0 ? atLow : atHigh));
            std::vector<double> row(columns.size());
            std::ranges::transform(columns, row.begin(), [&](const Column& other) {
                return dotProduct(other, columns.back());
            });
            places[end] =
                products.addRow(std::move(row)) ? static_cast<int>(columns.size()) - 1 : -1;
            columns.resize(columns.size() - (places[end] < 0 ? 1 : 0));
        }
    }
    Column left = rows.results();
    const double whole = dotProduct(left, left);
    std::vector<double> fitted(columns.size());
    std::ranges::transform(columns, fitted.begin(),
                           [&](const Column& column) { return dotProduct(column, left); });
    fitted = products.solved(std::move(fitted));
    for (std::size_t index = 0; index < columns.size(); ++index) {
        subtract(left, columns[index], fitted[index]);
    }

    const int freedom = rows.freedom() - static_cast<int>(columns.size());
    const double variance = std::max(dotProduct(left, left), roundedAway * whole) / freedom;
    const double telling =
        criticalValue(freedom + 1, falseClaimRate / 2 / static_cast<double>(placesOf.size()));
    std::vector<Screening> screenings;
    for (const auto& [low, high] : placesOf) {
        const auto highAndLow = [&, ends = std::array{low, high}](double lowWeight) {
            std::vector<double> weights(columns.size());
            for (const int end : {0, 1}) {
                if (ends[end] >= 0) {
                    weights[ends[end]] = end == 0 ? lowWeight : 1;
                }
            }
            const std::vector<double> whitened = products.whitened(weights);
            return Fitted{dotProduct(weights, fitted),
                          std::sqrt(variance * dotProduct(whitened, whitened))};
        };
        const auto standsOut = [&](Fitted figure) {
            return std::abs(figure.value) > telling * figure.error;
        };
        const Fitted effect = highAndLow(-1);
        const Fitted turn = highAndLow(1);
        // Both ends on one side of the middle are a peak or a trough.
        const bool turns = standsOut(turn) && std::abs(turn.value) > std::abs(effect.value);
        const Influence influence =
            standsOut(effect) || turns ? Influence::Clear : Influence::InNoise;
        screenings.push_back(freedom < fewestSpareRows || (low < 0 && high < 0)
                                 ? Screening()
                                 : screeningOf(influence, effect, turns ? turn : effect, freedom));
    }
    return screenings;
}

} // namespace soundcheck
