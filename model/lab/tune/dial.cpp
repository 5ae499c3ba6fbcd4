#include "model/lab/tune/dial.h"

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

/// So that moving one knob beats moving two by the same amount in all.
constexpr double sizeOfMoving = 0.05;
constexpr double sizeOfSwitching = 0.5;
constexpr int mostCoarseRungs = 500;
constexpr int rungsWithoutStep = 50;
constexpr int fewestFineRungs = 20;
/// Cuts a step of 0.05 into 0.01, and one of 0.25 into 0.05.
constexpr double finePerCoarse = 5;

/// Both ends, and every multiple of the step between them.
void addRungs(std::vector<KnobValue>& ladder, const KnobRange& range, double step)
{
    ladder.emplace_back(range.from);
    const double first = std::ceil(range.from / step);
    for (int index = 0; index < (range.to - range.from) / step + 1; ++index) {
        ladder.emplace_back(std::clamp(tidied((first + index) * step), range.from, range.to));
    }
    ladder.emplace_back(range.to);
}

void sortAndThin(std::vector<KnobValue>& ladder)
{
    std::ranges::sort(ladder);
    ladder.erase(std::ranges::unique(ladder).begin(), ladder.end());
}

double coarseStep(const Knob& knob, double span)
{
    if (knob.step <= 0 || (knob.whole && knob.step != std::floor(knob.step))) {
        return roundStep(knob, span, rungsWithoutStep);
    }
    return span / knob.step > mostCoarseRungs ? roundStep(knob, span, mostCoarseRungs) : knob.step;
}

} // namespace

Dial::Dial(const Knob& knob, const KnobRange& range, KnobValue start)
    : m_knob(&knob),
      m_start(std::move(start)),
      m_coarse(range.values)
{
    m_coarse.push_back(m_start);
    m_fine = m_coarse;
    if (range.isInterval()) {
        const double span = range.to - range.from;
        const double step = coarseStep(knob, span);
        addRungs(m_coarse, range, step);
        m_fine = m_coarse;
        addRungs(
            m_fine, range,
            std::min(roundStep(knob, step, finePerCoarse), roundStep(knob, span, fewestFineRungs)));
    }
    sortAndThin(m_coarse);
    sortAndThin(m_fine);
}

int Dial::rungIn(const KnobValues& changes, Grain grain) const
{
    const auto changed = changes.find(id());
    const KnobValue& value = changed == changes.end() ? m_start : changed->second;
    return static_cast<int>(std::ranges::lower_bound(ladder(grain), value) - ladder(grain).begin());
}

KnobValues Dial::movedTo(KnobValues changes, int rung, Grain grain) const
{
    const KnobValue& value = ladder(grain)[std::clamp(rung, 0, rungs(grain) - 1)];
    if (value == m_start) {
        changes.erase(id());
    } else {
        changes[id()] = value;
    }
    return changes;
}

double Dial::placeIn(const KnobValues& changes) const
{
    const int rung = rungIn(changes, Grain::Fine);
    if (!isOrdered()) {
        return rung;
    }
    const double from = std::get<double>(m_fine.front());
    return (std::get<double>(m_fine[rung]) - from) / (std::get<double>(m_fine.back()) - from);
}

double Dial::sizeIn(const KnobValues& changes) const
{
    const auto changed = changes.find(id());
    if (changed == changes.end()) {
        return 0;
    }
    if (!isOrdered()) {
        return sizeOfMoving + sizeOfSwitching;
    }
    const double span = std::get<double>(m_coarse.back()) - std::get<double>(m_coarse.front());
    const double move = std::get<double>(changed->second) - std::get<double>(m_start);
    // A value between the slider's steps has to save a whole step to be worth its extra digit.
    const bool isRound = std::ranges::binary_search(m_coarse, changed->second);
    return sizeOfMoving + std::abs(move) / span + (isRound ? 0 : 1.0 / (rungs(Grain::Coarse) - 1));
}

int Dial::wayIn(const KnobValues& changes) const
{
    const int steps = rungIn(changes, Grain::Fine) - rungIn({}, Grain::Fine);
    return isOrdered() ? std::clamp(steps, -1, 1) : steps;
}

} // namespace soundcheck
