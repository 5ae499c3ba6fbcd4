#include "model/base/error.h"
#include "model/base/text.h"
#include "model/files/presets/figures_file.h"
#include "model/files/presets/preset_file.h"
#include "model/games/coven_rush/studies/bots/bot_studies.h"
#include "model/report/text/text_renderer.h"
#include "model/studies/rounds.h"
#include "model/studies/verify.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <QRegularExpression>

#include <algorithm>

using namespace soundcheck;

namespace {

/// A small map, on which a run is lost within a minute or two.
const KnobValues tiny{{"sim.maxMinutes", 1.5},     {"map.radius", 3.0},
                      {"mapAreas", 6.0},           {"boot.time", 0.0},
                      {"party.interval", 30.0},    {"combat.soundsystemHealth", 20.0},
                      {"combat.homeHealth", 20.0}, {"combat.marchMult", 10.0}};

StudyRequest requestOf(int seeds, const KnobValues& more = {})
{
    return {.game = &covenRush(), .overrides = overlaid(tiny, more), .seeds = SeedPlan{seeds}};
}

bool hasChart(const Report& report)
{
    return std::ranges::any_of(report.sections, [](const Section& section) {
        return std::ranges::any_of(section.blocks, [](const Block& block) {
            return std::holds_alternative<Chart>(block);
        });
    });
}

/// The claim that the crude bot befriends more than idle, or whatever else `is` says.
FigureCheck checkClaim(const std::string& is)
{
    const Figure figure{.name = "claim",
                        .label = "crude befriends more",
                        .model = "game",
                        .preset = "current",
                        .set = {{"bot.kind", std::string("crude")}, {"sim.maxMinutes", 2.0}},
                        .measure = "bot-finding",
                        .arguments = {{"metric", std::string("befriended")},
                                      {"is", is},
                                      {"bot.kind", std::string("idle")}},
                        .published = 1,
                        .unit = "finding",
                        .publishedSeeds = 4,
                        .seeds = 4,
                        .knownDifference = "a likely cause."};
    return checkFigures({}, covenRush(), {figure}).front();
}

} // namespace

class BotStudiesTest : public QObject {
    Q_OBJECT

private slots:
    void everyStudyMakesAWholeReport_data()
    {
        QTest::addColumn<QString>("name");
        for (const Study& study :
             {bracketStudy(), strategiesStudy(), balancePassStudy(), openingStudy(),
              findStudy("grace"), fourKnobsStudy(), legendLayersStudy(), bombardmentStudy(),
              inviteDrainStudy(), lettersStudy(), relicHuntStudy(), botVersionsStudy(),
              findStudy("party-and-sieges")}) {
            QTest::newRow(study.name.c_str()) << QString::fromStdString(study.name);
        }
    }

    void everyStudyMakesAWholeReport()
    {
        QFETCH(const QString, name);
        static const QRegularExpression notANumber(R"(\b(nan|inf)\b)");
        for (const StudyRequest& request :
             {requestOf(2), requestOf(1, {{"sim.maxMinutes", 0.1}})}) {
            const Report report = runStudy(findStudy(name.toStdString()), request);
            QVERIFY(!report.findings.empty());
            QVERIFY(hasChart(report));
            const std::string text = renderMarkdown(report);
            QVERIFY2(!QString::fromStdString(text).contains(notANumber), text.c_str());
            QVERIFY2(text.find("failed") == std::string::npos, text.c_str());
        }
    }

    void theForecastIsScoredByItsOwnTable()
    {
        const Report report = runStudy(forecastStudy(), requestOf(3, {{"sim.maxMinutes", 3.0}}));
        QVERIFY(hasChart(report));
        const auto& rows = std::get<Table>(report.sections.at(0).blocks.at(1)).rows;
        QVERIFY(rows.size() >= 30);
        double error = 0;
        for (const std::vector<Cell>& row : rows) {
            if (row[1].number && row[2].number) {
                QVERIFY_NEAR(*row[3].number, std::abs(*row[1].number - *row[2].number), 1e-9);
            }
            error += row[3].number.value() / static_cast<double>(rows.size());
        }
        QVERIFY(error > 0);
        QVERIFY_CONTAINS(report.findings.at(0), "out by " + roundedNumber(error) + " minutes");
    }

