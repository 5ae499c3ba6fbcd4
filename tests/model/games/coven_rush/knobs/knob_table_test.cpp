#include "model/base/text.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/knobs/table.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

#include <QRegularExpression>

#include <algorithm>
#include <cstring>
#include <set>

using namespace soundcheck;

#define VERIFY_ROW(condition) QVERIFY2(condition, knob.id.c_str())

namespace {

/// Legal values other than the default, the nearest first.
std::vector<KnobValue> otherValues(const Knob& knob)
{
    std::vector<KnobValue> values;
    if (knob.control == Control::Slider) {
        const double value = std::get<double>(knob.defaultValue);
        values = {std::min(value + knob.step, knob.max), std::max(value - knob.step, knob.min)};
    } else if (knob.control == Control::Toggle) {
        values = {true, false};
    } else if (knob.control == Control::Colour) {
        values = {std::string("#010203")};
    } else {
        values.assign(knob.options.begin(), knob.options.end());
    }
    std::erase(values, knob.defaultValue);
    return values;
}

/// Reads a row's field from memory, as the type that its control implies.
KnobValue valueInField(const Row& row, Rules& rules)
{
    const void* field = row.field.address(rules);
    switch (row.knob.control) {
    case Control::Toggle:
        return *static_cast<const bool*>(field);
    case Control::Colour:
        return *static_cast<const std::string*>(field);
    case Control::Dropdown: {
        int option = 0;
        std::memcpy(&option, field, sizeof option);
        return row.knob.options.at(option);
    }
    default:
        return row.knob.whole ? *static_cast<const int*>(field)
                              : *static_cast<const double*>(field);
    }
}

} // namespace

class KnobTableTest : public QObject {
    Q_OBJECT

private slots:
    void idsAreUniqueAndDotted()
    {
        const QRegularExpression dotted(R"(^[a-z][A-Za-z0-9]*(\.[A-Za-z0-9]+)*$)");
        std::set<std::string> ids;
        for (const auto& [knob, field] : knobRows()) {
            VERIFY_ROW(ids.insert(lowerCase(knob.id)).second);
            VERIFY_ROW(dotted.match(QString::fromStdString(knob.id)).hasMatch());
            VERIFY_ROW(covenRushKnobs()->require(knob.id).label == knob.label);
        }
        QCOMPARE(covenRushKnobs()->knobs().size(), ids.size());
    }

    void everyRowIsNamedAndExplained()
    {
        std::set<std::array<std::string, 3>> names;
        for (const auto& [knob, field] : knobRows()) {
            VERIFY_ROW(!knob.label.empty() && !knob.category.empty());
            for (const std::string& model : knob.models) {
                VERIFY_ROW(names.insert({model, knob.category, knob.label}).second);
            }
            VERIFY_ROW(knob.help.size() > knob.label.size() && knob.help.ends_with('.'));
        }
    }

    void defaultsAreLegalAndWithinTheSlider()
    {
        for (const auto& [knob, field] : knobRows()) {
            VERIFY_ROW(checkedValue(knob, knob.defaultValue) == knob.defaultValue);
            if (knob.control != Control::Slider) {
                continue;
            }
            const double value = std::get<double>(knob.defaultValue);
            VERIFY_ROW(knob.min <= value && value <= knob.max);
            VERIFY_ROW(knob.lowLimit <= knob.min && knob.max <= knob.highLimit);
            VERIFY_ROW(knob.step > 0 && knob.step <= knob.max - knob.min);
            VERIFY_ROW(!knob.whole || knob.highLimit <= std::numeric_limits<int>::max());
        }
    }

    void allFourControlsAreUsed()
    {
        std::set<Control> controls;
        for (const auto& [knob, field] : knobRows()) {
            controls.insert(knob.control);
            VERIFY_ROW((knob.control == Control::Dropdown) == (knob.options.size() > 1));
        }
        QCOMPARE(controls.size(), 4U);
    }

    void onlyDisplayKnobsAreRoutedToARepaint()
    {
        for (const auto& [knob, field] : knobRows()) {
            const Effect effect = effectOf(knob.applyGroup);
            VERIFY_ROW((effect == Effect::Repaint) == (knob.role == Role::Display));
            const KnobValues changed{{knob.id, otherValues(knob).at(0)}};
            VERIFY_ROW((forestLookOf(changed) != forestLookOf({})) == (effect == Effect::Repaint));
            VERIFY_ROW((knob.applyGroup == ApplyGroup::WorldKnobs) ==
                       knob.id.starts_with("world."));
        }
    }

    void eachRowLandsInItsOwnField()
    {
        std::set<const void*> fields;
        Rules defaults = assembleRules({});
        for (const Row& row : knobRows()) {
            const Knob& knob = row.knob;
            VERIFY_ROW(fields.insert(row.field.address(defaults)).second);
            VERIFY_ROW(valueInField(row, defaults) == knob.defaultValue);
        }
    }

    void aChangeReachesItsFieldAndNoOther()
    {
        for (const auto& [knob, field] : knobRows()) {
            int assembled = 0;
            for (const KnobValue& value : otherValues(knob)) {
                const KnobValues values{{knob.id, value}};
                Rules rules;
                // One neighbour of the default may not go with another knob's default.
                if (!errorOf([&] { rules = assembleRules(values); }).empty()) {
                    continue;
                }
                ++assembled;
                for (const Row& other : knobRows()) {
                    VERIFY_ROW(valueInField(other, rules) == valueOf(other.knob, values));
                }
            }
            VERIFY_ROW(assembled > 0);
        }
    }

    void theFixedIdsFillTheFieldsThatTheyName()
    {
        const Rules rules = assembleRules({{"sim.maxWaves", 7.0},
                                           {"sim.maxMinutes", 8.0},
                                           {"sim.stallChance", 0.125},
                                           {"player.growth", 9.0},
                                           {"party.interval", 61.0},
                                           {"population.growth.weights.adult", 4.0},
                                           {"world.rarity", std::string("epic")}});
        QCOMPARE(rules.simulation.maxWaves, 7);
        QCOMPARE(rules.simulation.maxMinutes, 8.0);
        QCOMPARE(rules.simulation.stallChance, 0.125);
        QCOMPARE(rules.siege.player.growth, 9.0);
        QCOMPARE(rules.waves.interval, 61.0);
        QCOMPARE(rules.population.growth.weights.back(), 4.0);
        QVERIFY(rules.worldSettings.rarity == Rarity::Epic);
    }

    void valuesThatDoNotGoTogetherAreRefused()
    {
        QVERIFY_CONTAINS(errorOf([] {
                             assembleRules({{"population.growth.weights.baby", 0.0},
                                            {"population.growth.weights.young", 0.0},
                                            {"population.growth.weights.adult", 0.0}});
                         }),
                         "all three are 0");
        QVERIFY_CONTAINS(
            errorOf([] { assembleRules({{"route.rings.min", 5.0}, {"route.rings.max", 2.0}}); }),
            "route.rings.min (5) is above route.rings.max (2)");
    }
};

SOUNDCHECK_TEST(KnobTableTest)
#include "knob_table_test.moc"
