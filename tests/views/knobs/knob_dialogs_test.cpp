#include "tests/support/checks.h"
#include "tests/support/test_list.h"
#include "tests/views/knobs/knob_fixtures.h"
#include "views/knobs/branch_dialog.h"
#include "views/knobs/scenario_dialog.h"
#include "views/theme/theme.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>

using namespace soundcheck;

namespace {

QWidget* part(const QWidget& dialog, const QString& name)
{
    return dialog.findChild<QWidget*>(name);
}

void pick(const QWidget& dialog, const QString& words)
{
    typeOver(part(dialog, "knobPicker"), words);
    QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
}

void pressAccept(const QWidget& dialog)
{
    part(dialog, "accept")->setFocus();
    QTest::mouseClick(part(dialog, "accept"), Qt::LeftButton);
}

} // namespace

class KnobDialogsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QLocale::setDefault(QLocale::c());
        applyTheme(ThemeChoice::Dark);
    }

    void aBranchStartsFromTheValuesOfItsMoment()
    {
        const RunSpec run{.knobs = {{"interval", 60.0}},
                          .branch = {{900, "growth", 2.0}, {100, "growth", 1.0}}};
        BranchDialog dialog(sampleGame(), run, 600);
        showActive(dialog);
        QCOMPARE(dialog.windowTitle(), "Branch at 10:00");
        QCOMPARE(dialog.findChild<QLineEdit*>("interval:editor")->text(), "60 s");
        QCOMPARE(dialog.findChild<QLineEdit*>("growth:editor")->text(), "1");

        QTest::keyClick(part(dialog, "growth:slider"), Qt::Key_Left);
        pick(dialog, "start del");
        QVERIFY(dialog.isVisible());
        QCOMPARE(dialog.focusWidget(), part(dialog, "delay:editor"));
        typeOver(part(dialog, "delay:editor"), "7");
        QTest::keyClick(part(dialog, "delay:editor"), Qt::Key_Return);
        QCOMPARE(dialog.result(), QDialog::Accepted);
        QVERIFY(dialog.changes() ==
                (std::vector<KnobChange>{{600, "delay", 7.0}, {600, "growth", 0.95}}));
    }

    void aBranchOffersOnlyMidRunKnobsThatTheModelReads()
    {
        BranchDialog dialog(sampleGame(), {}, 0);
        showActive(dialog);
        pick(dialog, "young");
        pick(dialog, "berries");
        QVERIFY(part(dialog, "young") == nullptr && part(dialog, "berries") == nullptr);
    }

    void aBranchNeedsAGoodChange()
    {
        BranchDialog dialog(sampleGame(), {}, 60);
        showActive(dialog);
        pressAccept(dialog);
        QVERIFY(dialog.isVisible());
        QVERIFY(dialog.findChild<QLabel*>("branchHint")->text().contains("at least one"));

        QTest::keyClick(part(dialog, "growth:slider"), Qt::Key_Left);
        typeOver(part(dialog, "interval:editor"), "soon");
        pressAccept(dialog);
        QVERIFY(dialog.isVisible() && isShowing(dialog, "interval:note"));

        typeOver(part(dialog, "interval:editor"), "30");
        pressAccept(dialog);
        QCOMPARE(dialog.result(), QDialog::Accepted);
        QCOMPARE(dialog.changes().size(), 2U);
    }

    void anUntouchedScenarioComesBackTheSame()
    {
        const std::vector<Scenario> scenarios{
            {},
            {.model = "sample",
             .players = {"good"},
             .seeds = {.count = 12345},
             .precision = 0.25,
             .overrides = {{"sim.maxWaves", 60.0}, {"berries", 1.0}, {"young", 1.0}},
             .branch = {{5, "growth", 1.0}}},
            {.seeds = {.only = 18'446'744'073'709'551'615ULL}}};
        for (const Scenario& scenario : scenarios) {
            QVERIFY(ScenarioDialog(sampleGame(), scenario).scenario() == scenario);
        }
    }

    void theScenariosSamplingCapsAndOverridesAreEdited()
    {
        ScenarioDialog dialog(sampleGame(), {.overrides = {{"young", 3.0}}});
        showActive(dialog);
        QVERIFY(!isShowing(dialog, "precision"));
        QVERIFY(part(dialog, "sim.maxMinutes") == nullptr); // This game has no such knob.
        typeOver(part(dialog, "seeds:editor"), "5000");
        QTest::keyClick(part(dialog, "stopEarly:editor"), Qt::Key_Space);
        typeOver(part(dialog, "precision:editor"), "0.5");
        typeOver(part(dialog, "sim.maxWaves:editor"), "100");
        QTest::mouseClick(part(dialog, "young:remove"), Qt::LeftButton);
        pick(dialog, "interval");
        typeOver(part(dialog, "interval:editor"), "60");
        pressAccept(dialog);

        QCOMPARE(dialog.result(), QDialog::Accepted);
        const Scenario expected{.seeds = {.count = 5000},
                                .precision = 0.5,
                                .overrides = {{"interval", 60.0}, {"sim.maxWaves", 100.0}}};
        QVERIFY(dialog.scenario() == expected);
    }

    void oneSeedRulesOutAPrecision()
    {
        ScenarioDialog dialog(sampleGame(), {.precision = 1});
        showActive(dialog);
        QTest::keyClick(part(dialog, "oneSeed:editor"), Qt::Key_Space);
        QVERIFY(!isShowing(dialog, "seeds"));
        typeOver(part(dialog, "seed:editor"), "16838");
        pressAccept(dialog);
        QVERIFY(dialog.scenario() == Scenario{.seeds = {.only = 16838}});
    }

    void aBadSeedCountKeepsTheDialogOpen()
    {
        ScenarioDialog dialog(sampleGame(), {});
        showActive(dialog);
        typeOver(part(dialog, "seeds:editor"), "0");
        QTest::keyClick(part(dialog, "seeds:editor"), Qt::Key_Return);
        QVERIFY(dialog.isVisible());
        QVERIFY(dialog.findChild<QLabel*>("seeds:note")->text().contains("from 1 to"));
        QCOMPARE(dialog.scenario().seeds.count, 200);
    }
};

SOUNDCHECK_TEST(KnobDialogsTest)
#include "knob_dialogs_test.moc"
