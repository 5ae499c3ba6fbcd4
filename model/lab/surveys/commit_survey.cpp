#include "model/lab/surveys/commit_survey.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/lab/batch_rows.h"
#include "model/lab/measures/measured_game.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

namespace soundcheck {

/// What one checkout gave, in the terms of today's game.
struct PlayedCommit {
    std::string problem;
    KnobValues knobs;
    std::vector<BatchPtr> batches; ///< By player.
    std::vector<GoalVerdict> verdicts;
};

class PlayedCommits {
public:
    struct Key {
        std::string commit;
        Scenario scenario;
        std::vector<Player> players;
        std::vector<Goal> goals;

        bool operator==(const Key&) const = default;
    };

    std::optional<PlayedCommit> find(const Key& key)
    {
        const std::scoped_lock lock(m_mutex);
        const auto found = std::ranges::find(m_entries, key, &Entry::first);
        return found == m_entries.end() ? std::nullopt : std::optional(found->second);
    }

    void keep(Key key, PlayedCommit played)
    {
        constexpr std::size_t mostKept = 500;
        const std::scoped_lock lock(m_mutex);
        if (m_entries.size() == mostKept) {
            m_entries.erase(m_entries.begin());
        }
        m_entries.emplace_back(std::move(key), std::move(played));
    }

private:
    using Entry = std::pair<Key, PlayedCommit>;

    std::mutex m_mutex;
    std::vector<Entry> m_entries;
};

namespace {

/// Enough halvings for a million commits. Only a long stretch of gaps needs more.
constexpr int mostBisections = 20;

/// The commit's own values of the knobs that today's game has too.
KnobValues valuesThen(const Registry& then, const Registry& today)
{
    KnobValues values;
    for (const Knob& knob : then.knobs()) {
        const Knob* same = today.find(knob.id);
        if (same != nullptr && same->control == knob.control &&
            same->defaultValue != knob.defaultValue) {
            values[same->id] = knob.defaultValue;
        }
    }
    return values;
}

/// A metric that the commit lacks is missing in every run.
BatchPtr withTodaysMetrics(const Batch& batch, const ModelDescription& then,
                           const ModelDescription& today)
{
    then.metricIndex(today.metrics.front().id);
    std::vector<std::optional<int>> columns;
    columns.reserve(today.metrics.size());
    for (const MetricInfo& metric : today.metrics) {
        columns.push_back(then.findMetric(metric.id));
    }
    auto mapped = std::make_shared<Batch>(batch);
    mapped->metricCount = static_cast<int>(columns.size());
    mapped->values.clear();
    for (int run = 0; run < batch.size(); ++run) {
        for (const std::optional<int> column : columns) {
            mapped->values.push_back(column ? batch.value(run, *column) : missing);
        }
    }
    return mapped;
}

class CheckoutSurvey {
public:
    CheckoutSurvey(const Lab& lab, RuleHistory history, const Question& request,
                   const GoalRequest& goals)
        : m_lab(lab),
          m_git(*request.model->game().ability<GitVersions>()),
          m_history(std::move(history)),
          m_goals(goals),
          m_plans(planGoals(goals)),
          m_today(measureVersions(lab, request, {}))
    {
    }

    /// Evenly spread, with both ends among them.
    void sample(int size)
    {
        const std::int64_t last = std::ssize(m_history.commits) - 1;
        m_expected = std::min<std::int64_t>(size, last + 1);
        for (std::int64_t step = 0; step < m_expected; ++step) {
            play(static_cast<int>(step * last / std::max<std::int64_t>(1, m_expected - 1)));
        }
    }

    void bisect()
    {
        for (std::size_t goal = 0; goal < m_plans.size(); ++goal) {
            for (int tried = 0; tried < mostBisections; ++tried) {
                const std::vector<int> suspects = suspectsFor(goal);
                if (suspects.empty()) {
                    break;
                }
                ++m_expected;
                play(suspects[suspects.size() / 2]);
            }
        }
    }

    HistoryCurve curve() const
    {
        HistoryCurve curve{m_history};
        curve.history.commits.clear();
        int before = -1;
        for (const auto& [index, played] : m_played) {
            Commit& commit = curve.history.commits.emplace_back(m_history.commits[index]);
            commit.knobs = played.knobs;
            commit.problem = played.problem;
            commit.passedOver = index - std::exchange(before, index) - 1;
            if (played.problem.empty()) {
                curve.commitOf.push_back(static_cast<int>(curve.history.commits.size()) - 1);
            }
        }
        if (curve.commitOf.empty()) {
            throw InputError(fmt::format("{}: no commit can be played. In the newest: {}",
                                         m_history.repository,
                                         curve.history.commits.back().problem));
        }
        curve.changingSteps = static_cast<int>(curve.commitOf.size()) - 1;
        curve.versions = versionsOf(curve);
        for (std::size_t goal = 0; goal < m_plans.size(); ++goal) {
            curve.goals.push_back(trace(goal));
        }
        return curve;
    }

private:
    /// The indices of the commits that were played and are no gap.
    std::vector<int> playable() const
    {
        std::vector<int> indices;
        for (const auto& [index, played] : m_played) {
            if (played.problem.empty()) {
                indices.push_back(index);
            }
        }
        return indices;
    }

