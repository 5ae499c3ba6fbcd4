#include "model/lab/tune/tried_settings.h"

#include "model/base/error.h"
#include "model/lab/goals/roster_goal.h"

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

/// A trial first runs a quarter of its seeds, and no more if it plainly misses on those.
constexpr int firstLookDivisor = 4;
constexpr int fewestForFirstLook = 25;
constexpr std::size_t cacheBytes = 32'000'000;

// Shortfalls, in a goal's own scale, for what is not a distance.
constexpr double whenUnmeasurable = 1000;
constexpr double whenCapHides = 0.5;
constexpr double whenSeedsAreTooFew = 0.1;

double scaleOf(const GoalVerdict& start)
{
    constexpr double shareOfBound = 0.1;
    const Goal& goal = start.plan.goal;
    const double bound = goal.min ? *goal.min : *goal.max;
    const double own =
        goal.min && goal.max ? (*goal.max - *goal.min) / 2 : shareOfBound * std::abs(bound);
    const double noise = (start.estimate.high - start.estimate.low) / 2;
    const double scale = std::max(own, std::isfinite(noise) ? noise : 0);
    return scale > 0 ? scale : 1;
}

/// How far the stretched interval sticks out of the bounds.
double overhangOf(const PlannedGoal& plan, const Reading& reading, double stretch, double scale)
{
    const Estimate& estimate = reading.estimate;
    if (std::isnan(estimate.value)) {
        return whenUnmeasurable;
    }
    if (std::isinf(estimate.value)) {
        return plan.goal.max ? whenUnmeasurable : 0;
    }
    // `outward` is 1 at the upper bound and -1 at the lower.
    const auto overhang = [&](double bound, double limit, double outward, bool hidden) {
        const double past = outward * (estimate.value - bound);
        if (!std::isfinite(limit)) {
            const double wanting = stretch > 0 ? whenSeedsAreTooFew : 0;
            return std::max(0.0, past) / scale +
                   (hidden ? whenCapHides + reading.cappedShare : wanting);
        }
        double reach = stretch * std::sqrt(reading.seedShare) * std::abs(limit - estimate.value);
        if (plan.isProportion() && !plan.reference) {
            reach = std::min(reach, outward > 0 ? 1 - estimate.value : estimate.value);
        }
        return std::max(0.0, past + reach) / scale;
    };
    const Goal& goal = plan.goal;
    return std::max(goal.min ? overhang(*goal.min, estimate.low, -1, estimate.atMost) : 0,
                    goal.max ? overhang(*goal.max, estimate.high, 1, estimate.atLeast) : 0);
}

bool plainlyMisses(const std::vector<Reading>& readings, const Aim& aim)
{
    for (std::size_t goal = 0; goal < readings.size(); ++goal) {
        if (aim.weights[goal] >= 1 && readings[goal].status == GoalStatus::Missed) {
            return true;
        }
    }
    return false;
}

bool isComplete(const std::vector<Reading>& readings)
{
    return std::ranges::all_of(readings,
                               [](const Reading& reading) { return reading.seedShare == 1; });
}

int runsOf(const PlannedGoal& plan)
{
    return plan.seeds.size() * batchCountOf(plan);
}

} // namespace

TriedSettings::TriedSettings(Lab lab, std::vector<PlannedGoal> plans, std::vector<Dial> dials,
                             Tuning& tuning, std::function<void()> onTrial)
    : m_lab(std::move(lab)),
      m_plans(std::move(plans)),
      m_dials(std::move(dials)),
      m_tuning(tuning),
      m_onTrial(std::move(onTrial)),
      m_firstFreshSeed(0)
{
    // A cache of its own, so that a thousand trials do not crowd out the caller's batches.
    m_lab.cache = makeBatchCache(cacheBytes);
    for (const PlannedGoal& plan : m_plans) {
        checkRunCount(std::int64_t{runsOf(plan)} * largestSeedFactor);
        m_firstFreshSeed =
            std::max(m_firstFreshSeed, plan.seeds.first + plan.seeds.count * largestSeedFactor);
    }
    m_tuning.before = judgeGoals(m_lab, m_plans, m_tuning.start.knobs);
    std::ranges::transform(m_tuning.before, std::back_inserter(m_scales), scaleOf);
}

