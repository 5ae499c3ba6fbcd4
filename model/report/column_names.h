#pragma once

#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

namespace soundcheck {

/// A user's names, for columns or keys that stand beside those already taken. One that would be a
/// repeat gets the prefix, so that a metric called "seed" becomes "metric.seed".
std::vector<std::string> columnsApart(std::vector<std::string> names,
                                      const std::vector<std::string>& taken,
                                      const std::string& prefix);

/// Adds such columns to those of a table.
void addColumnsApart(std::vector<std::string>& columns, std::vector<std::string> names,
                     const std::string& prefix);

template <typename Item>
std::vector<std::string> idsOf(const std::vector<Item>& items)
{
    std::vector<std::string> ids;
    std::ranges::transform(items, std::back_inserter(ids), &Item::id);
    return ids;
}

} // namespace soundcheck
