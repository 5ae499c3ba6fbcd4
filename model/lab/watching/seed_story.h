#pragma once

#include "model/lab/comparison.h"

// One watched run, beside the other seeds and beside its own best moment.
namespace soundcheck {

class Replay;

/// The moment from which a run only went downhill.
struct TurningPoint {
    double time = 0;  ///< Seconds.
    std::string text; ///< A sentence that says when, and by what sign.
};

/// The model's own point of no return, or else the fall after which as many soundsystems never
/// stood again as had at best. Nothing for a run that was not lost, a fight or another game's run.
std::optional<TurningPoint> turningPointOf(const Replay& replay);

/// "52.2 minutes, the worst of 200 seeds. The typical run: 91.0." `headline` is the
/// run's own. A candidate's run is set beside the baseline's typical run too.
std::string standingText(const Comparison& comparison, int player, int preset, double headline);

} // namespace soundcheck
