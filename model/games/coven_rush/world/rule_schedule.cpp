#include "model/games/coven_rush/world/rule_schedule.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/world/population.h"
#include "model/knobs/curve.h"

#include <fmt/format.h>
#include <set>

namespace soundcheck {
namespace {

Rules checkedRules(const KnobValues& values)
{
    Rules rules = assembleRules(values);
    checkCreatureLimit(rules);
    return rules;
}

/// By the id of the knob that follows each.
std::map<std::string, Curve> curvesIn(const KnobValues& values)
{
    std::map<std::string, Curve> curves;
    for (const auto& [id, value] : values) {
        if (id.ends_with(curveSuffix)) {
            const Knob& knob = covenRushKnobs()->require(id);
            curves[plainIdOf(knob)] = parseCurve(knob, valueText(value));
        }
    }
    return curves;
}

std::set<int> wavesOfChange(const std::map<std::string, Curve>& curves)
{
    std::set<int> waves{0};
    for (const auto& [id, curve] : curves) {
        for (const CurveSpan& span : curve) {
            waves.insert({span.from, span.to < limits::curveWaves ? span.to + 1 : span.from});
        }
    }
    return waves;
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
    addStage(0, values, {});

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
            addStage(time, values, text);
        }
    }
}

void RuleSchedule::addStage(double from, const KnobValues& values, std::string change)
{
    const std::map<std::string, Curve> curves = curvesIn(values);
    std::vector<Stretch> stretches;
    KnobValues before;
    for (const int wave : wavesOfChange(curves)) {
        KnobValues now = values;
        for (const auto& [id, curve] : curves) {
            const KnobValue* value = valueInWave(curve, wave);
            now[id] = value != nullptr ? *value : covenRushKnobs()->valueIn(values, id);
        }
        if (wave > 0 && now == before) {
            continue;
        }
        try {
            const auto rules = std::make_shared<const Rules>(checkedRules(now));
            stretches.push_back({wave, rules, rules});
        } catch (const InputError& error) {
            throw wave == 0 ? error : error.at(fmt::format("in wave {}", wave));
        }
        if (wave > 0) {
            Rules landing = *stretches.back().rules;
            landing.waves.interval = (stretches.end() - 2)->rules->waves.interval;
            stretches.back().landing = std::make_shared<const Rules>(std::move(landing));
            m_hasCurves = true;
        }
        before = std::move(now);
    }
    m_stages.push_back({from, std::move(stretches), std::move(change)});
}

const RuleSchedule::Stretch& RuleSchedule::stretchAt(Step now, double step, int wave) const
{
    std::size_t stage = m_stages.size() - 1;
    while (stage > 0 && stepsIn(m_stages[stage].from, step) > now) {
        --stage;
    }
    return *std::prev(
        std::ranges::upper_bound(m_stages[stage].stretches, wave, {}, &Stretch::fromWave));
}

const Rules& RuleSchedule::at(Step now, double step, int wave) const
{
    return *stretchAt(now, step, wave).rules;
}

const Rules& RuleSchedule::toPlay(Step now, double step, const WaveClock& clock,
                                  Step clockStep) const
{
    const Stretch& present = stretchAt(now, step, clock.wave());
    if (!m_hasCurves || clock.nextWaveStep(present.rules->waves) > clockStep) {
        return *present.rules;
    }
    const Stretch& next = stretchAt(now, step, clock.wave() + 1);
    return &next == &present ? *present.rules : *next.landing;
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
