#include "app/games/coven_rush/files/export_window.h"

#include "app/window/dialogs/prompts.h"
#include "model/base/error.h"
#include "model/base/lists.h"
#include "views/games/coven_rush/files/export_dialog.h"

#include <algorithm>

namespace soundcheck {
namespace {

using Paths = std::vector<std::string>;

Paths askForGameFiles(QWidget* parent)
{
    Paths paths;
    for (const QString& path :
         askForFilesToOpen(parent, QObject::tr("The game's files"), gameFileFilter(), true)) {
        paths.push_back(path.toStdString());
    }
    return paths;
}

bool agreesToLeaveOut(const ExportAccount& account, QWidget* parent)
{
    constexpr std::size_t mostNamed = 8;
    const std::vector<std::string> lost = account.needingConsent();
    if (lost.empty()) {
        return true;
    }
    return ask(parent,
               QObject::tr("Write without %1?")
                   .arg(QString::fromStdString(counted(std::ssize(lost), "changed rule"))),
               QObject::tr("The game would not play as this preset does.\n\n%1")
                   .arg(QString::fromStdString(join(cutShort(lost, mostNamed, "other"), "\n"))),
               {{QObject::tr("Cancel"), QMessageBox::RejectRole},
                {QObject::tr("Leave out and write"), QMessageBox::DestructiveRole}}) ==
           QMessageBox::DestructiveRole;
}

/// Ties the dialog to the files. It is the dialog's child, and ends with it.
class Exporter : public QObject {
public:
    Exporter(Session& session, ExportForm form, ExportDialog* dialog,
             std::function<void(const QString&)> done)
        : QObject(dialog),
          m_preset(session.document.selectedPreset()),
          m_game(session.document.game()),
          m_form(form),
          m_dialog(dialog),
          m_done(std::move(done)),
          m_job(session.board, tr("Export"))
    {
        connect(&m_job, &Job::failed, dialog, &ExportDialog::showMessage);
        connect(dialog, &ExportDialog::writeRequested, this, [this] { write(); });
        connect(dialog, &ExportDialog::otherFilesRequested, this, [this] {
            if (const Paths paths = askForGameFiles(m_dialog); !paths.empty()) {
                m_dialog->setProblem({});
                plan(paths);
            }
        });
    }

    void plan(const Paths& files)
    {
        m_files = files;
        m_dialog->showMessage(tr("Reading the files…"));
        if (m_form == ExportForm::Overlay) {
            showOverlay();
            return;
        }
        m_job.start([preset = m_preset, files,
                     &game = m_game](const JobLink&) { return planExport(preset, files, game); },
                    [this](ExportPlan made) {
                        m_plan = std::move(made);
                        m_dialog->showPlan(m_plan);
                    });
    }

private:
    void showOverlay()
    {
        m_job.start([preset = m_preset, files = m_files, path = m_overlayPath, &game = m_game](
                        const JobLink&) { return planOverlay(preset, files, path, game); },
                    [this](OverlayExport overlay) {
                        m_overlay = std::move(overlay);
                        m_dialog->showOverlay(m_overlay);
                    });
    }

    void write()
    {
        try {
            const QString remark = m_form == ExportForm::Overlay ? saveOverlay() : writeIntoFiles();
            if (!remark.isEmpty()) {
                m_dialog->accept();
                m_done(remark);
            }
        } catch (const InputError& error) {
            m_dialog->setProblem(QString::fromUtf8(error.what()));
            plan(m_files);
        }
    }

    QString writeIntoFiles()
    {
        if (!agreesToLeaveOut(m_plan, m_dialog)) {
            return {};
        }
        Paths destinations;
        Paths changed;
        for (const FileExport& file : m_plan.files) {
            destinations.push_back(file.path);
            if (!file.lines.empty()) {
                changed.push_back(GameFile{file.path}.name());
            }
        }
        writeExport(m_plan, destinations, *m_game.registry);
        return tr("Wrote %1 into %2")
            .arg(QString::fromStdString(counted(std::ssize(m_plan.changes), "value")),
                 QString::fromStdString(listInWords(changed)));
    }

    /// What would become of an existing overlay is shown before it is written.
    QString saveOverlay()
    {
        if (m_overlayPath.empty()) {
            const std::string path = askForFileToSave(m_dialog, tr("Save overlay"),
                                                      gameFileFilter(), "overlay.json", "json")
                                         .toStdString();
            if (path.empty()) {
                return {};
            }
            m_overlay = planOverlay(m_preset, m_files, path, m_game);
            if (m_overlay.destination.readAs) {
                m_overlayPath = path;
                m_dialog->setProblem({});
                m_dialog->showOverlay(m_overlay);
                return {};
            }
        }
        if (!agreesToLeaveOut(m_overlay, m_dialog)) {
            return {};
        }
        writeFile(m_overlay.destination, m_overlay.bytes);
        return tr("Saved %1").arg(QString::fromStdString(m_overlay.destination.path));
    }

    Preset m_preset;
    const Game& m_game;
    ExportForm m_form;
    ExportDialog* m_dialog;
    std::function<void(const QString&)> m_done;
    Job m_job;
    Paths m_files;
    ExportPlan m_plan;
    std::string m_overlayPath; ///< Of an existing overlay, once one has been chosen.
    OverlayExport m_overlay;
};

} // namespace

QString gameFileFilter()
{
    return QObject::tr("The game's files (*.json);;All files (*)");
}

void showExport(Session& session, ExportForm form, QWidget* window,
                std::function<void(const QString&)> done)
{
    const Document& document = session.document;
    Paths files = document.selectedPreset().gameFiles;
    if (files.empty()) {
        files = document.baseline().gameFiles;
    }
    if (files.empty() && form == ExportForm::IntoFiles) {
        files = askForGameFiles(window);
        if (files.empty()) {
            return;
        }
    }
    auto* dialog = new ExportDialog(QString::fromStdString(document.selectedPreset().name), window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    (new Exporter(session, form, dialog, std::move(done)))->plan(files);
    dialog->open();
}

} // namespace soundcheck
