#include "model/api/replay.h"
#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/world/forest_replay.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <algorithm>
#include <cmath>

using namespace soundcheck;
using namespace std::string_literals;

namespace {

/// A small map with early waves, on which sieges begin within a few minutes.
const KnobValues shortGame{{"map.radius", 2.0},
                           {"mapAreas", 4.0},
                           {"boot.time", 20.0},
                           {"party.interval", 40.0},
                           {"party.lossPenalty", 10.0},
                           {"sim.maxMinutes", 4.0},
                           {"combat.soundsystemHealth", 200.0}};

/// Many knobs do nothing until another is set. Each is tried under the first of these that wakes
/// it.
const std::vector<KnobValues> wakers{
    {},
    {{"world.enabled", true}},
    {{"map.shape", "square"s}},
    {{"party.picker", "noisy"s}},
    {{"reach.rule", "short"s}},
    {{"home.legend", true}},
    {{"sim.lossPenalty", true}},
    {{"sim.happyChance", 0.5}},
    {{"director.on", true}},
    {{"player.style", "growing"s},
     {"player.growth", 5.0},
     {"siege.logistics.on", true},
     {"world.enabled", true}},
    {{"states.letters.on", true}},
    {{"states.hurryAt", 0.5}},
    {{"states.dazedTime", 10.0}},
    {{"bot.kind", "dial"s}, {"bot.skill", 0.25}},
    {{"bot.kind", "top"s}},
    {{"bot.kind", "opening"s}},
    {{"bot.strategy", "custom"s}, {"bot.feed", true}, {"bot.questMax", 3.0}, {"bot.relicMax", 3.0}},
};

KnobValues stageFor(const Model& model)
{
    const ModelDescription& about = model.describe();
    return overlaid(shortGame, about.player(about.showcasePlayer).knobs);
}

std::vector<KnobValue> extremesOf(const Knob& knob)
{
    if (knob.control == Control::Slider) {
        return {knob.lowLimit, knob.highLimit};
    }
    if (knob.control == Control::Toggle) {
        return {false, true};
    }
    return {knob.options.begin(), knob.options.end()};
}

/// The other end of a range makes way, so that the limit is played rather than refused.
KnobValues withValue(KnobValues knobs, const Knob& knob, const KnobValue& value)
{
    knobs[knob.id] = value;
    const bool isMin = knob.id.ends_with(".min");
    if (!isMin && !knob.id.ends_with(".max")) {
        return knobs;
    }
    const std::string range = knob.id.substr(0, knob.id.rfind('.'));
    if (const Knob* other = covenRushKnobs()->find(range + (isMin ? ".max" : ".min"))) {
        const KnobValue& own = valueOf(*other, knobs);
        const double moved = std::get<double>(isMin ? std::max(own, value) : std::min(own, value));
        knobs[other->id] = std::clamp(moved, other->lowLimit, other->highLimit);
    }
    return knobs;
}

/// Nothing if the model says that the knob is dormant under every waker.
std::optional<KnobValues> stageThatWakes(const Model& model, const Knob& knob)
{
    for (const KnobValues& waker : wakers) {
        KnobValues stage = overlaid(stageFor(model), waker);
        KnobValue other = knob.control == Control::Slider ? knob.min : extremesOf(knob).front();
        if (other == valueOf(knob, stage)) {
            other = knob.control == Control::Slider ? knob.max : extremesOf(knob).back();
        }
        const std::string why = model.whyIdentical(stage, withValue(stage, knob, other));
        if (why.find("(" + knob.id + ") does nothing while") == std::string::npos) {
            return stage;
        }
    }
    return std::nullopt;
}

/// By metric: whether it is the time of something that may never happen, and so may be missing.
std::vector<bool> mayBeMissing(const Model& model)
{
    const KnobValues knobs = overlaid(stageFor(model), {{"sim.maxMinutes", 0.1}});
    std::vector<bool> flags;
    for (const double value : model.run(model.specFor(knobs)).metrics) {
        flags.push_back(std::isnan(value));
    }
    return flags;
}

bool isFinite(Point place)
{
    return std::isfinite(place.x) && std::isfinite(place.z);
}

/// What is not a sound number in a finished run, or nothing.
std::string faultIn(const Replay& replay, const ModelDescription& model,
                    const std::vector<bool>& optional)
{
    const RunResult& result = replay.result();
    for (std::size_t metric = 0; metric < model.metrics.size(); ++metric) {
        const double value = result.metrics.at(metric);
        if (std::isnan(value) ? !optional[metric] : std::isinf(value) || value < 0) {
            return model.metrics[metric].id + " is " + std::to_string(value);
        }
    }
    for (std::size_t series = 0; series < result.detail.series.size(); ++series) {
        // A series may have gaps, such as the life of a soundsystem that still stands.
        const auto isInfinite = [](float value) { return std::isinf(value); };
        if (std::ranges::any_of(result.detail.series[series].values, isInfinite)) {
            return "the series " + model.series[series].id + " is infinite";
        }
    }
    const ForestFrame last = forestOf(replay).forestFrame(replay.lastFrame());
    if (std::ssize(last.creatures) > limits::creatures) {
        return "there are too many creatures";
    }
    if (!std::ranges::all_of(last.creatures, isFinite, &CreatureMark::position) ||
        !std::ranges::all_of(last.soundsystems, isFinite, &SoundsystemMark::position) ||
        (last.witch && !isFinite(last.witch->position))) {
        return "something is nowhere";
    }
    return {};
}

} // namespace

