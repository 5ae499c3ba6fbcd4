#pragma once

#include "model/base/text.h"

#include <algorithm>

// Lists of words and sentences, as reports gather them.
namespace soundcheck {

template <typename Item>
void addOnce(std::vector<Item>& list, const std::type_identity_t<Item>& item)
{
    if (std::ranges::find(list, item) == list.end()) {
        list.push_back(item);
    }
}

/// A list of no more than `most` items. If some had to go, the last counts them: "3 other knobs",
/// for the noun "other knob", after any `lead`.
inline std::vector<std::string> cutShort(std::vector<std::string> list, std::size_t most,
                                         std::string_view noun, const std::string& lead = {})
{
    if (const std::size_t count = list.size(); count > most) {
        list.resize(most - 1);
        list.push_back(lead + counted(static_cast<std::int64_t>(count - list.size()), noun));
    }
    return list;
}

} // namespace soundcheck
