#pragma once

#include "model/lab/experiments/knob_range.h"

// What --vary takes beyond one knob and its values: wildcards, and values relative to a preset's.
namespace soundcheck {

/// What becomes of the knobs that a wildcard matches.
enum class Matches {
    EachAlone, ///< Each has a range of its own.
    Together,  ///< They share one range, whose id is the wildcard. Its values may be relative.
};

/// As parseKnobRanges(), but an id may have wildcards, and ends, steps and values may be per cents
/// of the knob's value in `base`: "species.*.speed=-20%:+20%:10%".
std::vector<KnobRange> parseVariedKnobs(const Registry& registry,
                                        const std::vector<std::string>& texts,
                                        const KnobValues& base, Matches matches);

/// The range's knob, or one that stands for all that its wildcard matches.
Knob variedKnob(const Registry& registry, const KnobRange& range);
/// One for each knob that the ranges move. Those of a wildcard have only their ids.
std::vector<KnobRange> rangesByKnob(const Registry& registry, const std::vector<KnobRange>& ranges);
/// Each range's value in a cell of their grid, by its id. The last range changes fastest.
KnobValues settingsOfCell(const std::vector<KnobRange>& ranges, std::size_t cell);

} // namespace soundcheck
