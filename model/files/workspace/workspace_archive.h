#pragma once

#include "model/files/workspace/workspace_records.h"

namespace soundcheck {

/// A Boost.Serialization text archive, the same bytes in every locale.
std::string archiveText(const StoredWorkspace& workspace);
/// Throws an InputError if the archive is damaged, or has a newer version of any class.
StoredWorkspace readArchive(std::string text);

/// The same for one preset, as the part of a batch carries it.
std::string archiveText(const Preset& preset);
Preset readPresetArchive(std::string text);

} // namespace soundcheck
