#include "model/knobs/curve.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"
#include "views/charts/chart_view.h"
#include "views/questions/question_pane.h"
#include "views/run/run_viewer.h"
#include "views/verdict/verdict_banner.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QTabBar>
#include <QTableView>
#include <QToolButton>

using namespace soundcheck;

namespace {

void choose(QComboBox* box, const QString& text)
{
    box->setCurrentIndex(box->findText(text));
    emit box->activated(box->currentIndex());
}

/// Opens the menu, and triggers the item at the end of a path through it.
void pick(QMenu* menu, const QStringList& path)
{
    emit menu->aboutToShow();
    for (const QString& text : path) {
        const QList<QAction*> actions = menu->actions();
        const auto item = std::ranges::find(actions, text,
                                            [](QAction* each) { return each->text().remove('&'); });
        if (item == actions.end()) {
            throw std::runtime_error("the menu has no " + text.toStdString());
        }
        menu = QMenu::menuInAction(*item);
        if (menu == nullptr) {
            (*item)->trigger();
        }
    }
}

QPoint pixelIn(const ChartView* chart, double x, double y)
{
    return chart->chartLayout().toPixel(x, y).toPoint();
}

void drag(ChartView* chart, QPoint from, QPoint to)
{
    QTest::mousePress(chart, Qt::LeftButton, {}, from);
    QTest::mouseMove(chart, (from + to) / 2);
    QTest::mouseMove(chart, to);
    QTest::mouseRelease(chart, Qt::LeftButton, {}, to);
}

void awaitAnswer(WindowRig& rig, const char* pane)
{
    rig.waitUntil([&] { return !rig.find<QuestionPane>(pane)->isStale(); });
    rig.settle();
}

} // namespace

class QuestionsWindowTest : public QObject {
    Q_OBJECT

    PrivateHome m_home;

private slots:
    void theVerdictAndEachChartAreChosenWhereTheyAreShown()
    {
        WindowRig rig;
        rig.settle();
        QCOMPARE(rig.find<QTabBar>("paneTabs")->count(), 7);
        const BatchPtr before = rig.comparison().outcomes[0][0].batch;
        QMenu* measures = rig.find<QToolButton>("measureChoice")->menu();
        pick(measures, {"Soundsystems lost"});
        rig.settle();
        QCOMPARE(rig.comparison().outcomes[0][0].batch, before);
        QVERIFY(rig.banner()->headline().contains("soundsystems lost", Qt::CaseInsensitive));
        QCOMPARE(rig.find<ChartView>("seedChart")->chart().x.name, "Soundsystems lost");

        auto* series = rig.find<ChartView>("seriesChart");
        pick(series->findChild<QToolButton*>("chartChoice")->menu(), {"Biggest siege, by wave"});
        QCOMPARE(series->chart().x.name, "Wave");

        pick(measures, {"The skill gap", "From fair", "to good"});
        rig.settle();
        QCOMPARE(rig.comparison().gapBase().id, "fair");
        QCOMPARE(rig.comparison().players.back().id, "good");
    }

    void aMeasureIsBuiltFromMenusAndSaved()
    {
        WindowRig rig;
        rig.settle();
        rig.triggerAndAnswer("newMeasure", [&](QWidget* dialog) {
            auto* formula = dialog->findChild<QLineEdit*>("measureFormula");
            const auto* value = dialog->findChild<QLabel*>("measureValue");
            formula->setText("minutes / wavs");
            QVERIFY(value->text().contains("Did you mean waves?"));
            choose(dialog->findChild<QComboBox*>("builderForm"), "Whether the first is such");
            choose(dialog->findChild<QComboBox*>("builderField"), "Whose place");
            QTRY_VERIFY(value->text().startsWith("On seed"));
            static_cast<QDialog*>(dialog)->accept();
        });
        rig.settle();
        const OwnMeasure built{"First fall is home",
                               R"(first("kind:fall place:home") == first("kind:fall"))"};
        QVERIFY(rig.session.document.setup().scenario.measures == std::vector{built});
        QCOMPARE(rig.comparison().headlineInfo().kind, MetricKind::Rate);
        const double rate = rig.comparison().outcomes[0][0].summaries.back().mean;

        rig.saveAs(m_home.file("measured.soundcheck"));
        WindowRig again;
        again.open(m_home.file("measured.soundcheck"));
        again.trigger("showThisrun");
        again.settle();
        QCOMPARE(again.comparison().headlineInfo().id, built.name);
        QCOMPARE(again.comparison().outcomes[0][0].summaries.back().mean, rate);

        pick(again.find<QToolButton>("measureChoice")->menu(),
             {"Remove a measure", "First fall is home"});
        again.settle();
        QCOMPARE(again.comparison().headlineInfo().id, "minutes");
    }

