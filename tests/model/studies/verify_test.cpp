#include "model/files/presets/figures_file.h"
#include "model/files/presets/preset_file.h"
#include "model/studies/verify.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <QRegularExpression>
#include <QTemporaryDir>

#include <set>

using namespace soundcheck;

namespace {

Figure figureOf(double published, int publishedSeeds = 16)
{
    return {
        .published = published, .rounding = 0.1, .publishedSeeds = publishedSeeds, .seeds = 400};
}

/// 400 runs, the first `count` at one value and the rest at another.
Estimator twoValues(int count, double first, double rest)
{
    std::vector<double> values(400, rest);
    std::fill_n(values.begin(), count, first);
    return meanOver(values);
}

std::vector<Figure> figuresIn(const std::string& json)
{
    const QTemporaryDir folder;
    const std::string path = folder.filePath("figures.json").toStdString();
    putFile(path, json);
    return loadFigures(path);
}

/// The knobs that a cause tells the reader to give to `verify --set`.
KnobValues knobsNamedIn(const std::string& cause)
{
    static const QRegularExpression setting(R"(--set ([\w.]+)=(\d+))");
    KnobValues knobs;
    for (const auto& match : setting.globalMatch(QString::fromStdString(cause))) {
        knobs[match.captured(1).toStdString()] = match.captured(2).toDouble();
    }
    return knobs;
}

bool playsLongRuns(const Figure& figure)
{
    const auto cap = figure.set.find("sim.maxMinutes");
    return figure.model == "game" && cap != figure.set.end() && std::get<double>(cap->second) > 10;
}

} // namespace

class VerifyTest : public QObject {
    Q_OBJECT

private slots:
    void toleranceFollowsFromTheSeedCounts()
    {
        const Estimator spreadOfTwo = twoValues(200, 8, 12);
        const FigureCheck check = judgeFigure(figureOf(10), spreadOfTwo);
        QCOMPARE(check.ours, 10.0);
        QVERIFY_NEAR(check.tolerance, 2.576 * 2 * std::sqrt(1 / 16.0 + 1 / 400.0) + 0.05, 0.06);
        QVERIFY_NEAR(judgeFigure(figureOf(10, 4), spreadOfTwo).tolerance,
                     2.576 * 2 * std::sqrt(1 / 4.0 + 1 / 400.0) + 0.05, 0.12);
    }

    void withNoSpreadOnlyTheRoundingIsAllowed()
    {
        QCOMPARE(judgeFigure(figureOf(10.04), twoValues(0, 0, 10)).status, FigureStatus::Match);
        QCOMPARE(judgeFigure(figureOf(10.06), twoValues(0, 0, 10)).status, FigureStatus::Differs);
    }

    void aToleranceTooWideToFailIsNoMatch()
    {
        const Estimator wide = twoValues(200, 0, 20);
        const FigureCheck check = judgeFigure(figureOf(10, 4), wide);
        QCOMPARE(check.status, FigureStatus::Inconclusive);
        QCOMPARE(judgeFigure(figureOf(10, 100), wide).status, FigureStatus::Match);
        QCOMPARE(judgeFigure(figureOf(40, 4), wide).status, FigureStatus::Differs);

        FigureCheck named = check;
        named.figure.name = "vague";
        named.figure.model = "siege";
        const std::string tally = verificationReport(covenRush(), {named}).findings[0];
        QVERIFY_CONTAINS(tally, "Matching: 0 of 1");
        QVERIFY_CONTAINS(tally, "Inconclusive: vague");
    }

    void aCensoredFigureIsALowerBound()
    {
        Figure figure = figureOf(60);
        figure.atLeast = true;
        QCOMPARE(judgeFigure(figure, twoValues(0, 0, 75)).status, FigureStatus::Match);
        QCOMPARE(judgeFigure(figure, twoValues(8, 40, 60)).status, FigureStatus::Match);
        QCOMPARE(judgeFigure(figure, twoValues(200, 55, 60)).status, FigureStatus::Differs);
    }

