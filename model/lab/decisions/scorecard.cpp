#include "model/lab/decisions/scorecard.h"

#include "model/api/game.h"
#include "model/base/error.h"
#include "model/base/lists.h"
#include "model/base/text.h"
#include "model/knobs/knob_settings.h"
#include "model/lab/comparison_plan.h"
#include "model/lab/decisions/scores.h"
#include "model/lab/goals/goal_text.h"
#include "model/lab/wording.h"

#include <fmt/format.h>
#include <list>
#include <ranges>

namespace soundcheck {
namespace {

/// A goal that the real rules leave unclear gets one more look, on this many times their usual
/// seeds.
constexpr int secondLookMultiple = 4;
/// It is not worth that if it seems to need this many times as many again.
constexpr int hopefulMultiple = 4;

enum class Look { First, Second };

Score orWhyNot(const std::function<Score()>& score)
{
    try {
        return score();
    } catch (const InputError& error) {
        return {.figure = "–", .evidence = capitalised(error.what())};
    }
}

/// Only the real rules have stand-ins. A quicker model that lacks the player throws an InputError.
const Player& counterpartOn(const ModelDescription& model, const std::string& player)
{
    return model.confirms ? standInFor(player, model) : model.player(player);
}

/// The same goal for another model's players.
Goal withStandIns(Goal goal, const ModelDescription& model)
{
    for (GoalRuns* runs : {&goal.runs, goal.over ? &*goal.over : &goal.runs,
                           goal.minus ? &*goal.minus : &goal.runs}) {
        if (!runs->player.empty() && !equalIgnoringCase(trimmed(runs->player), "best")) {
            runs->player = counterpartOn(model, runs->player).id;
        }
    }
    return goal;
}

class Scorer {
public:
    Scorer(Lab lab, const Comparison& quick, const Confirmation* confirmation,
           const ScorecardRequest& request)
        : m_lab(std::move(lab)),
          m_quick(quick),
          m_confirmation(confirmation),
          m_request(request)
    {
        if (!m_lab.cache) {
            m_lab.cache = makeBatchCache();
        }
    }

    ScoreRow awaitedRow(const Goal& goal) const
    {
        ScoreRow row{.label = goal.name, .better = betterWayOf(goal)};
        fill(row, [&](int preset) {
            const PlannedGoal plan = planFor(goal, preset);
            row.label = row.label.empty() ? plan.goal.name : row.label;
            return Score{
                .grade = Grade::Awaited, .figure = "…", .evidence = "Its runs are still to come."};
        });
        row.label = row.label.empty() ? "A goal on " + goal.runs.metric : row.label;
        return row;
    }

    /// Returns whether more seeds of the real rules are worth playing for it.
    bool judge(const Goal& goal, ScoreRow& row, int preset, Look look) const
    {
        bool isWorthMore = false;
        if (row.scores[preset].grade != Grade::Awaited && look == Look::First) {
            return isWorthMore;
        }
        row.scores[preset] = orWhyNot([&] {
            PlannedGoal plan = planFor(goal, preset);
            const int moreSeeds = secondLookMultiple * plan.model->describe().defaultSeeds;
            plan.seeds.count = look == Look::Second ? moreSeeds : plan.seeds.count;
            if (m_request.isForecast && plan.model->describe().confirms) {
                return row.scores[preset];
            }
            const GoalVerdict verdict =
                judgeGoals(m_lab, {plan}, m_quick.presets[preset].knobs).front();
            row.unit = unitOf(verdict.plan);
            row.bounds.clear();
            for (const std::optional<double>& bound : {goal.min, goal.max}) {
                if (bound) {
                    row.bounds.push_back(*bound * unitScale(verdict.plan));
                }
            }
            isWorthMore = m_request.choosesModels && plan.model->describe().confirms &&
                          !plan.seeds.areNamed() && plan.seeds.count < moreSeeds &&
                          verdict.seedsToSettle &&
                          *verdict.seedsToSettle <= hopefulMultiple * moreSeeds;
            return scoreOf(verdict);
        });
        return isWorthMore;
    }

    ScoreRow rowFor(const ScoredMeasure& measure)
    {
        ScoreRow row{.label = measure.metric, .measure = measure};
        fill(row, [&](int preset) {
            const MeasuredRuns runs = runsFor(measure, preset, behindVerdict(preset));
            if (preset == 0) {
                describe(row, runs);
            }
            return scoreOf(runs, row);
        });
        return row;
    }

    bool restsOnForecast(int candidate) const
    {
        const ScoredRuns runs = behindVerdict(candidate);
        return isForecast(*runs.comparison, runs.preset);
    }

