#pragma once

#include "model/api/description.h"
#include "model/api/run_spec.h"
#include "model/lab/statistics.h"

// What comparisons, experiments and their reports say alike.
namespace soundcheck {

/// Higher or lower, and so more than noise.
inline bool isClear(const Difference& difference)
{
    return difference.verdict == Verdict::Higher || difference.verdict == Verdict::Lower;
}

/// "12.5 minutes", or the figure alone if there is no unit.
std::string withUnit(const std::string& figure, const std::string& unit);

/// For a table or a list: "+10.6 minutes (8.1 to 13.0)", or "no change at all".
std::string changeText(const Difference& difference, const std::string& unit = {});
/// These follow a subject: "rises by 3.1 F (1.2 to 5)", and "lasts 5.2 waves longer (4.8 to 5.6)".
std::string changeInWords(const Difference& difference, const std::string& unit = {});
std::string lastsInWords(const Difference& difference, const std::string& unit);

/// The summary of one of the batch's metrics, as people are shown it. On few seeds Student's t
/// reaches below zero, which no length or count can, so it stops there unless some run is lower.
Summary asShown(Summary summary, const Batch& batch, const ModelDescription& model, int metric);

/// "The quick model does not read x, so it changes nothing here."
std::string unreadWarning(const ModelDescription& model, const std::string& id);

/// A warning for each change of the branch that comes after the end of every run of these batches.
std::vector<std::string> lateChangeWarnings(const ModelDescription& model,
                                            const std::vector<KnobChange>& branch,
                                            const std::vector<std::vector<BatchPtr>>& batches);

} // namespace soundcheck