    void aKnownDifferenceExcusesOnlyAMeasuredMiss()
    {
        Figure figure = figureOf(10);
        figure.knownDifference = "cause not found";
        QCOMPARE(judgeFigure(figure, twoValues(0, 0, 10)).status, FigureStatus::Match);
        QCOMPARE(judgeFigure(figure, twoValues(0, 0, 20)).status, FigureStatus::KnownDifference);
        QCOMPARE(judgeFigure(figure, twoValues(0, 0, missing)).status, FigureStatus::Differs);
    }

    void defaultsLieUnderEachFigure()
    {
        const std::vector<Figure> figures = figuresIn(R"({
            "defaults": {"model": "siege", "seeds": 9, "publishedSeeds": 3, "set": {"a": 1, "b": 2}},
            "figures": [{"name": "n", "label": "l", "preset": "v59", "metric": "waves",
                         "published": 4.5, "set": {"b": true}, "seeds": 20}]})");
        QCOMPARE(figures.size(), 1U);
        QCOMPARE(figures[0].seeds, 20);
        QVERIFY((figures[0].set == KnobValues{{"a", 1.0}, {"b", true}}));
        QVERIFY_CONTAINS(errorOf([] { figuresIn(R"({"figures": [{"publised": 1}]})"); }),
                         "figure 1: there is no field");
    }

    void figuresAreChosenByModelOrName()
    {
        std::set<std::string> names;
        for (const Figure& figure : studiesOf(covenRush()).figures) {
            QVERIFY2(names.insert(figure.name).second, figure.name.c_str());
        }
        QCOMPARE(selectFigures(studiesOf(covenRush()).figures, {}, {"V59-idle"}).size(), 1U);
        QVERIFY_CONTAINS(
            errorOf([] { selectFigures(studiesOf(covenRush()).figures, {}, {"v59-idel"}); }),
            "v59-idle");
    }

    void theSiegeModelMeetsThePublishedFigures()
    {
        int versionPoints = 0;
        for (const auto& [figure, ours, tolerance, status] : checkFigures(
                 {}, covenRush(), selectFigures(studiesOf(covenRush()).figures, "siege", {}))) {
            QVERIFY2(status != FigureStatus::Differs, figure.name.c_str());
            const bool idle = figure.name == figure.preset + "-idle";
            if (idle || figure.name == figure.preset + "-growth-50") {
                const double playing = figure.preset == "v59" ? 6 : 4;
                QCOMPARE(figure.seeds, 400);
                QVERIFY_NEAR(ours, figure.published, idle ? 2 : playing);
                ++versionPoints;
            }
        }
        QCOMPARE(versionPoints, 14);
    }

    void everyCauseSaysWhetherItWasTested()
    {
        static const QRegularExpression opening("^($|Tested|Partly tested|Cause not found)");
        for (const Figure& figure : studiesOf(covenRush()).figures) {
            QVERIFY2(QString::fromStdString(figure.knownDifference).contains(opening),
                     figure.name.c_str());
        }
    }

    void aTestedKnobClosesMostOfItsGap()
    {
        int tried = 0;
        for (const Figure& figure : studiesOf(covenRush()).figures) {
            const KnobValues cause = knobsNamedIn(figure.knownDifference);
            if (cause.empty() || playsLongRuns(figure)) {
                continue;
            }
            Figure changed = figure;
            changed.set = overlaid(figure.set, cause);
            const auto checks = checkFigures({}, covenRush(), {figure, changed});
            const double gapBefore = std::abs(checks[0].ours - figure.published);
            const double gapAfter = std::abs(checks[1].ours - figure.published);
            QVERIFY2(gapAfter < gapBefore / 2, figure.name.c_str());
            ++tried;
        }
        QVERIFY(tried > 0);
    }

    void otherRulesAreCaught()
    {
        std::vector<Figure> figures =
            selectFigures(studiesOf(covenRush()).figures, {}, {"v59-idle"});
        figures[0].set["sim.stallChance"] = 0.0;
        const std::vector<FigureCheck> checks = checkFigures({}, covenRush(), figures);
        QCOMPARE(checks[0].status, FigureStatus::Differs);
        QVERIFY_CONTAINS(verificationReport(covenRush(), checks).findings[0],
                         "no explanation: v59-idle");
    }
};

SOUNDCHECK_TEST(VerifyTest)
#include "verify_test.moc"
