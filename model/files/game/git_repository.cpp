#include "model/files/game/git_repository.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/report/text/plain_text.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int pollMilliseconds = 50;

/// A git hook's variables would point us at another repository than the one that was named.
QProcessEnvironment gitEnvironment()
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR",
                             "GIT_OBJECT_DIRECTORY", "GIT_GLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"}) {
        environment.remove(name);
    }
    environment.insert("GIT_LITERAL_PATHSPECS", "1");
    environment.insert("GIT_OPTIONAL_LOCKS", "0");
    environment.insert("GIT_TERMINAL_PROMPT", "0");
    // A partial clone fetches what it lacks. Allowing no protocol stops an older git too.
    environment.insert("GIT_NO_LAZY_FETCH", "1");
    environment.insert("GIT_ALLOW_PROTOCOL", "none");
    return environment;
}

/// The parts that each end in `terminator`, untrimmed.
std::vector<std::string> fieldsOf(std::string_view text, char terminator)
{
    std::vector<std::string> fields;
    for (auto end = text.find(terminator); end != text.npos; end = text.find(terminator)) {
        fields.emplace_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    return fields;
}

void checkRange(const std::string& range)
{
    if (range.starts_with('-')) {
        throw InputError(fmt::format("{} is not a range of commits. Give one such as main or "
                                     "v1.0..HEAD.",
                                     inQuotes(range)));
    }
}

} // namespace

GitRepository::GitRepository(const std::string& folder, std::stop_token stop)
    : m_top(folder),
      m_stop(std::move(stop))
{
    const QDir given(QString::fromStdString(folder));
    if (folder.empty() || !given.exists()) {
        throw InputError(folder + ": there is no such folder. Name the game's git repository.");
    }
    try {
        m_prefix = trimmed(run({"rev-parse", "--show-prefix"}));
    } catch (const InputError& error) {
        throw InputError(
            fmt::format("{} Name a folder that is in a git repository.", error.what()));
    }
    const QString up = QString("/..").repeated(std::ranges::count(m_prefix, '/'));
    m_top = QDir::cleanPath(given.canonicalPath() + up).toStdString();
}

std::string GitRepository::run(const std::vector<std::string>& arguments,
                               const std::string& input) const
{
    const QString program = QStandardPaths::findExecutable("git");
    if (program.isEmpty()) {
        throw InputError("git is not installed, and a history is read through it. Install it.");
    }
    QStringList words{"-C", QString::fromStdString(m_top), "-c", "core.fsmonitor=false"};
    std::ranges::transform(arguments, std::back_inserter(words), &QString::fromStdString);
    QProcess git;
    git.setProcessEnvironment(gitEnvironment());
    git.start(program, words);
    git.write(input.data(), std::ssize(input));
    git.closeWriteChannel();
    while (!git.waitForFinished(pollMilliseconds) && git.state() != QProcess::NotRunning) {
        if (m_stop.stop_requested()) {
            git.kill();
            git.waitForFinished();
            throw Cancelled();
        }
    }
    if (git.error() == QProcess::FailedToStart || git.exitStatus() != QProcess::NormalExit ||
        git.exitCode() != 0) {
        const QByteArray said = git.readAllStandardError().trimmed().split('\n').value(0);
        throw InputError(fmt::format(
            "{}: git says \"{}\".", m_top,
            oneLine(said.isEmpty() ? git.errorString().toStdString() : said.toStdString())));
    }
    return git.readAllStandardOutput().toStdString();
}

std::vector<GitRepository::LogEntry> GitRepository::log(const std::string& range,
                                                        const std::vector<std::string>& paths) const
{
    checkRange(range);
    std::vector<std::string> arguments{"rev-list",
                                       "--first-parent",
                                       "--reverse",
                                       "--encoding=UTF-8",
                                       "--format=%H%x00%h%x00%cs%x00%s%x00",
                                       range,
                                       "--"};
    arguments.insert(arguments.end(), paths.begin(), paths.end());
    const std::vector<std::string> fields = fieldsOf(run(arguments), '\0');
    std::vector<LogEntry> entries;
    for (std::size_t at = 0; at + 3 < fields.size(); at += 4) {
        // Before each entry, rev-list prints a line of its own.
        entries.push_back({fields[at].substr(fields[at].find_last_of('\n') + 1), fields[at + 1],
                           fields[at + 2], oneLine(fields[at + 3])});
    }
    return entries;
}

std::string GitRepository::newest(const std::string& range) const
{
    checkRange(range);
    std::string id;
    try {
        id = trimmed(run({"rev-list", "--max-count=1", range, "--"}));
    } catch (const InputError& error) {
        throw InputError(fmt::format("{} Check that {} exists, and has a commit.", error.what(),
                                     inQuotes(range)));
    }
    if (id.empty()) {
        throw InputError(fmt::format("{}: there is no commit in {}. Give the older end first.",
                                     m_top, inQuotes(range)));
    }
    return id;
}

std::vector<std::string> GitRepository::filesAt(const std::string& commit) const
{
    return fieldsOf(run({"ls-tree", "-r", "-z", "--name-only", "--full-tree", commit}), '\0');
}

std::optional<std::string> GitRepository::nameBefore(const std::string& commit,
                                                     const std::string& path) const
{
    const std::vector<std::string> parents =
        split(trimmed(run({"rev-list", "--max-count=1", "--parents", commit, "--"})), ' ');
    if (parents.size() < 2) {
        return std::nullopt;
    }
    const std::vector<std::string> fields =
        fieldsOf(run({"diff-tree", "-r", "-z", "-M", "--diff-filter=R", "--name-status", parents[1],
                      commit}),
                 '\0');
    for (std::size_t at = 0; at + 2 < fields.size(); at += 3) {
        if (fields[at + 2] == path) {
            return fields[at + 1];
        }
    }
    return std::nullopt;
}

std::vector<GitRepository::Blob> GitRepository::find(const std::vector<std::string>& places) const
{
    std::vector<Blob> blobs;
    if (places.empty()) {
        return blobs;
    }
    const std::string answer = run({"cat-file", "--batch-check"}, join(places, "\n") + "\n");
    for (const std::string& line : fieldsOf(answer, '\n')) {
        const std::vector<std::string> words = split(line, ' ');
        const bool isFile = words.size() == 3 && words[1] == "blob" && parseNumber(words[2]);
        blobs.push_back(isFile ? Blob{words[0], static_cast<std::size_t>(*parseNumber(words[2]))}
                               : Blob());
    }
    if (blobs.size() != places.size()) {
        throw InputError(m_top + ": a file has a line end in its name. Rename it.");
    }
    return blobs;
}

std::vector<std::string> GitRepository::read(const std::vector<Blob>& blobs) const
{
    std::string ids;
    for (const Blob& blob : blobs) {
        ids.append(blob.id).append("\n");
    }
    const std::string answer = run({"cat-file", "--batch"}, ids);
    std::vector<std::string> contents;
    std::size_t at = 0;
    for (const Blob& blob : blobs) {
        const std::string header = fmt::format("{} blob {}\n", blob.id, blob.size);
        if (at + header.size() + blob.size > answer.size() ||
            answer.compare(at, header.size(), header) != 0) {
            throw InputError(fmt::format("{}: git could not give the file {}. Check the repository "
                                         "with \"git fsck\".",
                                         m_top, blob.id));
        }
        contents.push_back(answer.substr(at + header.size(), blob.size));
        at += header.size() + blob.size + 1;
    }
    return contents;
}

} // namespace soundcheck
