#include "model/games/coven_rush/world/rule_schedule.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/world/population.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

Rules checkedRules(const KnobValues& values)
{
    Rules rules = assembleRules(values);
    checkCreatureLimit(rules);
    return rules;
}

void checkChange(const Knob& knob, double time)
{
    if (!knob.midRun) {
        throw InputError(fmt::format("{} cannot change part-way through a run. Set it from the "
                                     "start, or branch on a knob that \"soundcheck knobs\" marks "
                                     "as mid-run.",
                                     knob.id));
    }
    constexpr int longestRun = limits::runMinutes * 60;
    if (std::isnan(time) || time < 0 || time > longestRun) {
        throw InputError(fmt::format("{}: a branch cannot start at {} s. Give a time from 0 to {}.",
                                     knob.id, time, longestRun));
    }
}

} // namespace

RuleSchedule::RuleSchedule(const RunSpec& spec)
{
    const Registry& registry = *covenRushKnobs();
    KnobValues values = registry.checked(spec.knobs);
    m_stages.push_back({0, checkedRules(values)});

    std::vector<KnobChange> changes = spec.branch;
    std::ranges::stable_sort(changes, {}, &KnobChange::time);
    for (auto change = changes.begin(); change != changes.end();) {
        const double time = change->time;
        const KnobValues before = values;
        // Changes of one moment are judged together.
        do {
            const Knob& knob = registry.require(change->id);
            checkChange(knob, time);
            values[knob.id] = checkedValue(knob, change->value);
        } while (++change != changes.end() && change->time == time);

        const std::string text = join(registry.describeChanges(before, values), "; ");
        if (!text.empty()) {
            m_stages.push_back({time, checkedRules(values), text});
        }
    }
}

const Rules& RuleSchedule::at(Step now, double step) const
{
    std::size_t stage = m_stages.size() - 1;
    while (stage > 0 && stepsIn(m_stages[stage].from, step) > now) {
        --stage;
    }
    return m_stages[stage].rules;
}

Step RuleSchedule::nextChange(Step now, double step) const
{
    for (std::size_t stage = 1; stage < m_stages.size(); ++stage) {
        const Step from = stepsIn(m_stages[stage].from, step);
        if (from > now) {
            return from;
        }
    }
    return never;
}

void RuleSchedule::addEvents(std::vector<ForestEvent>& events) const
{
    for (std::size_t index = 1; index < m_stages.size(); ++index) {
        const Stage& stage = m_stages[index];
        const auto after = std::ranges::upper_bound(events, stage.from, {}, &ForestEvent::time);
        if (after != events.end()) {
            events.insert(after, {.time = stage.from,
                                  .kind = ForestEventKind::Branch,
                                  .wave = after == events.begin() ? 0 : std::prev(after)->wave,
                                  .text = "Branch: " + stage.change});
        }
    }
}

} // namespace soundcheck
