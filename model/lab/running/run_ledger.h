#pragma once

#include "model/lab/running/failures.h"
#include "model/lab/running/run_store.h"

namespace soundcheck {

/// What outlasts one call of Lab::run, besides the cache.
class RunLedger {
public:
    std::shared_ptr<RunStore> store; ///< May be null.
    std::vector<std::shared_ptr<FailureLog>> logs;
};

} // namespace soundcheck
