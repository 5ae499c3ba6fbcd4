#include "app/window/menus.h"

#include "app/session/setup_edits.h"
#include "app/window/dialogs/prompts.h"
#include "app/window/layout_keeper.h"
#include "app/window/pane_wiring.h"
#include "app/window/report_windows.h"
#include "model/api/game.h"
#include "model/base/text.h"
#include "model/studies/study.h"
#include "views/panes/pane_deck.h"
#include "views/parts/keyboard_focus.h"
#include "views/parts/small_parts.h"
#include "views/run/run_viewer.h"

#include <QActionGroup>
#include <QMenu>
#include <QSettings>
#include <QTabWidget>

#include <QTabBar>
#include <algorithm>

namespace soundcheck {
namespace {

constexpr const char* themeKey = "theme";

struct ThemeItem {
    const char* id;
    const char* text;
    ThemeChoice choice;
};

constexpr std::array<ThemeItem, 3> themeItems{{
    {"system", QT_TR_NOOP("Follow the &system"), ThemeChoice::System},
    {"light", QT_TR_NOOP("&Light"), ThemeChoice::Light},
    {"dark", QT_TR_NOOP("&Dark"), ThemeChoice::Dark},
}};

void makeRadio(QAction* action, QActionGroup* group, bool chosen)
{
    action->setCheckable(true);
    action->setChecked(chosen);
    group->addAction(action);
}

void fillThemeMenu(QMenu* menu)
{
    auto* group = new QActionGroup(menu);
    for (const ThemeItem& item : themeItems) {
        QAction* action = addMenuAction(menu, item.id, QObject::tr(item.text), {}, [&item] {
            QSettings().setValue(themeKey, item.id);
            applyTheme(item.choice);
        });
        makeRadio(action, group, item.choice == savedThemeChoice());
    }
}

void fillMapsMenu(QMenu* menu, Watcher& watcher)
{
    auto* group = new QActionGroup(menu);
    for (int count = 1; count <= RunViewer::mostMaps; ++count) {
        const QString text = count == 1 ? QObject::tr("&1, of the selected preset")
                                        : QObject::tr("Up to &%1").arg(count);
        QAction* action = addMenuAction(menu, qPrintable(QString("maps%1").arg(count)), text, {},
                                        [&watcher, count] { watcher.setMostMaps(count); });
        makeRadio(action, group, count == watcher.mostMaps());
    }
}

/// The bot game starts on the tab that charts the bot's time. Where that leaves too little room to
/// see a fight, the maps are enlarged until the game is left.
void makeRoomForBots(Watcher& watcher, PaneWiring* panes, QWidget* maps, QAction* enlargeMaps)
{
    constexpr int roomyHeight = 400;
    const auto wasEnlarged = std::make_shared<std::optional<bool>>();
    QObject::connect(&watcher, &Watcher::botsReady, panes, [=] {
        if (!*wasEnlarged) {
            *wasEnlarged = enlargeMaps->isChecked();
            panes->showThisRun();
            enlargeMaps->setChecked(**wasEnlarged || maps->isHidden() ||
                                    maps->height() < roomyHeight);
        }
    });
    QObject::connect(&watcher, &Watcher::openingChanged, panes,
                     [&watcher, wasEnlarged, enlargeMaps] {
                         if (*wasEnlarged && watcher.seats().empty()) {
                             enlargeMaps->setChecked(*std::exchange(*wasEnlarged, std::nullopt));
                         }
                     });
}

} // namespace

ThemeChoice savedThemeChoice()
{
    const QString saved = QSettings().value(themeKey).toString();
    const auto* found =
        std::ranges::find_if(themeItems, [&](const ThemeItem& item) { return saved == item.id; });
    return found == themeItems.end() ? ThemeChoice::System : found->choice;
}

void fillViewMenu(QMenu* menu, Session& session, PaneWiring* wiring, QWidget* maps,
                  LayoutKeeper* layout)
{
    PaneDeck* deck = wiring->deck();
    QTabWidget* panes = deck->tabs();
    for (int index = 0; index < panes->count(); ++index) {
        const bool opensTab = index == 0 || deck->tabOf(index) != deck->tabOf(index - 1);
        const QKeySequence key = opensTab
                                     ? QKeySequence(QString("Ctrl+%1").arg(deck->tabOf(index) + 1))
                                     : QKeySequence();
        QAction* show = addMenuAction(menu, qPrintable("show" + panes->tabText(index).remove(' ')),
                                      panes->tabText(index), key,
                                      [panes, index] { panes->setCurrentIndex(index); });
        QObject::connect(&session.results, &Results::comparisonChanged, show,
                         [show, panes, index] { show->setVisible(panes->isTabVisible(index)); });
        offerIf(show, session.document,
                [panes, index](const Game&) { return panes->isTabVisible(index); });
    }
    menu->addSeparator();
    QAction* enlarge =
        addMenuAction(menu, "enlargePanes", QObject::tr("&Enlarge the tabs"), Qt::Key_F4, [] {});
    enlarge->setCheckable(true);
    QObject::connect(deck->bar(), &QTabBar::tabBarDoubleClicked, enlarge, &QAction::trigger);
    QObject::connect(wiring, &PaneWiring::mapsWanted, enlarge,
                     [enlarge] { enlarge->setChecked(false); });
    QAction* enlargeMaps =
        addMenuAction(menu, "enlargeMaps", QObject::tr("En&large the maps"), Qt::Key_F3, [] {});
    enlargeMaps->setCheckable(true);
    QObject::connect(enlargeMaps, &QAction::toggled, deck, &QWidget::setHidden);
    QObject::connect(enlarge, &QAction::toggled, maps, &QWidget::setHidden);
    auto* either = new QActionGroup(menu);
    either->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    either->addAction(enlarge);
    either->addAction(enlargeMaps);
    for (QAction* showTab : menu->actions().first(panes->count())) {
        QObject::connect(showTab, &QAction::triggered, enlargeMaps,
                         [enlargeMaps] { enlargeMaps->setChecked(false); });
    }
    makeRoomForBots(session.watcher, wiring, maps, enlargeMaps);
    addMenuAction(menu, "resetLayout", QObject::tr("&Reset layout"), {}, [=] {
        enlarge->setChecked(false);
        enlargeMaps->setChecked(false);
        layout->reset();
    });
    menu->addSeparator();
    QMenu* mapCounts = menu->addMenu(QObject::tr("&Maps"));
    fillMapsMenu(mapCounts, session.watcher);
    for (QAction* ofMaps : {enlarge, enlargeMaps, mapCounts->menuAction()}) {
        offerIf(ofMaps, session.document, hasMaps);
    }
    fillThemeMenu(menu->addMenu(QObject::tr("&Theme")));
}

void addViewerActions(QMenu* menu, const QList<QAction*>& actions, Document& document)
{
    const auto firstGroup = std::ranges::find_if(actions, &QAction::isSeparator) - actions.begin();
    QMenu* playback = menu->addMenu(QObject::tr("&Playback"));
    playback->addActions(actions.first(firstGroup));
    offerIf(playback->menuAction(), document, hasMaps);
    menu->addActions(actions.sliced(firstGroup));
}

void addPartActions(QMenu* menu, const QWidgetList& parts)
{
    menu->addSeparator();
    addMenuAction(menu, "nextPart", QObject::tr("Go to the &next part"), Qt::Key_F8,
                  [parts] { focusNextPart(parts, 1); });
    addMenuAction(menu, "previousPart", QObject::tr("Go to the &previous part"),
                  Qt::SHIFT | Qt::Key_F8, [parts] { focusNextPart(parts, -1); });
}

namespace {

void listStudies(QMenu* menu, Session& session, QWidget* window)
{
    QAction* onMine = addMenuAction(menu, "studyMyPresets",
                                    QObject::tr("Study the presets in this &window"), {}, [] {});
    onMine->setCheckable(true);
    onMine->setChecked(true);
    onMine->setToolTip(plainToolTip(
        QObject::tr("Otherwise each study runs on the rule version that it was published for.")));
    menu->setToolTipsVisible(true);
    menu->addSeparator();

    // A study that was made for an old rule version replays a question of its day.
    const auto isOfThePast = [](const Study& study) {
        return !study.presets.empty() && std::ranges::count(study.presets, currentPreset) == 0;
    };
    auto* past = new QMenu(QObject::tr("&Re-enactments of old pull requests"), menu);
    past->setToolTipsVisible(true);
    for (const Model* model : session.document.game().models) {
        QMenu* ofModel = menu->addMenu(QString::fromStdString(capitalised(model->describe().name)));
        ofModel->setToolTipsVisible(true);
        for (const Study& study : studiesOf(model->game()).studies) {
            if (study.model != model->describe().id) {
                continue;
            }
            QMenu* list = isOfThePast(study) ? past : ofModel;
            QAction* action =
                addMenuAction(list, ("study-" + study.name).c_str(),
                              withoutMnemonic(QString::fromStdString(study.summary)), {},
                              [&session, &study, onMine, window] {
                                  // A study of the rule versions means nothing without them.
                                  showStudy(session, study,
                                            !onMine->isChecked() || study.presets.empty(), window);
                              });
            action->setToolTip(plainToolTip(QString::fromStdString(study.title)));
        }
        ofModel->menuAction()->setVisible(!ofModel->isEmpty());
    }
    menu->addMenu(past);
}

} // namespace

void fillStudiesMenu(QMenu* menu, Session& session, QWidget* window)
{
    followGame(session.document, menu, [menu, &session, window](const Game& game) {
        const bool hasStudies = !studiesOf(game).studies.empty();
        qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        menu->clear();
        menu->menuAction()->setVisible(hasStudies);
        if (hasStudies) {
            listStudies(menu, session, window);
        }
    });
}

} // namespace soundcheck
