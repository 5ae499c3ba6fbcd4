#include "model/base/error.h"
#include "model/lab/surveys/confirmation.h"
#include "model/report/comparison_report.h"
#include "tests/support/formula_model.h"
#include "tests/support/test_list.h"

#include <QTest>

#include <atomic>

using namespace soundcheck;

namespace {

/// Each second between waves adds `perSecond` minutes, give or take `noise`.
FormulaModel::Formula linear(double perSecond, double noise = 0.001)
{
    return [=](double /*skill*/, double interval, int run) {
        return 100 + (interval - 300) * (perSecond + (run % 2 == 0 ? noise : -noise));
    };
}

/// It reads the knobs that the state model does.
FormulaModel botModel(FormulaModel::Formula minutes)
{
    FormulaModel model(std::move(minutes), "states");
    model.description.confirms = true;
    model.description.defaultSeeds = 12;
    model.description.players.back() = {"skilled", "skilled play", {{"sim.maxMinutes", 599.0}}};
    model.description.showcasePlayer = "skilled";
    return model;
}

Comparison quickComparison(Preset candidate = presetWithInterval("longer", 400, 1))
{
    FormulaModel quick(linear(0.1));
    quick.description.game = &covenRush();
    return quick.compared({presetWithInterval("current", 300), std::move(candidate)},
                          {.players = {"idle", "good"}, .seeds = {40}});
}

Confirmation confirmedBy(const FormulaModel& bots, const Comparison& quick = quickComparison())
{
    return confirm(Lab(), quick, {&bots});
}

Difference between(double low, double high)
{
    const Verdict clear = low > 0 ? Verdict::Higher : Verdict::Lower;
    return {12, (low + high) / 2, low, high, low > 0 || high < 0 ? clear : Verdict::Unclear};
}

} // namespace

class ConfirmationTest : public QObject {
    Q_OBJECT

private slots:
    void twoDifferencesAreJudgedByDirectionAndThenByOverlap()
    {
        using enum Agreement;
        const Difference same{12, 0, 0, 0, Verdict::Identical};
        Difference capped = between(-1, 1);
        capped.allCapped = true;
        QCOMPARE(agreementOf(between(8, 12), between(1, 3)), Agrees);
        QCOMPARE(agreementOf(between(8, 12), between(-3, -1)), Disagrees);
        QCOMPARE(agreementOf(between(8, 12), between(-2, 9)), CannotTell);
        QCOMPARE(agreementOf(between(8, 12), between(-2, 2)), Disagrees);
        QCOMPARE(agreementOf(between(8, 12), same), Disagrees);
        QCOMPARE(agreementOf(same, between(1, 3)), Disagrees);
        QCOMPARE(agreementOf(same, same), Agrees);
        QCOMPARE(agreementOf(between(-1, 1), between(-2, 2)), CannotTell);
        QCOMPARE(agreementOf(between(8, 12), capped), CannotTell);
        QCOMPARE(agreementOf(between(8, 12), {.pairs = 1, .mean = -5}), CannotTell);
    }

    void botsThatFindTheSameDirectionAgree()
    {
        const Confirmation confirmation = confirmedBy(botModel(linear(0.05)));
        const ConfirmedPreset& longer = confirmation.presets.at(0);
        QCOMPARE(confirmation.seeds, 12);
        QCOMPARE(longer.agreement, Agreement::Agrees);
        QCOMPARE(longer.players.at(0).bot.id, "idle");
        QCOMPARE(longer.players.at(1).bot.id, "skilled");
        QCOMPARE(longer.players.at(1).quick.mean, 10);
        QCOMPARE(longer.players.at(1).bots.mean, 5);
        QVERIFY(longer.notes.at(0).ends_with("the bots' change is smaller."));
    }

    void botsMayDisagreeOrBeTooNoisyToTell()
    {
        QVERIFY(confirmedBy(botModel(linear(-0.1)))
                    .presets.at(0)
                    .headline.starts_with("The bots disagree for idle play and good play"));
        const ConfirmedPreset noisy = confirmedBy(botModel(linear(0.1, 0.5))).presets.at(0);
        QCOMPARE(noisy.agreement, Agreement::CannotTell);
        QVERIFY(noisy.notes.at(0).find("seeds would settle") != std::string::npos);
    }

    void aGapThatGoesTheOtherWayIsADisagreement()
    {
        FormulaModel quick([](double skill, double interval, int) {
            return 100 + (interval - 300) * (skill > 0 ? 0.2 : 0.1);
        });
        quick.description.game = &covenRush();
        FormulaModel bots = botModel([](double skill, double interval, int) {
            return 100 + (interval - 300) * (skill > 0 ? 0.05 : 0.1);
        });
        bots.description.players.back().knobs = {{"player.growth", 5.0}};
        bots.description.id = "siege"; // So that it reads that knob.
        const ConfirmedPreset longer =
            confirmedBy(bots, quick.compared({presetWithInterval("current", 300),
                                              presetWithInterval("longer", 400)},
                                             {.players = {"idle", "good"}, .seeds = {40}}))
                .presets.at(0);
        QCOMPARE(longer.players.at(1).agreement, Agreement::Agrees);
        QCOMPARE(longer.gaps.at(0).bots.mean, -5);
        QCOMPARE(longer.agreement, Agreement::Disagrees);
        QVERIFY(longer.headline.starts_with("The bots disagree for the skill gap"));
    }

    void aKnobThatTheBotsDoNotReadIsNamedAndNothingRuns()
    {
        std::atomic<int> runs = 0;
        const FormulaModel bots = botModel([&](double, double, int) { return ++runs; });
        const Preset stalls{.name = "stalls", .knobs = {{"sim.marchOn", 0.5}}};
        const Confirmation confirmation = confirmedBy(bots, quickComparison(stalls));
        const std::string& label = covenRushKnobs()->require("sim.marchOn").label;
        QCOMPARE(runs.load(), 0);
        QCOMPARE(confirmation.presets.at(0).agreement, Agreement::CannotTell);
        QVERIFY(confirmation.presets.at(0).headline.find("does not read “" + label) !=
                std::string::npos);
    }

    void whatCannotBeConfirmedIsRefused()
    {
        const FormulaModel bots = botModel(linear(0.1));
        const Preset current = presetWithInterval("current", 300);
        QVERIFY_THROWS_EXCEPTION(
            InputError, confirmedBy(bots, FormulaModel(linear(0.1)).compared({current}, {})));
        QVERIFY_THROWS_EXCEPTION(InputError,
                                 confirmedBy(bots, bots.compared({current, current}, {})));
    }

    void theReportHasBothModelsFiguresAndTheOption()
    {
        const Comparison quick = quickComparison();
        const Report report =
            comparisonReport(FormulaModel(linear(0.1)), quick,
                             {.confirmation = confirmedBy(botModel(linear(-0.1)), quick)});
        const auto section =
            std::ranges::find(report.sections, "Forecast and verdict", &Section::heading);
        QVERIFY(section != report.sections.end());
        const auto& table = std::get<Table>(section->blocks.at(2));
        QCOMPARE(*table.rows.at(1).at(4).number, -10);
        QCOMPARE(table.rows.at(1).at(5).text, "disagrees");
        QVERIFY(std::get<Command>(report.sections.back().blocks.back())
                    .text.ends_with("--confirm-seeds 12"));
        QCOMPARE(report.sheets.back().title, "Runs");
    }
};

SOUNDCHECK_TEST(ConfirmationTest)
#include "confirmation_test.moc"
