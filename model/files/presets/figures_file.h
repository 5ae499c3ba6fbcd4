#pragma once

#include "model/studies/figure.h"

namespace soundcheck {

/// Reads a file of published figures. A figure's fields are those of Figure, and any of them may be
/// given once for all in "defaults", whose "set" lies under each figure's own:
///
///     {"format": 1, "defaults": {"model": "quick", "publishedSeeds": 12, "seeds": 400},
///      "figures": [{"name": "v59-idle", "label": "…", "preset": "v59", "set": {…},
///                   "metric": "waves", "published": 17.8, "rounding": 0.1, "unit": "waves"}]}
///
/// Throws an InputError that names the file and the figure.
std::vector<Figure> loadFigures(const std::string& path);

} // namespace soundcheck