    void aBrushFiltersTheChartsAndTheSeedPicker()
    {
        WindowRig rig;
        rig.settle();
        const QString verdict = rig.banner()->headline();
        const double median = rig.comparison().outcomes[1][1].summaries[0].median;
        auto* seeds = rig.find<ChartView>("seedChart");
        drag(seeds, pixelIn(seeds, median, 0.6), pixelIn(seeds, median + 15, 1.2));
        rig.waitUntil([&] { return rig.find<QLabel>("filterNote")->isVisible(); });
        QVERIFY(rig.find<QLineEdit>("runFilter")->text().startsWith("minutes >= "));
        QVERIFY(rig.find<QLabel>("filterNote")->text().contains("no verdict"));
        QCOMPARE(rig.banner()->headline(), verdict);
        for (const Qt::Key key : {Qt::Key_W, Qt::Key_N, Qt::Key_N, Qt::Key_B}) {
            rig.press(key);
            rig.settle();
            QVERIFY_NEAR(rig.session.watcher.runToBranch()->replay->result().metrics[0],
                         median + 7.5, 8.5);
        }
        rig.find<QLineEdit>("runFilter")->clear();
        rig.waitUntil([&] { return !rig.find<QLabel>("filterNote")->isVisible(); });
    }

    void aCurveIsDraggedAndAWaveIsPlayed()
    {
        WindowRig rig;
        rig.trigger("showPacing");
        rig.trigger("enlargePanes");
        awaitAnswer(rig, "pacingPane");
        auto* curve = rig.find<ChartView>("pacingChart5");
        auto* health = rig.find<ChartView>("pacingChart3");
        QCOMPARE(curve->chart().title, "Growth per wave");
        const std::vector<ChartPoint> before = health->chart().series[1].points;
        const double top = *curve->chart().y.max;
        drag(curve, pixelIn(curve, 4, top) - QPoint(0, 2), pixelIn(curve, 6, top) - QPoint(0, 2));
        const KnobValues& knobs = rig.session.document.selectedPreset().knobs;
        QCOMPARE(valueText(knobs.at(curveIdOf("population.growth.perWave"))),
                 "4..6:" + valueText(top));
        awaitAnswer(rig, "pacingPane");
        QCOMPARE(health->chart().series[1].points[3].y, before[3].y);
        QVERIFY(health->chart().series[1].points[6].y > before[6].y);

        QTest::mouseClick(health, Qt::LeftButton, {}, pixelIn(health, 5, 0));
        rig.settle();
        QVERIFY(rig.viewer()->isVisible());
        QCOMPARE(rig.session.watcher.runs().front().replay->frameAt(rig.viewer()->time()).wave, 5);

        rig.session.document.undoStack().undo();
        QCOMPARE(rig.session.document.selectedPreset().knobs.size(), 1U);
    }

    void aBarOpensSuchAMomentAndTheListCountsIt()
    {
        WindowRig rig;
        rig.trigger("showCauses");
        awaitAnswer(rig, "causesPane");
        auto* bars = rig.find<ChartView>("perRunChart");
        const QString species = QString::fromStdString(bars->chart().x.categories.front());
        const ChartSeries& first = bars->chart().series.front();
        QTest::mouseClick(
            bars, Qt::LeftButton, {},
            bars->chartLayout().placeOf(bars->chart(), first, first.points.front()).toPoint() +
                QPoint(0, 6));
        rig.settle();
        const double opened = rig.viewer()->time();

        rig.trigger("showEvents");
        rig.find<QLineEdit>("eventSearch")->setText("kind:fall species:" + species);
        auto* list = rig.find<QTableView>("eventTable");
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualRect(list->model()->index(0, 1)).center());
        QVERIFY_NEAR(rig.viewer()->time() - opened, 3, 0.6);

        answerNextDialog([](QWidget* dialog) { static_cast<QDialog*>(dialog)->accept(); });
        pick(rig.find<QWidget>("countEvents")->findChild<QMenu*>(),
             {"Fall count, species " + species + "…"});
        rig.settle();
        QCOMPARE(rig.comparison().headlineInfo().formula,
                 "count(\"kind:fall species:" + species.toStdString() + "\")");
    }
};

SOUNDCHECK_TEST(QuestionsWindowTest)
#include "questions_window_test.moc"
