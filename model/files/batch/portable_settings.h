#pragma once

#include "model/files/batch/batch_settings.h"

// A part or a resume file is handed around, so it holds no absolute path.
namespace soundcheck {

/// As they are kept in the file at `path`. An input that was named by an absolute path goes by the
/// name that a report would give it, and the paths within presets and games lead from that file.
BatchSettings portableSettings(BatchSettings settings, const std::string& path);

/// For settings read from `path`: the paths within presets and games are absolute again.
void locateInputs(BatchSettings& settings, const std::string& path);

} // namespace soundcheck
