#include "model/base/text.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"
#include "views/knobs/knob_steps.h"
#include "views/knobs/knob_text.h"

#include <rapidcheck.h>

using namespace soundcheck;

namespace {

Knob anyNumber(std::string unit = {})
{
    return {.id = "n",
            .defaultValue = 1.0,
            .lowLimit = -1e300,
            .highLimit = 1e300,
            .unit = std::move(unit)};
}

} // namespace

class KnobTextTest : public QObject {
    Q_OBJECT

private slots:
    void typedNumbers_data()
    {
        QTest::addColumn<QString>("locale");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("outcome");
        QTest::newRow("point") << "en_GB" << " 0.35 " << "0.35";
        QTest::newRow("English three decimals") << "en_GB" << "1.000" << "1";
        QTest::newRow("English thousands") << "en_GB" << "1,000" << "no separator";
        QTest::newRow("English comma") << "en_GB" << "0,5" << "with a point";
        QTest::newRow("German comma") << "de_DE" << "0,35" << "0.35";
        QTest::newRow("German three decimals") << "de_DE" << "1,125" << "1.125";
        QTest::newRow("German point") << "de_DE" << "1.25" << "1.25";
        QTest::newRow("German point after zero") << "de_DE" << "0.125" << "0.125";
        QTest::newRow("German thousands") << "de_DE" << "12.500" << "Write 12500 or 12,500";
        QTest::newRow("German both") << "de_DE" << "1.000,5" << "is not a number";
        QTest::newRow("French comma") << "fr_FR" << "-2,5" << "-2.5";
        QTest::newRow("French point") << "fr_FR" << "1.500" << "1.5";
        QTest::newRow("nothing") << "en_GB" << "" << "is not a number";
        QTest::newRow("infinity") << "en_GB" << "inf" << "is not a number";
    }

    void typedNumbers()
    {
        QFETCH(QString, locale);
        QFETCH(QString, typed);
        QFETCH(QString, outcome);
        KnobValue value;
        const std::string error =
            errorOf([&] { value = typedValue(anyNumber(), typed, QLocale(locale)); });
        if (parseNumber(outcome.toStdString())) {
            QCOMPARE(error, "");
            QCOMPARE(valueText(value), outcome.toStdString());
        } else {
            QVERIFY_CONTAINS(error, outcome.toStdString());
        }
    }

    void onlyTheKnobsOwnUnitMayBeTyped()
    {
        const QLocale c = QLocale::c();
        QVERIFY(typedValue(anyNumber("s"), "45s", c) == KnobValue(45.0));
        QVERIFY(typedValue(anyNumber("×"), "x1.5", c) == KnobValue(1.5));
        QVERIFY_CONTAINS(errorOf([&] { typedValue(anyNumber("s"), "5 min", c); }), "not a number");
        QVERIFY_CONTAINS(errorOf([&] { typedValue(anyNumber("s"), "5 ms", c); }), "not a number");
    }

    void whatIsShownReadsBackTheSame()
    {
        QVERIFY(rc::check([](int digits) {
            const double number = digits / std::pow(10, *rc::gen::inRange(0, 12));
            const QLocale locale(*rc::gen::element("en_US", "de_DE", "fr_FR", "de_CH", "ar_EG"));
            const Knob knob = anyNumber(*rc::gen::element("", "s", "×", "F/min"));
            RC_ASSERT(typedValue(knob, shownWithUnit(knob, number, locale), locale) ==
                      KnobValue(number));
        }));
    }

    void everyStopOfEverySliderIsACleanLegalValue()
    {
        for (const Knob& knob : covenRushKnobs()->knobs()) {
            if (knob.control != Control::Slider) {
                continue;
            }
            const KnobSteps steps(knob);
            for (int step = 0; step <= steps.count(); ++step) {
                const double value = steps.nearest(knob.min + step * knob.step);
                QVERIFY2(exactNumber(value).size() <= 8,
                         (knob.id + " " + exactNumber(value)).c_str());
                QCOMPARE(errorOf([&] { checkedValue(knob, value); }), "");
            }
        }
    }

    void aStepFromBetweenStopsGoesToTheNeighbour()
    {
        const KnobSteps steps({.min = -0.3, .max = 1, .step = 0.1});
        QCOMPARE(exactNumber(steps.after(0.42, 1)), "0.5");
        QCOMPARE(exactNumber(steps.after(0.42, -1)), "0.4");
        QCOMPARE(exactNumber(steps.after(0.4, -1)), "0.3");
        QCOMPARE(exactNumber(steps.after(-0.1, 1)), "0");
    }

    void aSearchRanksWholeWordsOfANameFirst()
    {
        const std::vector<Knob> knobs{
            {.id = "combat.health"},     {.id = "moth", .help = "Like a bat."},
            {.id = "battle.length"},     {.id = "wolf"},
            {.id = "strength.giantBat"}, {.id = "x", .label = "Bat"}};
        std::vector<const Knob*> choices;
        std::ranges::transform(knobs, std::back_inserter(choices),
                               [](auto& knob) { return &knob; });
        QVERIFY((searchKnobs(choices, "bat") ==
                 std::vector{choices[5], choices[4], choices[2], choices[1], choices[0]}));
        QVERIFY(searchKnobs(choices, " ") == choices);
    }

    void aLimitThatOnlyGuardsArithmeticIsNotOffered()
    {
        QVERIFY_CONTAINS(errorOf([] { typedValue(anyNumber(), "soon", QLocale::c()); }),
                         "is not a number. Give one such as 1.");
    }

    void aRowWithNoStepGetsARoundOne()
    {
        QCOMPARE(KnobSteps({.min = 0, .max = 2}).after(1, 1), 1.01);
        QCOMPARE(KnobSteps({.min = 0, .max = 5, .whole = true}).after(1, 1), 2.0);
    }
};

SOUNDCHECK_TEST(KnobTextTest)
#include "knob_text_test.moc"
