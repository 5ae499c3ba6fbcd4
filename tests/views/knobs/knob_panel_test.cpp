#include "model/games/coven_rush/knobs/assembly.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"
#include "tests/views/knobs/panel_rig.h"
#include "views/knobs/category_header.h"
#include "views/theme/theme.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QToolTip>

#include <algorithm>

using namespace soundcheck;

namespace {

ModelDescription builtinKnobs()
{
    return {.id = "siege", .name = "siege model", .registry = covenRushKnobs()};
}

/// Opens the widget's context menu as the menu key would, and chooses from it if it can.
bool chooseFromMenu(QWidget* widget, const QString& text)
{
    QContextMenuEvent event(QContextMenuEvent::Keyboard, {}, widget->mapToGlobal(QPoint()));
    QApplication::sendEvent(widget, &event);
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    if (menu == nullptr) {
        return false;
    }
    for (QAction* action : menu->actions()) {
        if (action->text() == text && action->isEnabled()) {
            menu->setActiveAction(action);
            QTest::keyClick(menu, Qt::Key_Return);
            return true;
        }
    }
    menu->close();
    return false;
}

qsizetype rowsShowing(const KnobPanel& panel)
{
    return std::ranges::count_if(panel.findChildren<KnobRow*>(), &QWidget::isVisible);
}

} // namespace

class KnobPanelTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QLocale::setDefault(QLocale::c());
        applyTheme(ThemeChoice::Light);
    }

    void aClosedCategoryIsBuiltWhenItOpens()
    {
        const PanelRig rig;
        QVERIFY(rig.shows("interval") && rig.shows("growth") && rig.shows("shape"));
        QVERIFY(rig.part("glow") == nullptr);
        QTest::mouseClick(rig.part("category:Paint"), Qt::LeftButton);
        QVERIFY(rig.shows("glow"));
        QTest::keyClick(rig.part("category:Paint"), Qt::Key_Space);
        QVERIFY(!rig.shows("glow"));
    }

    void aCategoryCountsItsChanges()
    {
        PanelRig rig;
        rig.baseline = {{"young", 2.0}, {"interval", 60.0}};
        rig.set({{"growth", 1.0}, {"interval", 60.0}, {"glow", std::string("#000000")}});
        QCOMPARE(rig.part<CategoryHeader>("category:Flow")->changedCount(), 0);
        QCOMPARE(rig.part<CategoryHeader>("category:Spawner")->changedCount(), 2);
        QCOMPARE(rig.part<CategoryHeader>("category:Paint")->changedCount(), 1);
    }

    void advancedRowsShowWhenAskedForOrChanged()
    {
        PanelRig rig;
        QVERIFY(!rig.shows("delay"));
        QTest::mouseClick(rig.part("category:Flow:advanced"), Qt::LeftButton);
        QVERIFY(rig.shows("delay"));
        QTest::mouseClick(rig.part("category:Flow:advanced"), Qt::LeftButton);
        QVERIFY(!rig.shows("delay"));
        rig.set({{"delay", 5.0}});
        QVERIFY(rig.shows("delay"));
    }

    void searchFindsIdsLabelsAndHelp()
    {
        const PanelRig rig;
        const std::map<QString, QString> found{{"SIM.max", "sim.maxWaves"},
                                               {"waves between", "interval"},
                                               {"countdown", "delay"},
                                               {"glow", "glow"}};
        for (const auto& [words, id] : found) {
            typeOver(rig.part("knobSearch"), words);
            QVERIFY2(rig.shows(id), qPrintable(words));
            QCOMPARE(rowsShowing(rig.panel), 1);
        }
        typeOver(rig.part("knobSearch"), "zebra");
        QVERIFY(rig.shows("knobRemark") && !rig.shows("category:Flow"));

        QTest::keyClick(rig.part("knobSearch"), Qt::Key_Escape);
        QVERIFY(rig.shows("interval"));
        QVERIFY(!rig.shows("glow") && !rig.shows("delay") && !rig.shows("knobRemark"));
    }

    void theChangedFilterKeepsTheRowBeingEdited()
    {
        PanelRig rig;
        rig.set({{"young", 2.0}, {"glow", std::string("#000000")}});
        QTest::keyClick(rig.part("changedOnly"), Qt::Key_Space);
        QCOMPARE(rowsShowing(rig.panel), 2);
        QVERIFY(rig.shows("glow"));

        QTest::keyClick(rig.part("young:slider"), Qt::Key_Left);
        QCOMPARE(rig.number("young"), 1.0);
        QVERIFY(rig.shows("young"));
    }

    void anUnreadKnobIsHiddenOrDimmedWithTheReason()
    {
        PanelRig rig;
        QVERIFY(!rig.shows("berries") && !rig.shows("category:Spawner:advanced"));
        rig.set({{"berries", 9.0}});
        QCOMPARE(rig.part<QLabel>("berries:note")->text(),
                 "The sample model does not read this knob.");
        rig.set({});
        QVERIFY(!rig.shows("berries"));
        typeOver(rig.part("knobSearch"), "berr");
        QVERIFY(rig.shows("berries:note"));
    }

    void anotherModelOfTheSameRegistryListsItsOwnKnobs()
    {
        ModelDescription model = sampleGame();
        PanelRig rig(model);
        model.id = "other";
        rig.panel.setModel(model);
        QCOMPARE(rowsShowing(rig.panel), 1);
        QVERIFY(rig.shows("berries"));

        rig.panel.setModel(builtinKnobs());
        QVERIFY(rig.part("berries") == nullptr);
        QVERIFY(rig.shows("party.interval"));
    }

    void namedPlayersLockWhatTheyAllSet()
    {
        PanelRig rig;
        rig.panel.setScenario({.players = {"idle", "good"}});
        QVERIFY(!rig.part("skill:editor")->isEnabled() && !rig.part("skill:slider")->isEnabled());
        QVERIFY(rig.part<QLabel>("skill:note")->text().contains("idle 0 · good 5"));

        rig.panel.setScenario({.players = {"good", "rash"}});
        QVERIFY(rig.part("skill:editor")->isEnabled());
        QVERIFY(rig.part<QLabel>("skill:note")->text().contains("good 5"));

        rig.panel.setScenario({});
        QVERIFY(!rig.shows("skill:note"));
    }

    void theMenuOverridesAKnobAndStops()
    {
        PanelRig rig;
        Scenario scenario;
        connect(
            &rig.panel, &KnobPanel::overrideRequested, this,
            [&](const std::string& id, const KnobValue& value) { scenario.overrides[id] = value; });
        connect(&rig.panel, &KnobPanel::overrideRemoved, this,
                [&](const std::string& id) { scenario.overrides.erase(id); });
        rig.set({{"interval", 60.0}});
        QVERIFY(chooseFromMenu(rig.part("interval:editor"), "Apply to all presets"));
        QVERIFY(scenario.overrides == rig.values);

        rig.panel.setScenario(scenario);
        rig.set({{"interval", 90.0}});
        QCOMPARE(rig.part<QLineEdit>("interval:editor")->text(), "60 s");
        QVERIFY(!rig.part("interval:editor")->isEnabled());
        QVERIFY(rig.part<QLabel>("interval:note")->text().contains("own value is 90 s"));

        QVERIFY(chooseFromMenu(rig.part("interval:note"), "Stop overriding"));
        QVERIFY(scenario.overrides.empty());
    }

    void theMenuResetsAndCopies()
    {
        PanelRig rig;
        QVERIFY(!chooseFromMenu(rig.part("growth:slider"), "Reset to default"));
        rig.baseline = {{"growth", 1.0}};
        rig.set(rig.baseline);
        QVERIFY(chooseFromMenu(rig.part("growth:slider"), "Reset to default"));
        QCOMPARE(rig.number("growth"), 0.5);
        QCOMPARE(rig.finished, 1);

        QVERIFY(chooseFromMenu(rig.part("shape:editor"), "Copy id"));
        QCOMPARE(QApplication::clipboard()->text(), "shape");
    }

    void helpIsOnF1()
    {
        PanelRig rig;
        rig.panel.showKnob("delay");
        QVERIFY(rig.part("delay:editor")->hasFocus());
        QTest::keyClick(rig.part("delay:editor"), Qt::Key_F1);
        for (const char* part : {"&lt;first&gt; countdown", "Id: delay", "Default: 0",
                                 "Range: 0 to 60, or type 0 to 5000", "A game rule"}) {
            QVERIFY_CONTAINS(QToolTip::text().toStdString(), part);
        }
        QToolTip::hideText();
    }

    void tabGoesDownThePanelWhateverOrderRowsWereBuiltIn()
    {
        PanelRig rig;
        QTest::mouseClick(rig.part("category:Flow:advanced"), Qt::LeftButton);
        rig.panel.focusSearch();
        for (const char* name : {"changedOnly", "category:Flow", "category:Flow:advanced",
                                 "interval:editor", "interval:slider", "delay:editor",
                                 "delay:slider", "category:Spawner", "growth:editor"}) {
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
            QCOMPARE(QApplication::focusWidget()->objectName(), name);
        }
    }

    void aWideSearchFillsInByPartsAndLeavesNothingOut()
    {
        const PanelRig rig(builtinKnobs());
        QVERIFY(rig.panel.findChildren<KnobRow*>().size() < 20);
        typeOver(rig.part("knobSearch"), "species.");
        const auto isSpecies = [](const Knob& knob) { return knob.id.starts_with("species."); };
        const auto all = std::ranges::count_if(covenRushKnobs()->knobs(), isSpecies);
        QVERIFY(all > 48 && rowsShowing(rig.panel) < all);
        QTRY_VERIFY_WITH_TIMEOUT(rowsShowing(rig.panel) >= all, 60'000);
    }

    void enterGoesFromTheSearchToTheBestMatch()
    {
        const PanelRig rig(builtinKnobs());
        typeOver(rig.part("knobSearch"), "growth per wave");
        QCoreApplication::processEvents();
        QTest::keyClick(rig.part("knobSearch"), Qt::Key_Return);
        const auto rows = rig.panel.findChildren<KnobRow*>();
        const auto focused = std::ranges::find_if(
            rows, [&](const KnobRow* row) { return row->isAncestorOf(rig.panel.focusWidget()); });
        QVERIFY(focused != rows.end());
        QCOMPARE((*focused)->knob().id, "population.growth.perWave");
    }

    void aSearchListsTheBestMatchFirst()
    {
        const PanelRig rig(builtinKnobs());
        typeOver(rig.part("knobSearch"), "bat");
        const auto topRow = [&] {
            std::map<int, std::string> byHeight;
            for (const KnobRow* row : rig.panel.findChildren<KnobRow*>()) {
                if (row->isVisible()) {
                    byHeight[row->mapTo(&rig.panel, QPoint()).y()] = row->knob().id;
                }
            }
            return QString::fromStdString(byHeight.empty() ? "" : byHeight.begin()->second);
        };
        QTRY_VERIFY2(topRow().split('.').contains("bat"), qPrintable(topRow()));
        QVERIFY(!rig.shows("combat.homeHealth"));
        typeOver(rig.part("knobSearch"), "ndsystemHea");
        QTRY_VERIFY(rig.shows("combat.soundsystemHealth"));
    }

    void everyBuiltinKnobIsFoundByItsId()
    {
        const PanelRig rig(builtinKnobs());
        for (const Knob& knob : covenRushKnobs()->knobs()) {
            const QString id = QString::fromStdString(knob.id);
            rig.part<QLineEdit>("knobSearch")->setText(id);
            QTRY_VERIFY2(rig.shows(id + ":editor"), knob.id.c_str());
        }
    }

    void showKnobScrollsToIt()
    {
        PanelRig rig(builtinKnobs());
        rig.panel.showKnob("look.enragedColour");
        QTRY_VERIFY(!rig.part("look.enragedColour:editor")->visibleRegion().isEmpty());
    }

    void theWorldIsShownFactorByFactor()
    {
        PanelRig rig(builtinKnobs());
        const auto cell = [&](const char* name) { return rig.part<QLabel>(name)->text(); };
        rig.panel.showKnob("world.enabled");
        QCOMPARE(cell("enemyHpMult:Product"), "=1");

        rig.set({{"world.enabled", true}, {"world.rarity", std::string("rare")}});
        rig.panel.setScenario({.overrides = {{"world.challenge", true}}});
        QCOMPARE(cell("enemyHpMult:Base"), "0.5");
        QCOMPARE(cell("enemyHpMult:Rarity"), "×0.7");
        QCOMPARE(cell("enemyHpMult:Challenge"), "×1.5");
        QCOMPARE(cell("enemyHpMult:Product"), "=0.525");
    }
};

SOUNDCHECK_TEST(KnobPanelTest)
#include "knob_panel_test.moc"
