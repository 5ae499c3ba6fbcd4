#include "app/window/help/help_commands.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"
#include "views/charts/chart_view.h"
#include "views/help/help_window.h"
#include "views/help/hint_bubble.h"
#include "views/map/map_view.h"
#include "views/theme/theme.h"

#include <QAbstractButton>
#include <QApplication>
#include <QHeaderView>
#include <QLabel>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QTableView>
#include <QTest>
#include <QTimer>
#include <QToolTip>

using namespace soundcheck;

namespace {

constexpr const char* growth = "population.growth.perWave";

/// A window as a launch leaves it, on few seeds.
class Launched : public WindowRig {
public:
    Launched()
    {
        window.resume();
        // The tests' screen is smaller than any that is supported.
        window.resize(1280, 720);
        session.document.edit("Seeds", [](Setup& setup) { setup.scenario.seeds = {12}; });
        settle();
    }

    void quit()
    {
        QTimer refusal;
        QObject::connect(&refusal, &QTimer::timeout, [] {
            if (auto* question = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                for (QAbstractButton* button : question->buttons()) {
                    if (question->buttonRole(button) == QMessageBox::DestructiveRole) {
                        button->click();
                    }
                }
            }
        });
        refusal.start(1);
        window.close();
    }

    std::string hint() const
    {
        const auto* text = window.findChild<QLabel*>("hintText");
        return text != nullptr && text->isVisible() ? text->text().toStdString() : "";
    }

    QSplitter* splitter(Qt::Orientation orientation) const
    {
        for (QSplitter* each : window.centralWidget()->findChildren<QSplitter*>()) {
            if (each->orientation() == orientation) {
                return each;
            }
        }
        return nullptr;
    }

    int knobsWidth() const { return splitter(Qt::Horizontal)->sizes().front(); }
    int mapsHeight() const { return splitter(Qt::Vertical)->sizes().front(); }
    bool isOpen(const QString& category) const
    {
        return find<QAbstractButton>("category:" + category)->isChecked();
    }

    void dragHandle(Qt::Orientation orientation, QPoint by) const
    {
        QWidget* handle = splitter(orientation)->handle(1);
        const QPoint grip = handle->rect().center();
        QTest::mousePress(handle, Qt::LeftButton, {}, grip);
        QTest::mouseMove(handle, grip + by);
        QTest::mouseRelease(handle, Qt::LeftButton, {}, grip);
    }

    QRect placeOf(const QWidget* widget) const
    {
        return {widget->mapTo(&window, QPoint()), widget->size()};
    }
};

std::string toolTipAt(QWidget* widget, QPoint at)
{
    QToolTip::showText({}, "(none)");
    QHelpEvent request(QEvent::ToolTip, at, widget->mapToGlobal(at));
    QApplication::sendEvent(widget, &request);
    return QToolTip::text().toStdString();
}

bool leadsSomewhere(const QUrl& place)
{
    const Manual manual;
    const ManualPage* page = manual.page(place.path());
    return page != nullptr &&
           (!place.hasFragment() ||
            std::ranges::count(page->sections, place.fragment(), &ManualSection::anchor) == 1);
}

} // namespace

/// The manual, the terms, the first hints and the remembered layout, in the real window.
class HelpAndLayoutTest : public QObject {
    Q_OBJECT

    PrivateHome m_home;

private slots:
    void initTestCase() { applyTheme(ThemeChoice::Light); }
    void init() { QSettings().clear(); }

    void f1OpensTheManualAtThePageForEachWindow()
    {
        WindowRig rig;
        rig.press(Qt::Key_F1);
        auto* help = rig.find<HelpWindow>();
        QCOMPARE(help->place(), QUrl("README.md"));

        rig.trigger("sweep");
        rig.waitUntil([&] { return rig.find<QWidget>("sweepWindow")->isActiveWindow(); });
        QTest::keyClick(rig.find<QWidget>("runExperiment"), Qt::Key_F1);
        QCOMPARE(help->place(), QUrl("experiments.md#sweep"));

        // A modal dialog would block the main window's manual.
        QUrl besideDialog;
        rig.triggerAndAnswer("editScenario", [&](QWidget* dialog) {
            QTest::keyClick(dialog, Qt::Key_F1);
            besideDialog = dialog->findChild<HelpWindow*>()->place();
            dialog->close();
        });
        QCOMPARE(besideDialog.path(), "verdicts.md");
    }

