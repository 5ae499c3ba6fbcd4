#include "model/lab/experiments/rank_factors.h"

#include "model/base/error.h"
#include "model/lab/experiments/shuffle.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace soundcheck {
namespace {

constexpr int levels = 4;
/// Morris's own jump first, which is half of the grid.
constexpr std::array jumps{2, 1, 3};

/// The inner level nearest to the preset's own value gives way to it, so that a sweet spot there is
/// not stepped over.
KnobValue valueOfLevel(const RankFactor& factor, int level)
{
    const double place = static_cast<double>(level % levels) / (levels - 1);
    const KnobRange& range = factor.range;
    if (range.isInterval() && range.to > range.from) {
        const double own = (std::get<double>(factor.own) - range.from) / (range.to - range.from);
        constexpr double leastFromEnd = 0.1; // A shorter step would be mostly noise.
        if (own > leastFromEnd && own < 1 - leastFromEnd &&
            level % levels == (own <= 0.5 ? 1 : 2)) {
            return factor.own;
        }
    }
    return factor.at(place);
}

/// A value that was typed past its slider may go as far as typing does.
double keptInBounds(const Knob& knob, double own, double wanted)
{
    const bool onSlider = own >= knob.min && own <= knob.max;
    return std::clamp(tidied(wanted), onSlider ? knob.min : knob.lowLimit,
                      onSlider ? knob.max : knob.highLimit);
}

std::optional<KnobRange> rangeAround(const Knob& knob, double own, double span)
{
    const double reach = knob.whole ? std::floor(span * std::abs(own)) : span * std::abs(own);
    const double from = keptInBounds(knob, own, own - reach);
    const double to = keptInBounds(knob, own, own + reach);
    return from < to ? std::optional(intervalRange(knob, from, to)) : std::nullopt;
}

/// What a knob with no range around it is tried at. A number goes up if it can.
std::vector<KnobValue> alternativesTo(const Knob& knob, const KnobValue& value, double span)
{
    if (knob.control != Control::Slider) {
        std::vector<KnobValue> options = wholeRange(knob).values;
        std::erase(options, value);
        return options;
    }
    const double own = std::get<double>(value);
    const double step = knob.whole ? 1 : span * (knob.max - knob.min) / 2;
    for (const double wanted : {own + step, own - step}) {
        if (const double other = keptInBounds(knob, own, wanted); other != own) {
            return {other};
        }
    }
    return {};
}

RankFactor factorOf(const Testbed& testbed, KnobRange range)
{
    const Knob& knob = testbed.registry().require(range.id);
    if (knob.control == Control::Slider) {
        std::ranges::sort(range.values);
    }
    return {std::move(range), valueOf(knob, testbed.knobsFor({}, 0)), knob.whole};
}

/// Walks one trajectory, adding its variations and steps to a plan.
class TrajectoryWalk {
public:
    TrajectoryWalk(const Testbed& testbed, const std::vector<RankFactor>& factors, int index,
                   Trajectories& plan)
        : m_testbed(testbed),
          m_factors(factors),
          m_index(index),
          m_draw(index, LabPurpose::Experiment),
          m_seeds(testbed.scenario().seeds),
          m_plan(plan)
    {
        m_seeds.first += index * m_seeds.count;
    }

    void run(const std::stop_token& stop)
    {
        m_here = addVariation(start());
        for (const int factor : shuffledIndices(static_cast<int>(m_factors.size()), m_draw)) {
            if (stop.stop_requested()) {
                throw Cancelled();
            }
            if (m_factors[factor].triedAlone) {
                flip(factor);
            } else {
                step(factor);
            }
        }
    }

private:
    /// Any four trajectories in a row start each factor once on every level.
    int startLevel(int factor) const
    {
        const Draw draw = Draw(m_index / levels, LabPurpose::Experiment).of(0).of(factor);
        return shuffledIndices(levels, draw)[m_index % levels];
    }

    KnobValues start() const
    {
        KnobValues drawn;
        for (int factor = 0; factor < std::ssize(m_factors); ++factor) {
            if (const RankFactor& each = m_factors[factor]; !each.triedAlone) {
                drawn[each.range.id] = valueOfLevel(each, startLevel(factor));
            }
        }
        if (m_testbed.refusalOf(drawn).empty()) {
            return drawn;
        }
        // From the preset, which can be played, take as many of the drawn values as go together.
        KnobValues taken;
        for (const auto& [id, value] : drawn) {
            taken[id] = value;
            if (!m_testbed.refusalOf(taken).empty()) {
                taken.erase(id);
            }
        }
        return taken;
    }

