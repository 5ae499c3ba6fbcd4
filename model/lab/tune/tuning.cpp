#include "model/lab/tune/tuning.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/knobs/knob_settings.h"
#include "model/lab/experiments/testbed.h"
#include "model/lab/goals/goal_text.h"
#include "model/lab/running/run_cost.h"
#include "model/lab/tune/search.h"
#include "model/lab/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>

namespace soundcheck {
namespace {

using Clock = std::chrono::steady_clock;
using Settings = std::vector<KnobValues>;

/// Half an interval to spare passes a confirmation on twice the seeds about nine times in ten.
constexpr double firstStretch = 1.5;
constexpr int confirmingMultiple = 2;
constexpr int settlingMultiple = 8;
constexpr int mostRounds = 4;
constexpr std::size_t mostAnswers = 3;
constexpr std::size_t startsOfEachKind = 3;
/// A goal that is out of reach is approached, but not at the cost of the others.
constexpr double weightOutOfReach = 0.001;

/// Why moving the knob could change no goal's figure, or nothing if it could.
std::string whyIdle(const Knob& knob, const std::vector<PlannedGoal>& plans)
{
    bool isRead = false;
    for (const PlannedGoal& plan : plans) {
        if (knob.role == Role::Display || !knob.isReadBy(plan.model->describe().id)) {
            continue;
        }
        isRead = true;
        const auto fixesIt = [&](const KnobSettings& set) {
            return set.contains(knob.id) && !relativeChange(knob, set.at(knob.id));
        };
        if (!fixesIt(plan.subject.knobs) || (plan.reference && !fixesIt(plan.reference->knobs))) {
            return {};
        }
    }
    if (isRead) {
        return fmt::format("The goals, their players or the scenario set {} themselves, so it was "
                           "not moved.",
                           knob.id);
    }
    return fmt::format("No run of the {} reads {}, so it was not moved.",
                       plans.front().model->describe().name, knob.id);
}

std::vector<Dial> dialsFor(const std::vector<PlannedGoal>& plans, Tuning& tuning)
{
    std::vector<Dial> dials;
    for (const KnobRange& range : tuning.ranges) {
        const Knob& knob = tuning.registry->require(range.id);
        if (const std::string reason = whyIdle(knob, plans); !reason.empty()) {
            tuning.warnings.push_back(reason);
            continue;
        }
        if (knob.role != Role::GameRule) {
            tuning.warnings.push_back(fmt::format(
                "{} is not a rule of the game, so moving it changes only the model.", knob.id));
        }
        if (Dial dial(knob, range, valueOf(knob, tuning.start.knobs));
            dial.rungs(Grain::Fine) > 1) {
            dials.push_back(std::move(dial));
        }
    }
    return dials;
}

class Tuner {
public:
    Tuner(const Lab& lab, const TuneRequest& request, const std::vector<PlannedGoal>& plans)
        : m_request(request),
          m_onProgress(lab.onProgress),
          m_tuning{.start = request.preset,
                   .registry = request.goals.model->describe().registry,
                   .ranges = request.ranges,
                   .warnings = goalWarnings(plans, request.preset.knobs)},
          m_tried(quiet(lab), plans, dialsFor(plans, m_tuning), m_tuning, [this] { update(); }),
          m_tries(request.tries.value_or(usualTries(plans, m_tried.dials().size()))),
          m_aim{std::vector<double>(plans.size(), 1), firstStretch}
    {
        const std::vector<std::string>& imported = request.preset.warnings;
        m_tuning.warnings.insert(m_tuning.warnings.begin(), imported.begin(), imported.end());
    }

    Tuning run()
    {
        m_tried.shortfallAt({}, m_aim);
        if (allMet(m_tuning.before)) {
            confirm({KnobValues()});
        }
        if (m_tuning.answers.empty()) {
            search();
        }
        return m_tuning;
    }

private:
    /// A bar that filled for each trial would say nothing, so the search reports as a whole.
    static Lab quiet(Lab lab)
    {
        lab.onProgress = nullptr;
        return lab;
    }

