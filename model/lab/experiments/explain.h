#pragma once

#include "model/lab/experiments/testbed.h"
#include "model/lab/running/failures.h"

namespace soundcheck {

struct ExplainRequest {
    Question question; ///< Of a baseline and one candidate.
    int metric = 0;
    /// How many orders of the changes to sample, where that is less work than trying them all. Each
    /// is taken with its reverse. With 0, as many as suit the model's speed.
    int orders = 0;

    bool operator==(const ExplainRequest&) const = default;
};

constexpr int fewestOrders = 4;
constexpr int mostOrders = 1000;

/// Changes that move as one.
struct ChangeGroup {
    std::string name;                 ///< Its knob's label, or its bundle's name.
    KnobValues set;                   ///< The candidate's values.
    std::vector<std::string> changes; ///< "Growth per wave 1 → 0.5"
};

/// The difference in one readout, and each group's Shapley value. They add up to it.
struct Attribution {
    Readout readout;
    Summary baseline; ///< On the seeds that every mixture has a value for, as is all the rest.
    Summary candidate;
    Difference total;
    std::vector<Difference> shares; ///< By group.
    std::vector<double> alone;      ///< By group: what it does to the baseline by itself.
};

struct Explanation {
    /// For each group, whether it has the candidate's values.
    using Mixture = std::vector<bool>;

    Testbed testbed;
    int metric = 0;
    int orders = 0;
    std::vector<ChangeGroup> groups;
    std::vector<std::string> inertChanges; ///< That can change no run here, each with the reason.
    bool exact = true;
    std::map<Mixture, int> mixtures;       ///< Each with its place among the variations.
    std::vector<Attribution> attributions; ///< One for each of the testbed's readouts.
    Failures failures;

    Workload workload() const;
};

/// The explanation before any run. Knobs of one bundle are grouped, and so are any that the model
/// refuses to play apart. Throws an InputError.
Explanation planExplanation(const ExplainRequest& request);
/// Throws Cancelled.
Explanation runExplanation(const Lab& lab, Explanation plan);

} // namespace soundcheck
