#include "model/games/coven_rush/arena/fights.h"
#include "model/lab/roster/tournament.h"
#include "model/studies/study.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

using namespace soundcheck;

namespace {

arena::Fights fought(const ArenaSetup& setup)
{
    return arena::fight({}, {&covenRush(), setup, {{.name = "now"}}, {}, {3}});
}

} // namespace

/// Coven Rush's roster, its legends in the arena, and its buffs in whole runs.
class SpeciesRosterTest : public QObject {
    Q_OBJECT

private slots:
    void weakeningBatsLowersTheirWinRate()
    {
        QCOMPARE(rosterOf(covenRush()).size(), 32);
        const Roster few = narrowed(rosterOf(covenRush()), {"bat", "wolf", "boar", "bear", "owl"});
        const Preset weaker{.name = "weaker", .knobs = {{"strength.species.bat", 0.25}}};
        const Tournament tournament =
            playTournament({}, {few, {{.name = "now"}, weaker}, {}, SeedPlan{6}});
        const PresetMatchups& now = tournament.presets.front();
        QCOMPARE(now.standings.order.front(), 0);
        QVERIFY(now.table.counts().stalemates > 0);
        QCOMPARE(tournament.presets.back().changes.front().verdict, Verdict::Lower);
    }

    void anAngryLegendFightsAndCanBeBeaten()
    {
        const arena::Fights many =
            fought({.party = {{"wolf", Adult, 6}}, .enemies = {{"boar", Legend, 1}}});
        QCOMPARE(many.count(0, arena::Result::PartyWon), 3);
        QCOMPARE(many.summary(0, arena::EnemiesLeft).mean, 0);
        QVERIFY(many.summary(0, arena::PartyLeft).mean < many.predictions.front().party);

        const arena::Fights one = fought(
            {.party = {{"wolf", Young, 1}}, .enemies = {{"boar", Legend, 1}}, .timeCap = 600});
        QCOMPARE(one.count(0, arena::Result::EnemiesWon), 3);
    }

    void aHappyLegendIsSoughtOutAndFightsBack()
    {
        const arena::Fights fights = fought({.party = {{"owl", Legend, 1}},
                                             .enemies = {{"boar", Adult, 8}},
                                             .enraged = true,
                                             .distance = 80});
        QCOMPARE(fights.count(0, arena::Result::EnemiesWon), 3);
        QCOMPARE(fights.summary(0, arena::PartyLeft).mean, 0);
        QVERIFY(fights.summary(0, arena::EnemiesLeft).mean < fights.predictions.front().enemies);
    }

    void aStartingBuffLastsTheRun()
    {
        const Model& model = *covenRush().authority;
        const auto buffsWith = [&](const std::string& giver) {
            const RunResult result =
                model.run(model.specFor({{"bot.buff", giver}, {"sim.maxMinutes", 1.0}}));
            return result.metrics[model.describe().metricIndex("buffs")];
        };
        QCOMPARE(buffsWith("heron"), buffsWith("none") + 1);
    }

    void theStudyTriesEveryBuff()
    {
        const Report report = runStudy(
            findStudy(covenRush(), "buffs"),
            {.game = &covenRush(), .overrides = {{"sim.maxMinutes", 2.0}}, .seeds = SeedPlan{2}});
        const auto& table = std::get<Table>(report.sections.front().blocks.back());
        QCOMPARE(table.rows.size(), 32);
        QVERIFY(std::ranges::any_of(table.rows, [](const std::vector<Cell>& row) {
            return row[3].number.value_or(0) != 0;
        }));
        QVERIFY_CONTAINS(report.findings.front(), "no buff clearly lengthens");
    }
};

SOUNDCHECK_TEST(SpeciesRosterTest)
#include "species_roster_test.moc"