    void everyPlaceThatHelpNamesIsInTheManual()
    {
        for (const QUrl& place : HelpCommands::places()) {
            QVERIFY2(leadsSomewhere(place), qPrintable(place.toString()));
        }
    }

    void termsExplainThemselvesWhereTheyAppear()
    {
        WindowRig rig;
        auto* detail = rig.find<QLabel>("verdictDetail");
        for (const char* term : {"<b>Skill gap.", "<b>Interval.", "<b>Paired.", "<b>Seed."}) {
            QVERIFY_CONTAINS(toolTipAt(detail, {5, 5}), term);
        }
        QVERIFY_CONTAINS(toolTipAt(rig.find<MapView>("map0"), {200, 20}), "<b>F.");
        auto* chart = rig.find<ChartView>("seriesChart");
        QVERIFY_CONTAINS(toolTipAt(chart, {30, 8}), "<b>F.");
        QVERIFY_CONTAINS(toolTipAt(chart, {3, chart->height() / 2}), "<b>F.");
        // A knob's own help comes before that of the words in its label.
        QVERIFY_CONTAINS(toolTipAt(rig.find<QWidget>(growth)->findChild<QLabel*>(), {5, 5}),
                         growth);

        rig.trigger("showTable");
        rig.settle();
        const QHeaderView* header = rig.find<QTableView>("resultsTable")->horizontalHeader();
        std::string tips;
        for (int column = 0; column < header->count(); ++column) {
            tips += toolTipAt(header->viewport(), {header->sectionViewportPosition(column) + 5, 5});
        }
        QVERIFY_CONTAINS(tips, "<b>Verdict.");
    }

    void theKeyboardAndAScreenReaderGetTheTermsToo()
    {
        WindowRig rig;
        rig.banner()->setFocus();
        QTest::keyClick(rig.banner(), Qt::Key_F1, Qt::ShiftModifier);
        QVERIFY_CONTAINS(QToolTip::text().toStdString(), "<b>Paired.");
        QVERIFY(rig.banner()->accessibleDescription().startsWith(rig.banner()->headline()));

        auto* add = rig.find<QWidget>("addPreset");
        add->setFocus();
        QVERIFY(add->accessibleDescription().startsWith("Preset. The rules under test"));
    }

    void hintsFollowTheLoopAndTakeNoFocus()
    {
        Launched rig;
        QVERIFY_CONTAINS(rig.hint(), "Move a knob");
        const auto* bubble = rig.find<HintBubble>();
        const auto standsBeside = [&](const char* name) {
            rig.settle();
            const QRect target = rig.placeOf(rig.find<QWidget>(name));
            return rig.window.rect().contains(bubble->geometry()) &&
                   !bubble->geometry().intersects(target) &&
                   bubble->geometry().intersects(target.adjusted(-2, -2, 2, 2));
        };
        QTRY_VERIFY(standsBeside(growth));
        QVERIFY(bubble->y() >= rig.placeOf(rig.find<QWidget>("verdict")).bottom());
        QVERIFY(!bubble->isAncestorOf(QApplication::focusWidget()));

        rig.dragSlider(growth, 0.25, 0.1);
        QVERIFY_CONTAINS(rig.hint(), "Read the verdict");
        QTRY_VERIFY(standsBeside("verdict"));
        const QWidget* focus = QApplication::focusWidget();
        QTest::mouseClick(rig.find<QWidget>("nextHint"), Qt::LeftButton);
        QCOMPARE(QApplication::focusWidget(), focus);
        QTRY_VERIFY(standsBeside("seedChart"));

        QTest::keyClick(rig.find<QWidget>("seedChart"), Qt::Key_Right);
        QTest::keyClick(rig.find<QWidget>("seedChart"), Qt::Key_Return);
        QTRY_VERIFY(standsBeside("playButton"));
        rig.trigger("play");
        rig.trigger("play");
        QTRY_VERIFY(standsBeside("exportButton"));
        rig.trigger("exportReport");
        QCOMPARE(rig.hint(), "");
    }

    void hintsAreRememberedDismissedAndShownAgain()
    {
        Launched().find<QAbstractButton>("nextHint")->click();
        {
            const Launched rig;
            QVERIFY_CONTAINS(rig.hint(), "Read the verdict");
            rig.press(Qt::Key_Escape);
            QCOMPARE(rig.hint(), "");
        }
        const Launched rig;
        QCOMPARE(rig.hint(), "");
        rig.trigger("showHints");
        QVERIFY_CONTAINS(rig.hint(), "Move a knob");
    }

