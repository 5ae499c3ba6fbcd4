#include "model/files/presets/figures_file.h"
#include "model/files/presets/preset_file.h"
#include "model/report/text/text_renderer.h"
#include "model/studies/study.h"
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
                                         .presets = {covenRush().preset("current")},
                                         .overrides = std::move(overrides),
                                         .seeds = SeedPlan{seeds},
                                     });
}

template <typename Wanted>
const Wanted& firstIn(const Report& report)
{
    const std::vector<Block>& blocks = report.sections.at(0).blocks;
    const auto found = std::ranges::find_if(
        blocks, [](const Block& block) { return std::holds_alternative<Wanted>(block); });
    return std::get<Wanted>(blocks.at(found - blocks.begin()));
}

/// In the report's first table, by the start of the row's first cell.
double numberAt(const Report& report, std::string_view row, std::string_view column)
{
    const auto& table = firstIn<Table>(report);
    const auto cells = std::ranges::find_if(
        table.rows, [&](const std::vector<Cell>& line) { return line[0].text.starts_with(row); });
    const auto heading = std::ranges::find(table.columns, column);
    return table.rows.at(cells - table.rows.begin())
        .at(heading - table.columns.begin())
        .number.value();
}

} // namespace

class ArenaStudiesTest : public QObject {
    Q_OBJECT

private slots:
    void circlingSavesHerFromChasersButNotFromASwarm()
    {
        const Report report = study("fight-danger", 1);
        const std::vector<ChartSeries>& bars = firstIn<Chart>(report).series;
        QCOMPARE(bars[0].points.size(), 5U);
        constexpr int wolves = 0;
        constexpr int bats = 3;
        QVERIFY(bars[0].points[wolves].y > 20);
        QVERIFY(bars[1].points[wolves].y < 5);
        QVERIFY(bars[1].points[bats].y > 20);
    }

    void theChargesFindingFollowsTheRules()
    {
        QVERIFY_CONTAINS(study("charges", 1).findings[0],
                         "walks away is caught by 100% of charges");
        const Report slow =
            study("charges", 1, {{"fight.charge.chase", 0.0}, {"groundSpeed", 35.0}});
        QVERIFY_CONTAINS(slow.findings[0], "walks away is caught by 0% of charges");
    }

    void everyRemedyForTheLoneYoungHelps()
    {
        const Report report = study("lone-young", 1, {{"invites.cooldown", 0.8}});
        const double asItIs = numberAt(report, "As it is", "Knocked out (%)");
        QVERIFY(asItIs > 40);
        for (const char* remedy : {"Young strike", "4 hits", "She dodges"}) {
            QVERIFY2(numberAt(report, remedy, "Knocked out (%)") < asItIs, remedy);
        }
        QCOMPARE(numberAt(report, "A baby only", "Hits taken"), 0.0);
    }

    void anAreaAttackDoesBetterAgainstASwarm()
    {
        const Report report = study("swarms", 3);
        QVERIFY(numberAt(report, "toad", "Against 12") > numberAt(report, "heron", "Against 12"));
        QVERIFY(numberAt(report, "toad", "Against 12") >
                numberAt(report, "toad", "Against 2") + 40);
    }

    void theMedianQuestIsAboutTwoAndAHalfAreasAway()
    {
        const Report report = study("quest-distances", 12);
        QVERIFY_NEAR(numberAt(report, "current", "Median (areas)"), 2.5, 0.3);
        QVERIFY(numberAt(report, "current", "Farthest (m)") <= 840);
        QCOMPARE(study("quest-distances", 1, {{"legends.share", 0.0}}).findings[0],
                 "On current, no legend has a quest.");
    }

    void theSkilledFightBotOutdoesTheGreedyOne()
    {
        const Report report = study("fight-bot", 1, {{"population.growth.perWave", 0.2}});
        QVERIFY(numberAt(report, "skilled", "Knocked out (%)") <
                numberAt(report, "greedy", "Knocked out (%)"));
        QCOMPARE(report.sheets[0].rows.size(), 6U * 5 * 4);
        QVERIFY(renderText(report).find("nan") == std::string::npos);
    }

    void aFigureOfAFightIsMeasuredFromItsArguments()
    {
        const std::vector<Figure> figures = selectFigures(studiesOf(covenRush()).figures, "game",
                                                          {"lone-young-knockout", "median-quest"});
        for (const FigureCheck& check : checkFigures({}, covenRush(), figures)) {
            QVERIFY_NEAR(check.ours / check.figure.published, 1, 0.2);
        }
    }

    void theFarthestQuestDoesNotGrowWithOurSeeds()
    {
        const auto oursOn = [](int seeds) {
            Figure figure =
                selectFigures(studiesOf(covenRush()).figures, {}, {"farthest-quest-uncapped"})[0];
            figure.seeds = seeds;
            return checkFigures({}, covenRush(), {figure}).front().ours;
        };
        // The first twelve maps hold an unusually far one, which a plain maximum could only pass.
        QVERIFY(oursOn(240) < oursOn(12));
    }
};

SOUNDCHECK_TEST(ArenaStudiesTest)
#include "arena_studies_test.moc"
