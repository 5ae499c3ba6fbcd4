#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace soundcheck {

/// Gives what a stable sort by `key` and a cut to the first `count` items would. The keys are
/// finite and not negative. Dealing them into as many buckets as there are items nearly sorts those
/// that are spread out, as a map's draws and distances are, and is several times quicker than
/// comparing them.
template <typename Item>
void keepLeast(std::vector<Item>& items, std::size_t count, double Item::* key)
{
    double greatest = 0;
    for (const Item& item : items) {
        greatest = std::max(greatest, item.*key);
    }
    const double scale = greatest > 0 ? static_cast<double>(items.size()) / greatest : 0;
    const auto bucketOf = [&](const Item& item) { return static_cast<int>(item.*key * scale); };

    std::vector<int> places(items.size() + 2); // Where each bucket's next item goes.
    for (const Item& item : items) {
        ++places[bucketOf(item) + 1];
    }
    std::partial_sum(places.begin(), places.end(), places.begin());
    const int needed = *std::ranges::lower_bound(places, static_cast<int>(count));
    std::vector<Item> dealt(items.size());
    for (const Item& item : items) {
        dealt[places[bucketOf(item)]++] = item;
    }

    // An insertion sort, in which no item has to leave its bucket.
    for (int next = 1; next < needed; ++next) {
        for (int at = next; at > 0 && dealt[at].*key < dealt[at - 1].*key; --at) {
            std::swap(dealt[at], dealt[at - 1]);
        }
    }
    dealt.resize(count);
    items = std::move(dealt);
}

} // namespace soundcheck
