#include "model/games/coven_rush/knobs/assembly.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

using namespace soundcheck;

namespace {

KnobValues valuesOf(const QString& assignments)
{
    KnobValues values;
    for (const QString& assignment : assignments.split(' ', Qt::SkipEmptyParts)) {
        values.insert(covenRushKnobs()->parseAssignment("world." + assignment.toStdString()));
    }
    return values;
}

} // namespace

class WorldKnobsTest : public QObject {
    Q_OBJECT

private slots:
    void theProduct_data()
    {
        using Six = QList<double>; // Health, damage, speed, count, reward, contact.
        QTest::addColumn<QString>("assignments");
        QTest::addColumn<Six>("product");
        QTest::newRow("off") << "" << Six{1, 1, 1, 1, 1, 1};
        QTest::newRow("off ignores the rest")
            << "planet=voidstar rarity=common challenge=on rewardMult=3" << Six{1, 1, 1, 1, 1, 1};
        QTest::newRow("the base") << "enabled=on" << Six{0.5, 0.75, 1, 1, 1, 1};
        QTest::newRow("planet") << "enabled=on planet=voidstar" << Six{0.5, 0.75, 1, 2, 1, 1};
        QTest::newRow("common") << "enabled=on rarity=common" << Six{0.25, 0.375, 1, 0.5, 1, 0.5};
        QTest::newRow("uncommon") << "enabled=on rarity=uncommon" << Six{0.3, 0.45, 1, 0.6, 1, 0.6};
        QTest::newRow("epic") << "enabled=on rarity=epic" << Six{0.4, 0.6, 1, 0.8, 1, 0.8};
        QTest::newRow("challenge") << "enabled=on challenge=on" << Six{0.75, 1.125, 1, 1.5, 2, 1};
        QTest::newRow("all four")
            << "enabled=on enemySpeedMult=1.2 rewardMult=3 planet=voidstar rarity=rare challenge=on"
            << Six{0.525, 0.7875, 1.2, 2.1, 6, 0.7};
        QTest::newRow("harmless") << "enabled=on enemyDamageMult=0 enemySpeedMult=0"
                                  << Six{0.5, 0, 0, 1, 1, 1};
    }

    void theProduct()
    {
        QFETCH(QString, assignments);
        QFETCH(QList<double>, product);
        const WorldMultipliers world = assembleRules(valuesOf(assignments)).world;
        QCOMPARE(world.enemyHp, product[0]);
        QCOMPARE(world.enemyDamage, product[1]);
        QCOMPARE(world.enemySpeed, product[2]);
        QCOMPARE(world.enemyCount, product[3]);
        QCOMPARE(world.reward, product[4]);
        QCOMPARE(world.rarityScale, product[5]);
    }

    void eachFactorIsKeptApart()
    {
        const std::vector<WorldFactor> factors = worldFactors(worldSettingsOf(
            valuesOf("enabled=on enemyCountMult=3 planet=voidstar rarity=rare challenge=on")));
        std::vector<std::pair<std::string, double>> counts;
        counts.reserve(factors.size());
        for (const WorldFactor& factor : factors) {
            counts.emplace_back(factor.name, factor.multipliers.enemyCount);
        }
        const decltype(counts) expected{
            {"Base", 3}, {"Planet", 2}, {"Rarity", 0.7}, {"Challenge", 1.5}};
        QCOMPARE(counts, expected);
    }

    void healthCountAndRewardMustBeAboveZero()
    {
        for (const std::string id :
             {"world.enemyHpMult", "world.enemyCountMult", "world.rewardMult"}) {
            QVERIFY_CONTAINS(errorOf([&] { assembleRules({{id, 0.0}}); }), id);
        }
        QVERIFY_CONTAINS(
            errorOf([] { composeWorld({.enabled = true, .base = {.enemyCount = 0}}); }),
            "world.enemyCountMult: give a value above 0");
    }
};

SOUNDCHECK_TEST(WorldKnobsTest)
#include "world_knobs_test.moc"
