#include "model/base/error.h"
#include "model/lab/surveys/confirmation.h"
#include "model/report/comparison_report.h"
#include "model/report/confirmation_report.h"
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
        QCOMPARE(longer.headline, "The bots agree.");
        QCOMPARE(longer.players.at(0).bot.id, "idle");
        QCOMPARE(longer.players.at(1).bot.id, "skilled");
        QCOMPARE(longer.players.at(1).quick.mean, 10);
        QCOMPARE(longer.players.at(1).bots.mean, 5);
        QVERIFY(longer.figures.at(1).starts_with("Good play: +10"));
        QVERIFY(longer.figures.at(1).ends_with("by the skilled bot."));
        QVERIFY(longer.notes.at(0).ends_with("the bots' change is smaller."));
    }

    void botsMayDisagreeOrBeTooNoisyToTell()
    {
        QCOMPARE(confirmedBy(botModel(linear(-0.1))).presets.at(0).headline, "The bots disagree.");
        const ConfirmedPreset noisy = confirmedBy(botModel(linear(0.1, 0.5))).presets.at(0);
        QCOMPARE(noisy.agreement, Agreement::CannotTell);
        QVERIFY(noisy.notes.at(0).find("seeds would settle") != std::string::npos);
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
        QVERIFY(confirmation.presets.at(0).headline.find("do not read “" + label) !=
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

    void theReportGainsAFindingATableAndTheOption()
    {
        const Comparison quick = quickComparison();
        const Report plain = comparisonReport(FormulaModel(linear(0.1)), quick, {});
        const Report report = withConfirmation(plain, confirmedBy(botModel(linear(-0.1)), quick));
        QVERIFY(report.findings.back().starts_with("longer: The bots disagree.\n"));
        QCOMPARE(report.sections.at(2).heading, "Results");
        const auto& table = std::get<Table>(report.sections.at(3).blocks.at(1));
        QCOMPARE(*table.rows.at(1).at(4).number, -10);
        QCOMPARE(table.rows.at(1).at(5).text, "disagrees");
        QVERIFY(std::get<Command>(report.sections.back().blocks.back())
                    .text.ends_with("--confirm --confirm-seeds 12"));
        QCOMPARE(report.sheets.back().title, plain.sheets.back().title);
    }
};

SOUNDCHECK_TEST(ConfirmationTest)
#include "confirmation_test.moc"
