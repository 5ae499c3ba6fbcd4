#include "app/window/moment_commands.h"

#include "app/session/setup_edits.h"
#include "app/window/dialogs/prompts.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/report/reproduction.h"
#include "views/clip/clip_dialog.h"
#include "views/run/run_viewer.h"
#include "views/theme/theme.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <fmt/format.h>

namespace soundcheck {
namespace {

std::vector<std::string> momentOptions(double time, const Framing& framing)
{
    std::vector<std::string> options{"--at " + exactNumber(time)};
    if (framing.subject && framing.subject->kind == Subject::Kind::Player) {
        options.emplace_back("--centre player");
    } else if (framing.centre) {
        options.push_back(
            fmt::format("--centre={:.1f},{:.1f}", framing.centre->x, framing.centre->z));
    }
    if (framing.metres) {
        options.push_back(fmt::format("--metres {:.0f}", *framing.metres));
    }
    return options;
}

/// Runs that are not the presets' own, as presets that give them. A scenario has one branch, so
/// only the runs that share the last one's are kept.
Question questionGiving(const std::vector<ShownRun>& runs, const Document& document)
{
    const RunSpec& last = runs.back().run.spec;
    Question question{&document.modelOf(last)};
    question.scenario = {
        .model = last.model, .branch = last.branch, .external = document.setup().scenario.external};
    for (const ShownRun& shown : runs) {
        if (shown.run.spec.branch == last.branch) {
            question.presets.push_back({.name = shown.run.name, .knobs = shown.run.spec.knobs});
        }
    }
    return question;
}

/// The baseline first and the candidate in view last, which is the one that `watch` selects.
Question questionOnMaps(const Session& session)
{
    const Document& document = session.document;
    const Watcher& watcher = session.watcher;
    if (!watcher.caption().isEmpty() || !watcher.seats().empty() || watcher.isStale()) {
        return questionGiving(watcher.runs(), document);
    }
    Question question = questionFor(document.setup());
    std::ranges::stable_partition(
        question.presets.begin() + 1, question.presets.end(),
        [&](const Preset& preset) { return preset.id != document.candidate().id; });
    question.scenario.measures.clear();
    question.scenario.players.clear();
    if (!watcher.player().empty()) {
        question.scenario.players = {watcher.player()};
    }
    return question;
}

} // namespace

MomentCommands::MomentCommands(Session& session, RunViewer* viewer, QMenu* menu, QWidget* window)
    : QObject(window),
      m_session(session),
      m_viewer(viewer),
      m_window(window),
      m_job(session.board, tr("Making the clip"))
{
    const auto add = [&](const char* name, const QString& text, const QKeySequence& key,
                         void (MomentCommands::*act)()) {
        offerIf(addMenuAction(menu, name, text, key,
                              [this, act] {
                                  m_viewer->runs().empty()
                                      ? emit remarked(tr("No run is on the maps."))
                                      : (this->*act)();
                              }),
                session.document, hasMaps);
    };
    add("copyMaps", tr("Copy the maps as a picture"), Qt::CTRL | Qt::SHIFT | Qt::Key_C,
        &MomentCommands::copyPicture);
    add("exportClip", tr("Export a clip of this moment…"), {}, &MomentCommands::askForClip);
    add("copyMoment", tr("Copy a command that opens this moment"), {},
        &MomentCommands::copyCommand);
    connect(&m_drawing, &QTimer::timeout, this, &MomentCommands::drawClip);
    connect(&m_job, &Job::failed, this,
            [this](const QString& message) { showProblem(m_window, message); });
}

void MomentCommands::copyPicture()
{
    QGuiApplication::clipboard()->setImage(m_viewer->picture().toImage());
    emit remarked(tr("Copied the maps as a picture."));
}

void MomentCommands::copyCommand()
{
    const RunSpec& spec = m_viewer->runs().back().run.spec;
    if (spec.start) {
        emit remarked(
            tr("A command cannot open a run from a starting state. Share a clip instead."));
        return;
    }
    Question question = questionOnMaps(m_session);
    question.scenario.seeds = {1, spec.seed};
    QGuiApplication::clipboard()->setText(QString::fromStdString(
        forAnySystem(commandScript("watch", question.model->describe(), question.presets,
                                   question.scenario,
                                   momentOptions(m_viewer->time(), m_viewer->framing()))) +
        '\n'));
    emit remarked(tr("Copied. Pasted into a shell, it opens this moment."));
}

void MomentCommands::askForClip()
{
    m_viewer->setPlaying(false);
    const bool isClose =
        m_session.document.modelOf(m_viewer->runs().front().run.spec).describe().hasBodies;
    ClipDialog dialog({.moment = m_viewer->time(), .framing = m_viewer->framing()},
                      isClose ? 1 : m_viewer->speed(), m_window);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const QString path = askForFileToSave(m_window, tr("Save the clip"), tr("Animated GIF (*.gif)"),
                                          "clip.gif", "gif");
    if (!path.isEmpty() && !m_viewer->runs().empty()) {
        makeClip(dialog.plan(), path);
    }
}

void MomentCommands::makeClip(const ClipPlan& plan, const QString& path)
{
    m_job.start([runs = m_viewer->runs(),
                 plan](const JobLink& link) { return clipFrames(runs, plan, link.lab.stop); },
                [this, plan, path](std::vector<MapPicture> frames) {
                    // An earlier clip is finished first.
                    while (m_clip) {
                        drawClip();
                    }
                    m_clip =
                        std::make_unique<ClipPainter>(std::move(frames), plan, Theme::current());
                    m_clipPath = path;
                    m_drawing.start();
                    emit remarked(tr("Drawing the clip…"));
                });
}

void MomentCommands::drawClip()
{
    if (m_clip->drawNext()) {
        return;
    }
    m_drawing.stop();
    const std::string gif = std::exchange(m_clip, nullptr)->finish();
    try {
        writeFile({m_clipPath.toStdString()}, gif);
        emit remarked(
            tr("Saved %1 (%2).").arg(m_clipPath, QLocale().formattedDataSize(std::ssize(gif), 1)));
    } catch (const InputError& error) {
        showProblem(m_window, QString::fromUtf8(error.what()));
    }
}

} // namespace soundcheck
