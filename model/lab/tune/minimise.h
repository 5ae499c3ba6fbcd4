#pragma once

#include <functional>
#include <span>
#include <vector>

namespace soundcheck {

/// A search of the unit cube for the least value of a function that has no slope to follow.
struct Minimisation {
    std::vector<double> start;
    /// With these, a simplex (Subplex) sets out from the start by such steps, and ends when it is
    /// within the tolerances. Without, the whole cube is divided (DIRECT-L).
    std::vector<double> steps;
    std::vector<double> tolerances;
    int mostCalls = 0;
    std::function<bool()> isSpent;
};

/// The best place found. What the function throws comes through.
std::vector<double> minimise(const Minimisation& search,
                             const std::function<double(std::span<const double>)>& function);

} // namespace soundcheck
