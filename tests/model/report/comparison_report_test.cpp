#include "model/api/replay.h"
#include "model/base/error.h"
#include "model/files/presets/preset_file.h"
#include "model/games/coven_rush/world/forest_replay.h"
#include "model/lab/finding.h"
#include "model/report/comparison_report.h"
#include "model/report/comparison_sheets.h"
#include "model/report/text/text_renderer.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <algorithm>

using namespace soundcheck;

namespace {

const Model& siege()
{
    return covenRush().model("siege");
}

Comparison compared(const std::vector<std::string>& names, const Scenario& scenario,
                    const Model& model = siege())
{
    Question request{.model = &model, .scenario = scenario};
    request.scenario.model = model.describe().id;
    for (const std::string& name : names) {
        request.presets.push_back(loadPreset(name, covenRush()));
    }
    return compare(Lab(), request);
}

std::vector<std::string> headingsOf(const Report& report)
{
    std::vector<std::string> headings;
    for (const Section& section : report.sections) {
        if (!section.blocks.empty()) {
            headings.push_back(section.heading);
        }
    }
    return headings;
}

template <typename Kind>
std::vector<Kind> blocksIn(const Report& report, std::string_view heading)
{
    std::vector<Kind> blocks;
    for (const Section& section : report.sections) {
        for (const Block& block : section.blocks) {
            if (section.heading == heading && std::holds_alternative<Kind>(block)) {
                blocks.push_back(std::get<Kind>(block));
            }
        }
    }
    return blocks;
}

} // namespace

class ComparisonReportTest : public QObject {
    Q_OBJECT

    Comparison m_pair =
        compared({"current", "attrition"}, {.players = {"idle", "good"}, .seeds = {12}});

    Bookmark bookmarkAt(double time) const
    {
        RunSpec spec = m_pair.outcomes[1][1].spec;
        spec.seed = nthSeed(3);
        return {{{"attrition", 1, spec}}, "good", time, "Watch the north."};
    }

private slots:
    void putsTheFindingFirstAndTheCommandLast()
    {
        const Report report = comparisonReport(
            siege(), m_pair, {.notes = "Ship it.", .bookmarks = {bookmarkAt(900)}});
        QCOMPARE(report.title, std::string("attrition against current"));
        QCOMPARE(report.findings.size(), 1U);
        QVERIFY(report.findings[0].starts_with(findingFor(m_pair, 1).headlineText()));
        QCOMPARE(headingsOf(report), (std::vector<std::string>{
                                         "Designer's notes", "Scorecard", "What changed", "Results",
                                         "Charts", "Over the run", "A typical run", "Bookmarks",
                                         "Other metrics", "Caveats", "To reproduce it"}));
    }

    void notesCanBeReplacedInPlace()
    {
        const Report first = comparisonReport(siege(), m_pair, {.notes = "Old."});
        const Report second = comparisonReport(siege(), m_pair, {.notes = "New."});
        QCOMPARE(renderText(withNotes(withNotes(first, ""), "New.")), renderText(second));
        QVERIFY(renderText(withNotes(first, " \n")).find("notes") == std::string::npos);
    }

    void bookmarksShowTheirOwnMoment()
    {
        const Bookmark bookmark = bookmarkAt(900);
        const Report report = comparisonReport(siege(), m_pair, {.bookmarks = {bookmark}});
        ForestFrame shown =
            forestOf(blocksIn<MapPicture>(report, "Bookmarks").at(0).panels.at(0).frame);
        const ForestFrame expected = forestOf(siege().open(bookmark.runs[0].spec)->frameAt(900));
        shown.terrain = expected.terrain;
        QVERIFY(shown == expected);
        QVERIFY_CONTAINS(renderMarkdown(report), ", seed 24757, good player: Watch the north.");
    }