    /// The first row in which the highest of these candidates clearly differs from the lowest.
    std::string separationOf(const Scorecard& card, const std::vector<int>& candidates)
    {
        const auto count = static_cast<double>(candidates.size());
        const std::span measures = std::span(card.rows).subspan(card.goalCount);
        const double claims = count * (count - 1) / 2 * static_cast<double>(measures.size());
        for (const ScoreRow& row : measures) {
            const auto meritIn = [&](int preset) { return row.scores[preset].merit; };
            if (std::ranges::any_of(candidates, [&](int at) { return std::isnan(meritIn(at)); })) {
                continue;
            }
            const auto [last, first] = std::ranges::minmax(candidates, {}, meritIn);
            const MeasuredRuns behind = runsFor(*row.measure, last, amongAll(last));
            const MeasuredRuns ahead = runsFor(*row.measure, first, amongAll(first));
            if (behind.comparison != ahead.comparison) {
                continue;
            }
            const Difference lead = differenceBetween(behind.observed(), ahead.observed(), claims);
            if (isClear(lead)) {
                return fmt::format("What separates them is {}: {} {} under {} than under {}.",
                                   inSentence(row.label), sizeOfChange(lead, row.unit),
                                   lead.verdict == Verdict::Higher ? "higher" : "lower",
                                   card.presets[first].name, card.presets[last].name);
            }
        }
        return "No measure here clearly separates them.";
    }

private:
    void fill(ScoreRow& row, const std::function<Score(int)>& score) const
    {
        for (int preset = 0; preset < std::ssize(m_quick.presets); ++preset) {
            row.scores.push_back(orWhyNot([&] { return score(preset); }));
        }
    }

    void describe(ScoreRow& row, const MeasuredRuns& runs) const
    {
        const Comparison& comparison = *runs.comparison;
        const MetricInfo& metric = comparison.model.metrics[runs.metric];
        const std::string& player = comparison.players[runs.player].id;
        const std::string name = comparison.labelOf(runs.metric);
        row.label = !runs.isGap        ? name
                    : runs.metric == 0 ? "Skill gap"
                                       : "Gap in " + inSentence(name);
        row.label += player.empty() ? "" : " for " + player;
        row.unit = unitOf(metric);
        // More is not simply better where a goal asks for a band.
        const bool isBanded = std::ranges::any_of(m_request.goals, [&](const Goal& goal) {
            return goal.min && goal.max && goal.minus.has_value() == runs.isGap &&
                   comparison.model.findMetric(goal.runs.metric).value_or(0) == runs.metric;
        });
        row.better = row.measure->better != Better::Unstated ? row.measure->better
                     : isBanded                              ? Better::Unstated
                                                             : metric.better;
    }

    const Game& game() const { return *m_quick.model.game; }

    ScoredRuns behindVerdict(int preset) const
    {
        if (m_confirmation == nullptr || !m_confirmation->runs) {
            return {&m_quick, preset};
        }
        const auto& judged = m_confirmation->presets;
        if (preset > 0 && judged[preset - 1].verdictAt) {
            return {judged[preset - 1].runs.get(), *judged[preset - 1].verdictAt};
        }
        // A plain copy of the baseline is not played, and has the baseline's figures.
        if (m_quick.presets[preset].knobs != m_quick.presets.front().knobs) {
            return {&m_quick, preset};
        }
        const auto hasVerdict = [](const ConfirmedPreset& each) {
            return each.verdictAt.has_value();
        };
        return std::ranges::any_of(judged, hasVerdict)
                   ? ScoredRuns{m_confirmation->looks.back().get(), 0}
                   : ScoredRuns{&m_quick, preset};
    }

    /// On the seeds that every candidate has.
    ScoredRuns amongAll(int candidate) const
    {
        const ScoredRuns own = behindVerdict(candidate);
        if (own.comparison == &m_quick || own.comparison == m_confirmation->runs.get()) {
            return own;
        }
        const std::vector<Preset>& all = m_confirmation->runs->presets;
        const auto place =
            std::ranges::find(all, own.comparison->presets[own.preset]) - all.begin();
        return {m_confirmation->runs.get(), static_cast<int>(place)};
    }

    PlannedGoal planFor(const Goal& goal, int preset) const
    {
        const Comparison& runs = *behindVerdict(preset).comparison;
        const Scenario& scenario = m_quick.scenario;
        GoalRequest request{.model = &game().model(runs.model.id),
                            .goals = {goal},
                            .overrides = scenario.overrides,
                            .inPlay = knobsInPlay(game(), std::span(&m_quick.presets[preset], 1),
                                                  {.overrides = scenario.overrides})};
        request.choosesModels = m_request.choosesModels && !answers(request, runs.model);
        if (m_request.choosesModels && !request.choosesModels && goal.model.empty()) {
            request.goals = {withStandIns(goal, runs.model)};
        }
        PlannedGoal plan = planGoals(request).front();
        // On the comparison's own seeds, a goal and a measure of the same thing agree.
        // Seeds that ripening added are not owed to a goal that has runs of its own.
        const bool hasOwnRuns = plan.model == request.model && &runs != &m_quick &&
                                !scenario.seeds.areNamed() && !sharesRuns(goal, runs);
        if (plan.model == request.model && !hasOwnRuns) {
            const int needed = plan.seeds.count;
            plan.seeds = runs.outcomes.front().front().batch->seeds;
            if (scenario.seeds == SeedPlan{m_quick.model.defaultSeeds}) {
                plan.seeds.count = std::max(plan.seeds.count, needed);
            }
        }
        return plan;
    }

