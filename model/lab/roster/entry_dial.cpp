#include "model/lab/roster/entry_dial.h"

#include "model/base/error.h"
#include "model/base/lists.h"
#include "model/base/text.h"
#include "model/lab/experiments/knob_range.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

constexpr std::string_view entryMark = "{entry}";
/// A guessed range is no limit, so the knob may be multiplied or divided by this much.
constexpr double guessedReach = 8;

std::pair<double, double> usualEnds(const Knob& knob, double start)
{
    if (!knob.isRangeGuessed) {
        return {knob.min, knob.max};
    }
    const double reach = start == 0 ? knob.max : guessedReach * std::abs(start);
    return {std::max(knob.lowLimit, start > 0 ? start / guessedReach : -reach),
            std::min(knob.highLimit, reach)};
}

EntryDial dialFor(const Roster& roster, const std::string& text, const KnobValues& knobs)
{
    const ModelDescription& model = roster.model->describe();
    const std::size_t equals = text.find('=');
    const Knob& knob = model.registry->require(text.substr(0, equals));
    if (knob.control != Control::Slider) {
        throw InputError(
            fmt::format("{} is not a number, so it cannot move a little. Name a slider.", knob.id));
    }
    if (!knob.isReadBy(model.id) || knob.role == Role::Display) {
        throw InputError(fmt::format("No fight reads {}. Name another knob.", knob.id));
    }
    const double start = std::get<double>(valueOf(knob, knobs));
    if (equals == std::string::npos) {
        const auto [from, to] = usualEnds(knob, start);
        return {knob, start, from, to};
    }
    const KnobRange range = parseKnobRange(*model.registry, text);
    if (!range.isInterval()) {
        throw InputError("give the two ends as FROM:TO, with no step and no list.");
    }
    if (start < range.from || start > range.to) {
        throw InputError(fmt::format("{} is {} now, which is outside the range. Widen the range, "
                                     "or set the knob inside it first.",
                                     knob.id, exactNumber(start)));
    }
    return {knob, start, range.from, range.to};
}

} // namespace

EntryDial::EntryDial(const Knob& knob, double start, double from, double to)
    : m_knob(&knob),
      m_start(start),
      m_from(std::min(start, knob.whole ? std::ceil(from) : from)),
      m_to(std::max(start, knob.whole ? std::floor(to) : to)),
      m_byRatio(m_from > 0),
      m_unit(start != 0      ? std::max(std::abs(start), (m_to - m_from) / 20)
             : m_to > m_from ? (m_to - m_from) / 4
                             : 1)
{
}

double EntryDial::positionOf(double value) const
{
    return m_byRatio ? std::log(value / m_start) : (value - m_start) / m_unit;
}

double EntryDial::valueAt(double position) const
{
    if (position == 0) {
        return m_start;
    }
    const double exact = m_byRatio ? m_start * std::exp(position) : m_start + position * m_unit;
    // Fine enough for a step of a five-hundredth, since a fight may turn on a per cent.
    const double grain =
        m_knob->whole ? 1
                      : std::pow(10, std::floor(std::log10((m_byRatio ? exact : m_unit) / 500)));
    return std::clamp(tidied(std::round(exact / grain) * grain), m_from, m_to);
}

double EntryDial::stepped(double position, double step) const
{
    const double value = valueAt(position);
    if (m_knob->whole && valueAt(position + step) == value) {
        return positionOf(std::clamp(value + std::copysign(1, step), m_from, m_to));
    }
    return std::clamp(position + step, lowest(), highest());
}

std::vector<std::string> knobsOfEachEntry(const Roster& roster)
{
    const ModelDescription& model = roster.model->describe();
    const std::string& first = roster.entries.front();
    std::vector<std::string> patterns(roster.evenedBy.empty() ? 0 : 1, roster.evenedBy);
    for (const Knob& knob : model.registry->knobs()) {
        const std::size_t at = lowerCase("." + knob.id + ".").find(lowerCase("." + first + "."));
        const auto idFor = [&](std::string_view entry) {
            return std::string(knob.id).replace(at, first.size(), entry);
        };
        const auto hasSlider = [&](const std::string& entry) {
            const Knob* own = model.registry->find(idFor(entry));
            return own != nullptr && own->control == Control::Slider && own->isReadBy(model.id);
        };
        if (at != std::string::npos && std::ranges::all_of(roster.entries, hasSlider)) {
            addOnce(patterns, idFor(entryMark));
        }
    }
    return patterns;
}

std::string exampleKnobOf(const Roster& roster)
{
    const std::vector<std::string> patterns = knobsOfEachEntry(roster);
    return patterns.empty() ? "units.{entry}.attack" : patterns.front();
}

std::vector<EntryDial> entryDials(const Roster& roster, std::string_view pattern,
                                  const KnobValues& knobs)
{
    const std::size_t mark = lowerCase(pattern).find(entryMark);
    if (mark == std::string::npos || mark > pattern.find('=')) {
        throw InputError(
            fmt::format("{} is not a knob for each {}. Write {} where its name goes, as in {}.",
                        inQuotes(pattern), roster.noun, entryMark, exampleKnobOf(roster)));
    }
    std::vector<EntryDial> dials;
    dials.reserve(roster.entries.size());
    for (const std::string& entry : roster.entries) {
        try {
            dials.push_back(dialFor(
                roster, std::string(pattern).replace(mark, entryMark.size(), entry), knobs));
        } catch (const InputError& error) {
            throw error.at("for " + inQuotes(entry));
        }
    }
    return dials;
}

} // namespace soundcheck
