#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

// The names that users give to presets and goals, as they stand in our sentences.
namespace soundcheck {

/// Without Unicode's embeddings, overrides and isolates. One left open in a name would turn the
/// rest of the sentence round, so that 12 reads 21.
std::string withoutDirectionControls(std::string_view text);

/// The names without those controls, and no two alike: a second "Slow" becomes "Slow (2)".
std::vector<std::string> namedApart(std::vector<std::string> names);

/// Renames the items in that way. `nameOf` gives a reference to an item's name.
template <typename Item, typename NameOf>
void nameApart(std::vector<Item>& items, const NameOf& nameOf)
{
    std::vector<std::string> names;
    names.reserve(items.size());
    for (Item& item : items) {
        names.push_back(std::invoke(nameOf, item));
    }
    names = namedApart(std::move(names));
    for (std::size_t index = 0; index < items.size(); ++index) {
        std::invoke(nameOf, items[index]) = std::move(names[index]);
    }
}

} // namespace soundcheck