    static bool sharesRuns(const Goal& goal, const Comparison& runs)
    {
        const std::string player = withStandIns(goal, runs.model).runs.player;
        return goal.runs.set.empty() &&
               (player.empty() || std::ranges::count(runs.players, player, &Player::id) > 0);
    }

    /// Whether the model has all that the request's one goal names, and reads all that is in play.
    static bool answers(GoalRequest request, const ModelDescription& model)
    {
        try {
            Goal& goal = request.goals.front();
            goal = goal.model.empty() ? withStandIns(goal, model) : goal;
            const PlannedGoal plan = planGoals(request).front();
            const KnobValues sets =
                overlaid(goal.runs.set, goal.over.value_or(goal.minus.value_or(GoalRuns())).set);
            return plan.ignored.empty() &&
                   unreadBy(model,
                            knobsInPlay(*model.game, {},
                                        {.overrides = withoutWildcards(*model.registry, sets)}))
                       .empty();
        } catch (const InputError&) {
            return false;
        }
    }

    static std::optional<MeasuredRuns> find(const ScoredMeasure& measure, ScoredRuns runs)
    {
        const Comparison& comparison = *runs.comparison;
        const std::optional<int> metric = comparison.model.findMetric(measure.metric);
        const std::string wanted = playerOn(comparison.model, measure);
        const auto player =
            static_cast<int>(std::ranges::find(comparison.players, wanted, &Player::id) -
                             comparison.players.begin());
        if (!metric || player == std::ssize(comparison.players) ||
            (measure.isGap && (*metric != comparison.headline ||
                               comparison.findGap(runs.preset, player) == nullptr))) {
            return std::nullopt;
        }
        return MeasuredRuns{runs, player, *metric, measure.isGap};
    }

    static std::string playerOn(const ModelDescription& model, const ScoredMeasure& measure)
    {
        return measure.player.empty() ? "" : counterpartOn(model, measure.player).id;
    }

    MeasuredRuns runsFor(const ScoredMeasure& measure, int preset, ScoredRuns own)
    {
        const Model* model = &game().model(own.comparison->model.id);
        const auto hasAll = [&](const ModelDescription& tried) {
            tried.metricIndex(measure.metric);
            playerOn(tried, measure);
        };
        try {
            hasAll(model->describe());
        } catch (const InputError&) {
            if (!m_request.choosesModels) {
                throw;
            }
            model = &quickestModelFor(
                game(),
                {.knobs = knobsInPlay(game(), m_quick.presets, m_quick.scenario), .check = hasAll});
            hasAll(model->describe());
        }
        const bool isOwn = model->describe().id == own.comparison->model.id;
        std::optional<MeasuredRuns> found = isOwn ? find(measure, own) : std::nullopt;
        if (!found) {
            const ScoredRuns like = isOwn ? own : ScoredRuns{&m_quick, preset};
            found = find(measure, {&playedFor(measure, *model, *like.comparison), like.preset});
        }
        if (!found) {
            throw InputError("there is no skill gap between a player and herself.");
        }
        return *found;
    }

    /// The comparison again, for the measure's player on this model.
    const Comparison& playedFor(const ScoredMeasure& measure, const Model& model,
                                const Comparison& like)
    {
        const ModelDescription& about = model.describe();
        Question question{&model, like.presets, like.scenario};
        Scenario& scenario = question.scenario;
        scenario.model = about.id;
        scenario.metric = measure.metric;
        scenario.precision.reset();
        scenario.seeds.count = about.id == like.model.id
                                   ? like.seedCount()
                                   : std::min(like.seedCount(), about.defaultSeeds);
        scenario.gapBase = scenario.gapBase.empty() ? "" : standInFor(scenario.gapBase, about).id;
        scenario.players.clear();
        if (measure.isGap && !about.players.empty()) {
            scenario.players = {scenario.gapBase.empty() ? about.players.front().id
                                                         : scenario.gapBase};
        }
        if (!measure.player.empty()) {
            addOnce(scenario.players, playerOn(about, measure));
        }
        auto played = std::ranges::find(m_played, question, &Played::first);
        if (played == m_played.end()) {
            played =
                m_played.emplace(played, question, compare(m_lab, question, {.withDetail = false}));
        }
        return played->second;
    }

