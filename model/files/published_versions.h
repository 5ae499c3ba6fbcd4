#pragma once

#include "model/lab/surveys/versions.h"

namespace soundcheck {

/// The request for the bundled rule versions and the designer's presets, with whatever curves over
/// the versions were published for the model.
VersionsRequest versionsRequest(const Model& model, std::vector<Preset> presets, Scenario scenario);

} // namespace soundcheck
