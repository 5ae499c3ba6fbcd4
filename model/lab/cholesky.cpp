#include "model/lab/cholesky.h"

#include "model/base/portable_math.h"

#include <array>
#include <cmath>

namespace soundcheck {

double dotProduct(std::span<const double> first, std::span<const double> second)
{
    // Four sums do not wait for each other as one would.
    std::array<double, 4> sums{};
    std::size_t index = 0;
    for (; index + 4 <= first.size(); index += 4) {
        sums[0] += first[index] * second[index];
        sums[1] += first[index + 1] * second[index + 1];
        sums[2] += first[index + 2] * second[index + 2];
        sums[3] += first[index + 3] * second[index + 3];
    }
    for (; index < first.size(); ++index) {
        sums[0] += first[index] * second[index];
    }
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

bool Cholesky::addRow(std::vector<double> row)
{
    constexpr double roundingShare = 1e-13;
    const double diagonal = row.back();
    row = whitened(std::move(row));
    const double left = diagonal - dotProduct(std::span(row).first(m_rows.size()), row);
    if (!(left > roundingShare * diagonal)) {
        return false;
    }
    row.back() = std::sqrt(left);
    m_rows.push_back(std::move(row));
    return true;
}

std::vector<double> Cholesky::whitened(std::vector<double> vector) const
{
    for (std::size_t row = 0; row < m_rows.size(); ++row) {
        vector[row] = (vector[row] - dotProduct(std::span(m_rows[row]).first(row), vector)) /
                      m_rows[row].back();
    }
    return vector;
}

std::vector<double> Cholesky::solved(std::vector<double> vector) const
{
    vector = whitened(std::move(vector));
    for (std::size_t row = m_rows.size(); row-- > 0;) {
        vector[row] /= m_rows[row].back();
        for (std::size_t column = 0; column < row; ++column) {
            vector[column] -= m_rows[row][column] * vector[row];
        }
    }
    return vector;
}

double Cholesky::logDeterminant() const
{
    double sum = 0;
    for (const std::vector<double>& row : m_rows) {
        sum += 2 * portable::log(row.back());
    }
    return sum;
}

} // namespace soundcheck
