#include "model/base/error.h"
#include "model/base/text.h"
#include "model/files/presets/preset_file.h"
#include "model/lab/statistics.h"
#include "model/report/text/text_renderer.h"
#include "model/studies/study.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <QRegularExpression>

using namespace soundcheck;

namespace {

StudyRequest requestOf(int seeds, KnobValues overrides = {})
{
    return {.game = &covenRush(), .overrides = std::move(overrides), .seeds = SeedPlan{seeds}};
}

template <typename Kind>
std::vector<Kind> blocksOf(const Report& report)
{
    std::vector<Kind> found;
    for (const Section& section : report.sections) {
        for (const Block& block : section.blocks) {
            if (const auto* kind = std::get_if<Kind>(&block)) {
                found.push_back(*kind);
            }
        }
    }
    return found;
}

const KnobValues harmless{
    {"levels.dps.young", 0.0}, {"levels.dps.adult", 0.0}, {"levels.dps.legend", 0.0}};

} // namespace

class SiegeStudiesTest : public QObject {
    Q_OBJECT

private slots:
    void everyStudyMakesAWholeReport_data()
    {
        QTest::addColumn<QString>("name");
        for (const Study& study : studiesOf(covenRush()).studies) {
            if (study.model == "siege") {
                QTest::newRow(study.name.c_str()) << QString::fromStdString(study.name);
            }
        }
    }

    void everyStudyMakesAWholeReport()
    {
        QFETCH(const QString, name);
        const Study& study = findStudy(name.toStdString());
        const std::vector<StudyRequest> requests{
            requestOf(3), requestOf(1), requestOf(2, {{"sim.maxMinutes", 0.5}}),
            requestOf(2, overlaid(harmless, {{"sim.maxWaves", 5.0}}))};
        for (const StudyRequest& request : requests) {
            const Report report = runStudy(study, request);
            QVERIFY(!report.findings.empty());
            QVERIFY(!blocksOf<Chart>(report).empty());
            QVERIFY_CONTAINS(blocksOf<Command>(report).at(0).text, "study " + study.name);
            for (const Table& table : blocksOf<Table>(report)) {
                for (const std::vector<Cell>& row : table.rows) {
                    QCOMPARE(row.size(), table.columns.size());
                }
            }
            const QString text = QString::fromStdString(renderText(report));
            QVERIFY2(!text.contains(QRegularExpression(R"(\b(nan|inf)\b)")), qPrintable(text));
        }
    }

    void aCellIsTheBatchThatItNames()
    {
        const Model& model = covenRush().model("siege");
        const KnobValues knobs =
            overlaid(covenRush().preset("v59").knobs, {{"party.interval", 60.0},
                                                       {"sim.maxWaves", 100.0},
                                                       {"sim.marchOn", 0.5},
                                                       {"player.growth", 30.0}});
        const BatchPtr batch = Lab().run({{&model, knobs, {5}}}).front();

        const Table table = blocksOf<Table>(runStudy(findStudy("attrition"), requestOf(5))).at(0);
        QCOMPARE(table.rows[2][0].text, "50% marching on");
        QCOMPARE(table.columns[3], "30 F/min");
        QCOMPARE(*table.rows[2][3].number,
                 summarise(batch->column(model.describe().metricIndex("waves"))).mean);
    }

    void findingsRespectTheCap()
    {
        const StudyRequest request = requestOf(4, overlaid(harmless, {{"sim.maxWaves", 8.0}}));
        QVERIFY_CONTAINS(runStudy(findStudy("idle-loss"), request).findings[0],
                         "gives at least 8 waves survived for idle\nEvery run reached the cap");
        const Report attrition = runStudy(findStudy("attrition"), request);
        QVERIFY_CONTAINS(attrition.findings[0], "at least 8");
        QVERIFY_CONTAINS(attrition.findings[1], "hidden by the cap");
        QCOMPARE(blocksOf<Table>(attrition).at(0).rows[0][1].text, "8+");
    }

    void theRunnersTablesComeAtBothIntervals()
    {
        const Study& study = findStudy("idle-loss");
        const Report both = runStudy(study, requestOf(2));
        QCOMPARE(both.sections[0].heading, "At 60 s waves");
        QCOMPARE(both.sections[1].heading, "At the rules' own interval");
        const Report one = runStudy(study, requestOf(2, {{"party.interval", 120.0}}));
        QCOMPARE(one.findings.size(), 1U);
        QVERIFY_CONTAINS(one.findings[0], "own interval: current gives 14 waves");
    }

    void whatTheStudyOverrulesIsSaid()
    {
        StudyRequest request = requestOf(2, {{"player.growth", 7.0}});
        request.presets = {{.name = "Mine", .knobs = {{"party.interval", 180.0}}}};
        std::vector<std::string> warnings;
        request.onWarning = [&](const std::string& text) { warnings.push_back(text); };
        const Report report = runStudy(findStudy("attrition"), request);
        QVERIFY_CONTAINS(join(warnings, " "), "sets player.growth itself");
        QVERIFY_CONTAINS(join(blocksOf<Bullets>(report).at(0).items, " "),
                         "party.interval = 180 in Mine");
    }

    void theVersionsStudyNamesTheChange()
    {
        QVERIFY_CONTAINS(runStudy(findStudy("versions"), requestOf(12)).findings[0],
                         "Growth per wave 1 → 0.5");
    }

    void tougherSoundsystemsLengthenAnIdleRun()
    {
        const Report report = runStudy(findStudy("soundsystem-health"), requestOf(12));
        const Table table = blocksOf<Table>(report).at(0);
        QCOMPARE(table.columns[1], "Idle");
        QVERIFY(
            std::ranges::is_sorted(table.rows, {}, [](const auto& row) { return *row[1].number; }));
        QVERIFY_CONTAINS(report.findings[0], "With 8,000 health she lasts");
        QVERIFY_CONTAINS(report.findings[0], "longer");
    }

    void aStudyCanBeStopped()
    {
        std::stop_source source;
        source.request_stop();
        StudyRequest request = requestOf(50);
        request.lab.stop = source.get_token();
        QVERIFY_THROWS_EXCEPTION(Cancelled, runStudy(findStudy("skill-spread"), request));
    }
};

SOUNDCHECK_TEST(SiegeStudiesTest)
#include "siege_studies_test.moc"
