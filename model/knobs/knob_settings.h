#pragma once

#include "model/knobs/registry.h"

#include <optional>

// Knobs as people set them: many at once, and relative to what they were.
namespace soundcheck {

/// As KnobValues, but `*` in an id stands for any one part, and a number's value may be relative:
/// the text "+10%" or "-10%".
using KnobSettings = KnobValues;

/// How many parts of the id are `*`.
int wildcardsIn(std::string_view id);
/// The knob with this id, or else all that it matches, in table order. There may be none.
std::vector<const Knob*> findKnobs(const Registry& registry, std::string_view id);
/// As findKnobs(), but throws an InputError if there is none.
std::vector<const Knob*> requireKnobs(const Registry& registry, std::string_view id);

/// 10 for "+10%". Nothing for a text with no sign or no per cent.
std::optional<double> signedPercent(std::string_view text);
/// The same, if the knob is a number.
std::optional<double> relativeChange(const Knob& knob, const KnobValue& value);
/// "+10%".
std::string signedPercentText(double percent);

// These two round a count to the nearest whole number, and throw an InputError past a limit or for
// a knob that is no number.
double changedByPercent(const Knob& knob, const KnobValue& base, double percent);
double changedByAmount(const Knob& knob, const KnobValue& base, double amount);

/// One setting in its proper spelling. Throws an InputError unless it suits every knob it names.
std::pair<std::string, KnobValue> checkedSetting(const Registry& registry, std::string_view id,
                                                 const KnobValue& value);
KnobSettings checkedSettings(const Registry& registry, const KnobSettings& settings);

/// A setting for each knob that is named. Where two name one knob, the one with fewer wildcards
/// wins, and a tie between different values is an InputError.
KnobSettings withoutWildcards(const Registry& registry, const KnobSettings& settings);
/// The checked value of each knob that is named. Relative ones start from the values of `base`.
KnobValues resolvedSettings(const Registry& registry, const KnobSettings& settings,
                            const KnobValues& base);
/// `top` laid over `under`, which has no wildcards. A relative value starts from the value under
/// it, and stays relative if there is none.
KnobSettings layeredSettings(const Registry& registry, KnobSettings under, const KnobSettings& top);

} // namespace soundcheck
