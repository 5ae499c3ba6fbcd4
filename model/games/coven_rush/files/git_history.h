#pragma once

#include "model/lab/surveys/rule_history.h"

namespace soundcheck {

/// Throws an InputError if git cannot read it or no commit has the files, and Cancelled.
RuleHistory readHistory(const HistorySource& source, const Registry& registry,
                        std::stop_token stop = {});

} // namespace soundcheck
