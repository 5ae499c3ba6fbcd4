#include "app/games/coven_rush/playtest_window.h"

#include "app/window/dialogs/doors.h"
#include "app/window/dialogs/prompts.h"
#include "app/window/report_windows.h"
#include "model/api/game.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/games/coven_rush/files/playtest_file.h"
#include "model/games/coven_rush/files/playtest_output.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/playtest/playtest_report.h"
#include "views/games/coven_rush/playtest/playtest_pane.h"
#include "views/parts/small_parts.h"
#include "views/parts/table_model.h"
#include "views/parts/tool_window.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QInputDialog>
#include <QLabel>
#include <QPushButton>
#include <QTableView>

#include <algorithm>
#include <utility>

namespace soundcheck {
namespace {

constexpr QSize preferredSize{1240, 800};
constexpr int mostRowsShown = 5;
constexpr int columnGap = 14;

struct ReadLogs {
    std::vector<PlaytestRun> runs;
    std::vector<std::string> unreadable;
    std::vector<std::string> problems;
};

/// A log that has been moved or damaged does not hide the others.
ReadLogs readEach(const std::vector<std::string>& paths)
{
    ReadLogs read;
    for (const std::string& path : paths) {
        try {
            std::ranges::move(loadPlaytestLogs({path}), std::back_inserter(read.runs));
        } catch (const InputError& error) {
            read.unreadable.push_back(path);
            read.problems.emplace_back(error.what());
        }
    }
    read.runs = withoutRepeats(std::move(read.runs));
    return read;
}

QString logFilter()
{
    return PlaytestWindow::tr("Playtest logs (*.json *.gz);;All files (*)");
}

} // namespace

void PlaytestWindow::showFor(Session& session, QWidget* window, const QStringList& paths)
{
    showOnly<PlaytestWindow>(session, window)->addLogs(paths);
}

PlaytestWindow::PlaytestWindow(Session& session, QWidget* window)
    : QDialog(window),
      m_session(session),
      m_adding(session.board, tr("Reading the log")),
      m_reading(session.board, tr("Reading the logs")),
      m_playing(session.board, tr("Playtests")),
      m_saving(session.board, tr("Playing the bot")),
      m_table(new TableModel(this)),
      m_list(compactTable(this)),
      m_model(new QComboBox(this)),
      m_status(plainLabel({}, this)),
      m_pane(new PlaytestPane(this))
{
    setObjectName("playtestWindow");
    setWindowTitle(tr("Playtest logs"));
    setAttribute(Qt::WA_DeleteOnClose);
    resizeWithinScreen(*this, preferredSize);
    m_list->setObjectName("playtestRuns");
    m_list->setAccessibleName(tr("The logged runs. Select some to draw only those."));
    m_list->setModel(m_table);
    m_list->verticalHeader()->hide();
    m_list->horizontalHeader()->setStretchLastSection(true);
    m_list->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_status->setObjectName("playtestStatus");
    setTone(m_status, "warning");

    auto* card = new QFrame(this);
    card->setProperty("card", true);
    (new QVBoxLayout(card))->addWidget(m_pane);
    auto* column = new QVBoxLayout(this);
    column->addLayout(makeToolbar());
    column->addWidget(m_status);
    column->addWidget(m_list);
    column->addWidget(card, 1);

    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &PlaytestWindow::analyse);
    connect(m_model, &QComboBox::currentIndexChanged, this, &PlaytestWindow::analyse);
    for (Job* job : {&m_adding, &m_reading, &m_saving}) {
        connect(job, &Job::failed, this, [this](const QString& why) { showProblem(this, why); });
    }
    connect(&m_playing, &Job::failed, m_pane, &Pane::showMessage);
    connect(&m_playing, &Job::stopped, m_pane,
            [this] { m_pane->showMessage(tr("Stopped. Select a run to play the model again.")); });
    Document* document = &session.document;
    connect(document, &Document::changed, this, &PlaytestWindow::followDocument);
    connect(document, &Document::replaced, this, &PlaytestWindow::followDocument);
    connect(document, &Document::selectionChanged, this, &PlaytestWindow::followDocument);
    m_status->hide();
    showRuns({});
    followDocument();
}

QLayout* PlaytestWindow::makeToolbar()
{
    auto* row = new QHBoxLayout;
    const auto addButton = [&](const char* name, const QString& text,
                               const std::function<void()>& act) {
        QPushButton* button = plainButton(text, name, this);
        connect(button, &QPushButton::clicked, this, act);
        row->addWidget(button);
        return button;
    };
    addButton("addLogs", tr("&Add logs…"), [this] {
        const QStringList chosen =
            askForFilesToOpen(this, tr("Add playtest logs"), logFilter(), true);
        addLogs(passOnOtherKinds(chosen, FileKind::Log, this));
    });
    addButton("saveBotRun", tr("Add a &bot's run…"), [this] { saveBotRun(); });
    m_closeLogs =
        addButton("closeLogs", tr("&Close the selected logs"), [this] { closeSelectedLogs(); });
    row->addStretch();
    auto* caption = new QLabel(tr("Bands from the &model"), this);
    caption->setBuddy(m_model);
    m_model->setObjectName("playtestModel");
    for (const Model* model : m_session.document.game().models) {
        m_model->addItem(QString::fromStdString(capitalised(model->describe().name)));
    }
    row->addWidget(caption);
    row->addWidget(m_model);
    m_report = addButton("playtestReport", tr("&Export report"),
                         [this] { showReport(playtestReport(*m_analysis), this); });
    return row;
}

