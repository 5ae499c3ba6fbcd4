#pragma once

#include "model/games/coven_rush/rules/rules.h"
#include "model/games/coven_rush/world/exact.h"

#include <algorithm>

namespace soundcheck {

/// The countdown to the next wave. A plain value, to be kept in an engine's state.
class WaveClock {
public:
    WaveClock() = default;
    WaveClock(const WaveRules& rules, double step)
        : m_step(toMillionths(step)),
          m_countingSince(toMillionths(rules.bootTime + rules.startDelay))
    {
    }

    bool operator==(const WaveClock&) const = default;

    /// How many waves have come.
    int wave() const { return m_wave; }

    /// The step at whose start the next wave comes. It is overdue if that has passed.
    Step nextWaveStep(const WaveRules& rules) const { return stepsToCover(due(rules), m_step); }

    bool isDue(const WaveRules& rules, Step now) const { return due(rules) <= now * m_step; }

    void startWave(const WaveRules& rules, Step now)
    {
        // Counting from when it was due keeps a gap that is not a whole number of steps from
        // drifting. A wave that is later than that, after a branch, leaves no backlog.
        m_countingSince = nextWaveStep(rules) == now ? due(rules) : now * m_step;
        m_broughtForward = 0;
        ++m_wave;
    }

    /// The loss penalty. Returns the seconds that it really took off.
    double bringForward(const WaveRules& rules, Step now)
    {
        const Millionths left = std::max<Millionths>(0, due(rules) - now * m_step);
        const Millionths taken = std::min(left, toMillionths(rules.lossPenalty));
        m_broughtForward += taken;
        return fromMillionths(taken);
    }

private:
    Millionths due(const WaveRules& rules) const
    {
        return m_countingSince + toMillionths(rules.interval) - m_broughtForward;
    }

    Millionths m_step = 1;
    Millionths m_countingSince = 0;
    Millionths m_broughtForward = 0;
    int m_wave = 0;
};

} // namespace soundcheck
