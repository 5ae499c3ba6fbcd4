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
    std::vector<std::string> gameFiles; ///< The game's own files that it was imported from.
    bool linked = false;                ///< It is read again whenever one of those is saved.
    /// The designers' notes in those files, by knob id.
    std::map<std::string, std::string, std::less<>> knobNotes;

    bool operator==(const Preset&) const = default;
};

} // namespace soundcheck
