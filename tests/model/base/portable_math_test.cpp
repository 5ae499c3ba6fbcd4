#include "model/base/portable_math.h"
#include "model/base/random.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

#include <QDirIterator>
#include <QRegularExpression>

#include <numbers>

using namespace soundcheck;

namespace {

/// Within so many parts in 2^52 of the system's answer.
bool agrees(double ours, double theirs, double parts)
{
    return std::abs(ours - theirs) <= parts * 0x1p-52 * std::abs(theirs);
}

} // namespace

class PortableMathTest : public QObject {
    Q_OBJECT

private slots:
    void theVectorLoopsGiveTheSameBits()
    {
        std::vector<double> angles(1001);
        std::vector<Point> points{{0, 0}, {-1, 0}, {0, -2}, {3, 3}};
        for (std::size_t index = 0; index < angles.size(); ++index) {
            const Draw draw = Draw(index, LabPurpose::Experiment);
            angles[index] = draw.between(0, 7);
            points.push_back({draw.of(1).between(-900, 900), draw.of(2).between(-900, 900)});
        }
        std::vector<portable::SineCosine> turns(angles.size());
        portable::sinCosOfEach(angles, turns);
        for (std::size_t index = 0; index < angles.size(); ++index) {
            QVERIFY(turns[index].sine == portable::sin(angles[index]) &&
                    turns[index].cosine == portable::cos(angles[index]));
        }
        std::vector<double> bearings(points.size());
        portable::anglesOf(points, bearings);
        for (std::size_t index = 0; index < points.size(); ++index) {
            QVERIFY(bearings[index] == portable::atan2(points[index].z, points[index].x));
        }
    }

    void sinesAndCosinesAgreeWithTheSystems()
    {
        SKIP_ON_WINDOWS("sine that is right to its last digits");
        for (int step = -4000; step <= 4000; ++step) {
            for (const double angle : {step * 1e-9, step * 0.00317, step * 97.3}) {
                QVERIFY(agrees(portable::sin(angle), std::sin(angle), 2));
                QVERIFY(agrees(portable::cos(angle), std::cos(angle), 2));
            }
        }
        QVERIFY(std::isnan(portable::sin(1e300)));
    }

    void anglesAgreeInEveryQuadrant()
    {
        for (int row = -40; row <= 40; ++row) {
            for (int column = -40; column <= 40; ++column) {
                const double y = row * 0.37;
                const double x = column * 1.13;
                QVERIFY(agrees(portable::atan2(y, x), std::atan2(y, x), 8));
            }
        }
        QVERIFY(portable::atan2(0, -1) == std::numbers::pi);
    }

    void exponentialsKeepTheirDigitsNearZero()
    {
        for (int step = -500; step <= 500; ++step) {
            for (const double x : {step * 1e-12, step * 0.001, step * 0.1}) {
                QVERIFY(agrees(portable::expm1(x), std::expm1(x), 8));
            }
        }
        QVERIFY(portable::expm1(-1e9) == -1);
        QVERIFY(std::isinf(portable::expm1(1e9)));
    }

    void wholePowersAreExactAndOthersClose()
    {
        QVERIFY(portable::pow(3, 20) == 3486784401.0);
        QVERIFY(portable::pow(-2, 3) == -8);
        QVERIFY(portable::pow(0, 0) == 1);
        QVERIFY(portable::pow(0, 1.5) == 0);
        QVERIFY(std::isnan(portable::pow(-2, 0.5)));
        for (int step = 1; step <= 1000; ++step) {
            for (const double exponent : {-2.0, 0.5, 1.5, 2.75}) {
                QVERIFY(agrees(portable::pow(step * 0.31, exponent),
                               std::pow(step * 0.31, exponent), 64));
            }
        }
    }

    /// The pinned outcomes cannot show such a call, since they are only taken on one system.
    void noRuleCallsTheSystemsVersions()
    {
        const QRegularExpression call(
            R"(std::(a?(sin|cos|tan)h?|atan2|exp(2|m1)?|log(2|10|1p)?|pow|hypot|cbrt)\()");
        QDirIterator sources(SOUNDCHECK_SOURCE_DIR "/model/games/coven_rush", {"*.cpp", "*.h"},
                             QDir::Files, QDirIterator::Subdirectories);
        QVERIFY(sources.hasNext());
        while (sources.hasNext()) {
            QFile source(sources.next());
            QVERIFY(source.open(QIODevice::ReadOnly));
            QVERIFY2(!QString::fromUtf8(source.readAll()).contains(call),
                     qPrintable(source.fileName()));
        }
    }
};

SOUNDCHECK_TEST(PortableMathTest)
#include "portable_math_test.moc"
