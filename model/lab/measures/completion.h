#pragma once

#include "model/api/description.h"

#include <span>

namespace soundcheck {

/// What could be typed in place of the word that a formula ends in.
struct FormulaCompletion {
    std::size_t start = 0; ///< Of that word, in bytes.
    std::vector<std::string> words;
};

/// With the names of all these models. `typed` is the formula up to the cursor.
FormulaCompletion completeFormula(std::string_view typed, std::span<const ModelDescription> models);

} // namespace soundcheck
