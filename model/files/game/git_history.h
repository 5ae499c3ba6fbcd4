#pragma once

#include "model/files/output/json_writer.h"
#include "model/lab/surveys/rule_history.h"

namespace soundcheck {

struct HistorySource {
    std::string repository; ///< Any folder inside it.
    /// Files or folders, on disk or from the repository's top. With none, the config folder.
    std::vector<std::string> files;
    std::string range = "HEAD"; ///< As git spells it, such as "v1.0..main".
};

/// The files that a history of this repository follows unless it is told others: tuning.json and
/// those beside it. Empty if there are none. Throws an InputError if it is no repository.
std::vector<std::string> usualHistoryFiles(const std::string& repository,
                                           std::stop_token stop = {});

/// Throws an InputError if git cannot read it or no commit has the files, and Cancelled.
RuleHistory readHistory(const HistorySource& source, const Registry& registry,
                        std::stop_token stop = {});

Json historyJson(const HistoryCurve& curve, int metric);

} // namespace soundcheck
