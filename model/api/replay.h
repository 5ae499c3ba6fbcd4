#pragma once

#include "model/api/events.h"
#include "model/api/frame.h"
#include "model/api/run_result.h"
#include "model/api/run_spec.h"

#include <algorithm>

namespace soundcheck {

struct Event {
    double time = 0; ///< Seconds: the first frame that shows it.
    int wave = 0;
    EventKind kind;
    KnobValues fields; ///< What happened, by names of the game's own.
    std::string text;  ///< The same in a sentence.

    bool operator==(const Event&) const = default;
};

/// The moment from which a run only went downhill.
struct TurningPoint {
    double time = 0;  ///< Seconds.
    std::string text; ///< A sentence that says when, and by what sign.
};

/// One line of a chart of the run.
struct Trace {

    struct Sample {
        double time = 0; ///< Seconds.
        double value = 0;
    };

    std::string label;
    std::string unit; ///< Empty for a count.
    /// Set for one of many like it, which share a chart of this name.
    std::string family;
    std::vector<Sample> samples;
};

/// A stretch of the player's time.
struct Stint {
    double from = 0; ///< Seconds.
    double to = 0;
    int pursuit = 0;     ///< Its place among Timesheet::pursuits.
    std::string caption; ///< "flying home"
};

/// Where the player's time went. Empty in a model that cannot say.
struct Timesheet {
    std::string title = "Where the time went";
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
    /// With those that are too many or too small for a timeline. Measures count these.
    virtual const std::vector<Event>& allEvents() const { return events(); }
    virtual const std::vector<Trace>& traces() const = 0;
    virtual Timesheet timesheet() const { return {}; }
    /// Every kind that a run of its model may have, in the order of a menu.
    virtual std::vector<EventKind> eventKinds() const;

    /// How the run went, in a few sentences: by default its end and the last things that were lost.
    virtual std::vector<std::string> account() const;
    /// Nothing for a run that was not lost, or whose game cannot tell.
    virtual std::optional<TurningPoint> turningPoint() const { return {}; }
    /// The time of a frame in which there is much to see.
    virtual double thickOfRun() const;

    double duration() const { return static_cast<double>(lastFrame()) * frameTime(); }

    /// The frame that is showing at a time.
    std::int64_t indexAt(double seconds) const
    {
        return static_cast<std::int64_t>(std::clamp(seconds, 0.0, duration()) / frameTime() + 1e-6);
    }

    Frame frameAt(double seconds) const { return frame(indexAt(seconds)); }
};

} // namespace soundcheck
