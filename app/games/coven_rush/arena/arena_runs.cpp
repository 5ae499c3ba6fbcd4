#include "app/games/coven_rush/arena/arena_runs.h"

#include "model/games/coven_rush/full/arena_model.h"
#include "model/games/coven_rush/knobs/assembly.h"

namespace soundcheck {
namespace {

std::vector<ShownRun> openRuns(const arena::FightRequest& request, Seed seed,
                               const std::stop_token& stop)
{
    const Model& model = arena::arenaModel(*request.game);
    std::vector<ShownRun> runs;
    for (int index = 0; index < std::ssize(request.presets); ++index) {
        const Preset& preset = request.presets[index];
        const RunSpec spec = arena::specOf(request, index, seed);
        // Opened first: if a later member throws, GCC 12 destroys a nested aggregate twice.
        std::shared_ptr<const Replay> replay = model.open(spec, stop);
        runs.push_back({{preset.name, preset.colour, spec, preset.id},
                        std::move(replay),
                        lookOf(model.describe(), spec.knobs)});
    }
    return runs;
}

} // namespace

template <typename Wanted>
bool ArenaRuns::renew(std::optional<Wanted>& last, const Wanted& wanted)
{
    const bool news = std::exchange(last, wanted) != wanted;
    m_cutShort = m_cutShort && !news;
    return news;
}

ArenaRuns::ArenaRuns(JobBoard& board, QObject* parent)
    : QObject(parent),
      m_fightJob(board, tr("Arena")),
      m_watchJob(board, tr("Arena replay")),
      m_matchupJob(board, tr("Matchups"))
{
    const auto passOnFailure = [this](Job& job, auto& wanted, auto announce) {
        const auto fail = [this, &wanted, announce](const QString& reason) {
            wanted.reset();
            m_cutShort = true;
            emit(this->*announce)(reason);
        };
        connect(&job, &Job::failed, this, fail);
        connect(&job, &Job::stopped, this, [fail] { fail(tr("Stopped before it was done.")); });
    };
    passOnFailure(m_fightJob, m_fought, &ArenaRuns::fightsFailed);
    passOnFailure(m_watchJob, m_watched, &ArenaRuns::runsFailed);
    passOnFailure(m_matchupJob, m_matched, &ArenaRuns::matchupsFailed);
}

void ArenaRuns::fight(const arena::FightRequest& request)
{
    if (!renew(m_fought, request)) {
        return;
    }
    m_fights.reset();
    emit fightsOutdated();
    m_fightJob.start(
        [this, request](const JobLink& link) {
            return arena::fight(link.lab, request, [&](const arena::Fights& estimate) {
                link.post([this, estimate] { accept(estimate); });
            });
        },
        [this](arena::Fights fights) { accept(std::move(fights)); });
}

void ArenaRuns::accept(arena::Fights fights)
{
    m_fights = std::make_shared<const arena::Fights>(std::move(fights));
    emit fightsChanged();
}

void ArenaRuns::watch(const arena::FightRequest& request, Seed seed)
{
    if (!renew(m_watched, {request, seed})) {
        return;
    }
    emit runsOutdated();
    m_watchJob.start(
        [request, seed](const JobLink& link) { return openRuns(request, seed, link.lab.stop); },
        [this](const std::vector<ShownRun>& runs) { emit runsOpened(runs); });
}

void ArenaRuns::playMatchups(const Game& game, const Preset& preset, const arena::MatchupPlan& plan)
{
    if (!renew(m_matched, {preset, plan})) {
        return;
    }
    emit matchupsOutdated();
    m_matchupJob.start(
        [this, &game, preset, plan](const JobLink& link) {
            return arena::playMatchups(link.lab, game, preset.knobs, plan,
                                       [&](const arena::Matchups& soFar) {
                                           link.post([this, soFar, preset] {
                                               emit matchupsChanged(soFar, preset, false);
                                           });
                                       });
        },
        [this, preset](const arena::Matchups& all) { emit matchupsChanged(all, preset, true); });
}

void ArenaRuns::cancelFights()
{
    m_fightJob.cancel();
    m_watchJob.cancel();
    m_fought.reset();
    m_watched.reset();
    m_fights.reset();
}

void ArenaRuns::cancelMatchups()
{
    if (m_matchupJob.isRunning()) {
        m_matchupJob.cancel();
        m_matched.reset();
    }
}

void ArenaRuns::stop()
{
    for (Job* job : {&m_fightJob, &m_watchJob, &m_matchupJob}) {
        if (job->isRunning()) {
            job->cancel();
            emit job->stopped();
        }
    }
}

const Job* ArenaRuns::busyJob() const
{
    for (const Job* job : {&m_matchupJob, &m_fightJob, &m_watchJob}) {
        if (job->isRunning()) {
            return job;
        }
    }
    return nullptr;
}

} // namespace soundcheck
