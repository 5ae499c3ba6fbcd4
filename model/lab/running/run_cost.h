#pragma once

#include "model/api/description.h"

#include <cstdint>

namespace soundcheck {

/// "about 2 hours": what so many runs take on this machine's cores, from the model's own estimate.
/// Empty if that is too short to be worth saying, or is not known. 0 `jobs` is one to a core.
std::string costOfRuns(const ModelDescription& model, std::int64_t runs, int jobs = 0);

} // namespace soundcheck