    void update()
    {
        if (Clock::now() - m_lastUpdate < m_request.updateInterval) {
            return;
        }
        if (m_onProgress) {
            const auto tried = std::max<std::int64_t>(1, std::ssize(m_tuning.trials));
            const std::int64_t left = std::max<std::int64_t>(m_tries - tried, m_tries / 10 + 1);
            m_onProgress({m_tuning.runs, m_tuning.runs + m_tuning.runs * left / tried});
        }
        if (m_request.onUpdate) {
            m_request.onUpdate(m_tuning);
        }
        m_lastUpdate = Clock::now();
    }

    void note(std::string step)
    {
        m_tuning.steps.push_back(std::move(step));
        update();
    }

    int searchSeeds() const
    {
        return m_tuning.before.front().plan.seeds.count * m_tried.seedFactor();
    }

    void search()
    {
        Settings ends = explore();
        for (int round = 1;; ++round) {
            const Settings candidates = distinctAnswers(ends);
            confirm(candidates);
            if (!m_tuning.answers.empty()) {
                return;
            }
            if (candidates.empty() && !reach(m_aim.weights)) {
                diagnose();
                settleForNearest(TuneOutcome::Unreachable);
                return;
            }
            if (round == mostRounds ||
                (candidates.empty() && m_tried.seedFactor() == largestSeedFactor)) {
                break;
            }
            ends = lookCloser(candidates);
        }
        settleForNearest(TuneOutcome::Unconfirmed);
    }

    Settings explore()
    {
        note(fmt::format("Tried each knob alone, on {}.",
                         pairedSeeds(m_request.goals.model->describe(), searchSeeds())));
        scanEachKnob(m_tried, m_aim, m_tries / 5);
        if (m_tried.dials().size() > 1) {
            note("Tried the knobs together, across their whole ranges.");
            searchWidely(m_tried, m_aim, m_tries / 5);
        }
        note("Closed in on the best settings, looking for smaller changes.");
        Settings ends;
        std::array<std::size_t, 2> started{};
        for (const KnobValues& from : bestOfEachWay(m_aim)) {
            const bool alone = from.size() == 1;
            if (started[alone ? 1 : 0]++ < startsOfEachKind) {
                ends.push_back(searchNearby(m_tried, m_aim, from,
                                            alone ? Freedom::MovedKnobs : Freedom::AllKnobs,
                                            m_tries / (alone ? 16 : 7)));
            }
        }
        ends.push_back(searchNearby(m_tried, m_aim, bestOfEachWay(m_aim).front(), Freedom::AllKnobs,
                                    m_tries / 3));
        return ends;
    }

    /// After candidates that fresh seeds did not confirm, or after none had room to spare.
    Settings lookCloser(const Settings& candidates)
    {
        Settings ends = candidates;
        if (candidates.empty()) {
            ends = {bestOfEachWay({m_aim.weights, 0}).front(), bestOfEachWay(m_aim).front()};
            m_tried.setSeedFactor(m_tried.seedFactor() * 4);
            note(
                fmt::format("No interval fitted its bounds with room to spare, so went on with {}.",
                            counted(searchSeeds(), "seed")));
        } else {
            m_tried.setSeedFactor(m_tried.seedFactor() * 2);
            m_aim.stretch += 1;
            note(fmt::format("Moved further inside the bounds, on {}.",
                             counted(searchSeeds(), "seed")));
        }
        for (KnobValues& end : ends) {
            end = searchNearby(m_tried, m_aim, end, Freedom::AllKnobs, m_tries / 12);
        }
        return ends;
    }

    std::vector<int> waysOf(const KnobValues& changes) const
    {
        std::vector<int> ways(m_tried.dials().size());
        std::ranges::transform(m_tried.dials(), ways.begin(),
                               [&](const Dial& dial) { return dial.wayIn(changes); });
        return ways;
    }

    /// The best trial for each choice of knobs and directions, best first.
    Settings bestOfEachWay(const Aim& aim) const
    {
        // A setting that was tried again on more seeds counts as it was last seen.
        std::map<KnobValues, double> merits;
        for (const Trial& trial : m_tuning.trials) {
            merits[trial.changes] = meritOf(m_tried.shortfallOf(trial, aim), trial.size);
        }
        std::vector<std::pair<KnobValues, double>> ranked(merits.begin(), merits.end());
        std::ranges::stable_sort(ranked, {}, &std::pair<KnobValues, double>::second);
        Settings best;
        std::vector<std::vector<int>> seen;
        for (const auto& [changes, merit] : ranked) {
            if (std::vector<int> ways = waysOf(changes); std::ranges::count(seen, ways) == 0) {
                seen.push_back(std::move(ways));
                best.push_back(changes);
            }
        }
        return best;
    }

