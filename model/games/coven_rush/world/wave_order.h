#pragma once

#include "model/games/coven_rush/world/forest.h"

#include <span>

namespace soundcheck {

/// Which area wakes next. A plain value, to be kept in an engine's state.
class WaveOrder {
public:
    WaveOrder() = default;
    WaveOrder(const Forest& forest, const WaveRules& rules, Seed seed);

    /// The areas already chosen for the next two waves, in order. Fewer as the map runs out.
    std::span<const int> upcoming() const;
    /// Takes the next area, and chooses one more. noArea once every area has woken.
    int wake(const Forest& forest, const WaveRules& rules);
    /// The noisy picker spreads only from home and from what stands or is chosen.
    void noteFall(const Forest& forest, int area);

private:
    struct Prospect {
        double cost = 0;
        int sources = 0; ///< Its neighbours that the picker spreads from.
        bool taken = false;
    };

    void chooseAhead(const Forest& forest, const WaveRules& rules);
    std::vector<int> cheapest(int count, bool frontierOnly) const;
    void take(const Forest& forest, int area);

    Seed m_seed = 0;
    std::size_t m_lookAhead = 0;
    std::vector<int> m_order;
    std::size_t m_woken = 0;
    std::vector<Prospect> m_prospects; ///< By area. Empty under the route picker.
    std::vector<int> m_besideLastPick;
};

} // namespace soundcheck
