#pragma once

#include "model/studies/figure.h"

namespace soundcheck {

/// Every figure in the bundled presets/figures/, by file name and then in the file's order.
const std::vector<Figure>& publishedFigures();

/// Reads one such file. A figure's fields are those of Figure, and any of them may be given once
/// for all in "defaults", whose "set" lies under each figure's own:
///
///     {"format": 1, "defaults": {"model": "siege", "publishedSeeds": 12, "seeds": 400},
///      "figures": [{"name": "v59-idle", "label": "…", "preset": "v59", "set": {…},
///                   "metric": "waves", "published": 17.8, "rounding": 0.1, "unit": "waves"}]}
///
/// Throws an InputError that names the file and the figure.
std::vector<Figure> loadFigures(const std::string& path);

} // namespace soundcheck
