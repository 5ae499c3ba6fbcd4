#pragma once

#include "model/games/coven_rush/siege/state.h"

namespace soundcheck {

/// The siege rules as they are written: every fighter on its own, and every step in full. It shares
/// the map, the wave order, the population and the keys of random draws with the engine, and
/// nothing else.
class ReferenceSiege {
public:
    struct Speaker {
        int area = 0;
        Point position;
        double radius = 0;
        Millionths health = 0;
        std::optional<Step> fellAt;
    };

    struct Fighter {
        std::int64_t group = 0; ///< Shared by those that began on one point with one level.
        Level level = Young;
        double dps = 0;
        double speed = 0;
        double reach = 0;
        Millionths health = 0;
        Point position;
        int target = 0;
        Point walkFrom;
        Step stepsWalked = 0;
        bool held = false;
    };

    struct HappyLegend {
        Point position;
        Millionths health = 0;
    };

    ReferenceSiege(const Rules& rules, Seed seed);

    void step();
    siege::Tally tally() const;

    Step now = 0;
    int wave = 0;
    Ending ending = Ending::None;
    Millionths player = 0;
    std::vector<Speaker> speakers;
    std::vector<Fighter> fighters;
    std::vector<HappyLegend> legends;
    std::vector<siege::Tally> waveTallies;

private:
    Millionths time() const;
    void startWave();
    void wake(int area);
    void addFighters(int area, std::int64_t group, int count, Level level, Point position,
                     double speed, double reach);
    void direct();
    void play();
    void fightAt(int speaker);
    double secondsPerStop(double width) const;
    void guard();
    void marchOrStrike(Fighter& fighter);
    void fall();
    void marchOnFrom(int speaker);
    void checkEnding();
    Millionths siegeValue(int speaker) const;
    bool isBesieged(int speaker) const;
    bool allHaveFallen() const;

    const Rules& m_rules;
    Seed m_seed;
    double m_step;
    Forest m_forest;
    WaveOrder m_order;
    Millionths m_nextWave;
    Millionths m_busyUntil = 0;
    Point m_playerAt;
    std::optional<int> m_boundFor;
    double m_budget = 0;
    int m_boughtAdults = 0;
};

} // namespace soundcheck