    using Played = std::pair<Question, Comparison>;

    Lab m_lab;
    const Comparison& m_quick;
    const Confirmation* m_confirmation;
    const ScorecardRequest& m_request;
    std::list<Played> m_played;
};

void judgeEveryGoal(const Scorer& scorer, const ScorecardRequest& request, Scorecard& card)
{
    const auto judge = [&](int goal, int preset, Look look) {
        if (request.onUpdate) {
            request.onUpdate(card);
        }
        return scorer.judge(request.goals[goal], card.rows[goal], preset, look);
    };
    std::vector<std::pair<int, int>> unclear;
    for (int goal = 0; goal < card.goalCount; ++goal) {
        for (int preset = 0; preset < std::ssize(card.presets); ++preset) {
            if (judge(goal, preset, Look::First)) {
                unclear.emplace_back(goal, preset);
                card.isAddingSeeds = true;
            }
        }
    }
    for (const auto& [goal, preset] : unclear) {
        // A preset that has missed one goal is out, whatever the others say.
        const auto isMissed = [place = preset](const ScoreRow& row) {
            return row.scores[place].grade == Grade::Bad;
        };
        if (std::none_of(card.rows.begin(), card.rows.begin() + card.goalCount, isMissed)) {
            judge(goal, preset, Look::Second);
        }
    }
    card.isAddingSeeds = false;
}

} // namespace

std::string ScoreRow::title() const
{
    const bool isSaid =
        !measure || unit.empty() || unit == "%" || lowerCase(label).starts_with(unit);
    return isSaid ? label : fmt::format("{} ({})", label, unit);
}

bool Scorecard::isFinal() const
{
    return !isAddingSeeds && std::ranges::none_of(rows, [](const ScoreRow& row) {
        return std::ranges::count(row.scores, Grade::Awaited, &Score::grade) > 0;
    });
}

bool Scorecard::meetsEveryGoal(int preset) const
{
    return goalCount > 0 &&
           std::all_of(rows.begin(), rows.begin() + goalCount, [preset](const ScoreRow& row) {
               return row.scores[preset].grade == Grade::Good;
           });
}

std::vector<ScoredMeasure> usualMeasures(const Comparison& comparison)
{
    const std::string& headline = comparison.headlineInfo().id;
    std::vector<ScoredMeasure> measures;
    for (const SkillGap& gap : comparison.gaps) {
        addOnce(measures, ScoredMeasure{headline, comparison.players[gap.player].id, true});
    }
    for (const Player& player : comparison.players) {
        measures.push_back({headline, player.id});
    }
    for (const OwnMeasure& own : comparison.scenario.measures) {
        addOnce(measures, ScoredMeasure{own.name, comparison.players.back().id});
    }
    return measures;
}

Scorecard scorecardOf(const Lab& lab, const Comparison& quick, const Confirmation* confirmation,
                      const ScorecardRequest& request)
{
    Scorer scorer(lab, quick, confirmation, request);
    Scorecard card{.presets = quick.presets, .goalCount = static_cast<int>(request.goals.size())};
    for (int preset = 1; preset < std::ssize(card.presets); ++preset) {
        card.isForecast = card.isForecast || scorer.restsOnForecast(preset);
    }
    for (const Goal& goal : request.goals) {
        card.rows.push_back(scorer.awaitedRow(goal));
    }
    for (const ScoredMeasure& measure :
         request.measures.empty() ? usualMeasures(quick) : request.measures) {
        card.rows.push_back(scorer.rowFor(measure));
    }
    judgeEveryGoal(scorer, request, card);
    std::vector<int> passing;
    for (int preset = 1; preset < std::ssize(card.presets); ++preset) {
        if (card.meetsEveryGoal(preset)) {
            passing.push_back(preset);
        }
    }
    card.separation = passing.size() > 1 ? scorer.separationOf(card, passing) : "";
    return card;
}

std::vector<int> unbeatenOn(const ScoreRow& first, const ScoreRow& second)
{
    std::vector<int> unbeaten;
    const auto count = static_cast<int>(first.scores.size());
    for (int preset = 0; preset < count; ++preset) {
        const double x = first.scores[preset].merit;
        const double y = second.scores[preset].merit;
        const auto beatsIt = [&](int other) {
            const double otherX = first.scores[other].merit;
            const double otherY = second.scores[other].merit;
            return otherX >= x && otherY >= y && (otherX > x || otherY > y);
        };
        if (!std::isnan(x) && !std::isnan(y) &&
            std::ranges::none_of(std::views::iota(0, count), beatsIt)) {
            unbeaten.push_back(preset);
        }
    }
    return unbeaten;
}

} // namespace soundcheck
