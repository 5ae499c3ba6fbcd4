#include "model/base/text.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

#include <rapidcheck.h>

#include <bit>

using namespace soundcheck;
using Words = std::vector<std::string>;

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void letterCaseLeavesOtherScriptsAlone()
    {
        QCOMPARE(lowerCase("Sim.MaxWaves É"), "sim.maxwaves É");
        QCOMPARE(capitalised("good play"), "Good play");
        QCOMPARE(capitalised("élan"), "élan");
        QCOMPARE(capitalised(""), "");
        QVERIFY(equalIgnoringCase("VoidStar", "voidstar"));
        QVERIFY(!equalIgnoringCase("void", "voidstar"));
    }

    void splittingTrimsAndKeepsEmptyParts()
    {
        QVERIFY(trimmed(" \t a b\r\n") == "a b");
        QVERIFY(trimmed("  ").empty());
        QCOMPARE(split("idle, good,,", ','), (Words{"idle", "good", "", ""}));
        QCOMPARE(split("", ','), Words{""});
        QCOMPARE(join({"a", "b"}, " · "), "a · b");
    }

    void listsReadAsSentences()
    {
        QCOMPARE(listInWords({}), "");
        QCOMPARE(listInWords({"a"}), "a");
        QCOMPARE(listInWords({"a", "b"}), "a and b");
        QCOMPARE(listInWords({"a", "b", "c"}, "or"), "a, b or c");
        QCOMPARE(counted(1, "seed"), "1 seed");
        QCOMPARE(counted(0, "seed"), "0 seeds");
        QCOMPARE(counted(1'200'000, "run"), "1,200,000 runs");
    }

    void quotesAreShortAndHoldNoControlCharacters()
    {
        QCOMPARE(inQuotes("a\nb\x1b[0m"), "\"a b [0m\"");
        const std::string start(59, 'x');
        QCOMPARE(inQuotes(start + "y"), "\"" + start + "y\"");
        QCOMPARE(inQuotes(start + "éé"), "\"" + start + "…\""); // Never half a character.
    }

    void parsesOnlyWholeFiniteNumbers()
    {
        QCOMPARE(parseNumber(" 0.25 "), 0.25);
        QCOMPARE(parseNumber("+3"), 3.0);
        QCOMPARE(parseNumber("−1e3"), -1000.0);
        QCOMPARE(parseNumber(".5"), 0.5);
        QVERIFY(!std::signbit(*parseNumber("-0")));
        for (const char* text :
             {"", "-", "1,5", "1 000", "3s", "0x10", "nan", "inf", "1e999", "+-1"}) {
            QVERIFY2(!parseNumber(text), text);
        }
    }

    void exactNumbersAreShortAndReadBack()
    {
        QCOMPARE(exactNumber(300), "300");
        QCOMPARE(exactNumber(0.35), "0.35");
        QCOMPARE(exactNumber(-0.0), "0");
        QVERIFY(rc::check([](std::uint64_t bits) {
            const auto value = std::bit_cast<double>(bits * 0x9E3779B97F4A7C15ULL);
            RC_PRE(std::isfinite(value));
            RC_ASSERT(parseNumber(exactNumber(value)).value() == value);
        }));
    }

    void roundedNumbersHaveSensibleDigits()
    {
        const std::vector<std::pair<double, std::string>> cases{
            {0, "0"},          {7, "7"},          {0.534, "0.53"},
            {0.996, "1.0"},    {48.24, "48.2"},   {99.96, "100"},
            {-123.4, "-123"},  {1234.4, "1,234"}, {-1234.4, "-1,234"},
            {0.0042, "0.0042"}};
        for (const auto& [value, text] : cases) {
            QCOMPARE(roundedNumber(value), text);
        }
        QCOMPARE(roundedNumber(std::nan("")), "–");
    }

    void signsAreShownExceptOnZero()
    {
        QCOMPARE(signedNumber(5.71), "+5.7");
        QCOMPARE(signedNumber(-5.71), "−5.7");
        QCOMPARE(signedNumber(0), "0");
        QCOMPARE(fixedNumber(-0.04, 1), "0.0");
        QCOMPARE(fixedNumber(-0.06, 1), "-0.1");
    }

    void theClockNeverRunsAhead()
    {
        QCOMPARE(clockTime(0), "0:00");
        QCOMPARE(clockTime(59.99), "0:59");
        QCOMPARE(clockTime(5090.5, 1), "84:50.5");
        QCOMPARE(clockTime(0.7 + 0.1, 1), "0:00.8");
    }

    void suggestsOnlyCloseWords()
    {
        const Words ids{"party.interval", "boot.time", "sim.maxWaves"};
        QCOMPARE(closestWord("party.intervl", ids), "party.interval");
        QCOMPARE(closestWord("MAXWAVES", ids), "sim.maxWaves");
        QCOMPARE(didYouMean("boot.tiem", ids), " Did you mean boot.time?");
        QCOMPARE(didYouMean("zebra", ids), "");
        QVERIFY(!closestWord("anything", {}));
    }
};

SOUNDCHECK_TEST(TextTest)
#include "text_test.moc"
