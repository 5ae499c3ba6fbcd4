#include "model/knobs/knob.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/knobs/curve.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace soundcheck {
namespace {

[[noreturn]] void refuse(const Knob& knob, const KnobValue& value, std::string_view reason)
{
    const bool isText = std::holds_alternative<std::string>(value);
    const std::string shown = isText ? inQuotes(valueText(value)) : valueText(value);
    throw InputError(fmt::format("{}: {} {}", knob.id, shown, reason));
}

double numberIn(const Knob& knob, const KnobValue& value)
{
    std::string text = valueText(value);
    if (const auto number = parseNumber(text)) {
        return *number;
    }
    std::ranges::replace(text, ',', '.');
    if (parseNumber(text)) {
        refuse(knob, value,
               "is not a number. Write decimals with a point, and thousands with no separator.");
    }
    // Limits this far off only keep the arithmetic sound, and tell the user nothing.
    constexpr double farOff = 1e15;
    const std::string range = std::max(-knob.lowLimit, knob.highLimit) >= farOff
                                  ? ""
                                  : fmt::format(" from {} to {},", knob.lowLimit, knob.highLimit);
    refuse(knob, value,
           fmt::format("is not a number. Give one{} such as {}.", range,
                       valueText(knob.defaultValue)));
}

double checkedNumber(const Knob& knob, const KnobValue& value)
{
    const double number = numberIn(knob, value);
    if (number < knob.lowLimit || number > knob.highLimit) {
        refuse(knob, number,
               fmt::format("is past its limit. Give a value from {} to {}.", knob.lowLimit,
                           knob.highLimit));
    }
    if (knob.whole && number != std::floor(number)) {
        refuse(knob, number,
               fmt::format("is a fraction of a count. Give a whole number, such as {} or {}.",
                           std::floor(number), std::ceil(number)));
    }
    return number;
}

bool checkedToggle(const Knob& knob, const KnobValue& value)
{
    const std::string word = lowerCase(trimmed(valueText(value)));
    if (word == "true" || word == "on" || word == "yes" || word == "1") {
        return true;
    }
    if (word == "false" || word == "off" || word == "no" || word == "0") {
        return false;
    }
    refuse(knob, value, "is neither on nor off. Give true or false.");
}

std::string checkedOption(const Knob& knob, const KnobValue& value)
{
    const std::string word(trimmed(valueText(value)));
    for (const std::string& option : knob.options) {
        if (equalIgnoringCase(option, word)) {
            return option;
        }
    }
    refuse(knob, value,
           fmt::format("is not an option.{} Choose {}.", didYouMean(word, knob.options),
                       listInWords(knob.options, "or")));
}

std::string checkedColour(const Knob& knob, const KnobValue& value)
{
    std::string colour = lowerCase(trimmed(valueText(value)));
    const bool isHex = colour.starts_with('#') &&
                       colour.find_first_not_of("0123456789abcdef", 1) == std::string::npos;
    if (isHex && colour.size() == 4) {
        return {'#', colour[1], colour[1], colour[2], colour[2], colour[3], colour[3]};
    }
    if (!isHex || colour.size() != 7) {
        refuse(knob, value,
               fmt::format("is not a colour. Give one as #rrggbb, such as {}.",
                           valueText(knob.defaultValue)));
    }
    return colour;
}

} // namespace

bool Knob::isReadBy(std::string_view model) const
{
    return std::ranges::find(models, model) != models.end();
}

Effect effectOf(ApplyGroup group)
{
    switch (group) {
    case ApplyGroup::LevelConfig:
        return Effect::RebuildMap;
    case ApplyGroup::Lighting:
    case ApplyGroup::Fog:
    case ApplyGroup::PostProcess:
        return Effect::Repaint;
    default:
        return Effect::Rerun;
    }
}

std::string_view nameOf(Control control)
{
    constexpr std::array names{"slider", "toggle", "dropdown", "color", "curve"};
    return names.at(static_cast<std::size_t>(control));
}

std::string_view nameOf(Role role)
{
    constexpr std::array names{"rule", "player", "assumption", "display"};
    return names.at(static_cast<std::size_t>(role));
}

std::string_view applyGroupOf(const Knob& knob)
{
    constexpr std::array names{"levelConfig", "worldKnobs", "playerStats", "physics",
                               "direct",      "lighting",   "fog",         "postProcess"};
    return knob.applyGroupName.empty()
               ? std::string_view(names.at(static_cast<std::size_t>(knob.applyGroup)))
               : knob.applyGroupName;
}

KnobValue checkedValue(const Knob& knob, const KnobValue& value)
{
    switch (knob.control) {
    case Control::Toggle:
        return checkedToggle(knob, value);
    case Control::Dropdown:
        return checkedOption(knob, value);
    case Control::Colour:
        return checkedColour(knob, value);
    case Control::Curve:
        return curveText(parseCurve(knob, valueText(value)));
    default:
        return checkedNumber(knob, value);
    }
}

std::string valueText(const KnobValue& value)
{
    if (const auto* number = std::get_if<double>(&value)) {
        return exactNumber(*number);
    }
    if (const auto* toggle = std::get_if<bool>(&value)) {
        return *toggle ? "true" : "false";
    }
    return std::get<std::string>(value);
}

std::string valueWithUnit(const Knob& knob, const KnobValue& value)
{
    if (const auto* toggle = std::get_if<bool>(&value)) {
        return *toggle ? "on" : "off";
    }
    if (knob.control == Control::Curve) {
        return curveInWords(knob, parseCurve(knob, valueText(value)));
    }
    if (knob.unit == "×") {
        return "× " + valueText(value);
    }
    return knob.unit.empty() ? valueText(value) : valueText(value) + " " + knob.unit;
}

const KnobValue& valueOf(const Knob& knob, const KnobValues& values)
{
    const auto found = values.find(knob.id);
    return found == values.end() ? knob.defaultValue : found->second;
}

KnobValues overlaid(KnobValues base, const KnobValues& top)
{
    for (const auto& [id, value] : top) {
        base[id] = value;
    }
    return base;
}

} // namespace soundcheck
