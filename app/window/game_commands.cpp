#include "app/window/game_commands.h"

#include "app/session/game_workspace.h"
#include "app/window/doors.h"
#include "app/window/prompts.h"
#include "app/window/workspace_commands.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/files/external/game_presets.h"
#include "model/known_models.h"
#include "views/parts/small_parts.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

#include <utility>

namespace soundcheck {
namespace {

/// As those that were asked for before the game was started have.
bool hasFailedRuns(const Comparison& comparison)
{
    return std::ranges::any_of(comparison.outcomes, [](const std::vector<Outcome>& outcomes) {
        return std::ranges::any_of(outcomes,
                                   [](const Outcome& one) { return !one.batch->failures.empty(); });
    });
}

} // namespace

GameCommands::GameCommands(Session& session, QWidget* window)
    : QFrame(window),
      m_session(session),
      m_job(session.board, tr("Starting the game")),
      m_text(plainLabel({}, this))
{
    setObjectName("gameStrip");
    setProperty("card", true);
    hide();
    auto* button = new QPushButton(tr("Start the game…"), this);
    button->setObjectName("startGame");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(16, 3, 4, 3);
    row->addWidget(m_text, 1);
    row->addWidget(button);

    connect(button, &QPushButton::clicked, this, &GameCommands::startAgain);
    connect(&m_job, &Job::failed, this, [window](const QString& why) { showProblem(window, why); });
    connect(&session.document, &Document::replaced, this, &GameCommands::refresh);
}

void GameCommands::fillMenu(QMenu* menu, WorkspaceCommands* workspace)
{
    m_workspace = workspace;
    addMenuAction(menu, "openGame", tr("Open an external &game…"), {}, [this] {
        if (const QString path = askForManifest(); !path.isEmpty()) {
            open(path, Consent::Ask);
        }
    });
    m_startAgain = addMenuAction(menu, "restartGame", tr("Restart the external game"),
                                 Qt::SHIFT | Qt::Key_F5, [this] { startAgain(); });
    refresh();
}

const ExternalGame* GameCommands::currentGame() const
{
    return externalGame(&m_session.document.model());
}

QString GameCommands::askForManifest()
{
    const QStringList chosen = askForFilesToOpen(window(), tr("Open a game's manifest"),
                                                 tr("Manifests (*.json);;All files (*)"), false);
    return passOnOtherKinds(chosen, FileKind::Manifest, this).value(0);
}

QString GameCommands::manifestNeededBy(const QStringList& paths) const
{
    for (const QString& path : currentGame() == nullptr ? paths : QStringList()) {
        if (const std::optional<std::string> manifest = manifestNamedBy(path.toStdString())) {
            return QString::fromStdString(*manifest);
        }
    }
    return {};
}

bool GameCommands::isAgreed(const Manifest& manifest)
{
    return m_agreed.contains({manifest.folder(), manifest.command}) ||
           ask(window(), tr("Start %1?").arg(QString::fromStdString(inQuotes(manifest.name))),
               tr("Soundcheck will run this command:\n\n    %1\n\nin the folder\n\n    %2\n\nIt "
                  "can "
                  "do anything that you can, so start it only if you trust where it came from.")
                   .arg(QString::fromStdString(manifest.commandText()),
                        QString::fromStdString(manifest.folder())),
               {{tr("Cancel"), QMessageBox::RejectRole},
                {tr("&Start it"), QMessageBox::AcceptRole}}) == QMessageBox::AcceptRole;
}

void GameCommands::start(const QString& manifestPath, Consent consent,
                         const std::function<void(const GamePtr&)>& use)
{
    try {
        // Read once, so that what starts is what was shown.
        const Manifest manifest = loadManifest(manifestPath.toStdString());
        if (consent == Consent::Given || isAgreed(manifest)) {
            m_agreed.emplace(manifest.folder(), manifest.command);
            m_job.start(
                [manifest](const JobLink& link) {
                    return ExternalGame::start(manifest, ExternalGame::Charts::Needed,
                                               link.lab.stop);
                },
                use);
        }
    } catch (const InputError& error) {
        showProblem(window(), QString::fromUtf8(error.what()));
    }
}

void GameCommands::open(const QString& manifestPath, Consent consent,
                        const std::function<void()>& then)
{
    const std::function<void()> finish = then ? then : [] {};
    start(manifestPath, consent, [this, finish](const GamePtr& game) {
        if (currentGame() != nullptr && currentGame()->manifestPath() == game->manifestPath()) {
            continueWorkspace(game);
            finish();
            return;
        }
        m_workspace->afterSettling([this, game, finish] {
            beginWorkspace(game);
            finish();
        });
    });
}

/// A workspace from another machine may name a manifest that is somewhere else here.
void GameCommands::startAgain()
{
    const QString known = QString::fromStdString(currentGame()->manifestPath());
    const QString path = QFileInfo::exists(known) ? known : askForManifest();
    if (!path.isEmpty()) {
        start(path, Consent::Ask, [this, before = currentGame()](const GamePtr& game) {
            if (currentGame() == before) {
                continueWorkspace(game);
            }
        });
    }
}

void GameCommands::beginWorkspace(const GamePtr& game)
{
    addGuestModel(game);
    m_session.board.forgetRuns();
    m_session.store.adopt(openingWorkspace(*game));
    emit remarked(tr("Started %1").arg(QString::fromStdString(game->name())));
}

void GameCommands::continueWorkspace(const GamePtr& game)
{
    Document& document = m_session.document;
    Workspace workspace = document.workspace();
    workspace.recovery = document.undoHistory();
    // After a restart its code may have changed, whatever its revision says.
    const ComparisonPtr results = m_session.results.comparison();
    if (!currentGame()->isStarted() && game->identity() == currentGame()->identity() && results &&
        !hasFailedRuns(*results)) {
        workspace.results = results;
    }
    const std::vector<std::string> dropped = carryOver(workspace, *game);
    workspace.recovery->unsaved |= workspace.setup != document.setup();
    addGuestModel(game);
    m_session.board.forgetRuns();
    document.replace(workspace);
    emit remarked(tr("Started %1").arg(QString::fromStdString(game->name())));
    if (!dropped.empty()) {
        showProblem(window(), tr("The game no longer takes the values that this workspace had for "
                                 "%1, so its defaults are used. No file has been changed.")
                                  .arg(QString::fromStdString(listInWords(dropped))));
    }
}

void GameCommands::refresh()
{
    const ExternalGame* game = currentGame();
    const ExternalGame* before = std::exchange(m_shown, game);
    if (before != nullptr && before != game) {
        JobBoard::inBackground([before] { before->rest(); });
    }
    m_startAgain->setVisible(game != nullptr);
    setVisible(game != nullptr && !game->isStarted());
    if (game != nullptr) {
        m_text->setText(tr("This workspace plays %1, which has not been started. You can read what "
                           "was saved. New runs and the map need the game.")
                            .arg(QString::fromStdString(game->name())));
    }
    const bool hasMap = m_session.document.model().describe().hasFrames;
    if (std::exchange(m_hasMap, hasMap) != hasMap) {
        emit hasMapChanged(hasMap);
    }
}

} // namespace soundcheck
