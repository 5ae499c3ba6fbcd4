#pragma once

#include "model/api/game.h"

#include <QDir>

// What the "game" key of a preset file means. It holds a game's name, or the path of its manifest
// from the preset's folder. Nothing here starts a game.
namespace soundcheck {

/// The key's value as Preset::game holds it. Throws an InputError unless it names this game.
std::string checkedGameKey(const std::string& key, const QDir& folder, const Game& game);
/// What to write for the key in a file in this folder. Empty for a game with no manifest.
std::string gameKeyFor(const Game& game, const QDir& folder);

/// The manifest that a preset file names, if it names one that is there. Never throws.
std::optional<std::string> manifestNamedBy(const std::string& presetPath);

} // namespace soundcheck
