#include "model/games/coven_rush/world/wave_order.h"

#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/world/route.h"

#include <algorithm>

namespace soundcheck {
namespace {

constexpr std::size_t wavesChosenAhead = 2;
constexpr double coarseNoiseShare = 0.65;
constexpr double fineNoiseScale = 2.3;

double smoothstep(double share)
{
    return share * share * (3 - 2 * share);
}

double blend(double from, double to, double share)
{
    return from + (to - from) * share;
}

/// From 0 to 1, with a lattice of spacing 1.
double valueNoise(const Draw& draw, Point at)
{
    const Point floor{std::floor(at.x), std::floor(at.z)};
    const auto column = static_cast<std::int64_t>(floor.x);
    const auto row = static_cast<std::int64_t>(floor.z);
    const double east = smoothstep(at.x - floor.x);
    const auto along = [&](const Draw& line) {
        return blend(line.of(column).unit(), line.of(column + 1).unit(), east);
    };
    return blend(along(draw.of(row)), along(draw.of(row + 1)), smoothstep(at.z - floor.z));
}

double costOf(const Area& area, const WaveRules& rules, const Draw& draw)
{
    // Shifted, so that home does not always sit on a corner of the lattice.
    const Point at = area.site * (1 / rules.lobeSize) + Point{draw.unit(), draw.of(2).unit()};
    const double noise = coarseNoiseShare * valueNoise(draw.of(0), at) +
                         (1 - coarseNoiseShare) * valueNoise(draw.of(1), at * fineNoiseScale);
    return length(area.spot) * (1 + rules.wobble * (2 * noise - 1));
}

} // namespace

WaveOrder::WaveOrder(const Forest& forest, const WaveRules& rules, Seed seed)
    : m_seed(seed),
      m_lookAhead(wavesChosenAhead * rules.areasPerWave)
{
    if (rules.picker == Picker::Noisy) {
        const Draw noise(seed, Purpose::PickerNoise);
        m_prospects.reserve(forest.areaCount());
        for (const Area& area : forest.areas()) {
            m_prospects.push_back({costOf(area, rules, noise)});
        }
        take(forest, forest.home());
        m_besideLastPick.clear();
    }
    chooseAhead(forest, rules);
}

std::span<const int> WaveOrder::upcoming() const
{
    return std::span(m_order).subspan(m_woken, std::min(m_lookAhead, m_order.size() - m_woken));
}

int WaveOrder::wake(const Forest& forest, const WaveRules& rules)
{
    if (m_woken == m_order.size()) {
        return noArea;
    }
    const int area = m_order[m_woken++];
    chooseAhead(forest, rules);
    return area;
}

void WaveOrder::noteFall(const Forest& forest, int area)
{
    if (m_prospects.empty() || area == forest.home()) {
        return;
    }
    for (const int neighbour : forest.neighbours(area)) {
        --m_prospects[neighbour].sources;
    }
}

void WaveOrder::chooseAhead(const Forest& forest, const WaveRules& rules)
{
    const std::size_t wanted = std::min<std::size_t>(m_woken + m_lookAhead, forest.areaCount() - 1);
    if (m_prospects.empty() && m_order.size() < wanted) {
        // Most runs end within a ring or two. Growing by half keeps a long run's cost linear.
        constexpr std::size_t usualWaves = 32;
        m_order = spiralRoute(forest, rules, m_seed, std::max(usualWaves, wanted + wanted / 2));
    }
    while (m_order.size() < wanted) {
        std::vector<int> candidates = cheapest(rules.candidates, true);
        if (candidates.empty()) {
            candidates = cheapest(rules.candidates, false);
        }
        const auto besideLast = [this](int area) {
            return std::ranges::count(m_besideLastPick, area) > 0;
        };
        if (rules.spreadFromLast && !std::ranges::all_of(candidates, besideLast)) {
            std::erase_if(candidates, besideLast);
        }
        const Draw draw = Draw(m_seed, Purpose::Picker).of(m_order.size());
        m_order.push_back(candidates[draw.below(static_cast<int>(candidates.size()))]);
        take(forest, m_order.back());
    }
}

std::vector<int> WaveOrder::cheapest(int count, bool frontierOnly) const
{
    const auto costOfArea = [this](int area) { return m_prospects[area].cost; };
    std::vector<int> best;
    best.reserve(count + 1);
    // Most of a large map is far from the frontier, so passing over it is a tight loop of its own.
    const int fewestSources = frontierOnly ? 1 : 0;
    const auto isOpen = [fewestSources](const Prospect& prospect) {
        return prospect.sources >= fewestSources && !prospect.taken;
    };
    const auto end = m_prospects.end();
    for (auto open = std::find_if(m_prospects.begin(), end, isOpen); open != end;
         open = std::find_if(open + 1, end, isOpen)) {
        const auto area = static_cast<int>(open - m_prospects.begin());
        if (std::ssize(best) < count || open->cost < costOfArea(best.back())) {
            best.insert(std::ranges::upper_bound(best, open->cost, {}, costOfArea), area);
            best.resize(std::min<std::size_t>(best.size(), count));
        }
    }
    return best;
}

void WaveOrder::take(const Forest& forest, int area)
{
    m_prospects[area].taken = true;
    m_besideLastPick = forest.neighbours(area);
    for (const int neighbour : m_besideLastPick) {
        ++m_prospects[neighbour].sources;
    }
}

} // namespace soundcheck
