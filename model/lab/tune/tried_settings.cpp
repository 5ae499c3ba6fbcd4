#include "model/lab/tune/tried_settings.h"

#include "model/base/error.h"
#include "model/base/portable_math.h"
#include "model/lab/goals/roster_goal.h"
#include "model/lab/intervals.h"
#include "model/lab/running/batch_cache.h"
#include "model/lab/running/failures.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace soundcheck {
namespace {

/// The start first plays this share of its seeds, and no more if it plainly misses on those.
constexpr double firstLookShare = 0.2;
constexpr int fewestForFirstLook = 25;
constexpr int fewestSeeds = 4;
constexpr int settlingMultiple = 3;
constexpr std::size_t cacheBytes = 32'000'000;
/// A fit costs the cube of its sightings, so the farthest from the goals are left out past this.
constexpr std::size_t mostSightings = 250;
constexpr double usualTail = 0.05;

// Shortfalls, in a goal's own scale, for what is not a distance.
constexpr double whenUnmeasurable = 1000;
constexpr double whenCapHides = 0.5;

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

double distanceOutside(const Goal& goal, double value)
{
    return std::max({0.0, goal.min.value_or(value) - value, value - goal.max.value_or(value)});
}

std::vector<Reading> readingsOf(const std::vector<GoalVerdict>& verdicts)
{
    std::vector<Reading> readings;
    if (std::ranges::none_of(verdicts, &GoalVerdict::failed)) {
        for (const GoalVerdict& verdict : verdicts) {
            const double runs = verdict.plan.seeds.size() * batchCountOf(verdict.plan);
            readings.push_back(
                {verdict.estimate, verdict.status, verdict.capped / runs, verdict.plan.seeds});
        }
    }
    return readings;
}

Sighting sightingOf(const Place& place, const Reading& reading)
{
    const Estimate& estimate = reading.estimate;
    const int seeds = reading.seeds.size();
    const double below = estimate.value - estimate.low;
    const double above = estimate.high - estimate.value;
    const double reach =
        std::isfinite(below + above) ? (below + above) / 2 : std::min(below, above);
    return {place, reading.seeds.first, seeds, estimate.value,
            reach / criticalValue(seeds, usualTail) * std::sqrt(seeds)};
}

bool isAnyMissed(const std::vector<GoalVerdict>& verdicts)
{
    return std::ranges::count(verdicts, GoalStatus::Missed, &GoalVerdict::status) > 0;
}

} // namespace

bool areCheap(const std::vector<PlannedGoal>& plans)
{
    constexpr double cheapSeconds = 0.001;
    return std::ranges::all_of(plans, [](const PlannedGoal& plan) {
        return plan.model->describe().isQuickerThan(cheapSeconds);
    });
}

TriedSettings::TriedSettings(Lab lab, std::vector<PlannedGoal> plans, std::vector<Dial> dials,
                             Tuning& tuning)
    : m_lab(std::move(lab)),
      m_plans(std::move(plans)),
      m_dials(std::move(dials)),
      m_tuning(tuning),
      m_surfaces(m_plans.size(), Surface(m_dials))
{
    // A cache of its own, so that the trials do not crowd out the caller's batches.
    m_lab.cache = makeBatchCache(cacheBytes);
    watchFailures(m_lab); // So that a round in which every run fails does not end the search.
    for (const PlannedGoal& plan : m_plans) {
        checkRunCount(std::int64_t{plan.seeds.size()} * batchCountOf(plan) * largestSeedFactor);
        m_firstFreshSeed =
            std::max(m_firstFreshSeed, plan.seeds.first + plan.seeds.count * largestSeedFactor);
    }
    setSeedFactor(1);
    m_tuning.usualSeeds = m_plans.front().seeds.count;
    const bool takesFirstLook =
        !areCheap(m_plans) && m_tuning.usualSeeds * firstLookShare >= fewestForFirstLook;
    double multiple = takesFirstLook ? firstLookShare : 1;
    m_tuning.before = judge({}, plansOn(multiple));
    if (takesFirstLook && !isAnyMissed(m_tuning.before)) {
        multiple = 1;
        m_tuning.before = judge({}, m_plans);
    }
    std::ranges::transform(m_tuning.before, std::back_inserter(m_scales), scaleOf);
    record({}, multiple, readingsOf(m_tuning.before));
    refit();
}

double TriedSettings::sizeOf(const KnobValues& changes) const
{
    double size = 0;
    for (const Dial& dial : m_dials) {
        size += dial.sizeIn(changes);
    }
    return size;
}

Place TriedSettings::placeOf(const KnobValues& changes) const
{
    Place place(m_dials.size());
    std::ranges::transform(m_dials, place.begin(),
                           [&](const Dial& dial) { return dial.placeIn(changes); });
    return place;
}