    /// Those that meet the aim, smallest first, without any that only adds to a smaller one.
    Settings distinctAnswers(Settings ends)
    {
        std::erase_if(ends,
                      [&](const KnobValues& end) { return m_tried.shortfallAt(end, m_aim) > 0; });
        std::ranges::stable_sort(ends, {},
                                 [&](const KnobValues& end) { return m_tried.sizeOf(end); });
        Settings distinct;
        for (const KnobValues& end : ends) {
            const auto isPartOfIt = [&](const KnobValues& smaller) {
                return std::ranges::equal(waysOf(smaller), waysOf(end),
                                          [](int way, int its) { return way == 0 || way == its; });
            };
            if (distinct.size() < mostAnswers && std::ranges::none_of(distinct, isPartOfIt)) {
                distinct.push_back(end);
            }
        }
        return distinct;
    }

    std::string changesText(const KnobValues& changes) const
    {
        const KnobValues& before = m_tuning.start.knobs;
        return changes.empty()
                   ? "No change"
                   : join(m_tuning.registry->describeChanges(before, overlaid(before, changes)),
                          ", ");
    }

    std::vector<GoalVerdict> judgeAfresh(const KnobValues& changes, int multiple)
    {
        std::vector<GoalVerdict> verdicts = m_tried.judgeAfresh(changes, multiple);
        note(fmt::format("{}: {} on {}.", changesText(changes), tallyText(verdicts),
                         counted(verdicts.front().plan.seeds.count, "fresh seed")));
        return verdicts;
    }

    void confirm(const Settings& candidates)
    {
        for (const KnobValues& changes : candidates) {
            std::vector<GoalVerdict> verdicts = judgeAfresh(changes, confirmingMultiple);
            if (!allMet(verdicts) &&
                std::ranges::count(verdicts, GoalStatus::Missed, &GoalVerdict::status) == 0) {
                verdicts = judgeAfresh(changes, settlingMultiple);
            }
            if (allMet(verdicts)) {
                addAnswer(changes, std::move(verdicts));
            }
        }
        if (!m_tuning.answers.empty()) {
            markSuccess();
        }
    }

    void markSuccess()
    {
        m_tuning.outcome =
            m_tuning.answers.front().changes.empty() ? TuneOutcome::AlreadyMet : TuneOutcome::Found;
    }

    void addAnswer(const KnobValues& changes, std::vector<GoalVerdict> verdicts)
    {
        const Preset& start = m_tuning.start;
        const std::size_t number = m_tuning.answers.size() + 1;
        Preset preset = start;
        preset.name = start.name + (number == 1 ? " tuned" : fmt::format(" tuned {}", number));
        preset.notes = fmt::format("Tuned from {}. {}: {} on fresh seeds.", start.name,
                                   changesText(changes), tallyText(verdicts));
        preset.knobs = m_tuning.registry->withoutDefaults(overlaid(start.knobs, changes));
        preset.file.clear();
        preset.linked = false;
        m_tuning.answers.push_back({changes, std::move(preset), m_tried.sizeOf(changes),
                                    std::move(verdicts), searchSeeds()});
    }

    /// Whether some setting puts the figures of these goals inside their bounds.
    bool reach(const std::vector<double>& weights)
    {
        const Aim aim{weights, 0};
        const KnobValues from = bestOfEachWay(aim).front();
        return m_tried.shortfallAt(from, aim) == 0 ||
               m_tried.shortfallAt(
                   searchNearby(m_tried, aim, from, Freedom::AllKnobs, m_tries / 10), aim) == 0;
    }

