#include "model/lab/experiments/knob_range.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/lab/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

constexpr int mostValues = 100'000;
constexpr int mostDecimals = 15;
/// Whole numbers up to this are exact in a double.
constexpr double largestExact = 9e15;

[[noreturn]] void refuse(const Knob& knob, const std::string& reason)
{
    throw InputError(fmt::format("{}: {}", knob.id, reason));
}

double checkedEnd(const Knob& knob, const KnobValue& value)
{
    if (knob.control != Control::Slider) {
        refuse(knob, "it is not a number, so it has no range. List its values with commas, or "
                     "give its id alone for them all.");
    }
    return std::get<double>(checkedValue(knob, value));
}

void checkOrder(const Knob& knob, double from, double to)
{
    if (checkedEnd(knob, from) > checkedEnd(knob, to)) {
        refuse(knob, fmt::format("{0} to {1} runs backward. Put the lower end first: {1} to {0}.",
                                 from, to));
    }
}

/// The decimals that it takes to write the number.
int decimalsOf(double value)
{
    int decimals = 0;
    while (decimals < mostDecimals && parseNumber(fixedNumber(value, decimals)) != value) {
        ++decimals;
    }
    return decimals;
}

double stepIn(const Knob& knob, const std::string& text)
{
    const std::optional<double> step = parseNumber(text);
    if (!step) {
        refuse(knob, fmt::format("the step {} is not a number. Write FROM:TO:STEP, with a point "
                                 "for decimals.",
                                 inQuotes(text)));
    }
    return *step;
}

} // namespace

KnobRange steppedRange(const Knob& knob, double from, double to, double step)
{
    if (step <= 0) {
        refuse(knob, fmt::format("a step of {} {}. Give one above 0, with the lower end first.",
                                 step, step == 0 ? "goes nowhere" : "runs backward"));
    }
    checkOrder(knob, from, to);
    if (knob.whole && step != std::floor(step)) {
        refuse(knob, fmt::format("it is a count, so a step of {} will not do. Give a whole "
                                 "number, such as {}.",
                                 step, std::ceil(step)));
    }
    if ((to - from) / step >= mostValues) {
        refuse(knob, fmt::format("a step of {} gives more than the limit of {}. Give a larger one.",
                                 step, counted(mostValues, "value")));
    }
    // In units of the last decimal every sum is exact, and one division gives the nearest double.
    const double scale =
        std::pow(10, std::max({decimalsOf(from), decimalsOf(to), decimalsOf(step)}));
    const double first = std::round(from * scale);
    const double last = std::round(to * scale);
    const double stride = std::round(step * scale);
    if (stride < 1 || std::max(std::abs(first), std::abs(last)) > largestExact) {
        refuse(knob, "the range has more digits than a number holds. Round its ends and its step.");
    }
    KnobRange range{.id = knob.id, .from = from, .to = to, .step = step};
    for (int index = 0; first + index * stride < last; ++index) {
        range.values.emplace_back((first + index * stride) / scale);
    }
    range.values.emplace_back(to);
    return range;
}

KnobRange intervalRange(const Knob& knob, double from, double to)
{
    checkOrder(knob, from, to);
    if (from == to) {
        refuse(knob,
               fmt::format("{0} to {0} leaves no room to move. Give two different ends.", to));
    }
    return {.id = knob.id, .from = from, .to = to};
}

KnobRange listedRange(const Knob& knob, const std::vector<KnobValue>& values)
{
    KnobRange range{.id = knob.id};
    for (const KnobValue& value : values) {
        KnobValue checked = checkedValue(knob, value);
        if (std::ranges::count(range.values, checked) > 0) {
            refuse(knob, fmt::format("{} is listed twice. Give each value once, and write "
                                     "decimals with a point.",
                                     valueText(checked)));
        }
        range.values.push_back(std::move(checked));
    }
    if (range.values.empty()) {
        refuse(knob, "it has no values to try. List at least one.");
    }
    if (knob.control == Control::Slider) {
        range.from = std::get<double>(std::ranges::min(range.values));
        range.to = std::get<double>(std::ranges::max(range.values));
    }
    return range;
}

