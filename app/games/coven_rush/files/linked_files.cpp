#include "app/games/coven_rush/files/linked_files.h"

#include "app/session/setup_edits.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/games/coven_rush/files/game_import.h"

#include <QFileInfo>
#include <QSet>

#include <algorithm>

namespace soundcheck {
namespace {

/// An editor saves in several steps, between which the file may be missing or half written.
constexpr int settleMilliseconds = 150;
constexpr std::size_t mostChangesNamed = 3;

QString changesText(std::vector<std::string> changes)
{
    if (const std::size_t count = changes.size(); count > mostChangesNamed) {
        changes.resize(mostChangesNamed);
        changes.push_back(counted(static_cast<int>(count - mostChangesNamed), "other knob"));
    }
    return QString::fromStdString(listInWords(changes));
}

} // namespace

LinkedFiles::LinkedFiles(Document& document, JobBoard& board, QObject* parent)
    : QObject(parent),
      m_document(document),
      m_job(board, tr("Reading the game's files"))
{
    m_settle.setSingleShot(true);
    m_settle.setInterval(settleMilliseconds);
    const auto checkSoon = [this] { m_settle.start(); };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, checkSoon);
    // A busy folder must not put the check off for ever.
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!m_settle.isActive()) {
            m_settle.start();
        }
    });
    connect(&m_settle, &QTimer::timeout, this, &LinkedFiles::check);
    connect(&document, &Document::changed, this, &LinkedFiles::followDocument);
    connect(&document, &Document::replaced, this, [this] {
        m_job.cancel();
        m_wanted.clear();
        m_stamps.clear();
        m_problems.clear();
        followDocument();
    });
    followDocument();
}

/// A preset that has just been linked is read once, since its files may have changed meanwhile.
void LinkedFiles::followDocument()
{
    std::map<int, std::map<std::string, Stamp>> stamps;
    for (const Preset& preset : m_document.setup().presets) {
        for (std::size_t index = 0; preset.linked && index < preset.gameFiles.size(); ++index) {
            const std::string& path = preset.gameFiles[index];
            const auto known = m_stamps.find(preset.id);
            const bool isKnown = known != m_stamps.end() && known->second.contains(path);
            stamps[preset.id][path] = isKnown ? known->second.at(path) : Stamp{.size = -1};
        }
    }
    if (stamps != m_stamps) {
        m_stamps = std::move(stamps);
        m_settle.start();
    }
    announceProblem();
}

void LinkedFiles::announceProblem()
{
    const auto isLinked = [this](const auto& entry) { return m_stamps.contains(entry.first); };
    const auto found = std::ranges::find_if(m_problems, isLinked);
    emit problemChanged(found == m_problems.end() ? QString() : found->second);
}

/// Saving by renaming ends the watch on a file, so its folder is watched too, and it is renewed.
void LinkedFiles::watch()
{
    QSet<QString> wanted;
    for (const auto& [id, files] : m_stamps) {
        for (const auto& [path, stamp] : files) {
            const QFileInfo file(QString::fromStdString(path));
            wanted << file.filePath() << file.path() << QFileInfo(file.canonicalFilePath()).path()
                   << QFileInfo(file.path()).path();
        }
    }
    wanted.removeIf([](const QString& path) { return path == "." || !QFileInfo::exists(path); });
    if (const QStringList old = m_watcher.files() + m_watcher.directories(); !old.isEmpty()) {
        m_watcher.removePaths(old);
    }
    if (!wanted.isEmpty()) {
        m_watcher.addPaths(wanted.values());
    }
}

void LinkedFiles::check()
{
    // A reading in the middle of a drag would split its undo step in two.
    if (m_document.isMidGesture()) {
        m_settle.start();
        return;
    }
    watch();
    std::vector<int> changed;
    for (auto& [id, files] : m_stamps) {
        for (auto& [path, stamp] : files) {
            const QFileInfo file(QString::fromStdString(path));
            const Stamp now{file.lastModified(), file.metadataChangeTime(), file.size()};
            if (std::exchange(stamp, now) != now) {
                changed.push_back(id);
            }
        }
    }
    if (!changed.empty()) {
        readAgain(changed);
    }
}

void LinkedFiles::readAgain(const std::vector<int>& ids)
{
    m_wanted.insert(m_wanted.end(), ids.begin(), ids.end());
    std::vector<Reading> readings;
    for (const Preset& preset : m_document.setup().presets) {
        if (!preset.gameFiles.empty() && std::ranges::count(m_wanted, preset.id) > 0) {
            readings.push_back({preset.id, preset.gameFiles});
        }
    }
    m_job.start(
        [readings, model = &m_document.model()](const JobLink&) {
            std::vector<Reading> done = readings;
            for (Reading& reading : done) {
                try {
                    reading.fresh = importGameFiles(reading.files, *model).preset;
                } catch (const InputError& error) {
                    reading.problem = QString::fromUtf8(error.what());
                }
            }
            return done;
        },
        [this](const std::vector<Reading>& done) { take(done); });
}

void LinkedFiles::take(const std::vector<Reading>& readings)
{
    m_wanted.clear();
    const Registry& registry = *m_document.model().describe().registry;
    const int selected = m_document.selected();
    QString remark;
    const bool accepted = m_document.edit(tr("Read the game's files again"), [&](Setup& setup) {
        for (const Reading& reading : readings) {
            const std::optional<int> index = findById(setup.presets, reading.id);
            if (!index || setup.presets[*index].gameFiles != reading.files) {
                continue;
            }
            Preset& preset = setup.presets[*index];
            const QString name = QString::fromStdString(preset.name);
            m_problems.erase(reading.id);
            if (!reading.problem.isEmpty()) {
                remark = tr("%1 keeps its last values. %2").arg(name, reading.problem);
                m_problems[reading.id] = remark;
                continue;
            }
            const KnobValues before = preset.knobs;
            preset = withFreshFiles(preset, reading.fresh, registry);
            if (preset.knobs != before) {
                remark =
                    tr("%1 follows its files: %2")
                        .arg(name, changesText(registry.describeChanges(before, preset.knobs)));
            }
        }
    });
    // The designer did not ask for this edit, so it must not take her from the preset she is on.
    m_document.select(selected);
    announceProblem();
    if (accepted && !remark.isEmpty()) {
        emit remarked(remark);
    }
}

} // namespace soundcheck
