#include "model/files/presets/figures_file.h"
#include "model/files/presets/preset_file.h"
#include "model/games/coven_rush/studies/states/pool.h"
#include "model/report/text/text_renderer.h"
#include "model/studies/verify.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <algorithm>

using namespace soundcheck;

namespace {

Report study(std::string_view name, int seeds, KnobValues overrides = {})
{
    return runStudy(findStudy(name), {
                                         .game = &covenRush(),
                                         .overrides = std::move(overrides),
                                         .seeds = SeedPlan{seeds},
                                     });
}

/// The first table whose title starts so.
Table tableIn(const Report& report, std::string_view title)
{
    for (const Section& section : report.sections) {
        for (const Block& block : section.blocks) {
            const auto* table = std::get_if<Table>(&block);
            if (table != nullptr && table->title.starts_with(title)) {
                return *table;
            }
        }
    }
    throw std::runtime_error("There is no such table.");
}

double numberAt(const Table& table, std::string_view row, std::string_view column)
{
    const auto cells =
        std::ranges::find(table.rows, row, [](const auto& line) { return line[0].text; });
    const auto heading = std::ranges::find(table.columns, column);
    return table.rows.at(cells - table.rows.begin())
        .at(heading - table.columns.begin())
        .number.value();
}

} // namespace

class StateStudiesTest : public QObject {
    Q_OBJECT

private slots:
    void theEndgameFiguresAreReproduced()
    {
        // Fixed allowances, rather than verify's, which widen with the spread of our runs.
        const std::map<std::string, double> allowed{{"lost-without-penalty", 4},
                                                    {"lost-with-penalty", 4},
                                                    {"tail-with-penalty", 2},
                                                    {"tail-with-last-stand", 1},
                                                    {"quarter-signal-hits", 3}};
        std::vector<Figure> figures;
        for (Figure figure : studiesOf(covenRush()).figures) {
            if (allowed.contains(figure.name)) {
                figure.seeds = 12;
                figures.push_back(figure);
            }
        }
        QCOMPARE(figures.size(), allowed.size());
        for (const FigureCheck& check : checkFigures({}, covenRush(), figures)) {
            QVERIFY_NEAR(check.ours, check.figure.published, allowed.at(check.figure.name));
        }
    }

    void theLossPenaltyStudyPairsItsRuns()
    {
        const Table table = tableIn(study("loss-penalty", 3), "How runs end");
        QVERIFY_CONTAINS(table.rows[0][1].text, "of 36");
        QCOMPARE(numberAt(table, "No penalty", "Minutes sooner"), 0);
        QVERIFY(numberAt(table, "90 s", "Minutes sooner") >
                numberAt(table, "30 s", "Minutes sooner"));
        QVERIFY(numberAt(table, "Last stand", "Median tail (min)") <
                numberAt(table, "No penalty", "Median tail (min)") / 2);
    }

    void anEarlierSignalHasALongerTail()
    {
        const Table table = tableIn(study("no-return", 2, {{"party.interval", 120.0}}), "Signals");
        QCOMPARE(table.rows.size(), 8U);
        for (const char* tail : {"Median tail (min)", "Median tail (waves)"}) {
            QVERIFY(numberAt(table, "Half of peak", tail) > numberAt(table, "One left", tail));
        }
    }

    void invitingMoreWinsMoreLocalFights()
    {
        const Table table = tableIn(study("policies", 3), "If kin may fight");
        QCOMPARE(numberAt(table, "None", "Fights"), 0);
        QVERIFY(numberAt(table, "Over 75%", "Won") > numberAt(table, "Up to 25%", "Won") + 0.3);
    }

    void relicsLengthenARun()
    {
        const Table table = tableIn(study("relics", 2, {{"party.interval", 150.0}}), "Relics");
        QCOMPARE(numberAt(table, "0", "Placed"), 0);
        QVERIFY(numberAt(table, "4", "Minutes") > numberAt(table, "0", "Minutes"));
        QVERIFY(numberAt(table, "4", "Minutes if invulnerable") > numberAt(table, "4", "Minutes"));
    }

    void dearerLevelsMeanFewerEvolutions()
    {
        const Table table = tableIn(study("berry-cost", 2), "The price");
        QCOMPARE(numberAt(table, "No berries", "Evolutions"), 0);
        QVERIFY(numberAt(table, "1.8125 F a berry", "Evolutions") <
                numberAt(table, "14.5 F a berry", "Evolutions"));
    }

    void throughputUsesEachPresetsFiringFigures()
    {
        const Report report = study("throughput", 1, {{"sim.maxWaves", 5.0}});
        QVERIFY_NEAR(
            numberAt(tableIn(report, "Seconds to fill a crowd on v80"), "Worst", "Ten mixed"), 5.5,
            1e-9);
        // 18 hits, at 0.6 of a letter every 0.55 s.
        QVERIFY_NEAR(
            numberAt(tableIn(report, "Seconds to fill a crowd on current"), "None", "One adult"),
            16.5, 1e-9);
    }

    void studiesOfRunsThatAreNeverLostPrintNoNonNumbers()
    {
        for (const Study& each : studiesOf(covenRush()).studies) {
            if (each.model == "states") {
                const std::string text = renderText(study(each.name, 1, {{"sim.maxMinutes", 5.0}}));
                QVERIFY2(text.find("nan") == std::string::npos, text.c_str());
            }
        }
    }

    void anEvenMedianTakesTheUpperMiddle()
    {
        QCOMPARE(states::upperMedian({4, 1, 3, 2}), 3);
        QVERIFY(std::isnan(states::upperMedian({})));
    }
};

SOUNDCHECK_TEST(StateStudiesTest)
#include "state_studies_test.moc"
