#pragma once

#include "model/lab/roster/roster.h"

namespace soundcheck {

/// The knob that may move for one entry. A position is 0 at its present value, and a step of 0.1 is
/// about a tenth of that value.
class EntryDial {
public:
    /// The range is widened to hold the present value.
    EntryDial(const Knob& knob, double start, double from, double to);

    const Knob& knob() const { return *m_knob; }
    double start() const { return m_start; }
    double lowest() const { return positionOf(m_from); }
    double highest() const { return positionOf(m_to); }
    /// Within the range, and rounded as a designer would type it.
    double valueAt(double position) const;
    /// That step on, or further if it takes more to reach another value.
    double stepped(double position, double step) const;

private:
    double positionOf(double value) const;

    const Knob* m_knob;
    double m_start;
    double m_from;
    double m_to;
    bool m_byRatio;
    double m_unit; ///< Of a position, unless it goes by ratio.
};

/// The sliders that every entry has, each with {entry} in its id. The roster's own choice is first.
std::vector<std::string> knobsOfEachEntry(const Roster& roster);
/// A pattern to show as an example.
std::string exampleKnobOf(const Roster& roster);
/// A dial for each entry, from "units.{entry}.attack" or "units.{entry}.attack=FROM:TO". With no
/// range each knob has its slider's. Throws an InputError.
std::vector<EntryDial> entryDials(const Roster& roster, std::string_view pattern,
                                  const KnobValues& knobs);

} // namespace soundcheck
