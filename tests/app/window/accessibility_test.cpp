#include "app/session/setup_edits.h"
#include "tests/app/window/access_audit.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/game_folder.h"
#include "tests/support/sample_logs.h"
#include "tests/support/test_list.h"
#include "views/theme/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QTest>
#include <QTimer>

using namespace soundcheck;

namespace {

/// The commands whose text promises a window.
void gatherOpeners(const QWidget* menu, QList<QAction*>& openers)
{
    for (QAction* action : menu->actions()) {
        if (action->menu() != nullptr) {
            gatherOpeners(action->menu(), openers);
        } else if (action->text().endsWith("…") && action->isEnabled() && action->isVisible()) {
            openers << action;
        }
    }
}

/// The real window on a few short runs, and an audit of all that it opens.
class Tour : public WindowRig {
public:
    Tour()
    {
        session.document.edit("Little work", [](Setup& setup) {
            setup.scenario.seeds = {4};
            setup.scenario.overrides = {{"sim.maxMinutes", 45.0}};
            setup.goals = {{.name = "Long enough", .runs = {.metric = "minutes"}, .min = 30}};
        });
        settle();
    }

    void inspectWithTabs(QWidget* shown)
    {
        audit.inspect(shown);
        for (QTabWidget* tabs : shown->findChildren<QTabWidget*>()) {
            for (int tab = tabs->count() - 1; tab >= 0 && tabs->window() == shown; --tab) {
                tabs->setCurrentIndex(tab);
                settle();
                audit.inspect(shown);
            }
        }
    }

    /// Inspects and closes the window that `open` brings up, modal or not. `use` goes in between.
    void visit(const std::function<void()>& open, const std::function<void(QWidget*)>& use = {})
    {
        const QWidgetList before = showingWindows();
        bool visited = false;
        QTimer lookout;
        QObject::connect(&lookout, &QTimer::timeout, [&] {
            for (QWidget* opened : showingWindows()) {
                if (!before.contains(opened)) {
                    lookout.stop();
                    inspectAndClose(opened, use);
                    visited = true;
                    return;
                }
            }
        });
        lookout.start(1);
        open();
        waitUntil([&] { return visited; });
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        ++windowsVisited;
    }

    void visit(const char* action, const std::function<void(QWidget*)>& use = {})
    {
        visit([&] { trigger(action); }, use);
    }

    /// Prints them too.
    int countFaults() const
    {
        for (const QString& fault : audit.faults()) {
            qWarning().noquote() << fault;
        }
        return static_cast<int>(audit.faults().size());
    }

    AccessAudit audit;
    int windowsVisited = 0;

private:
    static QWidgetList showingWindows()
    {
        QWidgetList windows = QApplication::topLevelWidgets();
        windows.removeIf([](const QWidget* each) {
            return !each->isVisible() || each->windowType() == Qt::ToolTip;
        });
        return windows;
    }

    void inspectAndClose(QWidget* opened, const std::function<void(QWidget*)>& use)
    {
        // A desktop has a file chooser of its own.
        if (qobject_cast<QFileDialog*>(opened) == nullptr) {
            settle();
            if (use) {
                use(opened);
                settle();
            }
            inspectWithTabs(opened);
        }
        opened->close();
    }
};

std::function<void(QWidget*)> pressing(const char* button)
{
    return [button](QWidget* window) { window->findChild<QAbstractButton*>(button)->click(); };
}

} // namespace

/// Every control has a name, Tab reaches it and shows it, no keys clash, and all fits 1280 × 720.
class AccessibilityTest : public QObject {
    Q_OBJECT

    PrivateHome m_home;

private slots:
    void initTestCase() { applyTheme(ThemeChoice::Light); }

    void theAuditFindsEachKindOfFault()
    {
        QDialog dialog;
        auto* column = new QVBoxLayout(&dialog);
        const auto add = [column](const char* name, QWidget* widget) {
            widget->setObjectName(name);
            column->addWidget(widget);
            return widget;
        };
        add("nameless", new QLineEdit);
        add("mouseOnly", new QPushButton("&Save"))->setFocusPolicy(Qt::NoFocus);
        add("wide", new QPushButton("&Stop"))->setMinimumWidth(1300);
        add("blank", new QWidget)->setFocusPolicy(Qt::TabFocus);
        add("notes", new QPlainTextEdit);
        dialog.show();

        AccessAudit audit;
        audit.inspect(&dialog);
        const std::string faults = audit.faults().join('\n').toStdString();
        QVERIFY_CONTAINS(faults, "nameless/QLineEdit has no accessible name");
        QVERIFY_CONTAINS(faults, "mouseOnly/QPushButton is out of Tab's reach");
        QVERIFY_CONTAINS(faults, "blank/QWidget does not show that it has the focus");
        QVERIFY_CONTAINS(faults, "notes/QPlainTextEdit traps Tab");
        QVERIFY_CONTAINS(faults, "Alt+S is claimed by &Save and &Stop");
        QVERIFY_CONTAINS(faults, "QDialog needs 13");
    }