    void diagnose()
    {
        note("Nothing met every goal, so looked for the ones that stand in the way.");
        const int goals = static_cast<int>(m_aim.weights.size());
        std::vector<double> weights = m_aim.weights;
        for (int goal = 0; goal < goals; ++goal) {
            std::vector<double> alone(goals);
            alone[goal] = 1;
            if (goals == 1 || !reach(alone)) {
                m_tuning.outOfReach.push_back(goal);
                weights[goal] = 0;
                m_aim.weights[goal] = weightOutOfReach;
            }
        }
        if (!m_tuning.outOfReach.empty() && reach(weights)) {
            return;
        }
        // Each goal is dropped in turn, and is part of the conflict if the rest can then be met.
        for (int goal = 0; goal < goals; ++goal) {
            if (std::exchange(weights[goal], 0) > 0 && reach(weights)) {
                weights[goal] = 1;
                m_tuning.conflict.push_back(goal);
            }
        }
    }

    /// Ends with `outcome`, unless fresh seeds find that the nearest setting will do after all.
    void settleForNearest(TuneOutcome outcome)
    {
        m_aim.stretch = firstStretch;
        KnobValues nearest = searchNearby(m_tried, m_aim, bestOfEachWay(m_aim).front(),
                                          Freedom::AllKnobs, m_tries / 12);
        nearest = roundedOff(m_tried, m_aim, std::move(nearest));
        addAnswer(nearest, judgeAfresh(nearest, confirmingMultiple));
        if (allMet(m_tuning.answers.front().verdicts)) {
            m_tuning.outOfReach.clear();
            m_tuning.conflict.clear();
            markSuccess();
            return;
        }
        m_tuning.answers.front().preset.name = m_tuning.start.name + " nearest";
        m_tuning.outcome = outcome;
    }

    const TuneRequest& m_request;
    std::function<void(Progress)> m_onProgress;
    Tuning m_tuning;
    TriedSettings m_tried;
    int m_tries;
    Aim m_aim;
    Clock::time_point m_lastUpdate;
};

} // namespace

std::string_view nameOf(TuneOutcome outcome)
{
    constexpr std::array names{"searching", "already-met", "found", "unconfirmed", "unreachable"};
    return names.at(static_cast<std::size_t>(outcome));
}

int usualTries(const std::vector<PlannedGoal>& plans, std::size_t knobs)
{
    constexpr int triesPerKnob = 130;
    constexpr int mostTries = 1000;
    constexpr int slowDivisor = 5;
    const bool anyIsSlow = std::ranges::any_of(
        plans, [](const PlannedGoal& plan) { return isSlow(plan.model->describe()); });
    return std::clamp(triesPerKnob * static_cast<int>(knobs), triesPerKnob, mostTries) /
           (anyIsSlow ? slowDivisor : 1);
}

std::string costOfTuning(const TuneRequest& request, int jobs)
{
    const std::vector<PlannedGoal> plans = planGoals(request.goals);
    if (plans.empty()) {
        return {};
    }
    const std::int64_t tries = request.tries.value_or(usualTries(plans, request.ranges.size()));
    const PlannedGoal& dearest = *std::ranges::max_element(
        plans, {}, [](const PlannedGoal& plan) { return plan.model->describe().secondsPerRun; });
    const std::string cost =
        costOfRuns(dearest.model->describe(), tries * dearest.seeds.size(), jobs);
    return cost.empty() ? "" : fmt::format("If it needs every try, that takes {}.", cost);
}

Tuning tune(const Lab& lab, const TuneRequest& request)
{
    if (request.goals.goals.empty()) {
        throw InputError("There are no goals to tune for. Add one first.");
    }
    if (request.ranges.empty()) {
        throw InputError("There are no knobs to move. Name at least one, with its range.");
    }
    if (request.goals.seeds && request.goals.seeds->size() < 2) {
        throw InputError("One seed gives no interval to tune by. Ask for more seeds.");
    }
    const std::vector<PlannedGoal> plans = planGoals(request.goals);
    for (std::size_t goal = 0; goal < plans.size(); ++goal) {
        if (const PlannedGoal& plan = plans[goal];
            !plan.goal.model.empty() && !plan.ignored.empty()) {
            throw InputError(
                fmt::format("it is pinned to the {}, which does not read {}, so no setting could "
                            "be shown to meet it. Remove its \"model\", or the goal.",
                            plan.model->describe().name, eitherLabel(plan.ignored)))
                .at(goalPlace(goal, plan.goal.name));
        }
    }
    return Tuner(lab, request, plans).run();
}

} // namespace soundcheck
