#pragma once

#include "model/files/disk/file_io.h"
#include "model/games/coven_rush/files/export_scope.h"

namespace soundcheck {

struct OverlayExport : ExportAccount {
    std::string bytes;
    std::vector<std::string> base; ///< The names of the files that it is laid over.
    Destination destination;       ///< It has `readAs` if an overlay is there already.
};

/// The overlay that gives the values in the preset's ExportScope, and those of its own overlays,
/// when it is laid over the config files among `over`, or with none over our defaults. If there is
/// an overlay at `path`, only the values that differ are changed in it. It writes nothing, and
/// throws an InputError.
OverlayExport planOverlay(const Preset& preset, const std::vector<std::string>& over,
                          const std::string& path, const Game& game, const KnobValues& set = {});

} // namespace soundcheck
