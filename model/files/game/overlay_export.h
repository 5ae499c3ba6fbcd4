#pragma once

#include "model/files/game/game_export.h"

namespace soundcheck {

struct OverlayExport {
    std::string text;
    std::vector<std::string> changes; ///< "Growth per wave 0.5 → 0.4"
    std::vector<UnplacedKnob> unplaced;
};

/// The files that an overlay is laid over: the sources, less any overlays, since the game takes
/// only one. Throws an InputError.
std::vector<GameFile> overlayBase(const std::vector<std::string>& sources,
                                  const Registry& registry);

/// The overlay that turns `base` into the preset. With no base it is laid over our defaults.
OverlayExport overlayFor(const Preset& preset, const std::vector<GameFile>& base,
                         const Registry& registry);

} // namespace soundcheck
