#pragma once

#include "model/api/game.h"

#include <QDir>

namespace soundcheck {

constexpr int presetFormat = 1;

/// One preset file's own words and settings, with wildcards, relative values, `extends` and the
/// game's files as they are written. `folder` is the file's. Throws an InputError that names the
/// place, but not the file.
Preset parsePreset(const std::string& bytes, const Game& game, const QDir& folder = QDir());

} // namespace soundcheck
