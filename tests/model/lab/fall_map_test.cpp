#include "model/lab/watching/fall_map.h"
#include "tests/support/test_list.h"

#include <QTest>
#include <rapidcheck.h>

#include <numbers>

using namespace soundcheck;

class FallMapTest : public QObject {
    Q_OBJECT

private slots:
    void gathersFallsOverSeeds()
    {
        Batch batch;
        batch.details = {{.falls = {{{0, 0}, 40}, {{95, 10}, 12}}},
                         {.falls = {{{5, -5}, 50}}},
                         {.falls = {{{-20, 0}, 90}}},
                         {}};
        const FallMap expected{100, 4, {{{0, 0}, 3, 50}, {{100, 0}, 1, 12}}};
        QCOMPARE(fallMapOf(batch, 100), expected);
    }

    void aFallLiesWithinItsHexagon()
    {
        QVERIFY(rc::check([](std::int16_t x, std::int16_t z) {
            const Point place{x / 7.0, z / 7.0};
            Batch batch;
            batch.details = {{.falls = {{place, 1}}}};
            const Point centre = fallMapOf(batch, 80).cells.at(0).centre;
            for (int side = 0; side < 6; ++side) {
                RC_ASSERT(dot(place - centre, heading(side * std::numbers::pi / 3)) <= 40 + 1e-6);
            }
        }));
    }
};

SOUNDCHECK_TEST(FallMapTest)
#include "fall_map_test.moc"
