#pragma once

#include "model/knobs/preset.h"
#include "model/report/document/report.h"

namespace soundcheck {

/// What an experiment or a study gave.
struct FinishedExperiment {
    Report report;
    std::vector<Preset> answers; ///< Those that it offered to add.
};

} // namespace soundcheck
