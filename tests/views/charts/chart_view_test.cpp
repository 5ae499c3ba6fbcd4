#include "tests/support/test_list.h"
#include "views/charts/chart_view.h"

#include "tests/support/checks.h"
#include "tests/views/charts/sample_charts.h"
#include "views/charts/chart_export_dialog.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QMimeData>
#include <QPushButton>
#include <QSignalSpy>
#include <QSpinBox>
#include <QTemporaryDir>
#include <QTextDocumentFragment>
#include <QToolButton>
#include <QToolTip>

using namespace soundcheck;

class ChartViewTest : public QObject {
    Q_OBJECT

    std::unique_ptr<ChartView> m_view;

    QPoint at(double x, double y) const { return m_view->chartLayout().toPixel(x, y).toPoint(); }
    Viewport shown() const { return m_view->chartLayout().view; }

    QString tipAt(double x, double y)
    {
        QTest::mouseMove(m_view->windowHandle(), at(x, y));
        return QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText();
    }

    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::mousePress(m_view.get(), Qt::LeftButton, modifiers, from);
        QTest::mouseMove(m_view.get(), to);
        QTest::mouseRelease(m_view.get(), Qt::LeftButton, modifiers, to);
    }

    void turnWheel(QPoint where, int notches)
    {
        QWheelEvent event(where, m_view->mapToGlobal(where), {}, {0, 120 * notches}, {}, {},
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(m_view.get(), &event);
    }

    ChartExportDialog* openExportDialog()
    {
        m_view->findChild<QAction*>("exportChart")->trigger();
        return m_view->findChild<ChartExportDialog*>();
    }

private slots:
    void init()
    {
        applyTheme(ThemeChoice::Light);
        m_view = std::make_unique<ChartView>();
        m_view->setChart(lineAndDots());
        m_view->resize(600, 300);
        m_view->show();
        QVERIFY(QTest::qWaitForWindowExposed(m_view.get()));
    }

    void cleanup() { m_view.reset(); }

    void hoveringGivesValuesWithUnitsAndNamesAsText()
    {
        QCOMPARE(tipAt(20, 60), "dots\nTime: 20 minutes\nPower: 60 F\nSeed 1000");
        QCOMPARE(tipAt(50, 80), "dots\nTime: 50 minutes\nPower: at least 80 F");
        QCOMPARE(tipAt(90, 30), "<b>line</b> & co\nTime: 100 minutes\nPower: 20 F");
    }

    void aClickReportsThePointAndTheX()
    {
        const QSignalSpy points(m_view.get(), &ChartView::pointClicked);
        const QSignalSpy xs(m_view.get(), &ChartView::xClicked);
        QTest::mouseClick(m_view.get(), Qt::LeftButton, {}, at(20, 60) + QPoint(0, 3));
        QCOMPARE(points.value(0), (QVariantList{1, qint64{2}}));
        QVERIFY_NEAR(xs.value(0).value(0).toDouble(), 20, 0.2);

        QTest::mouseClick(m_view.get(), Qt::LeftButton, {}, {20, 8});
        QCOMPARE(xs.size(), 1);
    }

    void aDraggedBoxZoomsAndIsNoClick()
    {
        const QSignalSpy xs(m_view.get(), &ChartView::xClicked);
        drag(at(40, 90), at(60, 50));
        QVERIFY_NEAR(shown().x.low, 40, 0.3);
        QVERIFY_NEAR(shown().y.high, 90, 0.5);
        QVERIFY(xs.isEmpty());

        drag(at(55, 70), at(45, 70), Qt::ShiftModifier);
        QVERIFY_NEAR(shown().x.low, 50, 0.4);

        auto* reset = m_view->findChild<QToolButton*>("chartResetZoom");
        QVERIFY(reset->isVisible());
        QTest::mouseClick(reset, Qt::LeftButton);
        QCOMPARE(shown(), wholeView(m_view->chart()));
        QVERIFY(!reset->isVisible());
    }

    void theWheelZoomsAboutThePointerAndNoFurtherOutThanTheData()
    {
        turnWheel(at(25, 50), 3);
        QVERIFY_NEAR(shown().x.span(), 51.2, 0.01);
        QVERIFY_NEAR((25 - shown().x.low) / shown().x.span(), 0.25, 0.01);
        turnWheel(at(25, 50), -10);
        QVERIFY(!m_view->isZoomed());
    }

    void aZoomOutlivesNewDataButNotNewAxes()
    {
        turnWheel(at(25, 50), 3);
        Chart chart = lineAndDots();
        chart.series.pop_back();
        chart.series[0].points[1].y = 90;
        m_view->setChart(chart);
        QVERIFY(m_view->isZoomed());
        chart.y.name = "Waves";
        m_view->setChart(chart);
        QVERIFY(!m_view->isZoomed());
    }

    void theKeyboardWalksPicksAndZooms()
    {
        const QSignalSpy points(m_view.get(), &ChartView::pointClicked);
        for (const auto key : {Qt::Key_Right, Qt::Key_Down, Qt::Key_Right, Qt::Key_Return}) {
            QTest::keyClick(m_view.get(), key);
        }
        QCOMPARE(points.value(0), (QVariantList{1, qint64{5}}));
        QTest::keyClick(m_view.get(), Qt::Key_Plus);
        QCOMPARE(shown().x.span(), 50);
        QTest::keyClick(m_view.get(), Qt::Key_0);
        QVERIFY(!m_view->isZoomed());
    }

    void theCursorAndTheHighlightComeAndGo()
    {
        const QImage plain = m_view->grab().toImage();
        m_view->setCursorX(35);
        QVERIFY(isInk(m_view->grab().toImage(), at(35, 100) + QPoint(0, 2), Theme::light().text));
        m_view->setCursorX(1e9);
        QCOMPARE(m_view->grab().toImage(), plain);

        m_view->setHighlightedTag(2);
        m_view->setChart(lineAndDots());
        QVERIFY(isInk(m_view->grab().toImage(), at(20, 60), Theme::light().text));
        m_view->setHighlightedTag(-1);
        QCOMPARE(m_view->grab().toImage(), plain);
    }

    void itDimsWhenStaleAndFollowsTheTheme()
    {
        const auto lineIs = [&](const Theme& theme) {
            return isInk(m_view->grab().toImage(), at(60, 20), theme.colour(0));
        };
        QVERIFY(lineIs(Theme::light()));
        m_view->setStale(true);
        QVERIFY(!lineIs(Theme::light()));
        m_view->setStale(false);
        applyTheme(ThemeChoice::Dark);
        QTRY_VERIFY(lineIs(Theme::night()));
    }

    void theMenuCopiesThePictureAndTheData()
    {
        m_view->findChild<QAction*>("copyPicture")->trigger();
        QCOMPARE(QApplication::clipboard()->image().size(), QSize(1800, 900));
        m_view->findChild<QAction*>("copyData")->trigger();
        QVERIFY(QApplication::clipboard()->text().contains("dots,20,60,,,no,Seed 1000\n"));
    }

    void theDialogCopiesAnyFormat()
    {
        ChartExportDialog* dialog = openExportDialog();
        dialog->findChild<QComboBox*>("chartFormat")->setCurrentText("PDF");
        QTest::mouseClick(dialog->findChild<QPushButton*>("chartCopy"), Qt::LeftButton);
        QVERIFY(QApplication::clipboard()->mimeData()->data("application/pdf").startsWith("%PDF"));
    }

    void theDialogSavesAtTheChosenSizeAndSurvivesABadPath()
    {
        const QTemporaryDir folder;
        ChartExportDialog* dialog = openExportDialog();
        dialog->findChild<QSpinBox*>("chartWidth")->setValue(400);
        dialog->findChild<QSpinBox*>("chartDensity")->setValue(1);
        dialog->saveTo(folder.filePath("absent/chart.png"));
        QTRY_VERIFY(dialog->findChild<QLabel*>("chartExportProblem")->text().contains("absent"));
        QVERIFY(dialog->isVisible());

        QTest::mouseClick(dialog->findChild<QPushButton*>("chartSave"), Qt::LeftButton);
        auto* chooser = dialog->findChild<QFileDialog*>();
        chooser->setDirectory(folder.path());
        QTest::keyClick(chooser->focusWidget(), Qt::Key_Return);
        QTRY_COMPARE(QImage(folder.filePath("sample.png")).size(), QSize(400, 450));
    }
};

SOUNDCHECK_TEST(ChartViewTest)
#include "chart_view_test.moc"