void TriedSettings::setSeedFactor(int factor)
{
    m_seedFactor = std::min(factor, largestSeedFactor);
    m_criticalValues.clear();
    for (const PlannedGoal& plan : m_plans) {
        m_criticalValues.push_back(criticalValue(plan.seeds.count * m_seedFactor, usualTail));
    }
}

std::vector<PlannedGoal> TriedSettings::plansOn(double multiple) const
{
    std::vector<PlannedGoal> plans = m_plans;
    for (PlannedGoal& plan : plans) {
        const int fewest =
            std::min(plan.seeds.count, std::max(fewestSeeds, fewestSeedsFor(plan.statistic)));
        plan.seeds.count =
            std::max(fewest, static_cast<int>(std::lround(multiple * plan.seeds.count)));
    }
    return plans;
}

double TriedSettings::playedAt(const KnobValues& changes) const
{
    const auto known = m_known.find(changes);
    return known == m_known.end() ? 0 : known->second.second;
}

std::int64_t TriedSettings::runsToJudge() const
{
    std::map<std::string, std::int64_t> runs;
    for (const PlannedGoal& plan : plansOn(m_seedFactor)) {
        for (const BatchRequest& batch : batchesFor(plan, {})) {
            runs[batchKey(batch)] = std::int64_t{batch.seeds.size()} *
                                    (plan.statistic.isOverRoster() ? batchCountOf(plan) : 1);
        }
    }
    const auto counts = std::views::values(runs);
    return std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
}

std::vector<GoalVerdict> TriedSettings::judge(const KnobValues& changes,
                                              const std::vector<PlannedGoal>& plans)
{
    if (m_lab.stop.stop_requested()) {
        throw Cancelled();
    }
    const KnobValues knobs = overlaid(m_tuning.start.knobs, changes);
    std::vector<GoalVerdict> verdicts = judgeGoals(m_lab, plans, knobs);
    for (const PlannedGoal& plan : plans) {
        for (const BatchRequest& batch : batchesFor(plan, knobs)) {
            int& played = m_seedsPlayed[std::hash<std::string>()(batchKey(batch))];
            const int more = std::max(0, batch.seeds.size() - played);
            m_tuning.runs +=
                std::int64_t{more} * (plan.statistic.isOverRoster() ? batchCountOf(plan) : 1);
            played += more;
        }
    }
    return verdicts;
}

/// Fills the cache in one batch, which keeps every thread and every shard busy.
void TriedSettings::playTogether(const Wishes& wishes)
{
    std::vector<BatchRequest> requests;
    for (const auto& [changes, multiple] : wishes) {
        try {
            for (const PlannedGoal& plan : plansOn(multiple)) {
                for (BatchRequest& batch :
                     batchesFor(plan, overlaid(m_tuning.start.knobs, changes))) {
                    if (!plan.statistic.isOverRoster()) {
                        batch.model->prepare(specOf(batch));
                        requests.push_back(std::move(batch));
                    }
                }
            }
        } catch (const InputError&) {
            continue; // Values that are each legal may not go together.
        }
    }
    m_lab.run(requests);
}

void TriedSettings::play(const Wishes& wishes)
{
    playTogether(wishes);
    for (const auto& [changes, multiple] : wishes) {
        std::vector<Reading> readings;
        try {
            readings = readingsOf(judge(changes, plansOn(multiple)));
        } catch (const InputError&) {
            readings.clear();
        }
        record(changes, multiple, std::move(readings));
    }
    refit();
}

void TriedSettings::record(const KnobValues& changes, double multiple,
                           std::vector<Reading> readings)
{
    const auto [known, isNew] = m_known.try_emplace(changes, m_tuning.trials.size(), 0);
    if (isNew) {
        m_tuning.trials.push_back({changes, sizeOf(changes)});
    }
    auto& [trial, before] = known->second;
    m_played += multiple - before;
    // More seeds would not mend a setting that cannot be run.
    before = readings.empty() ? largestSeedFactor : multiple;
    m_tuning.trials[trial].readings = std::move(readings);
}

std::vector<GoalVerdict> TriedSettings::judgeAfresh(const KnobValues& changes)
{
    std::vector<PlannedGoal> plans = plansOn(m_seedFactor);
    int most = 0;
    for (PlannedGoal& plan : plans) {
        plan.seeds = {.count = plan.seeds.count, .first = m_firstFreshSeed};
        most = std::max(most, plan.seeds.count);
    }
    m_firstFreshSeed += most * settlingMultiple;
    std::vector<GoalVerdict> verdicts = judge(changes, plans);
    // Two looks, so that a figure outside its bounds passes at most one time in twenty.
    if (!allMet(verdicts) && !isAnyMissed(verdicts)) {
        for (std::size_t goal = 0; goal < plans.size(); ++goal) {
            plans[goal].seeds.count *=
                verdicts[goal].status == GoalStatus::Met ? 1 : settlingMultiple;
        }
        verdicts = judge(changes, plans);
    }
    m_confirmations.push_back({placeOf(changes), readingsOf(verdicts)});
    refit();
    return verdicts;
}

