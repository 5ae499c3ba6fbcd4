#include "model/lab/surveys/model_agreement.h"

#include "model/base/error.h"
#include "model/report/experiment_charts.h"
#include "tests/support/checks.h"
#include "tests/support/formula_model.h"
#include "tests/support/test_list.h"

using namespace soundcheck;

namespace {

double rising(double, double interval, int run)
{
    return interval + run;
}

class RefusingModel : public FormulaModel {
public:
    RefusingModel() : FormulaModel(rising, "fussy") {}
    Runner prepare(const RunSpec&) const override { throw InputError("too few areas"); }
};

ModelAgreement against(const Model& second, KnobValues alsoChanged = {})
{
    static const FormulaModel first(rising);
    Preset slow = presetWithInterval("Slow", 30);
    slow.knobs.merge(alsoChanged);
    return measureModelAgreement(
        Lab(),
        {&first, {presetWithInterval("Fast", 10), slow}, {.players = {"good"}, .seeds = {8}}},
        {&first, &second});
}

} // namespace

class ModelAgreementTest : public QObject {
    Q_OBJECT

private slots:
    void theSameDirectionIsAgreementWhateverTheSize()
    {
        const FormulaModel other([](double, double interval, int) { return 3 * interval; },
                                 "states");
        const AgreementFinding finding = agreementFinding(against(other), 1);
        QVERIFY(!finding.disagree);
        QCOMPARE(finding.headline, "The models agree in direction on Slow.");
        QVERIFY_CONTAINS(finding.detail,
                         "The states model finds +60 minutes (35.5 to 84.5) for idle play");
    }

    void oppositeDirectionsAreNamedWithThePlayer()
    {
        const FormulaModel other([](double skill, double interval, int) {
            return skill > 0 ? 100 - interval : interval;
        });
        const ModelAgreement agreement = against(other);
        QVERIFY(agreementFinding(agreement, 1).disagree);
        QCOMPARE(agreementFinding(agreement, 1).headline,
                 "The models disagree in direction on Slow, for good play.");

        const Chart chart = modelAgreementChart(agreement);
        QCOMPARE(chart.y.categories.at(3), "Siege, good");
        QCOMPARE(chart.series.at(0).points.at(1).x, 20);
        QCOMPARE(chart.series.at(0).points.at(3).x, -20);
    }

    void aModelThatSeesNothingNeitherAgreesNorDisagrees()
    {
        const FormulaModel other([](double, double, int run) { return 10 + run; }, "states");
        const AgreementFinding finding = agreementFinding(against(other, {{"siege.step", 1.0}}), 1);
        QVERIFY(!finding.disagree);
        QVERIFY_CONTAINS(finding.headline, "that another does not");
        QVERIFY_CONTAINS(finding.detail,
                         "no change at all for good play (8 seeds). It does not read “Time step”.");
    }

    void eachModelBringsItsOwnPlayersAndNoMoreThanItsSeeds()
    {
        FormulaModel other(rising, "states");
        other.description.players[1].id = "relay";
        other.description.showcasePlayer = "relay";
        other.description.defaultSeeds = 4;
        const ModelAgreement agreement = against(other);
        QCOMPARE(agreement.comparisons.at(0).seedCount(), 8);
        QCOMPARE(agreement.comparisons.at(1).seedCount(), 4);
        QCOMPARE(agreement.comparisons.at(1).players.at(1).id, "relay");
    }

    void aModelThatRefusesIsLeftOutWithItsReason()
    {
        const RefusingModel fussy;
        const ModelAgreement agreement = against(fussy);
        QCOMPARE(agreement.comparisons.size(), 1U);
        QVERIFY_CONTAINS(agreement.refusals.at(0), "too few areas");
        QVERIFY_CONTAINS(agreementFinding(agreement, 1).headline, "Only one model");
        QVERIFY_CONTAINS(
            errorOf([&] { measureModelAgreement(Lab(), {&fussy, {{"Fast"}}}, {&fussy}); }),
            "too few areas");
    }
};

SOUNDCHECK_TEST(ModelAgreementTest)
#include "model_agreement_test.moc"
