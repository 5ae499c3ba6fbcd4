#pragma once

#include "model/lab/comparison.h"

namespace soundcheck {

/// One comparison under several models.
struct ModelAgreement {
    std::vector<Comparison> comparisons; ///< One for each model that could run it.
    std::vector<std::string> refusals;   ///< A sentence for each that could not.
};

using ModelAgreementPtr = std::shared_ptr<const ModelAgreement>;

/// Each model plays idle and its own showcase player, since their players' names differ. A model
/// other than the scenario's runs no more than its default number of seeds. One that confirms is
/// too slow to run unasked, and takes part only as the scenario's own.
/// Throws Cancelled, and an InputError if no model can run the comparison.
ModelAgreement measureModelAgreement(const Lab& lab, const Question& question,
                                     const std::vector<const Model*>& models);

struct AgreementFinding {
    bool disagree = false; ///< One model finds the candidate higher, and another lower.
    std::string headline;
    std::string detail; ///< What each model finds, and what it does not read.
};

/// Where the models agree and disagree on a candidate, and which of its knobs each does not read.
AgreementFinding agreementFinding(const ModelAgreement& agreement, int preset);

} // namespace soundcheck
