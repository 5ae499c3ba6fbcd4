#pragma once

#include "model/games/coven_rush/full/rules/step.h"
#include "model/knobs/knob.h"

#include <functional>

namespace soundcheck::full {

/// A scene of the full rules, set by hand.
class RulesStage {
public:
    enum class Ground {
        Open,  ///< An arena's, with the witch at the origin and no end to anyone's sight.
        Bare,  ///< A small forest with nothing living in it.
        Whole, ///< That forest as a run begins.
    };

    explicit RulesStage(const KnobValues& knobs = {}, Ground ground = Ground::Open);
    RulesStage(const RulesStage&) = delete;
    RulesStage& operator=(const RulesStage&) = delete;

    Rules rules;
    Grounds grounds;
    State state;
    Run run;
    Witch& witch = state.witch;

    Creature& operator[](Handle handle) { return state.creatures[handle]; }

    /// Each belongs to the area that it stands in.
    Handle wild(std::string_view species, Level level, Point position);
    Handle enraged(std::string_view species, Level level, Point position);
    Handle happy(std::string_view species, Level level, Point position);
    Handle carried(std::string_view species, Level level, Point position);
    Handle guard(std::string_view species, Level level, Point position);
    /// Roots a creature to its place and gives it 1,000 health, to be hit or invited at leisure.
    Handle pinned(Handle handle);
    double damageTo(Handle handle) { return (*this)[handle].fullHealth - (*this)[handle].health; }

    void putWitch(Point position);
    void dismissWitch() { witch.present = false; }
    void give(std::string_view legend, int copies = 1);

    void step(const Controls& controls = {}) { takeStep(run, controls); }
    void play(double seconds, const Controls& controls = {});
    /// The seconds that it took, or -1 if it did not happen in time.
    double until(const std::function<bool()>& happened, double limit,
                 const Controls& controls = {});

    /// The area, other than home, whose site lies deepest within its own ground.
    int roomyArea() const;
    Point siteOf(int area) const { return grounds.forest().area(area).site; }
};

} // namespace soundcheck::full
