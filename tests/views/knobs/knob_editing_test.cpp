#include "tests/support/checks.h"
#include "tests/support/test_list.h"
#include "tests/views/knobs/panel_rig.h"
#include "views/knobs/knob_slider.h"
#include "views/theme/theme.h"

#include <QAction>
#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSignalSpy>
#include <QToolButton>

using namespace soundcheck;

namespace {

QPoint placeOf(const KnobSlider* slider, double number)
{
    return {qRound(slider->xOf(number)), slider->height() / 2};
}

void drag(KnobSlider* slider, double from, const std::vector<double>& through)
{
    QTest::mousePress(slider, Qt::LeftButton, {}, placeOf(slider, from));
    for (const double number : through) {
        QTest::mouseMove(slider, placeOf(slider, number));
    }
    QTest::mouseRelease(slider, Qt::LeftButton, {}, placeOf(slider, through.back()));
}

void enter(QWidget* field, const QString& text)
{
    typeOver(field, text);
    QTest::keyClick(field, Qt::Key_Return);
}

} // namespace

class KnobEditingTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyTheme(ThemeChoice::Dark); }
    void init() { QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedKingdom)); }

    void oneDragIsOneGesture()
    {
        PanelRig rig;
        auto* slider = rig.part<KnobSlider>("growth:slider");
        drag(slider, 0.5, {0.8, 0.6, 0.35});
        QCOMPARE(rig.edits, 3);
        QCOMPARE(rig.gestures.size(), 1U);
        QCOMPARE(rig.finished, 1);
        QCOMPARE(rig.part<QLineEdit>("growth:editor")->text(), "0.35");

        drag(slider, 0.35, {9});
        QCOMPARE(rig.number("growth"), 2.0);
        QCOMPARE(rig.gestures.size(), 2U);
        QCOMPARE(rig.finished, 2);
    }

    void holdingTheHandleKeepsATypedValue()
    {
        PanelRig rig;
        rig.set({{"growth", 0.512}});
        auto* slider = rig.part<KnobSlider>("growth:slider");
        QTest::mouseClick(slider, Qt::LeftButton, {}, placeOf(slider, 0.512));
        QCOMPARE(rig.edits, 0);
        QCOMPARE(rig.finished, 0);
    }

    void aRunOfStepsIsOneGestureThatEndsAtAPause()
    {
        PanelRig rig;
        QWidget* slider = rig.part("growth:slider");
        slider->setFocus();
        QTest::keyClick(slider, Qt::Key_Left);
        QTest::keyClick(slider, Qt::Key_Left);
        turnWheel(slider, -120);
        QCOMPARE(valueText(rig.values.at("growth")), "0.35");
        QCOMPARE(rig.gestures.size(), 1U);
        QCOMPARE(rig.finished, 0);
        QTRY_COMPARE(rig.finished, 1);
    }

    void anotherKnobOrAnUndoEndsARunOfSteps()
    {
        PanelRig rig;
        QTest::keyClick(rig.part("growth:slider"), Qt::Key_Right);
        QTest::keyClick(rig.part("young:slider"), Qt::Key_Right);
        QCOMPARE(rig.gestures.size(), 2U);
        QCOMPARE(rig.finished, 1);

        rig.set({});
        QTest::keyClick(rig.part("young:slider"), Qt::Key_Right);
        QCOMPARE(rig.gestures.size(), 3U);
        QCOMPARE(rig.number("young"), 2.0);
    }

    void theSliderStopsAtItsRangeAndTheFieldAtTheLimit()
    {
        PanelRig rig;
        QWidget* slider = rig.part("interval:slider");
        QTest::keyClick(slider, Qt::Key_End);
        QTest::keyClick(slider, Qt::Key_Right);
        QCOMPARE(rig.number("interval"), 600.0);
        QTest::keyClick(rig.part("interval:editor"), Qt::Key_Up);
        QCOMPARE(rig.number("interval"), 605.0);

        rig.set({{"interval", 5000.0}});
        QTest::keyClick(rig.part("interval:editor"), Qt::Key_Up);
        QTest::keyClick(slider, Qt::Key_Right);
        QCOMPARE(rig.number("interval"), 5000.0);
        QTest::keyClick(slider, Qt::Key_Left);
        QCOMPARE(rig.number("interval"), 4995.0);
    }

    void theWheelNeedsTheFocus_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"growth:slider", "growth:editor", "shape:editor"}) {
            QTest::newRow(name) << name;
        }
    }

    void theWheelNeedsTheFocus()
    {
        QFETCH(QString, name);
        PanelRig rig;
        QWidget* editor = rig.part(name);
        QCOMPARE(editor->focusPolicy(), Qt::StrongFocus); // The wheel does not give it the focus.
        QVERIFY(!turnWheel(editor, -120));
        QCOMPARE(rig.edits, 0);

        editor->setFocus();
        QVERIFY(turnWheel(editor, -120));
        QCOMPARE(rig.edits, 1);
    }

    void aTouchpadsSmallTurnsAddUp()
    {
        PanelRig rig;
        rig.part("young:slider")->setFocus();
        for (int turn = 0; turn < 5; ++turn) {
            turnWheel(rig.part("young:slider"), 30);
        }
        QCOMPARE(rig.number("young"), 2.0);
    }

    void typedValuesKeepTheirDigitsAndMayPassTheRange()
    {
        PanelRig rig;
        auto* field = rig.part<QLineEdit>("interval:editor");
        enter(field, "912.3456789012");
        QVERIFY(rig.number("interval") == 912.3456789012);
        QCOMPARE(field->text(), "912.3456789012 s");
        QCOMPARE(rig.finished, 1);

        typeOver(field, "45 s");
        QTest::keyClick(field, Qt::Key_Tab);
        QCOMPARE(rig.number("interval"), 45.0);
        QCOMPARE(rig.gestures.size(), 2U);
    }

    void aGermanDesignerReadsAndTypesCommas()
    {
        QLocale::setDefault(QLocale(QLocale::German, QLocale::Germany));
        PanelRig rig;
        auto* field = rig.part<QLineEdit>("growth:editor");
        QCOMPARE(field->text(), "0,5");
        enter(field, "0,35");
        QCOMPARE(rig.number("growth"), 0.35);
        QVERIFY(rig.part<QToolButton>("growth:reset")->text().startsWith("was 0,5"));

        enter(field, "1.000");
        QCOMPARE(rig.number("growth"), 0.35);
        QVERIFY(rig.part<QLabel>("growth:note")->text().contains("Write 1000 or 1,000"));
    }

    void aBadValueIsExplainedAndTheLastGoodOneStays()
    {
        PanelRig rig;
        auto* field = rig.part<QLineEdit>("young:editor");
        auto* note = rig.part<QLabel>("young:note");
        enter(field, "2.5");
        QVERIFY(note->isVisible());
        QVERIFY(note->text().contains("fraction of a count"));
        QCOMPARE(field->text(), "2.5");

        rig.panel.focusSearch();
        QCOMPARE(field->text(), "1");
        QVERIFY(note->isVisible());
        QCOMPARE(rig.edits, 0);

        enter(field, "3");
        QVERIFY(!note->isVisible());
        QCOMPARE(rig.number("young"), 3.0);
    }

    void escapeGivesUpTypingAndOtherEditsDoNotDisturbIt()
    {
        PanelRig rig;
        auto* field = rig.part<QLineEdit>("growth:editor");
        typeOver(field, "1.2");
        rig.set({{"young", 4.0}});
        QCOMPARE(field->text(), "1.2");
        QTest::keyClick(field, Qt::Key_Escape);
        QCOMPARE(field->text(), "0.5");
        QCOMPARE(rig.edits, 0);
    }

    void anEditThatTheDocumentRefusesIsTakenBack()
    {
        PanelRig rig;
        connect(&rig.panel, &KnobPanel::knobEdited, this, [&] { rig.set({}); });
        enter(rig.part("growth:editor"), "1.5");
        QCOMPARE(rig.part<QLineEdit>("growth:editor")->text(), "0.5");
        QVERIFY(!rig.shows("growth:reset"));
    }

    void undoIsTheDocumentsUnlessThereIsTyping()
    {
        PanelRig rig;
        const QSignalSpy undone(rig.panel.addAction("Undo", QKeySequence::Undo),
                                &QAction::triggered);
        auto* field = rig.part<QLineEdit>("growth:editor");
        typeOver(field, "7");
        QTest::keySequence(field, QKeySequence::Undo);
        QCOMPARE(undone.count(), 0);
        QCOMPARE(field->text(), "0.5");

        enter(field, "0.9");
        QTest::keySequence(field, QKeySequence::Undo);
        QCOMPARE(undone.count(), 1);

        rig.panel.focusSearch();
        QTest::keySequence(rig.part("knobSearch"), QKeySequence::Undo);
        QCOMPARE(undone.count(), 2);
    }

    void editorsKeepTheirKeysFromTheClocksShortcuts()
    {
        PanelRig rig;
        const QSignalSpy stepped(rig.panel.addAction("Step", Qt::Key_Right), &QAction::triggered);
        const QSignalSpy played(rig.panel.addAction("Play", Qt::Key_Space), &QAction::triggered);
        rig.part("young:slider")->setFocus();
        QTest::keyClick(rig.part("young:slider"), Qt::Key_Right);
        rig.part("director:editor")->setFocus();
        QTest::keyClick(rig.part("director:editor"), Qt::Key_Space);
        QVERIFY(rig.values == (KnobValues{{"young", 2.0}, {"director", true}}));
        QCOMPARE(stepped.count() + played.count(), 0);
    }

    void dropdownsAndColoursAreEdited()
    {
        PanelRig rig;
        QTest::keyClick(rig.part("shape:editor"), Qt::Key_Down);
        QTest::keyClick(rig.part("shape:editor"), Qt::Key_Down);
        QCOMPARE(valueText(rig.values.at("shape")), "ring");
        QCOMPARE(rig.gestures.size(), 1U);

        rig.panel.showKnob("glow");
        enter(rig.part("glow:editor"), "#F0A");
        QCOMPARE(valueText(rig.values.at("glow")), "#ff00aa");

        QTest::keyClick(rig.part("glow:editor"), Qt::Key_Down, Qt::AltModifier);
        auto* dialog = rig.panel.findChild<QColorDialog*>();
        QCOMPARE(dialog->currentColor(), QColor("#ff00aa"));
        dialog->setCurrentColor(QColor("#102030"));
        dialog->accept();
        QCOMPARE(valueText(rig.values.at("glow")), "#102030");
    }

    void resetGoesToTheBaselineAndNotTheDefault()
    {
        PanelRig rig;
        rig.baseline = {{"growth", 0.75}};
        rig.set({{"growth", 0.4}});
        auto* reset = rig.part<QToolButton>("growth:reset");
        QVERIFY(reset->text().startsWith("was 0.75"));
        QTest::mouseClick(reset, Qt::LeftButton);
        QCOMPARE(rig.number("growth"), 0.75);
        QCOMPARE(rig.finished, 1);
        QVERIFY(!reset->isVisible());
        QVERIFY(rig.part("growth:editor")->hasFocus());
    }

    void aChangedSliderShowsBothPresetsColours()
    {
        PanelRig rig;
        rig.set({{"growth", 1.5}});
        auto* slider = rig.part<KnobSlider>("growth:slider");
        const QImage picture = slider->grab().toImage();
        QCOMPARE(picture.pixelColor(placeOf(slider, 1.5)), Theme::current().colour(1));
        const QPoint mark(static_cast<int>(slider->xOf(0.5)), slider->height() / 2);
        QCOMPARE(picture.pixelColor(mark), Theme::current().colour(0));
    }
};

SOUNDCHECK_TEST(KnobEditingTest)
#include "knob_editing_test.moc"
