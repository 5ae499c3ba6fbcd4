#include "app/games/coven_rush/coven_rush_app.h"

#include "app/commands/batch_command.h"
#include "app/games/coven_rush/arena/arena_window.h"
#include "app/games/coven_rush/commands/coven_rush_commands.h"
#include "app/games/coven_rush/files/export_window.h"
#include "app/games/coven_rush/files/game_file_commands.h"
#include "app/games/coven_rush/playtest_window.h"
#include "app/window/dialogs/prompts.h"
#include "app/window/goals/tune_window.h"
#include "app/window/tables/played_column.h"
#include "model/games/coven_rush/coven_rush.h"
#include "model/lab/questions/blame.h"
#include "views/games/coven_rush/map/forest_painter.h"
#include "views/parts/tool_window.h"

#include <QMenu>
#include <QMimeData>

namespace soundcheck {
namespace {

/// For the novice, whom they strike most. A species that knocked nobody out has no figure.
ColumnRecipe::Values knockoutsBySpecies(const Lab& lab, const Game& game, const KnobValues& knobs)
{
    const ModelDescription& full = game.authority->describe();
    const Question question{
        game.authority,
        {{.knobs = knobs}},
        {.model = full.id, .players = {"novice"}, .seeds = {full.defaultSeeds}}};
    ColumnRecipe::Values values;
    for (const BlameRow& row :
         measureBlame(lab, {question}, {.events = "knockout", .by = {"species"}}).rows) {
        const Summary& perRun = row.figures.front().perRun;
        values[row.value] = {perRun.mean, perRun.low, perRun.high};
    }
    return values;
}

class CovenRushWindows final : public WindowExtension {
public:
    CovenRushWindows(const Game& game, Session& session, QWidget* window)
        : WindowExtension(window),
          m_game(game),
          m_session(session),
          m_window(window)
    {
        const auto isSpecies = [&game](const Game& open, const EntryTable& table) {
            return &open == &game && table.name == "Species";
        };
        new PlayedColumn(session, {"Novice's knockouts", "a run", isSpecies, knockoutsBySpecies},
                         window);
    }

    void fillFileMenu(QMenu* menu, WorkspaceCommands& /*workspaces*/) override
    {
        const qsizetype first = menu->actions().size();
        m_files = new GameFileCommands(m_session, menu, m_window);
        connect(m_files, &GameFileCommands::remarked, this, &WindowExtension::remarked);
        connect(m_files, &GameFileCommands::linkProblemChanged, this,
                &WindowExtension::warningChanged);
        addMenuAction(menu, "playtestLogs", tr("Playtest &logs…"), Qt::CTRL | Qt::Key_L,
                      [this] { PlaytestWindow::showFor(m_session, m_window); });
        offerWhileOpen(menu->actions().mid(first));
    }

    void fillExperimentsMenu(QMenu* menu) override
    {
        menu->addSeparator();
        QAction* arena =
            addMenuAction(menu, "openArena", tr("&Arena…"), Qt::CTRL | Qt::SHIFT | Qt::Key_A,
                          [this] { showOnly<ArenaWindow>(m_session, m_window); });
        arena->setToolTip(tr("Stage one fight, watch it under two presets, and run many seeds"));
        offerWhileOpen({arena});
        // Its windows read the document's presets as Coven Rush's.
        followGame(m_session.document, this, [this](const Game&) {
            if (!isOpen()) {
                qDeleteAll(m_window->findChildren<ArenaWindow*>());
                qDeleteAll(m_window->findChildren<PlaytestWindow*>());
            }
        });
    }

    void takeFiles(FilesByKind& files) override
    {
        if (!isOpen()) {
            return;
        }
        if (const QStringList logs = std::exchange(files[FileKind::Log], {}); !logs.isEmpty()) {
            PlaytestWindow::showFor(m_session, m_window, logs);
        }
        // A config folder is of no kind.
        files[FileKind::Unknown] =
            m_files->open(std::exchange(files[FileKind::GameFile], {}) +
                          std::exchange(files[FileKind::Overlay], {}) + files[FileKind::Unknown]);
    }

    bool acceptsDrop(const QMimeData& data) const override
    {
        return isOpen() && GameFileCommands::holdsOverrides(data);
    }

    void drop(const QMimeData& data) override { m_files->importOverrides(data.text()); }

private:
    bool isOpen() const { return &m_session.document.game() == &m_game; }

    void offerWhileOpen(const QList<QAction*>& actions) const
    {
        for (QAction* action : actions) {
            offerIf(action, m_session.document, [this](const Game&) { return isOpen(); });
            if (const auto* submenu = action->menu<QMenu*>()) {
                offerWhileOpen(submenu->actions());
            }
        }
    }

    const Game& m_game;
    Session& m_session;
    QWidget* m_window;
    GameFileCommands* m_files = nullptr;
};

} // namespace

void addCovenRush(Program& program)
{
    const std::shared_ptr<Game> game = makeCovenRush();
    addForestPainter(*game);
    game->addAbility(FileExporter{[](Session& session, QWidget* parent, const auto& remark) {
        showExport(session, ExportForm::IntoFiles, parent, remark);
    }});
    program.games().addBuiltIn(game);
    program.addCommands(
        {asBatch(arenaCommand()), importCommand(), exportCommand(), logCommand(), botLogCommand()});
    program.addExtension([&own = *game](Session& session, QWidget* window) {
        return new CovenRushWindows(own, session, window);
    });
}

} // namespace soundcheck
