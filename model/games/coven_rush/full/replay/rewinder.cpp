#include "model/games/coven_rush/full/replay/rewinder.h"

namespace soundcheck::full {
namespace {

constexpr Tick ticksBetweenRecent = ticksPerSecond;
/// How many are laid on the way to a moment, for playing backwards from it.
constexpr int recentBehind = 8;
constexpr std::size_t mostRecent = 16;

std::size_t bytesOf(const Play& play)
{
    const State& state = play.state;
    const std::size_t perCreature = sizeof(Creature) + 2 * sizeof(Handle);
    return sizeof(Play) + state.creatures.size() * perCreature + state.bushes.size() +
           state.areas.size() * sizeof(AreaLife) + state.legends.size() * sizeof(LegendLife) +
           state.letters.size() * sizeof(Letter) + state.missiles.size() * sizeof(Missile);
}

} // namespace

void Rewinder::keep(const Play& play)
{
    m_keyframes.push_back(play);
    m_bytes += bytesOf(play);
    if (m_bytes <= m_budget || m_keyframes.size() < 3) {
        return;
    }
    m_bytes = bytesOf(m_keyframes.front());
    const std::size_t kept = (m_keyframes.size() + 1) / 2;
    for (std::size_t index = 1; index < kept; ++index) {
        m_keyframes[index] = std::move(m_keyframes[2 * index]);
        m_bytes += bytesOf(m_keyframes[index]);
    }
    m_keyframes.resize(kept);
    m_workBetween *= 2;
}

Play Rewinder::nearestBefore(Tick moment) const
{
    const auto momentOf = [](const Play& play) { return play.state.now; };
    const Play* nearest = &*std::prev(std::ranges::upper_bound(m_keyframes, moment, {}, momentOf));
    const std::scoped_lock lock(m_mutex);
    for (const Play& recent : m_recent) {
        if (momentOf(recent) <= moment && momentOf(recent) > momentOf(*nearest)) {
            nearest = &recent;
        }
    }
    return *nearest;
}

Play Rewinder::at(const Engine& engine, Tick moment) const
{
    Play play = nearestBefore(moment);
    const Tick lastMark = moment - moment % ticksBetweenRecent;
    for (Tick mark = lastMark - recentBehind * ticksBetweenRecent; mark <= lastMark;
         mark += ticksBetweenRecent) {
        if (mark <= play.state.now) {
            continue;
        }
        engine.advance(play, mark);
        const std::scoped_lock lock(m_mutex);
        m_recent.push_back(play);
        if (m_recent.size() > mostRecent) {
            m_recent.pop_front();
        }
    }
    engine.advance(play, moment);
    return play;
}

} // namespace soundcheck::full