class HardLimitsTest : public QObject {
    Q_OBJECT

    std::map<const Model*, std::vector<bool>> m_mayBeMissing;
    int m_played = 0;
    int m_refused = 0;

private slots:
    void initTestCase()
    {
        for (const Model* model : covenRush().models) {
            m_mayBeMissing[model] = mayBeMissing(*model);
            QVERIFY(!m_mayBeMissing[model].front());
        }
    }

    /// A model that refused everything would pass each row.
    void cleanupTestCase()
    {
        qInfo("%d limits played, %d refused", m_played, m_refused);
        QVERIFY(m_refused <= std::max(2, m_played / 20));
    }

    void theStageReachesItsFirstSieges()
    {
        for (const Model* model : covenRush().models) {
            const auto replay = model->open(model->specFor(stageFor(*model)));
            const auto isHurt = [](const SoundsystemMark& mark) {
                return mark.health < mark.fullHealth;
            };
            QVERIFY2(std::ranges::any_of(
                         forestOf(*replay).forestFrame(replay->lastFrame()).soundsystems, isHurt),
                     model->describe().id.c_str());
        }
    }

    /// A row to each knob, so that a crash or a hang names it.
    void aKnobAtItsLimitsRunsOrIsRefused_data()
    {
        QTest::addColumn<QByteArray>("modelId");
        QTest::addColumn<QByteArray>("knobId");
        for (const Model* model : covenRush().models) {
            const std::string& id = model->describe().id;
            for (const Knob& knob : model->describe().registry->knobs()) {
                if (knob.isReadBy(id) && knob.role != Role::Display) {
                    QTest::addRow("%s %s", id.c_str(), knob.id.c_str())
                        << QByteArray::fromStdString(id) << QByteArray::fromStdString(knob.id);
                }
            }
        }
    }

    void aKnobAtItsLimitsRunsOrIsRefused()
    {
        QFETCH(const QByteArray, modelId);
        QFETCH(const QByteArray, knobId);
        const Model& model = covenRush().model(modelId.toStdString());
        const Knob& knob = model.describe().registry->require(knobId.toStdString());
        const std::optional<KnobValues> stage = stageThatWakes(model, knob);
        // No bot casts a spell.
        QVERIFY2(stage || knob.id.starts_with("spells."), "add a waker for this knob");

        for (const KnobValue& value : extremesOf(knob)) {
            const KnobValues knobs = withValue(stage.value_or(stageFor(model)), knob, value);
            std::string fault;
            try {
                fault = faultIn(*model.open(model.specFor(knobs)), model.describe(),
                                m_mayBeMissing.at(&model));
                ++m_played;
            } catch (const InputError& error) {
                ++m_refused;
                const std::string refusal = error.what();
                const bool explains = refusal.find(knob.id) != std::string::npos ||
                                      refusal.find("past the limit of") != std::string::npos;
                fault = explains ? "" : refusal;
            }
            QVERIFY2(fault.empty(), ("at " + valueText(value) + ", " + fault).c_str());
        }
    }
};

SOUNDCHECK_TEST(HardLimitsTest)
#include "hard_limits_test.moc"
