#pragma once

#include "model/base/error.h"

#include <string>

namespace soundcheck {

/// A part of a formula, and where in the whole it begins.
struct Excerpt {
    std::string_view text;
    std::size_t offset = 0; ///< In bytes.

    Excerpt part(std::size_t from, std::size_t length = std::string_view::npos) const
    {
        return {text.substr(from, length), offset + from};
    }
};

/// A mistake in a formula or a filter, with its place.
class FormulaError : public InputError {
public:
    FormulaError(Excerpt place, const std::string& why)
        : InputError("at column " + std::to_string(place.offset + 1) + ", " + why),
          offset(place.offset),
          length(place.text.size()),
          reason(why)
    {
    }

    std::size_t offset;
    std::size_t length;
    std::string reason;
};

} // namespace soundcheck
