#pragma once

#include "model/games/coven_rush/arena/fights.h"
#include "model/games/coven_rush/arena/matchups.h"
#include "views/panes/pane.h"

class QComboBox;
class QSpinBox;

namespace soundcheck {

class ChartView;
class Statements;

/// A fight over many seeds: each preset's account, the course of the fight, and every seed.
class FightsPane : public Pane {
    Q_OBJECT

public:
    explicit FightsPane(QWidget* parent = nullptr);

    void setFights(const arena::Fights& fights);
    /// Rings this seed's dot, if it is among them.
    void setWatched(Seed seed);
    void setTime(double seconds);

signals:
    void seedChosen(soundcheck::Seed seed);
    void timeChosen(double seconds);

private:
    Statements* m_accounts;
    ChartView* m_course;
    ChartView* m_seeds;
    SeedPlan m_plan;
    int m_lastPreset = 0;
    Seed m_watched = 0;
};

/// The species × species heat map, with what it is played at and what it shows.
class MatchupPane : public QWidget {
    Q_OBJECT

public:
    explicit MatchupPane(QWidget* parent = nullptr);

    arena::MatchupPlan plan() const;
    /// Findings are drawn only from a table that is `complete`.
    void setMatchups(arena::Matchups matchups, const Preset& preset, bool complete);
    void setStale(bool stale);
    /// In place of the findings.
    void showProblem(const QString& text);

signals:
    void planChanged();
    void fightChosen(const soundcheck::ArenaSetup& setup);

private:
    QSpinBox* m_count;
    QComboBox* m_level;
    QSpinBox* m_seeds;
    Statements* m_findings;
    ChartView* m_map;
    arena::Matchups m_matchups;
};

} // namespace soundcheck
