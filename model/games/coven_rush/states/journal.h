#pragma once

#include "model/games/coven_rush/states/run.h"
#include "model/games/coven_rush/world/forest_replay.h"

namespace soundcheck::states {

/// A turn in one creature's story.
enum class Turn : unsigned char { Enraged, Marched, Invited, Leashed, Evolved, Dazed, Gone };

/// What happened in a run, for a replay to tell and draw. No rule reads it.
/// Each entry is dated by the first frame that shows it, and each list is in order of time.
class Journal {
public:
    struct Note {
        Step at = 0;
        std::int64_t creature = 0;
        Turn turn = Turn::Enraged;
        Level level = Baby;
        int target = 0; ///< The soundsystem, for a march.
    };
    struct Shot {
        Step at = 0;
        ShotMark mark;
    };
    struct Penalty {
        Step at = 0;
        Point place;
        double seconds = 0;
    };
    /// A place that the witch flew from.
    struct Departure {
        Step at = 0;
        Point place;
    };

    std::vector<ForestEvent> events;
    std::vector<Note> notes;
    std::vector<Shot> shots;
    std::vector<Penalty> penalties;
    std::vector<Departure> departures;

    /// `area` is noArea for a wave that finds none left to wake.
    void woke(const Run& run, int area);
    void begins(const Run& run, const Task& task);
    void invited(const Run& run, const Creature& creature);
    void lost(const Run& run, const Creature& creature);
    void lostArmy(const Run& run);
    void changedMood(const Run& run, int area, Mood before);
    void shot(const Run& run, Point lair, const Creature& target);
    void fell(const Run& run, const Soundsystem& soundsystem, double penalty);
    void marchedOn(const Run& run, int ruin, const std::vector<Handle>& marchers);
    void beganLastStand(const Run& run);
    void passedNoReturn(const Run& run);
    /// Once for each step that is played.
    void noteStep(const Run& run);
    void ended(const Run& run);

private:
    /// Dates the event: it happens during the present step.
    void add(const Run& run, ForestEvent event);
    Toll tollOf(const Run& run) const;

    Step m_quietSteps = 0; ///< With no fight, and no soundsystem struck.
};

inline void noteTurn(Run& run, const Creature& creature, Turn turn)
{
    if (run.journal) {
        run.journal->notes.push_back(
            {run.state.now + 1, creature.id, turn, creature.level, creature.target});
    }
}

} // namespace soundcheck::states