    void aDifferenceMayBeOfMedians()
    {
        const auto oursOf = [](Figure figure) {
            figure.set = overlaid(overlaid(figure.set, tiny), {{"sim.maxMinutes", 10.0}});
            return checkFigures({}, covenRush(), {figure}).front().ours;
        };
        const std::vector<Figure> figures =
            selectFigures(studiesOf(covenRush()).figures, {},
                          {"idle-bot-v346", "skilled-bot-v346", "skill-gap-v346"});
        QVERIFY_NEAR(oursOf(figures[2]), oursOf(figures[1]) - oursOf(figures[0]), 1e-9);
        Figure ofMeans = figures[2];
        ofMeans.arguments.erase("of");
        QVERIFY(oursOf(ofMeans) != oursOf(figures[2]));
    }

    void thePassAlsoTriesItsCandidatesTogether()
    {
        const Report report = runStudy(balancePassStudy(), requestOf(1, {{"sim.maxMinutes", 0.1}}));
        QVERIFY_CONTAINS(report.findings.at(0), "level-gap");
        QVERIFY_CONTAINS(report.findings.at(1), "slow-drain");
        QVERIFY_CONTAINS(report.findings.at(2), "both");
    }

    void aLongStudyFillsInAndEndsAsIfRunAtOnce()
    {
        StudyRequest request = requestOf(5);
        request.lab.jobs = 1;
        std::vector<StudyDraft> drafts;
        const Report whole = runStudyInRounds(
            bracketStudy(), request, [&](const StudyDraft& draft) { drafts.push_back(draft); });
        QCOMPARE(renderMarkdown(whole), renderMarkdown(runStudy(bracketStudy(), request)));
        QCOMPARE(drafts.size(), 3U);
        QCOMPARE(renderMarkdown(drafts[1].report),
                 renderMarkdown(runStudy(bracketStudy(), requestOf(2))));
        QVERIFY_CONTAINS(drafts[1].fillingIn().findings.front(), "2 of 5 seeds");
    }

    void stoppingLeavesTheLastDraft()
    {
        std::stop_source stop;
        StudyRequest request = requestOf(5);
        request.lab.stop = stop.get_token();
        std::optional<StudyDraft> last;
        const auto stopAtOnce = [&](const StudyDraft& draft) {
            last = draft;
            stop.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, runStudyInRounds(bracketStudy(), request, stopAtOnce));
        QVERIFY_CONTAINS(last->stopped().findings.front(), "Stopped after 1 of 5 seeds");
    }

    void verifySaysWhetherAFindingIsReproduced()
    {
        QVERIFY_CONTAINS(renderMarkdown(verificationReport(covenRush(), {checkClaim("higher")})),
                         "Reproduced: crude befriends more");
        const FigureCheck denied = checkClaim("no higher");
        QCOMPARE(denied.status, FigureStatus::KnownDifference);
        QVERIFY_CONTAINS(renderMarkdown(verificationReport(covenRush(), {denied})),
                         "Not reproduced: crude");
        QVERIFY_CONTAINS(renderMarkdown(verificationReport(covenRush(), {denied})),
                         "A likely cause.");
        QVERIFY_CONTAINS(errorOf([] { checkClaim("bigger"); }), "must be higher");
    }

    void everyPublishedFigureCanBeMeasured()
    {
        std::vector<Figure> figures =
            loadFigures(SOUNDCHECK_SOURCE_DIR "/presets/coven_rush/figures/bots.json");
        for (Figure& figure : figures) {
            figure.set = overlaid(figure.set, overlaid(tiny, {{"sim.maxMinutes", 0.1}}));
            figure.seeds = 1;
        }
        QCOMPARE(checkFigures({}, covenRush(), figures).size(), figures.size());
    }
};

SOUNDCHECK_TEST(BotStudiesTest)
#include "bot_studies_test.moc"