KnobRange wholeRange(const Knob& knob)
{
    if (knob.control == Control::Slider) {
        return intervalRange(knob, knob.min, knob.max);
    }
    if (knob.control == Control::Toggle) {
        return listedRange(knob, {false, true});
    }
    return listedRange(knob, {knob.options.begin(), knob.options.end()});
}

KnobRange parseKnobRange(const Registry& registry, std::string_view text)
{
    const std::size_t equals = text.find('=');
    const Knob& knob = registry.require(text.substr(0, equals));
    if (equals == std::string_view::npos) {
        return wholeRange(knob);
    }
    const std::string_view given = text.substr(equals + 1);
    const std::vector<std::string> parts = split(given, ':');
    const auto isOptionWithColon = [](const std::string& option) {
        return option.find(':') != std::string::npos;
    };
    if (parts.size() < 2 || std::ranges::any_of(knob.options, isOptionWithColon)) {
        const std::vector<std::string> listed = split(given, ',');
        return listedRange(knob, {listed.begin(), listed.end()});
    }
    if (parts.size() > 3) {
        refuse(knob, fmt::format("{} is not a range. Write FROM:TO:STEP, FROM:TO or A,B,C.",
                                 inQuotes(given)));
    }
    const double from = checkedEnd(knob, parts[0]);
    const double to = checkedEnd(knob, parts[1]);
    return parts.size() == 2 ? intervalRange(knob, from, to)
                             : steppedRange(knob, from, to, stepIn(knob, parts[2]));
}

std::vector<KnobRange> parseKnobRanges(const Registry& registry,
                                       const std::vector<std::string>& texts)
{
    std::vector<KnobRange> ranges;
    for (const std::string& text : texts) {
        KnobRange range = parseKnobRange(registry, text);
        if (std::ranges::count(ranges, range.id, &KnobRange::id) > 0) {
            throw InputError(fmt::format("{} is varied twice. Give it one range.", range.id));
        }
        ranges.push_back(std::move(range));
    }
    return ranges;
}

std::string rangeText(const KnobRange& range)
{
    if (range.isInterval() || range.step > 0) {
        return fmt::format("{}={}:{}{}", range.id, exactNumber(range.from), exactNumber(range.to),
                           range.step > 0 ? ":" + exactNumber(range.step) : "");
    }
    std::vector<std::string> values(range.values.size());
    std::ranges::transform(range.values, values.begin(), valueText);
    return range.id + "=" + join(values, ",");
}

double tidied(double value)
{
    return parseNumber(fmt::format("{:.12g}", value)).value_or(value);
}

double roundStep(const Knob& knob, double span, int parts)
{
    const double least = tidied(span / parts);
    if (least <= 0 || (knob.whole && least < 1)) {
        return 1;
    }
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const int digit : {1, 2, 5}) {
        if (const double step = tidied(digit * power); step >= least) {
            return step;
        }
    }
    return tidied(10 * power);
}

std::vector<std::string> warningsAboutRanges(const ModelDescription& model,
                                             const std::vector<KnobRange>& ranges,
                                             const std::vector<Player>& players)
{
    std::vector<std::string> warnings;
    for (const KnobRange& range : ranges) {
        const Knob& knob = model.registry->require(range.id);
        const auto setsIt = [&](const Player& player) { return player.knobs.contains(knob.id); };
        if (knob.role == Role::Display) {
            warnings.push_back(
                fmt::format("{} only changes the picture, so it changes nothing here.", knob.id));
        } else if (!knob.isReadBy(model.id)) {
            warnings.push_back(unreadWarning(model, knob.id));
        } else if (std::ranges::any_of(players, setsIt)) {
            warnings.push_back(fmt::format(
                "A named player sets {} itself, so varying it changes nothing for that player.",
                knob.id));
        }
    }
    return warnings;
}

} // namespace soundcheck
