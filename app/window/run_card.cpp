#include "app/window/run_card.h"

#include "app/session/setup_edits.h"
#include "app/window/dialogs/prompts.h"
#include "app/window/dialogs/typing.h"
#include "model/api/game.h"
#include "model/base/text.h"
#include "model/lab/surveys/confirmation.h"
#include "views/knobs/branch_dialog.h"
#include "views/parts/small_parts.h"
#include "views/run/bot_game_bar.h"
#include "views/run/run_viewer.h"
#include "views/timeline/commands.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include <algorithm>
#include <bit>
#include <utility>

namespace soundcheck {

RunCard::RunCard(Session& session, QWidget* parent)
    : QWidget(parent),
      m_session(session),
      m_viewer(new RunViewer(this)),
      m_captionStrip(makeCaptionStrip()),
      m_botBar(new BotGameBar(this))
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(6);
    column->addWidget(m_captionStrip);
    column->addWidget(m_botBar);
    column->addWidget(m_viewer, 1);
    m_viewer->setBackground(&JobBoard::inBackground);
    connectBotGame();

    Watcher* watcher = &session.watcher;
    connect(watcher, &Watcher::runsChanged, this, &RunCard::showRuns);
    connect(watcher, &Watcher::looksChanged, this, &RunCard::showLooks);
    connect(watcher, &Watcher::openingChanged, this, &RunCard::showState);
    connect(watcher, &Watcher::timeWanted, m_viewer, &RunViewer::setTime);
    connect(watcher, &Watcher::framingWanted, m_viewer, &RunViewer::setFraming);
    connect(watcher, &Watcher::cleared, this, [this] {
        m_viewer->setRuns({});
        m_viewer->setPlaceholder(tr("No run is open."));
    });
    connect(watcher, &Watcher::failed, this, [this](const QString& message) {
        m_viewer->setRuns({});
        m_viewer->setPlaceholder(message);
    });
    connect(&session.results, &Results::comparisonChanged, this, &RunCard::showFalls);
    const auto showBookmarks = [this] {
        m_viewer->setBookmarks(m_session.document.setup().bookmarks);
    };
    connect(&session.document, &Document::changed, this, showBookmarks);
    connect(&session.document, &Document::replaced, this, showBookmarks);

    connect(m_viewer, &RunViewer::seedRequested, watcher, &Watcher::watchSeed);
    connect(m_viewer, &RunViewer::seedPickRequested, watcher, &Watcher::watchPick);
    connect(watcher, &Watcher::seedsToPickChanged, this, [this, watcher] {
        if (!watcher->runs().empty()) {
            m_viewer->setSeed(watcher->runs().front().run.spec.seed, watcher->seedsToPick());
        }
    });
    connect(m_viewer, &RunViewer::playerRequested, watcher, &Watcher::watchPlayer);
    connect(m_viewer, &RunViewer::branchRequested, this, &RunCard::askForBranch);
    connect(m_viewer, &RunViewer::bookmarkRequested, this, &RunCard::askForBookmark);
    connect(m_viewer, &RunViewer::remarked, this, &RunCard::remarked);
    connect(watcher, &Watcher::fightReady, this, &RunCard::startFight);
    connect(watcher, &Watcher::openingChanged, this, &RunCard::leaveFight);
}

void RunCard::connectBotGame()
{
    Watcher* watcher = &m_session.watcher;
    m_botGame = addCommand(this, {"botGame", "Watch a bot play", Qt::Key_F7}, [this, watcher] {
        finishTyping();
        if (watcher->seats().empty()) {
            watcher->playBots();
        } else {
            watcher->backToPresets();
        }
        showBotGame();
    });
    m_botGame->setIconText(tr("Bot game"));
    m_botGame->setCheckable(true);
    m_viewer->addTool(m_botGame);
    m_botBar->hide();
    connect(m_botBar, &BotGameBar::seatsChosen, watcher, &Watcher::playBots);
    connect(m_botBar, &BotGameBar::leaveRequested, watcher, &Watcher::backToPresets);
    connect(watcher, &Watcher::botsReady, this, &RunCard::startBots);
    connect(watcher, &Watcher::openingChanged, this, &RunCard::showBotGame);
}

void RunCard::startBots()
{
    if (!m_speedBeforeBots) {
        m_speedBeforeBots = m_viewer->speed();
        m_viewer->setSpeed(1);
        m_viewer->follow({Subject::Kind::Player});
        emit remarked(
            tr("Space pauses, < and > change the speed, and F3 hides or shows the tabs."));
    }
    m_viewer->setTime(0);
    m_viewer->setPlaying(true);
}

void RunCard::startFight()
{
    if (m_session.document.modelOf(m_session.watcher.runs().front().run.spec)
            .describe()
            .hasBodies) {
        m_speedBeforeFight = m_speedBeforeFight.value_or(m_viewer->speed());
        m_viewer->setSpeed(1);
    }
    m_viewer->setTime(0);
    m_viewer->setPlaying(true);
}

void RunCard::leaveFight()
{
    if (m_speedBeforeFight && m_session.watcher.caption().isEmpty()) {
        m_viewer->setPlaying(false);
        m_viewer->setSpeed(*std::exchange(m_speedBeforeFight, std::nullopt));
    }
}

