#include "model/base/text.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <bit>
#include <map>
#include <ranges>
#include <set>
#include <span>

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
    case Control::Curve:
        break;
    }
    return {knob.min, knob.max, knob.min + knob.step};
}

bool isListed(const Knob& knob)
{
    return knob.isReadBy("states") && knob.role != Role::Display;
}

using Setting = std::pair<std::string, KnobValue>;

/// A value may be refused, such as a minimum above its maximum.
bool isTakenAlone(const Setting& setting)
{
    bool taken = false;
    errorOf([&] {
        assembleRules({setting});
        taken = true;
    });
    return taken;
}

/// Every value to try of every knob, dealt into a few sets that can each be tried in one run. Rows
/// that are neighbours in the table, and so may switch each other off, are never in one set.
std::vector<std::vector<Setting>> dealtIntoSets(const std::vector<const Knob*>& knobs)
{
    constexpr std::size_t hands = 7;
    std::map<std::pair<std::size_t, std::size_t>, std::vector<Setting>> sets;
    for (std::size_t row = 0; row < knobs.size(); ++row) {
        std::size_t turn = 0;
        for (const KnobValue& value : valuesToTry(*knobs[row])) {
            if (const Setting setting{knobs[row]->id, value}; isTakenAlone(setting)) {
                sets[{row % hands, turn++}].push_back(setting);
            }
        }
    }
    const auto dealt = std::views::values(sets);
    return {dealt.begin(), dealt.end()};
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

    /// The ids of those that change a run. They are tried together, and in halves if that changes
    /// one or is refused.
    std::set<std::string> thoseChangingARun(std::span<const Setting> settings) const
    {
        const bool alone = settings.size() == 1;
        const auto isSuspect = [&](const auto& run) {
            RunSpec spec = run.first;
            spec.knobs = overlaid(spec.knobs, {settings.begin(), settings.end()});
            bool suspect = !alone;
            errorOf([&] { suspect = fingerprint(spec) != run.second; });
            return suspect;
        };
        if (std::ranges::none_of(m_runs, isSuspect)) {
            return {};
        }
        if (alone) {
            return {settings.front().first};
        }
        std::set<std::string> ids = thoseChangingARun(settings.first(settings.size() / 2));
        ids.merge(thoseChangingARun(settings.subspan(settings.size() / 2)));
        return ids;
    }

private:
    std::vector<std::pair<RunSpec, std::vector<std::uint64_t>>> m_runs;
};

} // namespace

class StateKnobsTest : public QObject {
    Q_OBJECT

private slots:
    void everyListedKnobChangesARun()
    {
        QStringList unread;
        for (const Knob& knob : covenRushKnobs()->knobs()) {
            if (isListed(knob) && !m_trials.changesARun(knob)) {
                unread << QString::fromStdString(knob.id);
            }
        }
        QCOMPARE(unread.join(' '), "");
    }

    void noOtherKnobChangesARun()
    {
        // One listed knob is slipped in, to show that the search finds what it looks for.
        const std::string planted = "states.ravenRange";
        std::vector<const Knob*> knobs;
        for (const Knob& knob : covenRushKnobs()->knobs()) {
            if (!isListed(knob) || knob.id == planted) {
                knobs.push_back(&knob);
            }
        }
        std::set<std::string> read;
        for (const std::vector<Setting>& settings : dealtIntoSets(knobs)) {
            read.merge(m_trials.thoseChangingARun(settings));
        }
        QCOMPARE(join({read.begin(), read.end()}, " "), planted);
    }

    void aBranchHonoursEveryMidRunKnob()
    {
        QStringList ignored;
        for (const Knob& knob : covenRushKnobs()->knobs()) {
            if (knob.midRun && knob.isReadBy("states") && !m_trials.changesARun(knob, 250)) {
                ignored << QString::fromStdString(knob.id);
            }
        }
        QCOMPARE(ignored.join(' '), "");
    }

private:
    Trials m_trials;
};

SOUNDCHECK_TEST(StateKnobsTest)
#include "state_knobs_test.moc"
