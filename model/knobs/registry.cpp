#include "model/knobs/registry.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/knobs/curve.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace soundcheck {

Registry::Registry(std::vector<Knob> knobs) : m_knobs(std::move(knobs))
{
    for (std::size_t row = 0; row < m_knobs.size(); ++row) {
        if (!m_rowByLowerId.emplace(lowerCase(m_knobs[row].id), row).second) {
            throw InputError(fmt::format("The knob {} is declared twice. Give each its own id.",
                                         m_knobs[row].id));
        }
        if (canFollowCurve(m_knobs[row])) {
            const std::size_t curveRow = m_knobs.size() + m_curves.size();
            m_curves.push_back(curveKnobFor(m_knobs[row]));
            m_rowByLowerId.emplace(lowerCase(m_curves.back().id), curveRow);
        }
    }
}

std::vector<const Knob*> Registry::knobsAndCurves() const
{
    std::vector<const Knob*> all;
    all.reserve(m_knobs.size() + m_curves.size());
    for (const std::vector<Knob>* list : {&m_knobs, &m_curves}) {
        for (const Knob& knob : *list) {
            all.push_back(&knob);
        }
    }
    return all;
}

std::vector<std::string> Registry::categories() const
{
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (const Knob& knob : m_knobs) {
        if (seen.insert(knob.category).second) {
            names.push_back(knob.category);
        }
    }
    return names;
}

const Knob* Registry::find(std::string_view id) const
{
    const auto found = m_rowByLowerId.find(lowerCase(trimmed(id)));
    if (found == m_rowByLowerId.end()) {
        return nullptr;
    }
    const std::size_t row = found->second;
    return row < m_knobs.size() ? &m_knobs[row] : &m_curves[row - m_knobs.size()];
}

const Knob& Registry::require(std::string_view id) const
{
    if (const Knob* knob = find(id)) {
        return *knob;
    }
    if (const Knob* plain =
            id.ends_with(curveSuffix) ? find(id.substr(0, id.rfind('@'))) : nullptr) {
        throw InputError(fmt::format(
            "{} cannot change part-way through a run, so it cannot follow a curve.", plain->id));
    }
    std::vector<std::string> ids;
    ids.reserve(m_knobs.size());
    for (const Knob& knob : m_knobs) {
        ids.push_back(knob.id);
    }
    throw InputError(fmt::format("There is no knob {}.{} \"soundcheck knobs\" lists them all.",
                                 inQuotes(id), didYouMean(id, ids)));
}

const KnobValue& Registry::valueIn(const KnobValues& values, std::string_view id) const
{
    return valueOf(require(id), values);
}

double Registry::numberIn(const KnobValues& values, std::string_view id) const
{
    return std::get<double>(valueIn(values, id));
}

KnobValues Registry::checked(const KnobValues& values) const
{
    KnobValues result;
    for (const auto& [id, value] : values) {
        const Knob& knob = require(id);
        result[knob.id] = checkedValue(knob, value);
    }
    return result;
}

std::pair<std::string, KnobValue> Registry::parseAssignment(std::string_view text) const
{
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) {
        throw InputError(fmt::format("{} has no value. Write ID=VALUE.", inQuotes(text)));
    }
    const Knob& knob = require(text.substr(0, equals));
    return {knob.id, checkedValue(knob, std::string(text.substr(equals + 1)))};
}

KnobValues Registry::withoutDefaults(KnobValues values) const
{
    std::erase_if(values, [this](const auto& entry) {
        const Knob* knob = find(entry.first);
        return knob != nullptr && knob->defaultValue == entry.second;
    });
    return values;
}

std::vector<const Knob*> Registry::differing(const std::vector<KnobValues>& sets) const
{
    std::vector<const Knob*> result;
    for (const Knob* knob : knobsAndCurves()) {
        const auto differs = [&](const KnobValues& values) {
            return valueOf(*knob, values) != valueOf(*knob, sets.front());
        };
        if (std::ranges::any_of(sets, differs)) {
            result.push_back(knob);
        }
    }
    return result;
}

Effect Registry::effectOfChange(const KnobValues& before, const KnobValues& after) const
{
    Effect effect = Effect::None;
    for (const Knob* knob : differing({before, after})) {
        effect = std::max(effect, effectOf(knob->applyGroup));
    }
    return effect;
}

std::vector<std::string> Registry::describeChanges(const KnobValues& before,
                                                   const KnobValues& after) const
{
    std::vector<std::string> changes;
    for (const Knob* knob : differing({before, after})) {
        changes.push_back(fmt::format("{} {} → {}", knob->label,
                                      valueWithUnit(*knob, valueOf(*knob, before)),
                                      valueWithUnit(*knob, valueOf(*knob, after))));
    }
    return changes;
}

} // namespace soundcheck
