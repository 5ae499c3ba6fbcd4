#pragma once

#include "model/files/disk/file_kind.h"

namespace soundcheck {

/// Knows Coven Rush's config files, overlays and playtest logs.
DataFiles covenRushFiles();

} // namespace soundcheck