void TriedSettings::refit()
{
    m_outlooks.clear();
    m_records = m_confirmations;
    for (const Trial& trial : m_tuning.trials) {
        m_records.push_back({placeOf(trial.changes), trial.readings});
    }
    for (std::size_t goal = 0; goal < m_plans.size(); ++goal) {
        std::vector<Sighting> sightings;
        for (const auto& [place, readings] : m_records) {
            if (!readings.empty() && std::isfinite(readings[goal].estimate.value)) {
                sightings.push_back(sightingOf(place, readings[goal]));
            }
        }
        if (sightings.size() > mostSightings) {
            std::ranges::stable_sort(sightings, {}, [&](const Sighting& sighting) {
                return std::pair(-sighting.seeds,
                                 distanceOutside(m_plans[goal].goal, sighting.value));
            });
            sightings.resize(mostSightings);
        }
        m_surfaces[goal].fit(std::move(sightings), !m_plans[goal].isProportion());
    }
    for (Trial& trial : m_tuning.trials) {
        trial.shortfall =
            trial.readings.empty()
                ? missing
                : shortfallAt(trial.changes, {std::vector<double>(m_plans.size(), 1)});
    }
}

const TriedSettings::Outlook& TriedSettings::outlookAt(const KnobValues& changes) const
{
    if (m_lab.stop.stop_requested()) {
        throw Cancelled();
    }
    const auto [known, isNew] = m_outlooks.try_emplace(changes);
    if (isNew) {
        const Place place = placeOf(changes);
        for (const Surface& surface : m_surfaces) {
            known->second.beliefs.push_back(surface.beliefAt(place));
        }
        known->second.nearest =
            &*std::ranges::min_element(m_records, {}, [&](const Record& record) {
                return distanceSquared(place, record.place);
            });
    }
    return known->second;
}

/// How far the stretched interval would stick out of the bounds. What a surface cannot hold, such
/// as a failure or a cap that hides the figure, is taken from the nearest setting that was played.
double TriedSettings::overhangOf(std::size_t goal, const Outlook& outlook, const Aim& aim) const
{
    const PlannedGoal& plan = m_plans[goal];
    if (outlook.nearest->readings.empty()) {
        return whenUnmeasurable;
    }
    const Reading& nearest = outlook.nearest->readings[goal];
    if (!std::isfinite(nearest.estimate.value)) {
        return plan.goal.max || std::isnan(nearest.estimate.value) ? whenUnmeasurable : 0;
    }
    const Belief& belief = outlook.beliefs[goal];
    const double reach = aim.stretch * m_criticalValues[goal] * belief.spread /
                         std::sqrt(plan.seeds.count * m_seedFactor);
    const bool isShare = plan.isProportion() && !plan.reference;
    const double value = isShare ? std::clamp(belief.value, 0.0, 1.0) : belief.value;
    const double least =
        plan.goal.min && (!isShare || *plan.goal.min > 0) ? *plan.goal.min + reach : -HUGE_VAL;
    const double most =
        plan.goal.max && (!isShare || *plan.goal.max < 1) ? *plan.goal.max - reach : HUGE_VAL;
    // No hope can widen bounds that are too narrow for the interval.
    const double past = std::max(
        {0.0, (least - most) / 2, std::max(least - value, value - most) - aim.hope * belief.error});
    const bool isHidden =
        (plan.goal.max && nearest.estimate.atLeast) || (plan.goal.min && nearest.estimate.atMost);
    return past / m_scales[goal] + (isHidden ? whenCapHides + nearest.cappedShare : 0);
}

double TriedSettings::shortfallAt(const KnobValues& changes, const Aim& aim) const
{
    const Outlook& outlook = outlookAt(changes);
    double squares = 0;
    for (std::size_t goal = 0; goal < m_plans.size(); ++goal) {
        // The logarithm keeps one far-off goal from drowning the rest.
        squares +=
            aim.weights[goal] * std::pow(portable::log(1 + overhangOf(goal, outlook, aim)), 2);
    }
    return std::sqrt(squares);
}

double TriedSettings::knowledgeOf(const KnobValues& changes, const Aim& aim) const
{
    double least = largestSeedFactor;
    for (std::size_t goal = 0; goal < m_plans.size(); ++goal) {
        const Belief& belief = outlookAt(changes).beliefs[goal];
        if (aim.weights[goal] > 0) {
            least = std::fmin(least, std::pow(belief.spread / belief.error, 2) /
                                         m_plans[goal].seeds.count);
        }
    }
    return least;
}

} // namespace soundcheck
