#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace soundcheck {

/// Evenly spaced copies of an engine's state, to seek from. When they fill their budget, every
/// other one is dropped and the spacing doubles.
template <typename State>
class Keyframes {
public:
    explicit Keyframes(std::size_t budget = 128, std::int64_t spacing = 64)
        : m_budget(budget + budget % 2),
          m_spacing(spacing)
    {
    }

    /// The step whose state add() expects: 0 at first.
    std::int64_t nextStep() const { return m_spacing * static_cast<std::int64_t>(m_states.size()); }

    void add(const State& state)
    {
        if (m_states.size() == m_budget) {
            for (std::size_t index = 1; index < m_budget / 2; ++index) {
                m_states[index] = std::move(m_states[2 * index]);
            }
            m_states.erase(m_states.begin() + m_budget / 2, m_states.end());
            m_spacing *= 2;
        }
        m_states.push_back(state);
    }

    /// The latest state that is not after `step`.
    const State& before(std::int64_t step) const
    {
        return m_states[std::min<std::size_t>(step / m_spacing, m_states.size() - 1)];
    }

private:
    std::size_t m_budget;
    std::int64_t m_spacing;
    std::vector<State> m_states;
};

} // namespace soundcheck