    void theLayoutComesBackAndCanBeReset()
    {
        int knobsWidth = 0;
        int mapsHeight = 0;
        {
            Launched rig;
            rig.dragHandle(Qt::Horizontal, {40, 0});
            rig.dragHandle(Qt::Vertical, {0, -60});
            knobsWidth = rig.knobsWidth();
            mapsHeight = rig.mapsHeight();
            rig.find<QAbstractButton>("category:Spawner")->click();
            rig.find<QAbstractButton>("category:Legends")->click();
            rig.trigger("showKnobs");
            rig.trigger("helpManual");
            rig.find<HelpWindow>()->resize(610, 420);
            // The maps are hidden as it closes, and must not come back with no height.
            rig.trigger("enlargePanes");
            rig.quit();
        }
        Launched rig;
        QCOMPARE(knobsWidth, 350);
        QCOMPARE(rig.knobsWidth(), knobsWidth);
        QVERIFY(std::abs(rig.mapsHeight() - mapsHeight) <= 4);
        QVERIFY(rig.isOpen("Game flow") && !rig.isOpen("Spawner") && rig.isOpen("Legends"));
        QVERIFY(rig.find<QWidget>("knobMatrix")->isVisible());
        rig.trigger("helpManual");
        QCOMPARE(rig.find<HelpWindow>()->size(), QSize(610, 420));

        rig.trigger("enlargeMaps");
        rig.trigger("resetLayout");
        rig.window.resize(1280, 720);
        rig.settle();
        QCOMPARE(rig.knobsWidth(), 310);
        QVERIFY(rig.mapsHeight() > mapsHeight + 20);
        QVERIFY(rig.isOpen("Spawner") && !rig.isOpen("Legends"));
        QVERIFY(rig.find<QWidget>("overviewPane")->isVisible());
        QVERIFY(rig.find<HelpWindow>()->width() > 610);
    }

    void aDamagedOrOversizedLayoutDoesNoHarm_data()
    {
        QTest::addColumn<QVariant>("value");
        QTest::newRow("text") << QVariant("rubbish");
        QTest::newRow("negative") << QVariant(-40);
        QTest::newRow("large") << QVariant(5000);
        QTest::newRow("a larger screen's") << QVariant(QSize(7000, 4000));
    }

    void aDamagedOrOversizedLayoutDoesNoHarm()
    {
        QFETCH(QVariant, value);
        for (const char* key :
             {"geometry", "hintsSeen", "layout/knobsWidth", "layout/mapsPercent", "layout/tab",
              "layout/closedCategories", "layout/sizes/helpWindow"}) {
            QSettings().setValue(key, value);
        }
        const Launched rig;
        QCOMPARE(rig.knobsWidth(), 310);
        QVERIFY(rig.mapsHeight() > rig.splitter(Qt::Vertical)->sizes().back());
        QVERIFY(rig.isOpen("Spawner") && rig.find<QWidget>("overviewPane")->isVisible());
        rig.trigger("helpManual");
        const QSize size = rig.find<HelpWindow>()->size();
        QCOMPARE(size.boundedTo(rig.window.screen()->availableSize()).expandedTo({600, 400}), size);
    }

    void theThemeFollowsTheSystemUnlessOneIsChosen()
    {
        WindowRig rig;
        const auto switchSystemTo = [&](const char* theme) {
            qputenv("GTK_THEME", theme);
            QEvent change(QEvent::ThemeChange);
            QApplication::sendEvent(&rig.window, &change);
            rig.settle();
        };
        switchSystemTo("Adwaita:dark");
        QVERIFY(Theme::current().dark);
        switchSystemTo("Adwaita");
        QVERIFY(!Theme::current().dark);
        rig.trigger("light");
        switchSystemTo("Adwaita:dark");
        QVERIFY(!Theme::current().dark);
    }

    void aClickOutsideTheKnobsEndsTyping()
    {
        Launched rig;
        rig.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&rig.window));
        auto* box = rig.find<QWidget>(QString(growth) + ":editor");
        box->setFocus();
        QTest::keyClick(box, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(box, "0.25");
        QTest::mouseClick(box, Qt::LeftButton);
        QVERIFY(box->hasFocus());

        QTest::mouseClick(rig.find<QWidget>("seedChart"), Qt::LeftButton, {}, {2, 2});
        rig.settle();
        QVERIFY(rig.viewer()->hasFocus());
        QCOMPARE(rig.selectedValue(growth), 0.25);
    }
};

SOUNDCHECK_TEST(HelpAndLayoutTest)
#include "help_and_layout_test.moc"
