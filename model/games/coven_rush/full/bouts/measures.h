#pragma once

#include "model/api/description.h"
#include "model/api/run_result.h"
#include "model/games/coven_rush/full/bouts/script.h"

// What is measured of a fight.
namespace soundcheck::arena {

/// Places among the arena's metrics.
enum Metric : unsigned char {
    Caught,
    Invited,
    Margin,
    HitRate,
    Seconds,
    Won,
    Stalemates,
    KnockedOut,
    Winded,
    PartyLeft,
    EnemiesLeft,
    Hits,
    Heals,
    FirstHit,
    ThirdHit,
    EndingCode,
};
constexpr int metricCount = EndingCode + 1;

/// Places among its series.
enum Curve : unsigned char { PartyCurve, EnemyCurve, HitCurve, InvitedCurve };

struct FightMetric {
    MetricInfo info;
    /// Whether it says anything about such a fight.
    bool (*matters)(const ArenaSetup&);
    /// What a preset does when it raises or lowers it, with {} for the amount.
    std::string_view raises;
    std::string_view lowers;
};

/// The most telling first.
const std::array<FightMetric, metricCount>& fightMetrics();
std::vector<SeriesInfo> fightSeries();

/// Of a fight that has ended.
RunResult resultOf(const full::Run& run, const Bout& bout);

/// Keeps the series of one fight.
class CurveRecorder {
public:
    explicit CurveRecorder(const ArenaSetup& setup);

    /// Call it at the start and after every step.
    void watch(const full::Run& run, const Bout& bout);
    std::vector<Series> take() { return std::move(m_series); }

private:
    full::Tick m_every;
    std::vector<Series> m_series;
};

/// What Lanchester's square law says of a fight between the creatures alone. All are F.
struct Prediction {
    double party = 0;
    double enemies = 0;

    /// What the stronger side has left: above 0 for the party, below for the enemies.
    double margin() const;
};

Prediction predict(const Rules& rules, const ArenaSetup& setup);

} // namespace soundcheck::arena
