#include "app/window/help/help_commands.h"

#include "app/window/dialogs/prompts.h"
#include "app/window/help/first_hints.h"
#include "model/base/version.h"
#include "views/help/help_window.h"
#include "views/help/term_tips.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QPushButton>

#include <array>

namespace soundcheck {
namespace {

struct MenuPage {
    const char* name;
    const char* text;
    const char* place;
};

constexpr std::array<MenuPage, 4> menuPages{{
    {"helpTutorial", QT_TR_NOOP("Ten-minute &tutorial"), "tutorial.md"},
    {"helpVerdicts", QT_TR_NOOP("&Reading a verdict"), "verdicts.md"},
    {"helpGlossary", QT_TR_NOOP("&Glossary"), "glossary.md"},
    {"helpKeys", QT_TR_NOOP("&Keys"), "window.md#keys"},
}};

struct WindowPage {
    const char* window; ///< Its object name.
    const char* place;
};

constexpr auto windowPages = std::to_array<WindowPage>({
    {"matchupsWindow", "rosters.md#matchups"},
    {"evenWindow", "rosters.md#evening-out"},
    {"sweepWindow", "experiments.md#sweep"},
    {"rankWindow", "experiments.md#rank"},
    {"explainWindow", "experiments.md#explain"},
    {"goalsAndTuning", "goals.md"},
    {"goalDialog", "goals.md"},
    {"clipDialog", "deciding.md#share-a-moment"},
    {"measureDialog", "measures.md"},
    {"arenaWindow", "arena.md"},
    {"playtestWindow", "playtests.md"},
    {"studyWindow", "studies.md"},
    {"reportDialog", "reports.md"},
    {"scenarioDialog", "verdicts.md#looking-again"},
    {"branchDialog", "watching.md#branches"},
    {"importDialog", "your-files.md#import"},
    {"exportDialog", "your-files.md#export"},
    {"repositoryDialog", "your-files.md#rule-versions-from-git"},
});

/// Empty for a window that has no page of its own.
QUrl pageAbout(const QWidget& window)
{
    for (const WindowPage& page : windowPages) {
        if (window.objectName() == page.window) {
            return QUrl(page.place);
        }
    }
    return {};
}

} // namespace

HelpCommands::HelpCommands(FirstHints* hints, QMenu* menu, QWidget* window)
    : QObject(window),
      m_window(window)
{
    addMenuAction(menu, "helpManual", tr("&Manual"), Qt::Key_F1, [this] { showManual({}); });
    for (const MenuPage& page : menuPages) {
        addMenuAction(menu, page.name, tr(page.text), {},
                      [this, &page] { showManual(QUrl(page.place)); });
    }
    menu->addSeparator();
    addMenuAction(menu, "showHints", tr("Show the &hints again"), {},
                  [hints] { hints->restart(); });
    addMenuAction(menu, "about", tr("&About Soundcheck"), {}, [this] { showAbout(); });
    new TermTips(this);
    qApp->installEventFilter(this);
}

QList<QUrl> HelpCommands::places()
{
    QList<QUrl> all;
    for (const MenuPage& page : menuPages) {
        all << QUrl(page.place);
    }
    for (const WindowPage& page : windowPages) {
        all << QUrl(page.place);
    }
    return all;
}

bool HelpCommands::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::KeyPress ||
        static_cast<QKeyEvent*>(event)->keyCombination() != QKeyCombination(Qt::Key_F1)) {
        return false;
    }
    // The key gets as far as a dialog only if the control with the focus had no use for it.
    const auto* dialog = qobject_cast<QDialog*>(watched);
    if (dialog == nullptr || qobject_cast<HelpWindow*>(watched) != nullptr) {
        return false;
    }
    showManual(pageAbout(*dialog));
    return true;
}

void HelpCommands::showManual(const QUrl& place)
{
    // A modal dialog blocks every window but its own children.
    QWidget* modal = QApplication::activeModalWidget();
    QWidget* owner = modal != nullptr ? modal : m_window;
    auto* help = owner->findChild<HelpWindow*>({}, Qt::FindDirectChildrenOnly);
    if (help == nullptr) {
        help = new HelpWindow(Manual(), owner);
    }
    help->show();
    if (!place.isEmpty()) {
        help->go(place);
    }
    if (help->place().isEmpty()) {
        help->go(QUrl(Manual::contents));
    }
    help->raise();
    help->activateWindow();
}

void HelpCommands::showAbout()
{
    constexpr int iconSize = 56;
    auto* box = new QMessageBox(m_window);
    box->setObjectName("aboutDialog");
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle(tr("About Soundcheck"));
    box->setIconPixmap(QIcon(":/resources/icons/soundcheck.svg").pixmap(iconSize));
    box->setText(tr("<h3>Soundcheck %1</h3><p>A workbench for balancing a game.</p>"
                    "<p>Free software under the GNU General Public License, version 3, with no "
                    "warranty. Made with Qt %2, Qt Charts and QCustomPlot.</p>")
                     .arg(QString::fromStdString(std::string(programVersion())), qVersion()));
    const QPushButton* licence = box->addButton(tr("Read the &licence"), QMessageBox::ActionRole);
    box->setDefaultButton(box->addButton(QMessageBox::Close));
    // Queued, so that the box has gone by then.
    connect(
        licence, &QPushButton::clicked, this, [this] { showManual(QUrl(Manual::licence)); },
        Qt::QueuedConnection);
    box->open();
}

} // namespace soundcheck