    void aBookmarkThatCannotBeReplayedKeepsItsNote()
    {
        Bookmark bookmark = bookmarkAt(900);
        bookmark.runs[0].spec.model = "chess";
        const std::string text =
            renderMarkdown(comparisonReport(siege(), m_pair, {.bookmarks = {bookmark}}));
        QVERIFY_CONTAINS(text, "Watch the north.");
        QVERIFY_CONTAINS(text, "cannot be replayed");
    }

    void staleAndUnfinishedResultsSaySoAtTheTop()
    {
        Comparison old = m_pair;
        --old.model.revision;
        old.final = false;
        old.scenario.seeds.count = 200;
        const Report report = comparisonReport(siege(), old, {});
        QVERIFY_CONTAINS(report.findings.at(1), "stale");
        QVERIFY_CONTAINS(report.findings.at(2), "12 of 200 seeds");
        QVERIFY(blocksIn<MapPicture>(report, "A typical run").empty());
        QVERIFY_CONTAINS(renderText(report), "--seeds 12");
    }

    void caveatsNameCapsAndTheAdjustment()
    {
        const Comparison many = compared({"current", "attrition", "director"},
                                         {.seeds = {5}, .overrides = {{"sim.maxWaves", 2.0}}});
        const std::string text = renderMarkdown(comparisonReport(siege(), many, {}));
        QVERIFY_CONTAINS(text, "5 in current, 5 in attrition and 5 in director");
        QVERIFY_CONTAINS(text, "adjusted together for 2 candidates");
        const std::string pair = renderMarkdown(comparisonReport(siege(), m_pair, {}));
        QVERIFY(pair.find("adjusted together") == std::string::npos);
    }

    void worksForOnePresetAndOneSeedOnEveryModel()
    {
        for (const Model* model : covenRush().models) {
            const Comparison lone = compared({"v129"}, {.seeds = {.only = 7}}, *model);
            const Report report = comparisonReport(*model, lone, {});
            QVERIFY(!blocksIn<MapPicture>(report, "The run").empty());
            QVERIFY(!blocksIn<Table>(report, "What changed").at(0).rows.empty());
            QVERIFY(!model->describe().caveats.empty());
            QCOMPARE(blocksIn<Bullets>(report, "Caveats").at(0).items.back(),
                     model->describe().caveats.back());
        }
    }

    void theRunsTableHasARowForEveryRun()
    {
        const Table runs = comparisonSheets(m_pair).back();
        QCOMPARE(runs.rows.size(), 2U * 2 * 12);
        QVERIFY(renderCsv(runs).starts_with("preset,player,seed,lost,minutes,waves,"));
        const std::vector<Cell>& last = runs.rows.back();
        QCOMPARE(last[0].text + " " + last[1].text, std::string("attrition good"));
        RunSpec spec = m_pair.outcomes[1][1].spec;
        spec.seed = static_cast<Seed>(*last[2].number);
        QCOMPARE(*last[4].number, siege().run(spec).metrics[0]);
    }

    void sheetsHoldTheFiguresAsNumbers()
    {
        const Report report = comparisonReport(siege(), m_pair, {});
        QCOMPARE(report.sheets.size(), 4U);
        const Table& summary = report.sheets[0];
        const auto column =
            std::ranges::find(summary.columns, "difference") - summary.columns.begin();
        QCOMPARE(*summary.rows[1].at(column).number, m_pair.outcomes[0][1].differences[0].mean);
        const Table& knobs = report.sheets[2];
        const auto marchOn = std::ranges::find_if(
            knobs.rows, [](const auto& row) { return row[0].text == "sim.marchOn"; });
        QCOMPARE(marchOn->at(3).text, std::string("true"));
        QCOMPARE(*marchOn->back().number, 0.5);
        QCOMPARE(renderCsv(report), renderCsv(comparisonSheets(m_pair).back()));
    }

    void canBeStopped()
    {
        const std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 comparisonReport(siege(), m_pair, {.stop = stop.get_token()}));
    }
};

SOUNDCHECK_TEST(ComparisonReportTest)
#include "comparison_report_test.moc"
