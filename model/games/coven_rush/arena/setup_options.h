#pragma once

#include "model/games/coven_rush/rules/arena_setup.h"

#include <span>

namespace soundcheck::arena {

/// One part of a set-up as text: an option of the `arena` command, or a figure's argument.
struct SetupOption {
    std::string_view name; ///< Without its dashes.
    std::string_view placeholder;
    std::string_view help;
    /// Throws an InputError for text that it cannot read.
    void (*read)(ArenaSetup&, std::string_view);
    std::string (*write)(const ArenaSetup&);
};

std::span<const SetupOption> setupOptions();
/// "--enemies '8 adult boars'", for each part that is not as usual.
std::vector<std::string> optionsFor(const ArenaSetup& setup);

} // namespace soundcheck::arena
