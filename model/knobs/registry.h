#pragma once

#include "model/knobs/knob.h"

#include <utility>

namespace soundcheck {

/// A flat table of knobs, with the lookup derived from it.
class Registry {
public:
    explicit Registry(std::vector<Knob> knobs);

    const std::vector<Knob>& knobs() const { return m_knobs; }
    /// Those, and then the curves that they may follow, which find() and the rest know too.
    std::vector<const Knob*> knobsAndCurves() const;
    /// In order of first appearance.
    std::vector<std::string> categories() const;

    /// Ignores letter case. Null if there is no such knob.
    const Knob* find(std::string_view id) const;
    /// As find(), but throws an InputError with a suggestion.
    const Knob& require(std::string_view id) const;

    /// The knob's value among `values`, or else its default.
    const KnobValue& valueIn(const KnobValues& values, std::string_view id) const;
    double numberIn(const KnobValues& values, std::string_view id) const;

    /// Every id and value checked and put in its proper spelling.
    KnobValues checked(const KnobValues& values) const;
    /// Reads "ID=VALUE".
    std::pair<std::string, KnobValue> parseAssignment(std::string_view text) const;
    KnobValues withoutDefaults(KnobValues values) const;

    /// The knobs whose values are not the same in all the sets, in table order.
    std::vector<const Knob*> differing(const std::vector<KnobValues>& sets) const;
    /// The most work that any knob which differs calls for.
    Effect effectOfChange(const KnobValues& before, const KnobValues& after) const;
    /// "Growth per wave 0.5 → 0.4", for each knob that differs.
    std::vector<std::string> describeChanges(const KnobValues& before,
                                             const KnobValues& after) const;

private:
    std::vector<Knob> m_knobs;
    std::vector<Knob> m_curves; ///< Their rows are counted on from the last knob's.
    std::map<std::string, std::size_t, std::less<>> m_rowByLowerId;
};

} // namespace soundcheck
