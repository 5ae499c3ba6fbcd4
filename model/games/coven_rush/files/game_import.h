#pragma once

#include "model/api/model.h"
#include "model/games/coven_rush/files/game_file.h"
#include "model/knobs/preset.h"

// An imported preset keeps its files in `gameFiles`, and what they gave in `imported`. Whatever
// else it holds is the designer's own.
namespace soundcheck {

/// Reads each source: a file, a config folder or override text. The result is in layers' order.
/// An InputError names the file and the place in it, or says what other kind of file it is.
std::vector<GameFile> readGameFiles(const std::vector<std::string>& sources,
                                    const Registry& registry, Notes notes = Notes::Read);

/// Whether a path is a folder, or a file that is more likely the game's than a preset.
bool isGameSource(const std::string& path, const Registry& registry);

struct Import {
    Preset preset; ///< Each of its warnings names a file.
    std::vector<GameFile> files;
};

/// Throws an InputError for a file that cannot be read, or values that the model cannot run.
Import importGameFiles(const std::vector<std::string>& sources, const Model& model);

/// The preset after its files have been read again as `fresh`. A value that changed in them is
/// taken, as are their warnings, and the designer's own changes to the others stay.
Preset withFreshFiles(Preset preset, const Preset& fresh, const Registry& registry);

} // namespace soundcheck
