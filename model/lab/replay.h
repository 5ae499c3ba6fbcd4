#pragma once

#include "model/lab/frame.h"
#include "model/lab/run_result.h"
#include "model/lab/run_spec.h"

#include <algorithm>

namespace soundcheck {

enum class EventKind {
    Wave,     ///< An area wakes.
    Fall,     ///< A soundsystem falls.
    March,    ///< Its besiegers march on, to a quiet soundsystem,
    Merge,    ///< or to one that has a siege already.
    Player,   ///< The player beats a siege, invites a creature, places a relic.
    Legend,   ///< A legend changes mood or is worn down.
    NoReturn, ///< The point of no return.
    Branch,   ///< A knob changes.
    End,
};

struct Event {
    double time = 0; ///< Seconds: the first frame that shows it.
    EventKind kind = EventKind::Wave;
    int area = -1;     ///< Where it happened; for a march, where it leads. -1 for nowhere.
    int fromArea = -1; ///< Where a march began.
    int wave = 0;
    int count = 0;     ///< The creatures concerned,
    double value = 0;  ///< and their F.
    double joined = 0; ///< For a merge, the F of the siege that they join.
    std::string text;

    bool operator==(const Event&) const = default;
};

/// One line of the power meter.
struct Trace {
    enum class Side { Player, Enemy, OneSiege };
    struct Sample {
        double time = 0; ///< Seconds.
        double value = 0;
    };

    std::string label;
    std::string unit; ///< "F", or empty for a count. Traces of one unit share a chart.
    Side side = Side::Player;
    std::vector<Sample> samples;
};

/// A stretch of the player's time.
struct Stint {
    double from = 0; ///< Seconds.
    double to = 0;
    int pursuit = 0;     ///< Its place among Timesheet::pursuits.
    std::string caption; ///< "flying to the stags"
};

/// Where the player's time went. Empty in a model that cannot say.
struct Timesheet {
    std::vector<std::string> pursuits; ///< "Recruiting", "Defending": the same in every run.
    std::vector<Stint> stints;         ///< In order, and without gaps.
};

/// A subject's numbers at one moment, and its story over the whole run.
struct Inspection {
    struct Fact {
        std::string label;
        std::string value;
    };

    std::string title;
    std::vector<Fact> facts;
    std::vector<std::string> story;
};

/// A finished run that can show any of its moments. Safe to read from several threads.
class Replay {
public:
    virtual ~Replay() = default;

    virtual const RunSpec& spec() const = 0;
    virtual const RunResult& result() const = 0;
    /// Seconds from one frame to the next.
    virtual double frameTime() const = 0;
    virtual std::int64_t lastFrame() const = 0;
    /// The same frame however it is reached. Past the end, the last one.
    virtual Frame frame(std::int64_t index) const = 0;
    virtual Inspection inspect(const Subject& subject, std::int64_t index) const = 0;
    /// In order of time.
    virtual const std::vector<Event>& events() const = 0;
    virtual const std::vector<Trace>& traces() const = 0;
    virtual Timesheet timesheet() const { return {}; }

    double duration() const { return static_cast<double>(lastFrame()) * frameTime(); }

    /// The frame that is showing at a time.
    std::int64_t indexAt(double seconds) const
    {
        return static_cast<std::int64_t>(std::clamp(seconds, 0.0, duration()) / frameTime() + 1e-6);
    }

    Frame frameAt(double seconds) const { return frame(indexAt(seconds)); }
};

} // namespace soundcheck
