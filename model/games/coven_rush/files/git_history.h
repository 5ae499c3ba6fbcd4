#pragma once

#include "model/lab/surveys/rule_history.h"

namespace soundcheck {

struct HistorySource {
    std::string repository; ///< Any folder inside it.
    /// Files or folders, on disk or from the repository's top. With none, the config folder.
    std::vector<std::string> files;
    std::string range = "HEAD"; ///< As git spells it, such as "v1.0..main".
};

/// Throws an InputError if git cannot read it or no commit has the files, and Cancelled.
RuleHistory readHistory(const HistorySource& source, const Registry& registry,
                        std::stop_token stop = {});

} // namespace soundcheck
