#pragma once

#include "model/lab/experiments/knob_range.h"

namespace soundcheck {

/// Whether a search keeps to the sliders' own steps, or goes between them.
enum class Grain { Coarse, Fine };

/// A knob that a search may move, as a ladder of values that a designer would type. So whatever is
/// tried is already rounded, and counts, toggles and dropdowns need no rules of their own.
class Dial {
public:
    /// The knob must outlive it. `start` is always one of its rungs.
    Dial(const Knob& knob, const KnobRange& range, KnobValue start);

    const std::string& id() const { return m_knob->id; }
    /// Whether neighbouring rungs are alike, as a slider's are and a dropdown's are not.
    bool isOrdered() const { return m_knob->control == Control::Slider; }
    int rungs(Grain grain) const { return static_cast<int>(ladder(grain).size()); }

    /// Where a setting has this knob. Between two coarse rungs, it is the higher.
    int rungIn(const KnobValues& changes, Grain grain) const;
    /// The setting with this knob at a rung, or at the nearer end if there is no such rung.
    KnobValues movedTo(KnobValues changes, int rung, Grain grain) const;

    /// From 0 to 1 along a slider's range. For any other knob, the number of its option.
    double placeIn(const KnobValues& changes) const;
    /// Its part of Trial::size.
    double sizeIn(const KnobValues& changes) const;
    /// Tells apart up, down and each option. 0 if it has not moved.
    int wayIn(const KnobValues& changes) const;

private:
    const std::vector<KnobValue>& ladder(Grain grain) const
    {
        return grain == Grain::Coarse ? m_coarse : m_fine;
    }

    const Knob* m_knob;
    KnobValue m_start;
    std::vector<KnobValue> m_coarse;
    std::vector<KnobValue> m_fine;
};

} // namespace soundcheck
