#pragma once

#include "model/api/description.h"
#include "model/api/run_spec.h"
#include "model/lab/statistics.h"

// What comparisons, experiments and their reports say alike.
namespace soundcheck {

/// For a table or a list: "+10.6 minutes (8.1 to 13.0)", or "no change at all".
std::string changeText(const Difference& difference, const std::string& unit = {});
/// These follow a subject: "rises by 3.1 F (1.2 to 5)", and "lasts 5.2 waves longer (4.8 to 5.6)".
std::string changeInWords(const Difference& difference, const std::string& unit = {});
std::string lastsInWords(const Difference& difference, const std::string& unit);

/// The size of a clear change, without its sign: "5.2 minutes", "at least 70 minutes", "12 points".
std::string sizeOfChange(const Difference& difference, const std::string& unit);
/// The interval of that size: "4.8 to 5.6".
std::string intervalOfSize(const Difference& difference);
/// " within the cap", if the cap may hide a change the other way.
std::string capText(const Difference& difference);
/// "200 paired seeds", or "200 runs each" where one seed does not give one run.
std::string pairedSeeds(const ModelDescription& model, int seeds);
/// A label as it reads inside a sentence: "run length", but "HP lost".
std::string inSentence(const std::string& label);
/// "Full rules", for the "full-rules model".
std::string modelTitle(const ModelDescription& model);

/// "The quick model does not read x, so it changes nothing here."
std::string unreadWarning(const ModelDescription& model, const std::string& id);

/// A warning for each change of the branch that comes after the end of every run of these batches.
std::vector<std::string> lateChangeWarnings(const ModelDescription& model,
                                            const std::vector<KnobChange>& branch,
                                            const std::vector<std::vector<BatchPtr>>& batches);

} // namespace soundcheck