/// They join the workspace only if all can be read.
void PlaytestWindow::addLogs(const QStringList& paths)
{
    std::vector<std::string> added;
    for (const QString& path : paths) {
        added.push_back(QFileInfo(path).absoluteFilePath().toStdString());
    }
    if (added.empty()) {
        return;
    }
    m_adding.start([added](const JobLink&) { return loadPlaytestLogs(added).size(); },
                   [this, added](std::size_t /*runs*/) {
                       m_session.document.edit(tr("Add playtest logs"), [&](Setup& setup) {
                           for (const std::string& path : added) {
                               std::erase(setup.playtestLogs, path);
                               setup.playtestLogs.push_back(path);
                           }
                       });
                       readLogs(); // One that was open already may have been saved again.
                   });
}

void PlaytestWindow::closeSelectedLogs()
{
    m_session.document.edit(tr("Close playtest logs"), [this](Setup& setup) {
        for (const int run : selectedRuns()) {
            std::erase(setup.playtestLogs, m_runs[run].file);
        }
        for (const std::string& path : m_unreadable) {
            std::erase(setup.playtestLogs, path);
        }
    });
}

void PlaytestWindow::saveBotRun()
{
    const ModelDescription& model = m_session.document.game().authority->describe();
    QStringList bots;
    for (const Player& player : model.players) {
        bots << QString::fromStdString(player.id);
    }
    const Seed seed = m_session.watcher.seed().value_or(nthSeed(0));
    bool chosen = false;
    const QString bot = QInputDialog::getItem(
        this, tr("A bot's run"),
        tr("The bot that plays seed %1 under the selected preset").arg(seed), bots,
        static_cast<int>(bots.indexOf(QString::fromStdString(model.showcasePlayer))), false,
        &chosen);
    QString path = chosen ? askForFileToSave(this, tr("Save the bot's log"), logFilter(),
                                             QString("bot-%1-%2.json").arg(bot).arg(seed), "json")
                          : QString();
    if (!path.isEmpty()) {
        m_saving.start(
            [&game = m_session.document.game(), preset = rules(), bot, seed,
             path](const JobLink& link) {
                writeFile({path.toStdString(), FileKind::Log, {}, dataFilesOf(game)},
                          botLogText(game, preset, {}, bot.toStdString(), seed, link.lab.stop));
                return path;
            },
            [this](const QString& saved) { addLogs({saved}); });
    }
}

Preset PlaytestWindow::rules() const
{
    const Document& document = m_session.document;
    Preset preset = document.selectedPreset();
    preset.knobs = overlaid(preset.knobs, document.setup().scenario.overrides);
    return preset;
}

void PlaytestWindow::followDocument()
{
    if (m_paths != m_session.document.setup().playtestLogs) {
        readLogs();
    } else if (m_rules != rules()) {
        analyse();
    }
}

void PlaytestWindow::readLogs()
{
    m_paths = m_session.document.setup().playtestLogs;
    m_reading.start([paths = m_paths](const JobLink&) { return readEach(paths); },
                    [this](ReadLogs read) {
                        m_unreadable = std::move(read.unreadable);
                        m_status->setText(QString::fromStdString(join(read.problems, "\n")));
                        m_status->setVisible(!read.problems.empty());
                        showRuns(std::move(read.runs));
                    });
}

void PlaytestWindow::showRuns(std::vector<PlaytestRun> runs)
{
    m_list->clearSelection();
    m_runs = std::move(runs);
    m_table->setTable(playtestTable(studyRuns(m_runs, *covenRushKnobs())));
    m_list->resizeColumnsToContents();
    for (int column = 0; column + 1 < m_table->columnCount(); ++column) {
        m_list->setColumnWidth(column, m_list->columnWidth(column) + columnGap);
    }
    m_list->setFixedHeight(m_list->horizontalHeader()->sizeHint().height() +
                           2 * m_list->frameWidth() +
                           std::min(m_table->rowCount(), mostRowsShown) *
                               m_list->verticalHeader()->defaultSectionSize());
    m_list->setVisible(!m_runs.empty());
    m_list->selectAll();
    analyse();
}

std::vector<int> PlaytestWindow::selectedRuns() const
{
    std::vector<int> runs;
    for (const QModelIndex& row : m_list->selectionModel()->selectedRows()) {
        runs.push_back(row.row());
    }
    return runs;
}

void PlaytestWindow::analyse()
{
    m_rules = rules();
    m_report->setEnabled(false);
    m_closeLogs->setEnabled(!selectedRuns().empty() || !m_unreadable.empty());
    if (m_runs.empty()) {
        m_playing.cancel();
        m_pane->showMessage(tr("Add the logs that the game saves, or drop them on the main window, "
                               "to see real runs beside the models."));
        return;
    }
    m_pane->setStale(true);
    m_playing.start(
        [request = PlaytestRequest{m_runs,
                                   {m_session.document.game().models.at(m_model->currentIndex())},
                                   m_rules},
         chosen = selectedRuns()](const JobLink& link) {
            return std::make_shared<const PlaytestAnalysis>(
                analysePlaytests(link.lab, request, chosen));
        },
        [this](std::shared_ptr<const PlaytestAnalysis> analysis) {
            m_analysis = std::move(analysis);
            m_pane->setAnalysis(*m_analysis);
            m_report->setEnabled(true);
        });
}

} // namespace soundcheck
