#include "model/knobs/knob_settings.h"

#include "model/base/error.h"
#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

bool partMatches(const std::string& wanted, const std::string& part)
{
    return wanted == "*" || equalIgnoringCase(wanted, part);
}

double numberToChange(const Knob& knob, const KnobValue& base)
{
    if (knob.control != Control::Slider) {
        throw InputError(fmt::format("{} is not a number, so it cannot change by an amount. Give "
                                     "the value itself, such as {}.",
                                     knob.id, valueText(knob.defaultValue)));
    }
    return std::get<double>(base);
}

/// `sum` says how the number came about, for a refusal.
double checkedResult(const Knob& knob, double number, const std::string& sum)
{
    // Fourteen digits leave out the dust of binary arithmetic, so that 3 + 10% is 3.3.
    const double tidy = parseNumber(fmt::format("{:.14g}", number)).value_or(number);
    const double result = knob.whole ? std::round(tidy) : tidy;
    if (!std::isfinite(result) || result < knob.lowLimit || result > knob.highLimit) {
        throw InputError(
            fmt::format("{}: {} is {}, which is past its limit. Keep it from {} to {}.", knob.id,
                        sum, result, knob.lowLimit, knob.highLimit));
    }
    return result == 0 ? 0 : result; // Never -0.
}

KnobValue checkedOrRelative(const Knob& knob, const KnobValue& value)
{
    const std::optional<double> percent = relativeChange(knob, value);
    return percent ? KnobValue(signedPercentText(*percent)) : checkedValue(knob, value);
}

} // namespace

int wildcardsIn(std::string_view id)
{
    return id.find('*') == std::string_view::npos
               ? 0
               : static_cast<int>(std::ranges::count(split(id, '.'), "*"));
}

std::vector<const Knob*> findKnobs(const Registry& registry, std::string_view id)
{
    if (const Knob* knob = registry.find(id)) {
        return {knob};
    }
    std::vector<const Knob*> knobs;
    if (wildcardsIn(id) > 0) {
        const std::vector<std::string> wanted = split(id, '.');
        for (const Knob& knob : registry.knobs()) {
            if (std::ranges::equal(wanted, split(knob.id, '.'), partMatches)) {
                knobs.push_back(&knob);
            }
        }
    }
    return knobs;
}

std::vector<const Knob*> requireKnobs(const Registry& registry, std::string_view id)
{
    if (std::vector<const Knob*> knobs = findKnobs(registry, id); !knobs.empty()) {
        return knobs;
    }
    if (id.find('*') == std::string_view::npos) {
        return {&registry.require(id)};
    }
    throw InputError(fmt::format("{} matches no knob. A * stands for one whole part of an id, "
                                 "between its dots. \"soundcheck knobs\" lists them all.",
                                 inQuotes(id)));
}

std::optional<double> signedPercent(std::string_view text)
{
    text = trimmed(text);
    const bool isSigned = text.starts_with('+') || text.starts_with('-') || text.starts_with("−");
    return isSigned && text.ends_with('%') ? parseNumber(trimmed(text.substr(0, text.size() - 1)))
                                           : std::nullopt;
}

std::optional<double> relativeChange(const Knob& knob, const KnobValue& value)
{
    const auto* text = std::get_if<std::string>(&value);
    return text != nullptr && knob.control == Control::Slider ? signedPercent(*text) : std::nullopt;
}

std::string signedPercentText(double percent)
{
    return (percent < 0 ? "-" : "+") + exactNumber(std::abs(percent)) + "%";
}

double changedByPercent(const Knob& knob, const KnobValue& base, double percent)
{
    const double from = numberToChange(knob, base);
    return percent == 0 ? from
                        : checkedResult(knob, from * (100 + percent) / 100,
                                        exactNumber(from) + " " + signedPercentText(percent));
}

double changedByAmount(const Knob& knob, const KnobValue& base, double amount)
{
    const double from = numberToChange(knob, base);
    return checkedResult(knob, from + amount,
                         fmt::format("{} {} {}", from, amount < 0 ? '-' : '+', std::abs(amount)));
}

std::pair<std::string, KnobValue> checkedSetting(const Registry& registry, std::string_view id,
                                                 const KnobValue& value)
{
    if (const Knob* knob = registry.find(id)) {
        return {knob->id, checkedOrRelative(*knob, value)};
    }
    std::vector<KnobValue> readings;
    for (const Knob* knob : requireKnobs(registry, id)) {
        readings.push_back(checkedOrRelative(*knob, value));
    }
    // To knobs of different kinds, "1" is both a number and a switch that is on.
    const bool areAlike = std::ranges::count(readings, readings.front()) == std::ssize(readings);
    return {std::string(trimmed(id)), areAlike ? readings.front() : value};
}

KnobSettings checkedSettings(const Registry& registry, const KnobSettings& settings)
{
    KnobSettings checked;
    for (const auto& [id, value] : settings) {
        checked.insert(checkedSetting(registry, id, value));
    }
    return checked;
}

KnobSettings withoutWildcards(const Registry& registry, const KnobSettings& settings)
{
    std::multimap<int, std::string_view> byWildcards;
    for (const auto& [id, value] : settings) {
        byWildcards.emplace(wildcardsIn(id), id);
    }
    KnobSettings each;
    std::map<const Knob*, std::string_view> setters;
    for (const auto& [wildcards, id] : byWildcards) {
        for (const Knob* knob : requireKnobs(registry, id)) {
            const KnobValue value = checkedOrRelative(*knob, settings.find(id)->second);
            const auto [setter, isNew] = setters.emplace(knob, id);
            if (isNew) {
                each[knob->id] = value;
            } else if (wildcardsIn(setter->second) == wildcards && each[knob->id] != value) {
                throw InputError(fmt::format("{} and {} both set {}. Set it by its own id too, "
                                             "which wins over both.",
                                             inQuotes(setter->second), inQuotes(id), knob->id));
            }
        }
    }
    return each;
}

KnobValues resolvedSettings(const Registry& registry, const KnobSettings& settings,
                            const KnobValues& base)
{
    KnobValues values = withoutWildcards(registry, settings);
    for (auto& [id, value] : values) {
        const Knob& knob = registry.require(id);
        if (const std::optional<double> percent = relativeChange(knob, value)) {
            value = changedByPercent(knob, valueOf(knob, base), *percent);
        }
    }
    return values;
}

KnobSettings layeredSettings(const Registry& registry, KnobSettings under, const KnobSettings& top)
{
    for (const auto& [id, value] : withoutWildcards(registry, top)) {
        const Knob& knob = registry.require(id);
        const std::optional<double> percent = relativeChange(knob, value);
        const bool hasBase = under.contains(id) && !relativeChange(knob, under[id]);
        under[id] = percent && hasBase ? changedByPercent(knob, under[id], *percent) : value;
    }
    return under;
}

} // namespace soundcheck