    int addVariation(KnobValues set)
    {
        m_plan.variations.push_back({std::move(set), m_seeds});
        return static_cast<int>(m_plan.variations.size()) - 1;
    }

    /// `from` is the variation in which the factor is changed.
    std::optional<int> tryValue(int from, int factor, const KnobValue& value, double share)
    {
        KnobValues set = m_plan.variations[from].set;
        set[m_factors[factor].range.id] = value;
        if (share == 0 || !m_testbed.refusalOf(set).empty()) {
            return std::nullopt;
        }
        const int after = addVariation(std::move(set));
        m_plan.steps.push_back({factor, from, after, share});
        return after;
    }

    /// In the preset as it is, so that the change is the one that a comparison would find.
    void flip(int factor)
    {
        if (!m_preset) {
            m_preset = addVariation({});
        }
        const std::vector<KnobValue>& others = m_factors[factor].range.values;
        tryValue(*m_preset, factor, others[m_index % others.size()], 1);
    }

    void step(int factor)
    {
        const RankFactor& moved = m_factors[factor];
        const KnobValues& here = m_plan.variations[m_here].set;
        const auto set = here.find(moved.range.id);
        const KnobValue before = set == here.end() ? moved.own : set->second;
        for (const int jump : jumps) {
            const KnobValue value = valueOfLevel(moved, startLevel(factor) + jump);
            if (const auto after =
                    tryValue(m_here, factor, value, moved.shareBetween(before, value))) {
                m_here = *after;
                return;
            }
        }
    }

    const Testbed& m_testbed;
    const std::vector<RankFactor>& m_factors;
    int m_index;
    Draw m_draw;
    SeedPlan m_seeds;
    Trajectories& m_plan;
    int m_here = 0;
    std::optional<int> m_preset; ///< The variation that changes nothing.
};

} // namespace

KnobValue RankFactor::at(double place) const
{
    const auto among = [place](double count) {
        return std::min(count - 1, std::floor(place * count));
    };
    if (!range.isInterval()) {
        return range
            .values[static_cast<std::size_t>(among(static_cast<double>(range.values.size())))];
    }
    if (whole) {
        return range.from + among(range.to - range.from + 1);
    }
    return std::clamp(tidied(std::lerp(range.from, range.to, place)), range.from, range.to);
}

double RankFactor::shareBetween(const KnobValue& before, const KnobValue& after) const
{
    if (before == after) {
        return 0;
    }
    if (std::holds_alternative<double>(before)) {
        return (std::get<double>(after) - std::get<double>(before)) / (range.to - range.from);
    }
    // Options have an order but no distance, so any change of option is the whole range.
    return std::ranges::find(range.values, after) > std::ranges::find(range.values, before) ? 1
                                                                                            : -1;
}

std::vector<RankFactor> factorsFor(const Testbed& testbed, const std::vector<KnobRange>& ranges)
{
    std::vector<RankFactor> factors;
    factors.reserve(ranges.size());
    for (const KnobRange& range : ranges) {
        if (range.values.size() == 1) {
            throw InputError(range.id + ": one value cannot be ranked. Give a range, FROM:TO, or "
                                        "list two values or more.");
        }
        factors.push_back(factorOf(testbed, range));
    }
    return factors;
}

std::vector<RankFactor> factorsAround(const Testbed& testbed, double span)
{
    const KnobValues own = testbed.knobsFor({}, 0);
    std::vector<RankFactor> factors;
    for (const Knob& knob : testbed.registry().knobs()) {
        const auto setsIt = [&](const Player& player) { return player.knobs.contains(knob.id); };
        if (knob.role != Role::GameRule || !knob.isReadBy(testbed.description().id) ||
            knob.control == Control::Colour || testbed.scenario().overrides.contains(knob.id) ||
            std::ranges::any_of(testbed.players(), setsIt)) {
            continue;
        }
        const KnobValue& value = valueOf(knob, own);
        const auto* number = std::get_if<double>(&value);
        if (const auto range = number ? rangeAround(knob, *number, span) : std::nullopt) {
            factors.push_back(factorOf(testbed, *range));
        } else if (const auto others = alternativesTo(knob, value, span); !others.empty()) {
            factors.push_back(factorOf(testbed, listedRange(knob, others)));
            factors.back().triedAlone = true;
        }
    }
    return factors;
}

Trajectories planTrajectories(const Testbed& testbed, const std::vector<RankFactor>& factors,
                              int count, const std::stop_token& stop)
{
    Trajectories plan;
    for (int index = 0; index < count; ++index) {
        TrajectoryWalk(testbed, factors, index, plan).run(stop);
    }
    return plan;
}

} // namespace soundcheck