    GoalHistory trace(std::size_t goal) const
    {
        const std::vector<int> indices = playable();
        return traceGoal(static_cast<int>(indices.size()),
                         [&](int version) { return m_played.at(indices[version]).verdicts[goal]; });
    }

    /// The unplayed commits between the first that is known to break the goal and the one before.
    std::vector<int> suspectsFor(std::size_t goal) const
    {
        std::vector<int> suspects;
        if (const std::optional<int> broke = trace(goal).broke) {
            const std::vector<int> indices = playable();
            for (int index = indices[*broke - 1] + 1; index < indices[*broke]; ++index) {
                if (!m_played.contains(index)) {
                    suspects.push_back(index);
                }
            }
        }
        return suspects;
    }

    VersionsPtr versionsOf(const HistoryCurve& curve) const
    {
        auto versions = std::make_shared<Versions>(m_today);
        for (const int index : playable()) {
            const int version = versions->versionCount++;
            const Commit& commit = curve.commit(version);
            versions->presets.insert(versions->presets.begin() + version,
                                     {commit.shortId, commit.title(), commit.knobs});
            for (std::size_t player = 0; player < versions->players.size(); ++player) {
                std::vector<BatchPtr>& row = versions->batches[player];
                row.insert(row.begin() + version, m_played.at(index).batches[player]);
            }
        }
        return versions;
    }

    void play(int index)
    {
        const Commit& commit = m_history.commits[index];
        PlayedCommits::Key key{commit.id, m_today.scenario, m_today.players, m_goals.goals};
        std::optional<PlayedCommit> played = m_git.played->find(key);
        try {
            if (!played) {
                const auto game = m_git.checkOut(commit, m_lab.stop);
                played = measure(*measuredGame(*game, m_today.scenario.measures).models.front());
                m_git.played->keep(std::move(key), *played);
            }
        } catch (const InputError& error) {
            played = {error.what()};
        }
        m_played[index] = std::move(*played);
    }

    /// The cache is its own, since the model's address will be used again.
    Lab labForOneCommit() const
    {
        Lab lab = m_lab;
        lab.cache = makeBatchCache();
        if (m_lab.onProgress) {
            const auto each = m_today.scenario.seeds.size() * std::ssize(m_today.players);
            lab.onProgress = [this, each](Progress part) {
                m_lab.onProgress({each * std::ssize(m_played) + each * part.done / part.total,
                                  each * m_expected});
            };
        }
        return lab;
    }

    PlayedCommit measure(const Model& model) const
    {
        const ModelDescription& then = model.describe();
        const Lab lab = labForOneCommit();
        std::vector<KnobValues> row;
        row.reserve(m_today.players.size());
        for (const Player& player : m_today.players) {
            row.push_back(knobsUnder(*then.registry, {}, m_today.scenario, player));
        }
        PlayedCommit played{.knobs = valuesThen(*then.registry, *m_today.model.registry)};
        const auto batches = runRows(lab, model, m_today.scenario, {row});
        for (const BatchPtr& batch : batches.front()) {
            played.batches.push_back(withTodaysMetrics(*batch, then, m_today.model));
        }
        for (const PlannedGoal& plan : m_plans) {
            const GoalRequest goal{&model, {plan.goal}, m_goals.overrides, plan.seeds};
            played.verdicts.push_back(judgeGoals(lab, goal, {}).front());
            played.verdicts.back().plan = plan; // Its own points at a model that is about to go.
        }
        return played;
    }

    const Lab& m_lab;
    const GitVersions& m_git;
    RuleHistory m_history;
    const GoalRequest& m_goals;
    std::vector<PlannedGoal> m_plans;
    Versions m_today; ///< The designer's presets.
    std::map<int, PlayedCommit> m_played;
    std::int64_t m_expected = 0;
};

} // namespace

std::shared_ptr<PlayedCommits> makePlayedCommits()
{
    return std::make_shared<PlayedCommits>();
}

int sampleSizeOf(const HistorySource& source, const ModelDescription& model)
{
    constexpr int forQuickGame = 16;
    constexpr int forSlowGame = 6;
    const bool isSlow = model.defaultSeeds < ModelDescription().defaultSeeds;
    return source.sampleSize > 0 ? source.sampleSize : isSlow ? forSlowGame : forQuickGame;
}

HistoryCurve surveyHistory(const Lab& lab, const HistorySource& source, const Question& request,
                           const GoalRequest& goals,
                           const std::function<void(const HistoryCurve&)>& onCurve)
{
    const GitVersions& git = *request.model->game().ability<GitVersions>();
    RuleHistory history = git.read(source, lab.stop);
    if (git.checkOut) {
        CheckoutSurvey survey(lab, std::move(history), request, goals);
        survey.sample(sampleSizeOf(source, request.model->describe()));
        survey.bisect();
        return survey.curve();
    }
    HistoryCurve curve = measureHistory(lab, std::move(history), request);
    if (!goals.goals.empty()) {
        if (onCurve) {
            onCurve(curve);
        }
        curve.goals = traceGoals(lab, curve, goals);
    }
    return curve;
}

} // namespace soundcheck
