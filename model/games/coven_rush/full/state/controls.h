#pragma once

#include "model/base/geometry.h"

namespace soundcheck::full {

/// All that a player can do in one step. A button that is set is pressed once.
struct Controls {
    Point move;              ///< Up to 1 long.
    Point aim;               ///< An offset from her. Letters go this way, and so does a blink.
    bool fire = false;       ///< Held, rather than pressed.
    bool toggleMode = false; ///< Rise, or land.
    bool blink = false;
    bool speedSpell = false;
    bool sigil = false; ///< Pick up what is in reach, or else put a relic or the newest sigil down.
    bool collect = false; ///< Pick up a rune or a relic, and never put anything down.
    bool cycle = false;   ///< Send the newest sigil to the back of the stack.
};

} // namespace soundcheck::full
