#pragma once

#include "model/games/coven_rush/full/engine/engine.h"

#include <deque>
#include <mutex>

namespace soundcheck::full {

/// Gives the play at any moment of a run, by playing on from a copy kept from before it.
///
/// Keyframes are spaced by the work between them rather than by time, so a seek takes as long in a
/// battle as in a lull. When they fill their budget, every other one is dropped.
class Rewinder {
public:
    static constexpr std::size_t usualBudget = 160'000'000;

    explicit Rewinder(std::size_t budgetBytes = usualBudget) : m_budget(budgetBytes) {}

    /// Call it with the start, and then after every step.
    void offer(const Play& play)
    {
        if (m_keyframes.empty() ||
            play.state.tally.work >= m_keyframes.back().state.tally.work + m_workBetween) {
            keep(play);
        }
    }

    std::size_t bytes() const { return m_bytes; }
    /// Safe on several threads once the run has been offered.
    Play at(const Engine& engine, Tick moment) const;

private:
    void keep(const Play& play);
    Play nearestBefore(Tick moment) const;

    std::size_t m_budget;
    std::size_t m_bytes = 0;
    std::int64_t m_workBetween = 60'000;
    std::vector<Play> m_keyframes;
    mutable std::mutex m_mutex;
    /// A second apart, round the moments last asked for, so that playing either way is cheap.
    mutable std::deque<Play> m_recent;
};

} // namespace soundcheck::full