void RunCard::showBotGame()
{
    const std::vector<BotSeat>& seats = m_session.watcher.seats();
    m_botGame->setChecked(!seats.empty());
    m_botBar->setVisible(!seats.empty());
    if (!seats.empty()) {
        m_botBar->setGame(m_session.document.game().authority->describe(),
                          m_session.document.setup().presets, seats);
    } else if (const auto speed = std::exchange(m_speedBeforeBots, std::nullopt);
               speed && m_session.watcher.caption().isEmpty()) {
        m_viewer->setPlaying(false);
        m_viewer->setSpeed(*speed);
        m_viewer->fit();
    }
}

QWidget* RunCard::makeCaptionStrip()
{
    auto* strip = new QFrame(this);
    strip->setProperty("card", true);
    strip->hide();
    m_captionText = plainLabel({}, strip);
    m_captionText->setObjectName("detour");
    auto* back = new QPushButton(tr("Back to the presets"), strip);
    back->setObjectName("backToPresets");
    connect(back, &QPushButton::clicked, &m_session.watcher, &Watcher::backToPresets);
    auto* row = new QHBoxLayout(strip);
    row->setContentsMargins(16, 3, 4, 3);
    row->addWidget(m_captionText, 1);
    row->addWidget(back);
    return strip;
}

void RunCard::showRuns()
{
    const Watcher& watcher = m_session.watcher;
    const RunSpec& first = watcher.runs().front().run.spec;
    // A game's runs may last seconds or hours. On a change of game, either should play in about a
    // minute.
    const ModelDescription& model = m_session.document.modelOf(first).describe();
    if (std::exchange(m_shownGame, model.game)->name != model.game->name) {
        const double minutes = watcher.runs().front().replay->duration() / 60;
        m_viewer->setSpeed(std::bit_floor(std::clamp(static_cast<unsigned>(minutes), 1U, 64U)));
    }
    m_viewer->setRuns(watcher.runs());
    m_viewer->setPlayers(watcher.players(), watcher.player());
    m_viewer->setSeed(first.seed, watcher.seedsToPick());
    m_viewer->setModel(model);
    showFalls();
}

void RunCard::showLooks()
{
    std::vector<Look> looks;
    std::ranges::transform(m_session.watcher.runs(), std::back_inserter(looks), &ShownRun::look);
    m_viewer->setLooks(looks);
}

/// A map gets the falls of the batch that its run belongs to, if the comparison holds that batch.
void RunCard::showFalls()
{
    const ComparisonPtr& comparison = m_session.results.comparison();
    std::vector<BatchPtr> batches(m_viewer->runs().size());
    for (std::size_t map = 0; comparison && map < batches.size(); ++map) {
        const RunSpec& spec = m_viewer->runs()[map].run.spec;
        for (const std::vector<Outcome>& outcomes : comparison->outcomes) {
            for (const Outcome& outcome : outcomes) {
                if (sameRules(comparison->model, outcome.spec, spec)) {
                    batches[map] = outcome.batch;
                }
            }
        }
    }
    m_viewer->setFalls(std::move(batches));
}

void RunCard::showState()
{
    const QString caption = m_session.watcher.caption();
    if (caption.isEmpty() && !m_captionStrip->isHidden()) {
        emit remarked(
            tr("The maps follow the presets again. A bookmark keeps any other run for later."));
    }
    m_captionText->setText(caption);
    m_captionStrip->setVisible(!caption.isEmpty());
    m_viewer->setStale(m_session.watcher.isStale());
}

void RunCard::askForBranch(double time)
{
    const ShownRun* shown = m_session.watcher.runToBranch();
    if (shown == nullptr) {
        return;
    }
    if (time >= shown->replay->duration()) {
        emit remarked(
            tr("The run of %1 has ended by now. Move the clock back, or select another preset.")
                .arg(QString::fromStdString(shown->run.name)));
        return;
    }
    const double frameStart =
        static_cast<double>(shown->replay->indexAt(time)) * shown->replay->frameTime();
    BranchDialog dialog(m_session.document.modelOf(shown->run.spec).describe(), shown->run.spec,
                        frameStart, this);
    dialog.setWindowTitle(tr("Branch from %1").arg(QString::fromStdString(shown->run.name)));
    if (dialog.exec() == QDialog::Accepted) {
        m_session.watcher.branch(dialog.changes());
    }
}

void RunCard::askForBookmark(double time)
{
    const QString label =
        tr("A note on what happens at %1").arg(QString::fromStdString(clockTime(time)));
    if (const auto note = askForLine(this, tr("Bookmark"), label, {})) {
        Bookmark bookmark = m_session.watcher.bookmarkAt(time, note->toStdString());
        bookmark.framing = m_viewer->framing();
        m_session.document.edit(tr("Add a bookmark"),
                                [&](Setup& setup) { setup.bookmarks.push_back(bookmark); });
        emit remarked(tr("Bookmarked. It is in the Bookmarks tab, and goes into reports."));
    }
}

} // namespace soundcheck
