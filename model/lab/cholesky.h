#pragma once

#include <span>
#include <vector>

namespace soundcheck {

/// Solves equations whose matrix is symmetric and positive definite, as a covariance is. It holds
/// the lower triangle L of which the matrix is L Lᵀ.
class Cholesky {
public:
    /// Adds the matrix's next row, up to its diagonal. Returns false, and adds nothing, if the
    /// earlier rows already account for it.
    bool addRow(std::vector<double> row);

    /// L⁻¹ v. The square of its length is vᵀ A⁻¹ v.
    std::vector<double> whitened(std::vector<double> vector) const;
    /// A⁻¹ v.
    std::vector<double> solved(std::vector<double> vector) const;
    double logDeterminant() const;

private:
    std::vector<std::vector<double>> m_rows;
};

/// Over the length of the first.
double dotProduct(std::span<const double> first, std::span<const double> second);

} // namespace soundcheck
