#pragma once

#include "app/session/job.h"
#include "model/games/coven_rush/arena/fights.h"
#include "model/games/coven_rush/arena/matchups.h"
#include "views/timeline/shown_run.h"

namespace soundcheck {

/// The arena's background work: one seed to watch, many to judge by, and the matchup table.
/// Asking for what is already there, or on its way, does nothing.
class ArenaRuns : public QObject {
    Q_OBJECT

public:
    /// The board must outlive it.
    explicit ArenaRuns(JobBoard& board, QObject* parent = nullptr);

    void fight(const arena::FightRequest& request);
    void watch(const arena::FightRequest& request, Seed seed);
    /// `preset` has any overrides laid over it already.
    void playMatchups(const Game& game, const Preset& preset, const arena::MatchupPlan& plan);
    /// These two drop what is running, so that it can be asked for again.
    void cancelFights();
    void cancelMatchups();
    /// As the user does: it is announced as a failure.
    void stop();

    /// Null before the first results, and while they are of an earlier request.
    const std::shared_ptr<const arena::Fights>& fights() const { return m_fights; }
    /// The longest piece of work that is running, or null.
    const Job* busyJob() const;
    /// Whether some work was stopped or failed, and none has been started since.
    bool wasCutShort() const { return m_cutShort; }

signals:
    void fightsOutdated();
    void fightsChanged();
    void fightsFailed(const QString& reason);
    void runsOutdated();
    void runsOpened(const std::vector<soundcheck::ShownRun>& runs);
    void runsFailed(const QString& reason);
    void matchupsOutdated();
    void matchupsChanged(const soundcheck::arena::Matchups& matchups,
                         const soundcheck::Preset& preset, bool complete);
    void matchupsFailed(const QString& reason);

private:
    /// Notes what is wanted, and says whether that is news.
    template <typename Wanted>
    bool renew(std::optional<Wanted>& last, const Wanted& wanted);
    void accept(arena::Fights fights);

    Job m_fightJob;
    Job m_watchJob;
    Job m_matchupJob;
    std::optional<arena::FightRequest> m_fought;
    std::optional<std::pair<arena::FightRequest, Seed>> m_watched;
    std::optional<std::pair<Preset, arena::MatchupPlan>> m_matched;
    std::shared_ptr<const arena::Fights> m_fights;
    bool m_cutShort = false;
};

} // namespace soundcheck