double TriedSettings::sizeOf(const KnobValues& changes) const
{
    double size = 0;
    for (const Dial& dial : m_dials) {
        size += dial.sizeIn(changes);
    }
    return size;
}

double TriedSettings::shortfallOf(const Trial& trial, const Aim& aim) const
{
    double squares = 0;
    for (std::size_t goal = 0; goal < m_plans.size(); ++goal) {
        const double overhang =
            trial.readings.empty()
                ? whenUnmeasurable
                : overhangOf(m_plans[goal], trial.readings[goal], aim.stretch, m_scales[goal]);
        // The logarithm keeps one far-off goal from drowning the rest.
        squares += aim.weights[goal] * std::pow(std::log1p(overhang), 2);
    }
    return std::sqrt(squares);
}

double TriedSettings::shortfallAt(const KnobValues& changes, const Aim& aim)
{
    std::vector<Trial>& trials = m_tuning.trials;
    const auto [known, isNew] = m_known.emplace(changes, trials.size());
    if (isNew) {
        trials.push_back({changes, sizeOf(changes)});
    }
    Trial& trial = trials[known->second];
    if (isNew || (!isComplete(trial.readings) && !plainlyMisses(trial.readings, aim))) {
        trial.readings = readingsAt(changes, aim);
        if (!trial.readings.empty()) {
            trial.shortfall = shortfallOf(trial, {std::vector<double>(m_plans.size(), 1)});
        }
        m_onTrial();
    }
    return shortfallOf(trial, aim);
}

std::vector<Reading> TriedSettings::readingsAt(const KnobValues& changes, const Aim& aim)
{
    std::vector<Reading> readings;
    for (const int divisor : {firstLookDivisor, 1}) {
        std::vector<PlannedGoal> plans = m_plans;
        for (PlannedGoal& plan : plans) {
            const int all = plan.seeds.count * m_seedFactor;
            plan.seeds.count = std::max(all / divisor, std::min(all, fewestForFirstLook));
        }
        std::vector<GoalVerdict> verdicts;
        try {
            verdicts = judge(changes, plans);
        } catch (const InputError&) {
            return {}; // Values that are each legal may not go together, or may break the game.
        }
        if (std::ranges::any_of(verdicts, &GoalVerdict::failed)) {
            return {};
        }
        readings.clear();
        for (const GoalVerdict& verdict : verdicts) {
            const double all = m_plans[readings.size()].seeds.count * m_seedFactor;
            readings.push_back({verdict.estimate, verdict.status,
                                static_cast<double>(verdict.capped) / runsOf(verdict.plan),
                                verdict.plan.seeds.count / all});
        }
        if (isComplete(readings) || plainlyMisses(readings, aim)) {
            break;
        }
    }
    for (std::size_t goal = 0; goal < readings.size(); ++goal) {
        m_tuning.runs +=
            std::lround(readings[goal].seedShare * runsOf(m_plans[goal]) * m_seedFactor);
    }
    return readings;
}

std::vector<GoalVerdict> TriedSettings::judge(const KnobValues& changes,
                                              const std::vector<PlannedGoal>& plans)
{
    if (m_lab.stop.stop_requested()) {
        throw Cancelled();
    }
    return judgeGoals(m_lab, plans, overlaid(m_tuning.start.knobs, changes));
}

void TriedSettings::setSeedFactor(int factor)
{
    factor = std::min(factor, largestSeedFactor);
    if (factor != m_seedFactor) {
        m_seedFactor = factor;
        m_known.clear();
    }
}

std::vector<GoalVerdict> TriedSettings::judgeAfresh(const KnobValues& changes, int multiple)
{
    std::vector<PlannedGoal> plans = m_plans;
    int most = 0;
    for (PlannedGoal& plan : plans) {
        plan.seeds = {.count = plan.seeds.count * m_seedFactor * multiple,
                      .first = m_firstFreshSeed};
        most = std::max(most, plan.seeds.count);
        m_tuning.runs += runsOf(plan);
    }
    m_firstFreshSeed += most;
    return judge(changes, plans);
}

} // namespace soundcheck
