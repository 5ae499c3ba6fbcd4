#pragma once

#include "model/studies/grid.h"

namespace soundcheck {

/// A study that needs no code of its own: what a designer could ask in the window, written down.
struct SavedQuestion {
    std::vector<std::string> players;
    /// Laid over each preset in turn, and compared with the first. With none, the presets are.
    std::vector<NamedKnobs> variants;
    /// The question is asked once under each, unless two come to the same rules.
    std::vector<NamedKnobs> conditions;
    std::vector<OwnMeasure> measures;
    std::vector<std::string> metrics; ///< To compare. The first is the headline.
    std::vector<WaveMeasure> byWave;  ///< They read only series by wave.
    std::vector<std::string> caveats;
};

/// For Study::recipe.
std::function<StudyResult(const StudyContext&)> asking(SavedQuestion question);

} // namespace soundcheck
