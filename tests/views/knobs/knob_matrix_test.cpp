#include "tests/support/checks.h"
#include "tests/support/test_list.h"
#include "tests/views/knobs/knob_fixtures.h"
#include "views/knobs/knob_matrix.h"
#include "views/theme/theme.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTableView>

using namespace soundcheck;

namespace {

/// A matrix on screen whose edits come back as its presets, under Qt's own checks of the model.
struct MatrixRig {
    explicit MatrixRig(const KnobValues& candidate)
        : presets{{.name = "current"}, {.name = "<b>Mine</b>", .knobs = candidate, .colour = 1}}
    {
        QObject::connect(&matrix, &KnobMatrix::knobEdited, &matrix,
                         [this](int preset, const std::string& id, const KnobValue& value) {
                             ++edits;
                             presets.at(preset).knobs[id] = value;
                             matrix.setPresets(presets, 0);
                         });
        matrix.setModel(sampleGame());
        matrix.setPresets(presets, 0);
        matrix.resize(950, 200);
        showActive(matrix);
    }

    QStringList rows() const
    {
        QStringList labels;
        for (int row = 0; row < model->rowCount(); ++row) {
            labels << model->headerData(row, Qt::Vertical).toString();
        }
        return labels;
    }

    void select(int row, int column) const
    {
        table->setFocus();
        table->setCurrentIndex(model->index(row, column));
    }

    std::vector<Preset> presets;
    int edits = 0;
    KnobMatrix matrix;
    QTableView* table = matrix.findChild<QTableView*>();
    QAbstractItemModel* model = table->model();
    QAbstractItemModelTester tester{model};
};

/// Each key goes to whichever widget has the keyboard by then.
void type(const QString& text)
{
    for (const QChar letter : text) {
        QWidget* popup = QApplication::activePopupWidget();
        QWidget* target = popup != nullptr ? popup : QApplication::focusWidget();
        if (letter == '\n') {
            QTest::keyClick(target, Qt::Key_Return);
        } else {
            QTest::keyClick(target, letter.toLatin1());
        }
        QApplication::processEvents();
    }
}

} // namespace

class KnobMatrixTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyTheme(ThemeChoice::Dark); }

    void init()
    {
        QLocale::setDefault(QLocale::c());
        QTest::failOnWarning(QRegularExpression("QAbstractItemView|edit:"));
    }

    void listsOnlyWhatDiffersInTheTablesOrder()
    {
        MatrixRig rig({{"growth", 0.4}, {"interval", 60.0}, {"young", 1.0}});
        QCOMPARE(rig.rows(), (QStringList{"Time between waves", "Growth"}));
        QCOMPARE(rig.model->index(0, 0).data().toString(), "300 s");
        QCOMPARE(rig.model->index(0, 1).data().toString(), "60 s");
        QCOMPARE(rig.model->index(0, 1).data(Qt::ForegroundRole).value<QColor>(),
                 Theme::current().colour(1));
        QCOMPARE(rig.model->headerData(0, Qt::Horizontal).toString(), "current · baseline");
        QVERIFY(rig.model->headerData(1, Qt::Horizontal, Qt::ToolTipRole)
                    .toString()
                    .contains("&lt;b&gt;Mine"));

        rig.presets[1].knobs = {{"delay", 3.0}, {"growth", 0.4}, {"director", true}};
        rig.select(1, 1);
        rig.matrix.setPresets(rig.presets, 0);
        QCOMPARE(rig.rows(), (QStringList{"Start delay", "Growth", "Director"}));
        QCOMPARE(rig.table->currentIndex().row(), 1);
    }

    void typingOverACellEditsThatPreset()
    {
        QLocale::setDefault(QLocale("de_DE"));
        MatrixRig rig({{"growth", 0.4}});
        rig.select(0, 0);
        type("0,123456789\n");
        QCOMPARE(rig.edits, 1);
        QVERIFY(rig.presets[0].knobs == (KnobValues{{"growth", 0.123456789}}));
        QVERIFY(rig.table->hasFocus());
    }

    void aRowGoesOnceThePresetsAgree()
    {
        MatrixRig rig({{"growth", 0.4}});
        rig.select(0, 1);
        type("\n0.5\n");
        QCOMPARE(rig.edits, 1);
        QTRY_VERIFY(rig.rows().isEmpty());
    }

    void aBadValueIsExplainedAndChangesNothing()
    {
        MatrixRig rig({{"young", 2.0}});
        rig.select(0, 1);
        type("9999\n");
        QCOMPARE(rig.edits, 0);
        QVERIFY(
            rig.matrix.findChild<QLabel*>("knobMatrixMessage")->text().contains("past its limit"));
        QCOMPARE(rig.model->index(0, 1).data().toString(), "2");
    }

    void togglesAndDropdownsHaveTheirOwnEditors()
    {
        MatrixRig rig({{"director", true}, {"shape", std::string("circle")}});
        rig.select(1, 1);
        type("\n");
        auto* box = qobject_cast<QComboBox*>(QApplication::focusWidget());
        QVERIFY(box != nullptr);
        QCOMPARE(box->currentText(), "circle");
        QTest::keyClick(box, Qt::Key_Down);
        type("\n");
        QCOMPARE(valueText(rig.presets[1].knobs.at("shape")), "ring");

        rig.select(0, 0);
        type(" ");
        QVERIFY(rig.presets[0].knobs == (KnobValues{{"director", true}}));
    }

    void aKnobIsAddedByNameAndEditedAtOnce()
    {
        MatrixRig rig({});
        rig.matrix.findChild<QLineEdit*>("knobPicker")->setFocus();
        type("delay\n");
        QCOMPARE(rig.rows(), QStringList{"Start delay"});
        type("12\n");
        QVERIFY(rig.presets[1].knobs == (KnobValues{{"delay", 12.0}}));
    }

    void rowsThatChangeNoResultSayWhy()
    {
        MatrixRig rig({{"interval", 60.0}, {"berries", 5.0}});
        rig.matrix.setScenario({.overrides = {{"interval", 90.0}}});
        QCOMPARE(rig.rows(), (QStringList{"Time between waves (locked)", "Berries (not read)"}));
    }

    void eightPresetsFitSideBySide()
    {
        MatrixRig rig({{"interval", 60.0}});
        rig.presets.resize(8, {.name = "A candidate with a long name"});
        rig.matrix.setPresets(rig.presets, 7);
        QCOMPARE(rig.model->columnCount(), 8);
        QTRY_VERIFY(rig.table->columnViewportPosition(7) + rig.table->columnWidth(7) <=
                    rig.table->viewport()->width());
    }
};

SOUNDCHECK_TEST(KnobMatrixTest)
#include "knob_matrix_test.moc"
