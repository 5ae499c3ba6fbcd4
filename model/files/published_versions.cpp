#include "model/files/published_versions.h"

#include "model/files/figures_file.h"
#include "model/files/preset_file.h"
#include "model/studies/published_curves.h"

namespace soundcheck {

VersionsRequest versionsRequest(const Model& model, std::vector<Preset> presets, Scenario scenario)
{
    VersionsRequest request{&model, ruleVersions(), std::move(presets), std::move(scenario)};
    request.published = publishedCurves(publishedFigures(), model.describe(), request.versions);
    return request;
}

} // namespace soundcheck
