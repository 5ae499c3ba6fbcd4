#pragma once

#include "model/lab/surveys/versions.h"
#include "model/studies/figure.h"

namespace soundcheck {

/// The figures that trace one metric's mean over the most rule versions under one scenario, players
/// aside. Nothing if no scenario was published for at least three versions.
std::optional<PublishedCurves> publishedCurves(const std::vector<Figure>& figures,
                                               const ModelDescription& model,
                                               const std::vector<Preset>& versions);

/// The game's rule versions and the designer's presets, with whatever curves over the versions were
/// published for the model.
Versions measureGameVersions(const Lab& lab, const Question& question);

} // namespace soundcheck
