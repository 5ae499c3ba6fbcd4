#include "model/lab/tune/tuning.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/knobs/knob_settings.h"
#include "model/lab/experiments/testbed.h"
#include "model/lab/goals/goal_text.h"
#include "model/lab/goals/roster_goal.h"
#include "model/lab/running/run_cost.h"
#include "model/lab/tune/run_chooser.h"
#include "model/lab/tune/search.h"
#include "model/lab/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>

namespace soundcheck {
namespace {

using Clock = std::chrono::steady_clock;

/// With half an interval to spare, and half a deviation of doubt, about 19 in 20 are confirmed.
constexpr double firstStretch = 1.5;
constexpr double usualDoubt = 0.5;
/// A setting first plays this share of the goals' seeds.
constexpr double firstShareOfSeeds = 0.04;
constexpr double firstShareOfCheapSeeds = 0.125;
constexpr int fewestFirstSeeds = 4;
/// Further or smaller answers are sought only while the search stays within so many runs.
constexpr std::int64_t runsWorthExtras = 1900;
/// What an answer's settling and confirmation cost, on the usual seeds and on four times as many.
constexpr int judgementsOfAnswer = 4;
constexpr int judgementsOfMoreSeeds = 4 * judgementsOfAnswer;
constexpr int mostRounds = 4;
constexpr std::size_t mostAnswers = 3;
constexpr double laterShareOfTries = 0.2;
constexpr double stretchAfterFailing = 0.25;
/// As a share of a range.
constexpr double savingWorthMoreSeeds = 0.15;
/// A goal that is out of reach is approached, but not at the cost of the others.
constexpr double weightOutOfReach = 0.001;

/// Met, or unclear for no other reason than the width of its interval.
bool isWithinReach(const GoalVerdict& verdict)
{
    const Estimate& estimate = verdict.estimate;
    return verdict.status == GoalStatus::Met ||
           (verdict.status == GoalStatus::Unclear && std::isfinite(estimate.high - estimate.low));
}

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

double firstMultipleFor(const std::vector<PlannedGoal>& plans)
{
    const int fewest = std::ranges::min(plans, {}, [](const PlannedGoal& plan) {
                           return plan.seeds.count;
                       }).seeds.count;
    return std::clamp(static_cast<double>(fewestFirstSeeds) / fewest,
                      areCheap(plans) ? firstShareOfCheapSeeds : firstShareOfSeeds, 1.0);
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
          m_tried(quiet(lab), plans, dialsFor(plans, m_tuning), m_tuning),
          m_tries(request.tries.value_or(usualTries(plans, m_tried.dials().size()))),
          m_chooser(m_tried, m_tries, firstMultipleFor(plans), [this] { update(); }),
          m_aim{std::vector<double>(plans.size(), 1), firstStretch, -usualDoubt},
          m_areCheap(areCheap(plans))
    {
        const std::vector<std::string>& imported = request.preset.warnings;
        m_tuning.warnings.insert(m_tuning.warnings.begin(), imported.begin(), imported.end());
    }

    Tuning run()
    {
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

    int searchSeeds() const { return m_tuning.usualSeeds * m_tried.seedFactor(); }

    void search()
    {
        note("Tried each knob alone, and all together across their ranges, on a few seeds each.");
        m_chooser.spreadOut();
        note("Fitted a surface to each goal, and played where it promised a smaller change.");
        Settings candidates = m_chooser.pursue(m_aim, 1, 1);
        for (int round = 1;; ++round) {
            if (!candidates.empty() && (round > 1 || canAfford(judgementsOfMoreSeeds)) &&
                isForcedByFewSeeds(candidates.front())) {
                addSeeds("A far smaller change may do with narrower intervals");
                candidates = m_chooser.pursue(m_aim, 1, laterShareOfTries);
            }
            confirm(candidates);
            if (!m_tuning.answers.empty()) {
                findOtherAnswers();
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
            lookCloser(!candidates.empty());
            candidates = m_chooser.pursue(m_aim, 1, laterShareOfTries);
        }
        settleForNearest(TuneOutcome::Unconfirmed);
    }

    /// Where intervals only just fit their bounds, the search is drawn to wherever runs vary least,
    /// however far that is. Four times the seeds would halve them.
    bool isForcedByFewSeeds(const KnobValues& candidate) const
    {
        const Aim narrower{m_aim.weights, m_aim.stretch / 2, m_aim.hope};
        const KnobValues smallest = bestSettings(m_tried, narrower).front();
        return m_tried.seedFactor() == 1 && m_tried.shortfallAt(smallest, narrower) == 0 &&
               m_tried.sizeOf(smallest) < m_tried.sizeOf(candidate) - savingWorthMoreSeeds;
    }

    /// After a candidate that fresh seeds did not confirm, or after none had room to spare.
    void lookCloser(bool hadCandidate)
    {
        if (hadCandidate) {
            m_aim.stretch += stretchAfterFailing;
            note("Moved further inside the bounds.");
        } else {
            addSeeds("No interval fitted its bounds with room to spare");
        }
    }

    void addSeeds(std::string_view reason)
    {
        m_tried.setSeedFactor(m_tried.seedFactor() * 4);
        note(fmt::format("{}, so went on with {}.", reason, counted(searchSeeds(), "seed")));
    }

    bool canAfford(int judgements) const
    {
        return m_areCheap || m_tuning.runs + judgements * m_tried.runsToJudge() <= runsWorthExtras;
    }

    /// Those that move other knobs.
    void findOtherAnswers()
    {
        const auto isAnswered = [&](const KnobValues& changes) {
            return std::ranges::any_of(m_tuning.answers, [&](const TuneAnswer& answer) {
                return movesAsItDoes(m_tried.dials(), changes, answer.changes);
            });
        };
        for (std::size_t most = 2; most <= mostAnswers && canAfford(judgementsOfAnswer); ++most) {
            const Settings found = m_chooser.pursue(m_aim, most, 0);
            if (const auto other = std::ranges::find_if_not(found, isAnswered);
                other != found.end()) {
                confirm({*other});
            }
        }
        std::ranges::stable_sort(m_tuning.answers, {}, &TuneAnswer::size);
        for (std::size_t place = 0; place < m_tuning.answers.size(); ++place) {
            m_tuning.answers[place].preset.name += place == 0 ? "" : fmt::format(" {}", place + 1);
        }
    }

    std::string changesText(const KnobValues& changes) const
    {
        const KnobValues& before = m_tuning.start.knobs;
        return changes.empty()
                   ? "No change"
                   : join(m_tuning.registry->describeChanges(before, overlaid(before, changes)),
                          ", ");
    }

    std::vector<GoalVerdict> judgeAfresh(const KnobValues& changes)
    {
        std::vector<GoalVerdict> verdicts = m_tried.judgeAfresh(changes);
        note(fmt::format("{}: {} on {}.", changesText(changes), tallyText(verdicts),
                         counted(verdicts.front().plan.seeds.count, "fresh seed")));
        return verdicts;
    }

    void confirm(const Settings& candidates)
    {
        for (const KnobValues& changes : candidates) {
            if (std::vector<GoalVerdict> verdicts = judgeAfresh(changes); allMet(verdicts)) {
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
        Preset preset = start;
        preset.name = start.name + " tuned";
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
        return !m_chooser.pursue({weights, 0}, 1, laterShareOfTries / 2).empty();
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
        const KnobValues nearest = roundedOff(m_tried, m_aim, m_chooser.nearestTo(m_aim));
        addAnswer(nearest, judgeAfresh(nearest));
        const std::vector<GoalVerdict>& verdicts = m_tuning.answers.front().verdicts;
        // Very narrow bounds can fall between the figures that a surface tries.
        if (std::ranges::all_of(verdicts, isWithinReach)) {
            m_tuning.outOfReach.clear();
            m_tuning.conflict.clear();
            outcome = TuneOutcome::Unconfirmed;
        }
        if (allMet(verdicts)) {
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
    RunChooser m_chooser;
    Aim m_aim;
    bool m_areCheap;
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
    constexpr int fewestTries = 40;
    constexpr int triesPerKnob = 25;
    constexpr int mostTries = 400;
    constexpr int slowDivisor = 2;
    const bool anyIsSlow = std::ranges::any_of(
        plans, [](const PlannedGoal& plan) { return isSlow(plan.model->describe()); });
    return std::min(fewestTries + triesPerKnob * static_cast<int>(knobs), mostTries) /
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
    constexpr double multiplesToConfirm = 6;
    const double multiples =
        static_cast<double>(tries) * firstMultipleFor(plans) + multiplesToConfirm;
    const std::string cost =
        costOfRuns(dearest.model->describe(),
                   std::llround(multiples * dearest.seeds.size() * batchCountOf(dearest)), jobs);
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
