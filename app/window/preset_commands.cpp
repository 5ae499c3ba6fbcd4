#include "app/window/preset_commands.h"

#include "app/session/setup_edits.h"
#include "app/window/decision_menus.h"
#include "app/window/dialogs/doors.h"
#include "app/window/dialogs/prompts.h"
#include "model/base/error.h"
#include "model/files/disk/file_io.h"
#include "model/files/disk/paths.h"
#include "model/files/presets/preset_file.h"
#include "views/bar/preset_bar.h"
#include "views/parts/small_parts.h"

#include <QMenu>
#include <QRegularExpression>

namespace soundcheck {
namespace {

QString presetFilter()
{
    return PresetCommands::tr("Presets (*.json);;All files (*)");
}

QString fileNameFor(const Preset& preset)
{
    static const QRegularExpression notLetters("[^\\p{L}\\p{N}]+");
    const QStringList words =
        QString::fromStdString(preset.name).toLower().split(notLetters, Qt::SkipEmptyParts);
    return (words.isEmpty() ? "preset" : words.join('-')) + ".json";
}

bool holdTheSame(const Preset& one, const Preset& other)
{
    return one.name == other.name && one.notes == other.notes && one.knobs == other.knobs;
}

} // namespace

PresetCommands::PresetCommands(Session& session, PresetBar* bar, QMenu* menu, QWidget* window)
    : QObject(window),
      m_document(session.document),
      m_bar(bar),
      m_window(window)
{
    auto* addMenu = new QMenu(window);
    auto* chipMenu = new QMenu(window);
    Document& document = session.document;
    addCreatingActions(addMenu);
    fillWhenShown(addMenu->addMenu(tr("Bring back a par&ked one")),
                  [this](QMenu* list) { fillParkedMenu(list, m_document); });
    fillWhenShown(chipMenu->addMenu(tr("Dec&ide, park or recolour")),
                  [&session, window](QMenu* list) {
                      fillDecisionMenu(list, session, session.document.selectedPreset().id, window);
                  });
    addSelectedActions(chipMenu);
    menu->addActions(addMenu->actions());
    menu->addSeparator();
    menu->addActions(chipMenu->actions());
    menu->addSeparator();
    addMenuAction(menu, "nextPreset", tr("Edit the ne&xt preset"), Qt::CTRL | Qt::Key_E, [this] {
        m_document.select((m_document.selected() + 1) %
                          static_cast<int>(m_document.setup().presets.size()));
    });

    bar->setAddMenu(addMenu);
    connect(bar, &PresetBar::presetSelected, &document, &Document::select);
    connect(bar, &PresetBar::renameRequested, this, &PresetCommands::rename, Qt::QueuedConnection);
    connect(bar, &PresetBar::menuRequested, chipMenu,
            [chipMenu](const QPoint& at) { chipMenu->popup(at); });
    connect(&document, &Document::changed, this, &PresetCommands::refresh);
    connect(&document, &Document::selectionChanged, this, &PresetCommands::refresh);
    connect(&document, &Document::replaced, this, [this] {
        m_onDisk.clear();
        m_asOpened = m_document.setup().presets;
        refresh();
    });
    refresh();
}

void PresetCommands::addCreatingActions(QMenu* menu)
{
    addMenuAction(menu, "newPreset", tr("&New from the baseline"), Qt::CTRL | Qt::Key_N, [this] {
        Preset preset =
            copyOf(m_document.baseline(), tr("New preset").toStdString(), m_document.game());
        preset.notes.clear();
        add(preset);
    });
    addMenuAction(menu, "duplicatePreset", tr("&Duplicate"), Qt::CTRL | Qt::Key_D, [this] {
        const Preset& preset = m_document.selectedPreset();
        add(copyOf(preset, preset.name + " copy", m_document.game()));
    });
    addMenuAction(
        menu, "openPreset", tr("&Open preset…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, [this] {
            const QStringList chosen =
                askForFilesToOpen(m_window, tr("Open preset"), presetFilter(), true);
            for (const QString& path : passOnOtherKinds(chosen, FileKind::Preset, m_window)) {
                open(path);
            }
        });
    QMenu* versions = menu->addMenu(tr("Add a rule &version"));
    QMenu* candidates = menu->addMenu(tr("Add a bundled &candidate"));
    followGame(m_document, this, [this, versions, candidates](const Game& game) {
        for (QMenu* list : {versions, candidates}) {
            list->clear();
            list->setToolTipsVisible(true);
        }
        for (const Preset& preset : game.presets) {
            QMenu* list = std::cmp_less(&preset - game.presets.data(), game.versionCount)
                              ? versions
                              : candidates;
            addMenuAction(list, ("add-" + preset.name).c_str(), QString::fromStdString(preset.name),
                          {}, [this, &preset] { add(preset); })
                ->setToolTip(plainToolTip(QString::fromStdString(preset.notes)));
        }
        versions->menuAction()->setVisible(game.versionCount > 0);
        candidates->menuAction()->setVisible(game.presets.size() > game.versionCount + 1);
    });
}

void PresetCommands::addSelectedActions(QMenu* menu)
{
    m_pin = addMenuAction(
        menu, "pinBaseline", tr("Pin as the &baseline"), Qt::CTRL | Qt::SHIFT | Qt::Key_B, [this] {
            m_document.edit(tr("Pin the baseline"),
                            [this](Setup& setup) { setup.baseline = m_document.selected(); });
        });
    addMenuAction(menu, "renamePreset", tr("&Rename…"), Qt::Key_F2, [this] { rename(); });
    addMenuAction(menu, "presetNotes", tr("No&tes…"), {}, [this] { editNotes(); });
    addMenuAction(menu, "savePreset", tr("&Save preset"), Qt::CTRL | Qt::ALT | Qt::Key_S,
                  [this] { save(false); });
    addMenuAction(menu, "savePresetAs", tr("Save preset &as…"), {}, [this] { save(true); });
    m_remove = addMenuAction(menu, "removePreset", tr("Re&move"), Qt::CTRL | Qt::Key_W, [this] {
        m_document.edit(tr("Remove a preset"),
                        [this](Setup& setup) { removePreset(setup, m_document.selected()); });
    });
}

void PresetCommands::add(const Preset& preset)
{
    m_document.edit(tr("Add a preset"), [&](Setup& setup) { addPreset(setup, preset); });
}

void PresetCommands::open(const QString& path)
{
    try {
        const Preset preset = loadPreset(path.toStdString(), m_document.game());
        m_onDisk[preset.file] = preset;
        add(preset);
    } catch (const InputError& error) {
        showProblem(m_window, QString::fromUtf8(error.what()));
    }
}

void PresetCommands::rename()
{
    const QString old = QString::fromStdString(m_document.selectedPreset().name);
    if (const auto name = askForLine(m_window, tr("Rename preset"), tr("Name"), old)) {
        m_document.edit(tr("Rename a preset"), [&](Setup& setup) {
            renamePreset(setup, m_document.selected(), name->toStdString());
        });
    }
}

void PresetCommands::editNotes()
{
    const QString old = QString::fromStdString(m_document.selectedPreset().notes);
    if (const auto notes = askForNotes(m_window, tr("Notes on the preset"), old)) {
        m_document.edit(tr("Edit a preset's notes"), [&](Setup& setup) {
            setup.presets[m_document.selected()].notes = notes->toStdString();
        });
    }
}

void PresetCommands::save(bool askWhere)
{
    QString path = QString::fromStdString(m_document.selectedPreset().file);
    if (askWhere || path.isEmpty()) {
        const QString suggestion = path.isEmpty() ? fileNameFor(m_document.selectedPreset()) : path;
        path = askForFileToSave(m_window, tr("Save preset"), presetFilter(), suggestion, "json");
    }
    if (path.isEmpty()) {
        return;
    }
    const Preset preset = m_document.selectedPreset();
    if (!isSameFile(path.toStdString(), preset.file) || mayReplaceOwnFile(preset)) {
        write(preset, path);
        return;
    }
    askAboutChangedFile(m_window, path,
                        {tr("Undo brings yours back."), [&] { reload(preset); },
                         [&](const QString& place) { write(preset, place); }});
}

bool PresetCommands::mayReplaceOwnFile(const Preset& preset) const
{
    try {
        const Preset onDisk = loadPreset(preset.file, m_document.game());
        // A workspace may have an old digest or none, so what it opened with is expected too.
        const auto isAsOpened = [&](const Preset& opened) {
            return opened.id == preset.id && opened.fileDigest == preset.fileDigest &&
                   holdTheSame(opened, onDisk);
        };
        return onDisk.fileDigest == preset.fileDigest || holdTheSame(onDisk, preset) ||
               std::ranges::any_of(m_asOpened, isAsOpened);
    } catch (const InputError&) {
        return !infoOf(preset.file).exists();
    }
}

void PresetCommands::write(Preset preset, const QString& path)
{
    const std::string readAs = std::exchange(preset.fileDigest, {});
    try {
        const Preset saved = savePreset(preset, path.toStdString(), m_document.game());
        m_onDisk[saved.file] = saved;
        // Undo must not bring back the digest from before our own save.
        m_document.amend([&](Setup& setup) {
            for (Preset& held : setup.presets) {
                if (held.id == saved.id && held.file == saved.file && held.fileDigest == readAs) {
                    held.fileDigest = saved.fileDigest;
                }
            }
        });
        m_document.edit(tr("Link a preset to its file"), [&](Setup& setup) {
            setup.presets[findById(setup.presets, saved.id).value()] = saved;
        });
        emit remarked(tr("Saved %1").arg(path));
    } catch (const InputError& error) {
        showProblem(m_window, QString::fromUtf8(error.what()));
    }
}

void PresetCommands::reload(const Preset& preset)
{
    try {
        const Preset fresh = loadPreset(preset.file, m_document.game());
        m_onDisk[fresh.file] = fresh;
        m_document.edit(tr("Reload a preset"), [&](Setup& setup) {
            replacePreset(setup, findById(setup.presets, preset.id).value(), fresh);
        });
    } catch (const InputError& error) {
        showProblem(m_window, QString::fromUtf8(error.what()));
    }
}

bool PresetCommands::isSaved(const Preset& preset)
{
    if (preset.file.empty()) {
        return isBundled(preset, m_document.game()) && !hasOwnNotes(preset, m_document.game());
    }
    if (!m_onDisk.contains(preset.file)) {
        try {
            m_onDisk[preset.file] = loadPreset(preset.file, m_document.game());
        } catch (const InputError&) {
            // A workspace holds its presets whole, so a missing file only means "not saved".
            m_onDisk[preset.file] = {};
        }
    }
    return holdTheSame(m_onDisk[preset.file], preset);
}

void PresetCommands::refresh()
{
    const Setup& setup = m_document.setup();
    std::vector<PresetTab> tabs;
    for (int index = 0; index < std::ssize(setup.presets); ++index) {
        const Preset& preset = setup.presets[index];
        tabs.push_back({.name = QString::fromStdString(preset.name),
                        .notes = QString::fromStdString(preset.notes),
                        .colour = preset.colour,
                        .baseline = index == setup.baseline,
                        .selected = index == m_document.selected(),
                        .unsaved = !isSaved(preset)});
    }
    m_bar->setTabs(tabs);
    m_pin->setEnabled(m_document.selected() != setup.baseline);
    m_remove->setEnabled(setup.presets.size() > 1);
}

} // namespace soundcheck
