#include "model/games/coven_rush/files/git_history.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/git/git_repository.h"
#include "model/games/coven_rush/files/game_file.h"

#include <QDir>
#include <QFileInfo>

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace soundcheck {
namespace {

using Blob = GitRepository::Blob;
using Paths = std::vector<std::string>;

constexpr std::size_t bytesAtOnce = 32 * limits::mebibyte;
constexpr int mostRenames = 8;
constexpr std::string_view otherGameAdvice =
    "If this is not Coven Rush, connect it with \"soundcheck init\" and name it with --external.";

std::string folderOf(const std::string& path)
{
    return path.substr(0, path.find_last_of('/') + 1);
}

bool isConfigFile(const std::string& path)
{
    return std::ranges::count(configFiles, lowerCase(path.substr(folderOf(path).size()))) > 0;
}

/// Those of the folder nearest the top that has a tuning.json, or else any of them.
Paths configFilesUnder(const Paths& tree, const std::string& prefix)
{
    Paths found;
    std::ranges::copy_if(tree, std::back_inserter(found), [&](const std::string& path) {
        return path.starts_with(prefix) && isConfigFile(path);
    });
    if (found.empty()) {
        return found;
    }
    const std::string folder = folderOf(std::ranges::min(found, {}, [](const std::string& path) {
        return std::tuple(!lowerCase(path).ends_with(tuningFile), std::ranges::count(path, '/'),
                          !folderOf(path).ends_with("config/"));
    }));
    std::erase_if(found, [&](const std::string& path) { return folderOf(path) != folder; });
    return found;
}

Paths usualFiles(const GitRepository& git, const Paths& tree)
{
    const Paths near = configFilesUnder(tree, git.prefix());
    return near.empty() ? configFilesUnder(tree, "") : near;
}

/// A name from the repository wins over one on disk, so that it means the same from any folder.
std::string fromTop(const GitRepository& git, const Paths& tree, const std::string& name)
{
    const QDir top(QString::fromStdString(git.top()));
    const auto relative = [&](const QString& path) {
        return QDir::cleanPath(top.relativeFilePath(path)).toStdString();
    };
    const QString given = QString::fromStdString(name);
    for (const std::string& prefix : {git.prefix(), std::string()}) {
        std::string path = relative(QDir(top.filePath(prefix.c_str())).filePath(given));
        if (std::ranges::any_of(tree, [&](const std::string& file) {
                return file == path || file.starts_with(path + "/");
            })) {
            return path;
        }
    }
    const QFileInfo onDisk(given);
    std::string path = relative(onDisk.exists() ? onDisk.canonicalFilePath() : top.filePath(given));
    if (path == ".." || path.starts_with("../")) {
        throw InputError(
            fmt::format("{} is outside the repository {}. Name a file in it.", name, git.top()));
    }
    return path;
}

/// A tuning.json that has been deleted is still followed, so that its loss is seen.
Paths withLostTuning(const GitRepository& git, const std::string& range, Paths paths)
{
    const auto isTuning = [](const std::string& path) {
        return lowerCase(path).ends_with(tuningFile);
    };
    if (!paths.empty() && std::ranges::none_of(paths, isTuning)) {
        std::string lost = folderOf(paths.front()).append(tuningFile);
        if (!git.log(range, {lost}).empty()) {
            paths.push_back(std::move(lost));
        }
    }
    return paths;
}

Paths filesToFollow(const GitRepository& git, const HistorySource& source)
{
    const Paths tree = git.filesAt(git.newest(source.range));
    Paths paths =
        source.files.empty() ? withLostTuning(git, source.range, usualFiles(git, tree)) : Paths();
    for (const std::string& name : source.files) {
        const std::string path = fromTop(git, tree, name);
        const Paths inside = withLostTuning(git, source.range,
                                            configFilesUnder(tree, path == "." ? "" : path + "/"));
        if (inside.empty() && git.log(source.range, {path}).empty() &&
            std::ranges::count(tree, path) == 0) {
            throw InputError(fmt::format("{}: no commit has {}.{} Name a file that is in git, from "
                                         "the repository's top.",
                                         git.top(), path, didYouMean(path, usualFiles(git, tree))));
        }
        for (const std::string& file : inside.empty() ? Paths{path} : inside) {
            if (std::ranges::count(paths, file) == 0) {
                paths.push_back(file);
            }
        }
    }
    if (paths.empty()) {
        throw InputError(fmt::format("{}: the newest commit has no {}. Name the config files. {}",
                                     git.top(), tuningFile, otherGameAdvice));
    }
    return paths;
}

/// Each earlier name comes before the later, which therefore wins if a commit has both.
Paths withEarlierNames(const GitRepository& git, const std::string& range, const Paths& paths)
{
    Paths all;
    for (const std::string& path : paths) {
        Paths names{path};
        while (std::ssize(names) <= mostRenames) {
            const auto commits = git.log(range, {names.front()});
            const auto earlier =
                commits.empty() ? std::nullopt : git.nameBefore(commits.front().id, names.front());
            if (!earlier ||
                std::ranges::count(names, *earlier) + std::ranges::count(paths, *earlier) > 0) {
                break;
            }
            names.insert(names.begin(), *earlier);
        }
        all.insert(all.end(), names.begin(), names.end());
    }
    return all;
}

/// What one file gave at some commit. Its text is not kept.
struct Reading {
    GameFile file;
    std::string problem;
};

/// Reads the files of one commit after another, fetching them a batch at a time. Only the latest
/// reading of each is kept, so a long history takes no more memory than a short one.
class CommitReader {
public:
    /// `blobs` has a row of `paths.size()` for each commit.
    CommitReader(const GitRepository& git, const Paths& paths, std::vector<Blob> blobs,
                 const Registry& registry)
        : m_git(git),
          m_paths(paths),
          m_blobs(std::move(blobs)),
          m_layout(registry),
          m_readings(paths.size())
    {
    }

    /// Commits are asked for in order.
    void read(std::size_t index, Commit& commit, std::vector<std::string>& warnings)
    {
        std::vector<GameFile> files;
        std::set<std::string_view> layouts;
        for (std::size_t path = 0; path < m_paths.size(); ++path) {
            const std::size_t at = index * m_paths.size() + path;
            if (m_blobs[at].id.empty()) {
                continue;
            }
            if (isNew(at)) {
                m_readings[path] = parse(at);
                noteWarnings(m_readings[path].file, commit, warnings);
            }
            if (commit.problem.empty()) {
                commit.problem = m_readings[path].problem;
            }
            layouts.insert(m_readings[path].file.layout);
            m_seemsOurs = m_seemsOurs || !m_readings[path].file.values.empty() ||
                          !m_readings[path].problem.empty();
            files.push_back(
                {.kind = m_readings[path].file.kind, .values = m_readings[path].file.values});
        }
        if (files.empty()) {
            commit.problem = "It has none of the files.";
        } else if (commit.problem.empty()) {
            commit.problem = problemOfLoss(layouts);
        }
        sortIntoLayers(files);
        commit.knobs = commit.problem.empty() ? knobsOf(heldValues(files)) : KnobValues();
    }

    /// Whether any file so far has held one of the game's values, or could not be read.
    bool seemsOurs() const { return m_seemsOurs; }

private:
    /// Our defaults would stand in for a config file that has gone, and make a step of nothing.
    std::string problemOfLoss(const std::set<std::string_view>& layouts)
    {
        m_layoutsSeen.insert(layouts.begin(), layouts.end());
        for (const std::string_view name : m_layoutsSeen) {
            if (!name.empty() && !layouts.contains(name)) {
                return fmt::format("It has no {}, which earlier commits had.", name);
            }
        }
        return {};
    }

    bool isNew(std::size_t at) const
    {
        return at < m_paths.size() || m_blobs[at].id != m_blobs[at - m_paths.size()].id;
    }

    void fetchFrom(std::size_t first)
    {
        std::vector<std::size_t> places;
        std::vector<Blob> wanted;
        std::size_t bytes = 0;
        for (std::size_t at = first; at < m_blobs.size() && bytes < bytesAtOnce; ++at) {
            const Blob& blob = m_blobs[at];
            if (!blob.id.empty() && blob.size <= limits::presetBytes && isNew(at)) {
                places.push_back(at);
                wanted.push_back(blob);
                bytes += blob.size;
            }
        }
        std::vector<std::string> contents = m_git.read(wanted);
        for (std::size_t index = 0; index < places.size(); ++index) {
            m_fetched[places[index]] = std::move(contents[index]);
        }
    }

    Reading parse(std::size_t at)
    {
        const std::string& path = m_paths[at % m_paths.size()];
        if (m_blobs[at].size > limits::presetBytes) {
            return {.problem = fmt::format("{}: the file is past the limit of {} MiB.", path,
                                           limits::presetBytes / limits::mebibyte)};
        }
        if (!m_fetched.contains(at)) {
            fetchFrom(at);
        }
        const std::string bytes = std::move(m_fetched.extract(at).mapped());
        try {
            GameFile file = parseGameFile(path, bytes, m_layout, Notes::Skipped);
            file.content = {};
            return {std::move(file)};
        } catch (const InputError& error) {
            return {.problem = error.at(path).what()};
        }
    }

    void noteWarnings(const GameFile& file, const Commit& commit,
                      std::vector<std::string>& warnings)
    {
        for (const std::string& warning : file.warnings) {
            if (m_warned.insert(warning).second) {
                warnings.push_back(
                    fmt::format("{}, first at {}: {}", file.name(), commit.shortId, warning));
            }
        }
    }

    const GitRepository& m_git;
    const Paths& m_paths;
    std::vector<Blob> m_blobs;
    GameLayout m_layout;
    std::vector<Reading> m_readings; ///< By path.
    std::map<std::size_t, std::string> m_fetched;
    std::set<std::string> m_warned;
    std::set<std::string_view> m_layoutsSeen;
    bool m_seemsOurs = false;
};

} // namespace

RuleHistory readHistory(const HistorySource& source, const Registry& registry, std::stop_token stop)
{
    const GitRepository git(source.repository, stop);
    RuleHistory history{git.top(), withEarlierNames(git, source.range, filesToFollow(git, source))};
    history.isShallow = git.isShallow();
    std::vector<GitRepository::LogEntry> log = git.log(source.range, history.files);
    if (log.empty()) {
        throw InputError(fmt::format("{}: no commit in {} changed {}. Give a wider range.",
                                     git.top(), source.range, listInWords(history.files, "or")));
    }
    history.commitsRead = static_cast<int>(log.size());
    // A range's first commit is a step from its base.
    if (const auto base = git.baseOf(source.range)) {
        const std::vector<Blob> files = git.find({*base}, history.files);
        if (std::ranges::any_of(files, [](const Blob& file) { return !file.id.empty(); })) {
            log.insert(log.begin(), *base);
        }
    }
    CommitReader reader(git, history.files, git.find(log, history.files), registry);
    for (std::size_t index = 0; index < log.size(); ++index) {
        if (stop.stop_requested()) {
            throw Cancelled();
        }
        Commit commit{log[index].id, log[index].shortId, log[index].date, log[index].subject};
        reader.read(index, commit, history.warnings);
        // The commit that mends a gap is kept even if it changes nothing, so that the curve goes
        // on.
        if (history.commits.empty() || !commit.problem.empty() ||
            !history.commits.back().problem.empty() ||
            commit.knobs != history.commits.back().knobs) {
            history.commits.push_back(std::move(commit));
        }
    }
    if (!reader.seemsOurs()) {
        throw InputError(fmt::format("{}: no commit has any of Coven Rush's values in {}. {}",
                                     git.top(), listInWords(history.files, "or"), otherGameAdvice));
    }
    return history;
}

} // namespace soundcheck
