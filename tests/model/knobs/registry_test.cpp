#include "model/games/coven_rush/knobs/assembly.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

using namespace soundcheck;

namespace {

const Registry& registry()
{
    return *covenRushKnobs();
}

} // namespace

class RegistryTest : public QObject {
    Q_OBJECT

private slots:
    void untidyAssignmentsReadLikeCleanOnes_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("clean");
        QTest::newRow("case and blanks") << " Party.INTERVAL = 6e1 " << "party.interval=60";
        QTest::newRow("off the step") << "party.interval=61.25" << "party.interval=61.25";
        QTest::newRow("past the slider") << "party.interval=36000" << "party.interval=36000";
        QTest::newRow("whole count") << "sim.maxWaves=12.0" << "sim.maxWaves=12";
        QTest::newRow("toggle on") << "world.enabled=ON" << "world.enabled=true";
        QTest::newRow("toggle off") << "world.enabled=0" << "world.enabled=false";
        QTest::newRow("option") << "world.planet=VoidStar" << "world.planet=voidstar";
        QTest::newRow("short colour") << "look.glowColour=#F0a" << "look.glowColour=#ff00aa";
    }

    void untidyAssignmentsReadLikeCleanOnes()
    {
        QFETCH(QString, typed);
        QFETCH(QString, clean);
        const auto [id, value] = registry().parseAssignment(typed.toStdString());
        QCOMPARE(id + "=" + valueText(value), clean.toStdString());
        QCOMPARE(value.index(), registry().require(id).defaultValue.index());
    }

    void aBadAssignmentNamesThePlaceAndTheWayOut_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("wayOut");
        QTest::newRow("no value") << "party.interval" << "has no value" << "ID=VALUE";
        QTest::newRow("mistyped id") << "party.intervall=5" << "no knob \"party.intervall\""
                                     << "Did you mean party.interval?";
        QTest::newRow("end of an id")
            << "stallChance=0" << "no knob" << "Did you mean sim.stallChance?";
        QTest::newRow("no such id") << "zzzzzzzzzz=1" << "no knob" << "soundcheck knobs";
        QTest::newRow("word") << "party.interval=soon" << "party.interval: \"soon\""
                              << "such as 300";
        QTest::newRow("not a number")
            << "party.interval=nan" << "is not a number" << "from 1 to 36000";
        QTest::newRow("comma") << "party.interval=1,5" << "\"1,5\"" << "with a point";
        QTest::newRow("too low") << "party.interval=0.99" << "past its limit" << "from 1 to 36000";
        QTest::newRow("too high") << "sim.stallChance=1.01" << "past its limit" << "from 0 to 1";
        QTest::newRow("fraction") << "sim.maxWaves=2.5" << "fraction of a count" << "2 or 3";
        QTest::newRow("toggle") << "world.enabled=2" << "world.enabled" << "true or false";
        QTest::newRow("option") << "world.planet=voidstra" << "Did you mean voidstar?"
                                << "standard or voidstar";
        QTest::newRow("colour") << "look.glowColour=#12345" << "not a colour" << "#rrggbb";
    }

    void aBadAssignmentNamesThePlaceAndTheWayOut()
    {
        QFETCH(QString, typed);
        QFETCH(QString, place);
        QFETCH(QString, wayOut);
        const std::string error = errorOf([&] { registry().parseAssignment(typed.toStdString()); });
        QVERIFY_CONTAINS(error, place.toStdString());
        QVERIFY_CONTAINS(error, wayOut.toStdString());
    }

    void aValueOfTheWrongTypeIsRefused()
    {
        QVERIFY_CONTAINS(errorOf([] { registry().checked({{"party.interval", true}}); }),
                         "not a number");
        QVERIFY_CONTAINS(errorOf([] { registry().checked({{"party.interval", std::nan("")}}); }),
                         "not a number");
        QVERIFY_CONTAINS(errorOf([] { registry().checked({{"world.planet", 1.0}}); }),
                         "not an option");
    }

    void anIdCannotBeDeclaredTwice()
    {
        QVERIFY_CONTAINS(errorOf([] { Registry({{.id = "a.b"}, {.id = "A.B"}}); }),
                         "declared twice");
    }

    void aDefaultThatIsSpeltOutIsNoDifference()
    {
        const KnobValues values{{"party.interval", 300.0}, {"boot.time", 10.0}};
        QVERIFY(registry().withoutDefaults(values) == (KnobValues{{"boot.time", 10.0}}));
        QCOMPARE(registry().differing({{}, values}).size(), 1U);
        QCOMPARE(registry().numberIn({}, "party.interval"), 300.0);
    }

    void changesAreDescribedInTheTablesOrder()
    {
        const KnobValues after{
            {"world.enabled", true}, {"world.enemyHpMult", 2.0}, {"party.interval", 60.0}};
        const std::vector<std::string> expected{"Time between waves 300 s → 60 s",
                                                "Use world difficulty off → on",
                                                "Base enemy health × 0.5 → × 2"};
        QCOMPARE(registry().describeChanges({}, after), expected);
    }

    void aChangeIsRoutedByItsApplyGroup()
    {
        const std::map<ApplyGroup, Effect> routes{{ApplyGroup::LevelConfig, Effect::RebuildMap},
                                                  {ApplyGroup::WorldKnobs, Effect::Rerun},
                                                  {ApplyGroup::PlayerStats, Effect::Rerun},
                                                  {ApplyGroup::Physics, Effect::Rerun},
                                                  {ApplyGroup::Direct, Effect::Rerun},
                                                  {ApplyGroup::Lighting, Effect::Repaint},
                                                  {ApplyGroup::Fog, Effect::Repaint},
                                                  {ApplyGroup::PostProcess, Effect::Repaint}};
        for (const auto& [group, effect] : routes) {
            const Registry one({{.id = "knob", .defaultValue = 0.0, .applyGroup = group}});
            QVERIFY(one.effectOfChange({}, {{"knob", 1.0}}) == effect);
            QVERIFY(one.effectOfChange({}, {{"knob", 0.0}}) == Effect::None);
        }
    }

    void severalChangesCallForTheMostWorkAmongThem()
    {
        KnobValues values{{"look.fog", 0.9}, {"party.interval", 60.0}};
        QVERIFY(registry().effectOfChange({}, values) == Effect::Rerun);
        values["map.shape"] = std::string("square");
        QVERIFY(registry().effectOfChange({{"map.shape", std::string("circle")}}, values) ==
                Effect::RebuildMap);
    }
};

SOUNDCHECK_TEST(RegistryTest)
#include "registry_test.moc"
