#include "model/knobs/assembly.h"
#include "model/states/state_model.h"
#include "tests/support/checks.h"

#include <bit>

using namespace soundcheck;
using namespace std::string_literals;

namespace {

constexpr int seedsTried = 3;

/// Between them, these wake every rule. They are short, so that every knob can be tried in each.
std::vector<KnobValues> contexts()
{
    const KnobValues busy{{"map.radius", 6.0},         {"boot.time", 60.0},
                          {"party.interval", 120.0},   {"party.areasPerWave", 3.0},
                          {"party.lossPenalty", 20.0}, {"sim.maxWaves", 14.0},
                          {"states.step", 1.0},        {"population.start.adults", 1.0},
                          {"states.relicEvery", 1.0},  {"player.policy", "third"s}};
    const KnobValues letters = overlaid(busy, {{"states.letters.on", true}, {"player.skill", 0.5}});
    return {
        overlaid(busy, {{"home.legend", true}, {"states.dazedTime", 20.0}, {"player.skill", 0.5}}),
        overlaid(busy,
                 {{"player.policy", "idle"s}, {"states.hurryAt", 1.0}, {"sim.stallChance", 0.0}}),
        overlaid(busy,
                 {{"player.policy", "mass"s}, {"player.skill", 3.0}, {"world.enabled", true}}),
        overlaid(busy, {{"map.shape", "square"s},
                        {"party.picker", "noisy"s},
                        {"reach.rule", "short"s},
                        {"berries.cost.by", "fixed"s}}),
        overlaid(busy, {{"player.policy", "leash"s},
                        {"player.skill", 4.0},
                        {"legends.share", 1.0},
                        {"party.areasPerWave", 1.0},
                        {"berries.cost.by", "fixed"s}}),
        overlaid(letters, {{"invites.burst", 2.0}}),
        overlaid(letters, {{"invites.perAnimalHitGap", 0.5}, {"invites.multiShot", 8.0}}),
    };
}

/// Every metric and series, as bits, so that missing values compare equal.
std::vector<std::uint64_t> fingerprint(const RunSpec& spec)
{
    const RunResult result = stateModel().run(spec);
    std::vector<std::uint64_t> bits;
    bits.reserve(result.metrics.size());
    for (const double metric : result.metrics) {
        bits.push_back(std::bit_cast<std::uint64_t>(metric));
    }
    for (const Series& series : result.detail.series) {
        for (const float value : series.values) {
            bits.push_back(std::bit_cast<std::uint32_t>(value));
        }
    }
    return bits;
}

std::vector<KnobValue> valuesToTry(const Knob& knob)
{
    switch (knob.control) {
    case Control::Toggle:
        return {true, false};
    case Control::Dropdown:
        return {knob.options.begin(), knob.options.end()};
    case Control::Colour:
        return {"#123456"s};
    case Control::Slider:
        break;
    }
    return {knob.min, knob.max, knob.min + knob.step};
}

class Trials {
public:
    Trials()
    {
        for (int seed = 0; seed < seedsTried; ++seed) {
            for (const KnobValues& context : contexts()) {
                const RunSpec spec = stateModel().specFor(context, nthSeed(seed));
                m_runs.emplace_back(spec, fingerprint(spec));
            }
        }
    }

    /// From the start, or else by a branch.
    bool changesARun(const Knob& knob, std::optional<double> from = {}) const
    {
        for (const auto& [original, bits] : m_runs) {
            for (const KnobValue& value : valuesToTry(knob)) {
                RunSpec spec = original;
                if (from) {
                    spec.branch = {{*from, knob.id, value}};
                } else {
                    spec.knobs[knob.id] = value;
                }
                bool changed = false;
                // A value may be refused, such as a minimum above its maximum.
                errorOf([&] { changed = fingerprint(spec) != bits; });
                if (changed) {
                    return true;
                }
            }
        }
        return false;
    }

private:
    std::vector<std::pair<RunSpec, std::vector<std::uint64_t>>> m_runs;
};

} // namespace

class StateKnobsTest : public QObject {
    Q_OBJECT

private slots:
    void aKnobIsListedIfAndOnlyIfItChangesARun()
    {
        QStringList wrong;
        for (const Knob& knob : builtinRegistry()->knobs()) {
            const bool listed = knob.isReadBy("states") && knob.role != Role::Display;
            if (m_trials.changesARun(knob) != listed) {
                wrong << QString::fromStdString(knob.id);
            }
        }
        QCOMPARE(wrong.join(' '), "");
    }

    void aBranchHonoursEveryMidRunKnob()
    {
        QStringList ignored;
        for (const Knob& knob : builtinRegistry()->knobs()) {
            if (knob.midRun && knob.isReadBy("states") && !m_trials.changesARun(knob, 250)) {
                ignored << QString::fromStdString(knob.id);
            }
        }
        QCOMPARE(ignored.join(' '), "");
    }

private:
    Trials m_trials;
};

QTEST_GUILESS_MAIN(StateKnobsTest)
#include "state_knobs_test.moc"
