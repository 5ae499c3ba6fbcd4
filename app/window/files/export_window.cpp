#include "app/window/files/export_window.h"

#include "app/window/prompts.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/files/file_io.h"
#include "model/files/game/game_import.h"
#include "views/files/export_dialog.h"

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

struct OverlayOffer {
    OverlayExport overlay;
    std::vector<GameFile> base;
};

/// Ties the dialog to the files. It is the dialog's child, and ends with it.
class Exporter : public QObject {
public:
    Exporter(Session& session, ExportForm form, ExportDialog* dialog,
             std::function<void(const QString&)> done)
        : QObject(dialog),
          m_preset(session.document.selectedPreset()),
          m_registry(session.document.model().describe().registry),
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
            planOverlay();
            return;
        }
        m_job.start([preset = m_preset, files, registry = m_registry](
                        const JobLink&) { return planExport(preset, files, *registry); },
                    [this](ExportPlan made) {
                        m_plan = std::move(made);
                        m_dialog->showPlan(m_plan);
                    });
    }

private:
    void planOverlay()
    {
        m_job.start(
            [preset = m_preset, files = m_files, registry = m_registry](const JobLink&) {
                const std::vector<GameFile> base = overlayBase(files, *registry);
                return OverlayOffer{overlayFor(preset, base, *registry), base};
            },
            [this](OverlayOffer offer) {
                m_overlay = std::move(offer);
                Paths names;
                std::ranges::transform(m_overlay.base, std::back_inserter(names), &GameFile::name);
                m_dialog->showOverlay(m_overlay.overlay,
                                      names.empty() ? tr("our defaults")
                                                    : QString::fromStdString(listInWords(names)));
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
        Paths destinations;
        Paths changed;
        for (const FileExport& file : m_plan.files) {
            destinations.push_back(file.path);
            if (!file.lines.empty()) {
                changed.push_back(GameFile{file.path}.name());
            }
        }
        writeExport(m_plan, destinations);
        return tr("Wrote %1 into %2")
            .arg(QString::fromStdString(counted(std::ssize(m_plan.changes), "value")),
                 QString::fromStdString(listInWords(changed)));
    }

    QString saveOverlay()
    {
        const QString path = askForFileToSave(m_dialog, tr("Save overlay"), gameFileFilter(),
                                              "overlay.json", "json");
        if (path.isEmpty()) {
            return {};
        }
        refuseOverwriting(m_overlay.base, path.toStdString());
        writeFile({path.toStdString(), FileKind::Overlay}, m_overlay.overlay.text);
        return tr("Saved %1").arg(path);
    }

    Preset m_preset;
    std::shared_ptr<const Registry> m_registry;
    ExportForm m_form;
    ExportDialog* m_dialog;
    std::function<void(const QString&)> m_done;
    Job m_job;
    Paths m_files;
    ExportPlan m_plan;
    OverlayOffer m_overlay;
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