    void theMainWindowWithEveryTab()
    {
        Tour tour;
        tour.triggerAndAnswer("bookmark", typing("Here"));
        tour.typeValue("population.growth.perWave", "0.3");
        tour.trigger("showHints");
        tour.settle();
        tour.inspectWithTabs(&tour.window);
        QVERIFY(tour.audit.controlsReached() > 80);
        QCOMPARE(tour.countFaults(), 0);
    }

    void tabAndF8GoThroughThePartsInReadingOrder()
    {
        Tour tour;
        QWidgetList parts{tour.find<QWidget>("preset0"),
                          tour.find<QWidget>("knobSearch"),
                          tour.find<QWidget>("goalStrip"),
                          tour.banner(),
                          tour.viewer(),
                          tour.find<QWidget>("panes")->parentWidget()};
        const auto partsVisitedBy = [&](Qt::Key key) {
            QWidgetList visited;
            parts.front()->setFocus();
            int pressesLeft = 300;
            do {
                for (QWidget* part : parts) {
                    if (part->isAncestorOf(QApplication::focusWidget()) &&
                        !visited.endsWith(part)) {
                        visited << part;
                    }
                }
                QTest::keyClick(QApplication::focusWidget(), key);
            } while (!parts.front()->hasFocus() && --pressesLeft > 0);
            if (pressesLeft == 0) {
                visited.clear();
            }
            return visited;
        };
        QCOMPARE(partsVisitedBy(Qt::Key_Tab), parts);
        parts.removeAt(2);
        QCOMPARE(partsVisitedBy(Qt::Key_F8), parts);
    }

    void theMainWindowAtItsFullest()
    {
        Tour tour;
        for (const char* preset : {"v59", "v71", "v75", "v80", "v101", "attrition"}) {
            tour.trigger(QString("add-") + preset);
        }
        // Between them, these knobs have every kind of editor.
        for (const char* words : {"world.", "colour"}) {
            tour.find<QLineEdit>("knobSearch")->setText(words);
            tour.settle();
            tour.audit.inspect(&tour.window);
        }
        tour.session.document.edit("Short", [](Setup& setup) {
            setup.presets.resize(2);
            setup.scenario.overrides = {{"sim.maxMinutes", 0.1}};
        });
        for (const char* command : {"ripenVerdict", "botGame"}) {
            tour.settle();
            tour.trigger(command);
        }
        tour.settle();
        tour.viewer()->setPlaying(false);
        tour.audit.inspect(&tour.window);
        QCOMPARE(tour.countFaults(), 0);
    }

    void everyWindowThatAMenuOpens()
    {
        Tour tour;
        tour.viewer()->setTime(60); // A run that has ended cannot be branched.
        QList<QAction*> openers;
        gatherOpeners(tour.window.menuBar(), openers);
        for (QAction* opener : openers) {
            tour.visit([opener] { opener->trigger(); });
        }
        for (const char* action : {"helpGlossary", "about", "exportChart", "study-bracket"}) {
            tour.session.document.edit("Short", [](Setup& setup) {
                setup.scenario.overrides = {{"sim.maxMinutes", 0.1}};
            });
            tour.visit(action);
        }
        QVERIFY(tour.windowsVisited > 25);
        QCOMPARE(tour.countFaults(), 0);
    }

    void theWindowsThatHoldResultsOrFiles()
    {
        Tour tour;
        tour.visit("sweep", pressing("runExperiment"));
        tour.visit("goals",
                   [&](QWidget* goals) { tour.visit([=] { pressing("addGoal")(goals); }); });

        const std::string log = m_home.file("log.json").toStdString();
        putFile(log, SampleRun().log());
        tour.visit([&] { tour.window.openFiles({QString::fromStdString(log)}); });

        const GameFolder game;
        const QString tuning = QString::fromStdString(game.path("config/tuning.json"));
        tour.visit([&] { tour.window.openFiles({tuning}); });
        answerNextDialog([&](QWidget* dialog) {
            tour.settle();
            pressing("accept")(dialog);
        });
        tour.window.openFiles({tuning});
        tour.waitUntil([&] { return tour.session.document.setup().presets.size() == 3; });
        tour.typeValue("party.interval", "200");
        tour.visit("exportIntoFiles");
        QCOMPARE(tour.countFaults(), 0);
    }
};

SOUNDCHECK_TEST(AccessibilityTest)
#include "accessibility_test.moc"
