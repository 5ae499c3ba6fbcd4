#pragma once

#include "model/files/text/json_place.h"
#include "model/knobs/knob_settings.h"

namespace soundcheck {

/// Checked, but with any wildcards and relative values left as they are. Ids may be dotted, or
/// nested as in the game's own files.
KnobSettings readSettings(const JsonPlace& object, const Registry& registry);

} // namespace soundcheck
