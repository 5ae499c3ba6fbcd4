#include "app/games/coven_rush/files/game_file_commands.h"

#include "app/games/coven_rush/files/export_window.h"
#include "app/session/file_edits.h"
#include "app/session/setup_edits.h"
#include "app/window/dialogs/prompts.h"
#include "app/window/sheet_opener.h"
#include "model/base/error.h"
#include "model/games/coven_rush/files/import_account.h"
#include "views/games/coven_rush/files/import_dialog.h"

#include <QFileDialog>
#include <QMenu>
#include <QMimeData>
#include <QRegularExpression>

#include <algorithm>

namespace soundcheck {
namespace {

struct ImportOffer {
    Preset preset;
    Report account;
};

/// An overlay by itself means little, so it is laid over the files that the baseline came from.
ImportOffer offerFor(std::vector<std::string> sources, const std::vector<std::string>& baseFiles,
                     const Model& model)
{
    const Registry& registry = *model.describe().registry;
    const std::vector<GameFile> files = readGameFiles(sources, registry, Notes::Skipped);
    if (!files.empty() && files.front().kind >= GameFileKind::Overlay) {
        sources.insert(sources.begin(), baseFiles.begin(), baseFiles.end());
    }
    const Import imported = importGameFiles(sources, model);
    return {imported.preset, importReport(imported, registry, WarningsShown::Yes)};
}

} // namespace

GameFileCommands::GameFileCommands(Session& session, QMenu* menu, QWidget* window)
    : QObject(window),
      m_session(session),
      m_window(window),
      m_import(session.board, tr("Import")),
      m_links(session.document, session.board)
{
    addImportActions(menu->addMenu(tr("&Import")));
    addExportActions(menu);
    connect(&m_import, &Job::failed, this,
            [this](const QString& message) { showProblem(m_window, message); });
    connect(&m_links, &LinkedFiles::remarked, this, &GameFileCommands::remarked);
    connect(&m_links, &LinkedFiles::problemChanged, this, &GameFileCommands::linkProblemChanged);
    Document* document = &session.document;
    connect(document, &Document::changed, this, &GameFileCommands::refresh);
    connect(document, &Document::selectionChanged, this, &GameFileCommands::refresh);
    connect(document, &Document::replaced, this, &GameFileCommands::refresh);
    refresh();
}

void GameFileCommands::addImportActions(QMenu* menu)
{
    addMenuAction(
        menu, "importFiles", tr("The game's &files or overlays…"), Qt::CTRL | Qt::Key_I,
        [this] { import(askForFilesToOpen(m_window, tr("Import"), gameFileFilter(), true)); });
    addMenuAction(menu, "importFolder", tr("A &config folder…"), {}, [this] {
        const QString folder = QFileDialog::getExistingDirectory(m_window, tr("Import a folder"));
        import(folder.isEmpty() ? QStringList() : QStringList{folder});
    });
    addMenuAction(menu, "importOverrides", tr("&Override text…"), {}, [this] {
        if (const auto text = askForLine(m_window, tr("Import overrides"),
                                         tr("Such as party.interval=240;boot.time=30"), {})) {
            importOverrides(*text);
        }
    });
    addMenuAction(menu, "importSheet", tr("A &spreadsheet of presets…"), {}, [this] {
        const QString filter = tr("Spreadsheets (*.xlsx *.csv *.tsv *.txt);;All files (*)");
        for (const QString& path : askForFilesToOpen(m_window, tr("Open a sheet"), filter, true)) {
            openSheet(path, m_session, m_window);
        }
    });
    menu->addSeparator();
    Document& document = m_session.document;
    m_linked = addMenuAction(menu, "linkPreset", tr("Keep this preset &linked to its files"), {},
                             [&document] {
                                 document.edit(tr("Change a preset's link"), [&](Setup& setup) {
                                     bool& linked = setup.presets[document.selected()].linked;
                                     linked = !linked;
                                 });
                             });
    m_linked->setCheckable(true);
    m_readAgain =
        addMenuAction(menu, "readFilesAgain", tr("&Read this preset's files again"), {},
                      [this, &document] { m_links.readAgain({document.selectedPreset().id}); });
}

void GameFileCommands::addExportActions(QMenu* menu)
{
    const auto exportAs = [this](ExportForm form) {
        const int id = m_session.document.selectedPreset().id;
        showExport(m_session, form, m_window, [this, form, id](const QString& remark) {
            if (form == ExportForm::IntoFiles) {
                m_links.readAgain({id});
            }
            emit remarked(remark);
        });
    };
    addMenuAction(menu, "exportIntoFiles", tr("Export into the game's &files…"),
                  Qt::CTRL | Qt::SHIFT | Qt::Key_E,
                  [exportAs] { exportAs(ExportForm::IntoFiles); });
    addMenuAction(menu, "exportOverlay", tr("Export as an o&verlay…"), {},
                  [exportAs] { exportAs(ExportForm::Overlay); });
}

void GameFileCommands::refresh()
{
    const Preset& preset = m_session.document.selectedPreset();
    m_linked->setEnabled(!preset.gameFiles.empty());
    m_linked->setChecked(preset.linked);
    m_readAgain->setEnabled(!preset.gameFiles.empty());
}

QStringList GameFileCommands::open(const QStringList& paths)
{
    const Registry& registry = *m_session.document.model().describe().registry;
    QStringList sources;
    QStringList others;
    for (const QString& path : paths) {
        (isGameSource(path.toStdString(), registry) ? sources : others) << path;
    }
    import(sources);
    return others;
}

bool GameFileCommands::holdsOverrides(const QMimeData& data)
{
    static const QRegularExpression assignment(QStringLiteral(R"(^\s*[\w.\[\]]+\s*=)"));
    return !data.hasUrls() && assignment.match(data.text()).hasMatch();
}

void GameFileCommands::importOverrides(const QString& text)
{
    if (text.contains('=')) {
        import({text});
    } else {
        showProblem(m_window, tr("That is not override text. Write KEY=VALUE, such as "
                                 "party.interval=240, with a semicolon before the next."));
    }
}

void GameFileCommands::import(const QStringList& sources)
{
    if (sources.isEmpty()) {
        return;
    }
    std::vector<std::string> names;
    std::ranges::transform(sources, std::back_inserter(names), &QString::toStdString);
    Document& document = m_session.document;
    m_import.start(
        [names, base = document.baseline().gameFiles, model = &document.model()](const JobLink&) {
            return offerFor(names, base, *model);
        },
        [this, &document](ImportOffer offer) {
            auto* dialog = new ImportDialog(std::move(offer.account),
                                            QString::fromStdString(offer.preset.name),
                                            !offer.preset.gameFiles.empty(), m_window);
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            connect(dialog, &QDialog::accepted, this, [dialog, &document, read = offer.preset] {
                Preset preset = read;
                preset.name = dialog->name().isEmpty() ? read.name : dialog->name().toStdString();
                preset.linked = dialog->staysLinked();
                if (document.edit(tr("Import"), [&](Setup& setup) {
                        addImported(setup, preset, dialog->becomesBaseline());
                    })) {
                    document.select(static_cast<int>(document.setup().presets.size()) - 1);
                }
            });
            dialog->open();
        });
}

} // namespace soundcheck
