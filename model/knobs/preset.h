#pragma once

#include "model/knobs/knob.h"

namespace soundcheck {

/// The rules under test.
struct Preset {
    std::string name;
    std::string notes;
    KnobValues knobs;     ///< Every difference from the defaults, inherited ones included.
    std::string extends;  ///< A bundled name, an absolute path, or nothing.
    KnobValues inherited; ///< What `extends` gave when the preset was read.
    std::string file;     ///< Where it was read from or last saved. Empty for a bundled preset.
    int colour = 0;       ///< Its slot in the theme's palette.
    std::string game;     ///< The external game whose knobs it holds, or nothing.
    /// The game's own files that it, or a preset that it extends, was imported from.
    std::vector<std::string> gameFiles;
    bool linked = false; ///< It is read again whenever one of those is saved.
    /// The designers' notes in those files, by knob id.
    std::map<std::string, std::string, std::less<>> knobNotes;
    KnobValues imported; ///< What those files gave when they were last read.
    /// What its import warned of. Verdicts and reports repeat these.
    std::vector<std::string> warnings;
    /// The ids of the knobs that the user's own files set, even if to the value they had anyway.
    std::vector<std::string> stated;
    /// Of `file` as it was read or saved, so that an edit made elsewhere is noticed.
    std::string fileDigest;
    /// Tells it from the others beside it, through any edit. Its name and colour are how it looks.
    int id = 0;

    bool operator==(const Preset&) const = default;
};

} // namespace soundcheck
