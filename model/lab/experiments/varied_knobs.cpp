#include "model/lab/experiments/varied_knobs.h"

#include "model/base/error.h"
#include "model/base/lists.h"
#include "model/knobs/knob_settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

namespace soundcheck {
namespace {

/// One --vary, in its parts.
struct VaryText {
    std::string id;
    std::optional<std::string> values; ///< What follows the equals sign.

    explicit VaryText(std::string_view text) : id(trimmed(text.substr(0, text.find('='))))
    {
        if (const std::size_t equals = text.find('='); equals != std::string_view::npos) {
            values = text.substr(equals + 1);
        }
    }

    std::string textFor(const Knob& knob) const
    {
        return values ? knob.id + "=" + *values : knob.id;
    }
    bool isRelativeFor(const Knob& knob) const
    {
        return knob.control == Control::Slider && values && values->find('%') != std::string::npos;
    }
};

double percentIn(const std::string& id, const std::string& text)
{
    const std::optional<double> percent = text == "0%" ? 0.0 : signedPercent(text);
    if (!percent) {
        throw InputError(fmt::format("{}: {} is not a change. Give each value a sign and a per "
                                     "cent, as in -20%:+20%:10%, or give none of them one.",
                                     id, inQuotes(text)));
    }
    return *percent;
}

/// The range of the per cents themselves: from -20 to 20 for "-20%:+20%".
KnobRange percentRange(const VaryText& vary)
{
    const char separator = vary.values->find(':') == std::string::npos ? ',' : ':';
    std::vector<std::string> parts = split(*vary.values, separator);
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const bool isStep = separator == ':' && index == 2 && !signedPercent(parts[index]);
        parts[index] = exactNumber(percentIn(vary.id, (isStep ? "+" : "") + parts[index]));
    }
    constexpr double farthest = 1e9;
    const Registry percents({{.id = vary.id, .lowLimit = -farthest, .highLimit = farthest}});
    return parseKnobRange(percents, vary.id + "=" + join(parts, std::string(1, separator)));
}

/// Nothing if the per cents leave the knob no room, as when it is 0.
std::optional<KnobRange> relativeRange(const Knob& knob, const KnobRange& percents,
                                       const KnobValue& base)
{
    if (percents.isInterval()) {
        const double from = changedByPercent(knob, base, percents.from);
        const double to = changedByPercent(knob, base, percents.to);
        return from == to
                   ? std::nullopt
                   : std::optional(intervalRange(knob, std::min(from, to), std::max(from, to)));
    }
    std::vector<KnobValue> values;
    for (const KnobValue& percent : percents.values) {
        addOnce(values, changedByPercent(knob, base, std::get<double>(percent)));
    }
    return values.size() == 1 && percents.values.size() > 1
               ? std::nullopt
               : std::optional(listedRange(knob, values));
}

/// `named` holds the knobs that have a --vary of their own, which wins over a wildcard.
std::vector<KnobRange> rangeForEach(const Registry& registry, const VaryText& vary,
                                    const KnobValues& base, const std::set<const Knob*>& named)
{
    std::vector<KnobRange> ranges;
    const bool isWildcard = registry.find(vary.id) == nullptr;
    for (const Knob* knob : requireKnobs(registry, vary.id)) {
        if (isWildcard && named.contains(knob)) {
            continue;
        }
        if (!vary.isRelativeFor(*knob)) {
            ranges.push_back(parseKnobRange(registry, vary.textFor(*knob)));
        } else if (auto range = relativeRange(*knob, percentRange(vary), valueOf(*knob, base))) {
            ranges.push_back(std::move(*range));
        }
    }
    if (ranges.empty()) {
        throw InputError(fmt::format("{}: that leaves nothing room to move. A per cent cannot move "
                                     "0, and a count is rounded. Give the values themselves.",
                                     vary.id));
    }
    return ranges;
}

KnobRange sharedRange(const Registry& registry, const VaryText& vary)
{
    const Knob& first = *requireKnobs(registry, vary.id).front();
    if (!vary.isRelativeFor(first)) {
        KnobRange range = parseKnobRange(registry, vary.textFor(first));
        range.id = vary.id;
        return range;
    }
    KnobRange range{.id = vary.id};
    const KnobRange percents = percentRange(vary);
    for (const KnobValue& percent : percents.values) {
        range.values.emplace_back(signedPercentText(std::get<double>(percent)));
    }
    return range;
}

void refuseVariedTwice(const Registry& registry, const std::vector<KnobRange>& ranges)
{
    std::set<std::pair<const Knob*, bool>> seen;
    for (const KnobRange& range : ranges) {
        for (const Knob* knob : requireKnobs(registry, range.id)) {
            // A knob's own range may stand beside that of one wildcard, over which it wins.
            if (!seen.emplace(knob, knob->id == range.id).second) {
                throw InputError(fmt::format("{} is varied twice. Give it one range.", knob->id));
            }
        }
    }
}

} // namespace

std::vector<KnobRange> parseVariedKnobs(const Registry& registry,
                                        const std::vector<std::string>& texts,
                                        const KnobValues& base, Matches matches)
{
    std::set<const Knob*> named;
    for (const std::string& text : texts) {
        named.insert(registry.find(VaryText(text).id));
    }
    std::vector<KnobRange> ranges;
    for (const std::string& text : texts) {
        const VaryText vary(text);
        if (matches == Matches::Together &&
            vary.isRelativeFor(*requireKnobs(registry, vary.id).front()) &&
            percentRange(vary).isInterval()) {
            throw InputError(
                fmt::format("{}: a sweep needs a step too, as in -20%:+20%:10%.", vary.id));
        }
        if (matches == Matches::Together && registry.find(vary.id) == nullptr) {
            ranges.push_back(sharedRange(registry, vary));
        } else {
            std::ranges::move(rangeForEach(registry, vary, base, named),
                              std::back_inserter(ranges));
        }
    }
    refuseVariedTwice(registry, ranges);
    return ranges;
}

Knob variedKnob(const Registry& registry, const KnobRange& range)
{
    Knob knob = *requireKnobs(registry, range.id).front();
    if (knob.id == range.id) {
        return knob;
    }
    knob.id = knob.label = range.id;
    if (!range.values.empty() && relativeChange(knob, range.values.front())) {
        knob.control = Control::Dropdown;
        knob.unit.clear();
    }
    return knob;
}

std::vector<KnobRange> rangesByKnob(const Registry& registry, const std::vector<KnobRange>& ranges)
{
    std::vector<KnobRange> each;
    for (const KnobRange& range : ranges) {
        for (const Knob* knob : requireKnobs(registry, range.id)) {
            each.push_back(knob->id == range.id ? range : KnobRange{.id = knob->id});
        }
    }
    return each;
}

KnobValues settingsOfCell(const std::vector<KnobRange>& ranges, std::size_t cell)
{
    KnobValues set;
    for (const KnobRange& range : std::views::reverse(ranges)) {
        set[range.id] = range.values[cell % range.values.size()];
        cell /= range.values.size();
    }
    return set;
}

} // namespace soundcheck
