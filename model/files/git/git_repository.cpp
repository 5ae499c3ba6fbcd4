#include "model/files/git/git_repository.h"

#include "model/base/error.h"
#include "model/base/lists.h"
#include "model/base/text.h"
#include "model/report/text/plain_text.h"
#include "model/system/system.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace soundcheck {
namespace {

constexpr int pollMilliseconds = 50;
constexpr std::size_t mostLinesQuoted = 8;

constexpr std::string_view partialCloneAdvice =
    "This is a partial clone, and Soundcheck fetches nothing. To get what it lacks, run \"git "
    "fetch --refetch --no-filter\", or clone again without --filter.";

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

/// All of it, since git puts its remedy after its complaint. Several lines stay lines, so that a
/// command among them can be copied.
std::string quotedFromGit(const std::string& said)
{
    std::vector<std::string> lines = split(said, '\n');
    std::erase(lines, "");
    std::ranges::transform(lines, lines.begin(), [](const auto& line) { return oneLine(line); });
    if (lines.size() == 1) {
        return fmt::format("git says \"{}\".", lines.front());
    }
    return fmt::format("git says:\n  {}",
                       join(cutShort(lines, mostLinesQuoted, "more line"), "\n  "));
}

InputError withAdvice(const InputError& error, std::string_view advice)
{
    const std::string_view said = error.what();
    return InputError(
        fmt::format("{}{}{}", said, said.find('\n') == said.npos ? " " : "\n", advice));
}

QString gitProgram()
{
    QString program = QStandardPaths::findExecutable("git");
    if (program.isEmpty()) {
        throw InputError(fmt::format(
            "git is not installed, and a history is read through it. Install it with \"{}\", and "
            "start Soundcheck again.",
            os::isWindows ? "winget install Git.Git" : "apt install git"));
    }
    return program;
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
    gitProgram(); // Its absence needs no advice about the folder.
    try {
        m_prefix = trimmed(run({"rev-parse", "--show-prefix"}));
    } catch (const InputError& error) {
        const bool hasRemedy =
            std::string_view(error.what()).find("safe.directory") != std::string::npos;
        throw withAdvice(error, hasRemedy ? "Do as git says, if you trust the folder's owner."
                                          : "Name a folder that is in a git repository.");
    }
    m_isShallow = trimmed(run({"rev-parse", "--is-shallow-repository"})) == "true";
    m_isPartial = run({"config", "--name-only", "--list"}).find(".promisor\n") != std::string::npos;
    const QString up = QString("/..").repeated(std::ranges::count(m_prefix, '/'));
    m_top = QDir::cleanPath(given.canonicalPath() + up).toStdString();
}

std::string GitRepository::run(const std::vector<std::string>& arguments,
                               const std::string& input) const
{
    QStringList words{"-C", QString::fromStdString(m_top), "-c", "core.fsmonitor=false"};
    std::ranges::transform(arguments, std::back_inserter(words), &QString::fromStdString);
    QProcess git;
    git.setProcessEnvironment(gitEnvironment());
    git.start(gitProgram(), words);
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
        const QByteArray said = git.readAllStandardError().trimmed();
        const InputError failure(fmt::format(
            "{}: {}", m_top,
            quotedFromGit(said.isEmpty() ? git.errorString().toStdString() : said.toStdString())));
        throw m_isPartial ? withAdvice(failure, partialCloneAdvice) : InputError(failure);
    }
    return git.readAllStandardOutput().toStdString();
}

std::vector<GitRepository::LogEntry>
GitRepository::entries(std::vector<std::string> selection) const
{
    selection.insert(selection.begin(), {"rev-list", "--first-parent", "--reverse",
                                         "--encoding=UTF-8", "--format=%H%x00%h%x00%cs%x00%s%x00"});
    const std::vector<std::string> fields = fieldsOf(run(selection), '\0');
    std::vector<LogEntry> found;
    for (std::size_t at = 0; at + 3 < fields.size(); at += 4) {
        // Before each entry, rev-list prints a line of its own.
        found.push_back({fields[at].substr(fields[at].find_last_of('\n') + 1), fields[at + 1],
                         fields[at + 2], oneLine(fields[at + 3])});
    }
    return found;
}

std::vector<GitRepository::LogEntry> GitRepository::log(const std::string& range,
                                                        const std::vector<std::string>& paths) const
{
    checkRange(range);
    std::vector<std::string> selection{range, "--"};
    selection.insert(selection.end(), paths.begin(), paths.end());
    return entries(std::move(selection));
}

std::string GitRepository::newest(const std::string& range) const
{
    checkRange(range);
    std::string id;
    try {
        id = trimmed(run({"rev-list", "--max-count=1", range, "--"}));
    } catch (const InputError& error) {
        throw withAdvice(error,
                         fmt::format("Check that {} exists, and has a commit.{}", inQuotes(range),
                                     m_isShallow ? " This is a shallow clone: \"git fetch "
                                                   "--unshallow\" gets the older commits."
                                                 : ""));
    }
    if (id.empty()) {
        throw InputError(fmt::format("{}: there is no commit in {}. Give the older end first.",
                                     m_top, inQuotes(range)));
    }
    return id;
}

std::optional<GitRepository::LogEntry> GitRepository::baseOf(const std::string& range) const
{
    checkRange(range);
    const std::string commits =
        run({"rev-list", "--first-parent", "--reverse", "--parents", range, "--"});
    const std::vector<std::string> oldest = split(commits.substr(0, commits.find('\n')), ' ');
    if (oldest.size() < 2) {
        return std::nullopt;
    }
    return entries({"--max-count=1", oldest[1], "--"}).at(0);
}

std::vector<std::string> GitRepository::filesAt(const std::string& commit) const
{
    return fieldsOf(run({"ls-tree", "-r", "-z", "--name-only", "--full-tree", commit}), '\0');
}

std::vector<GitRepository::TreeEntry> GitRepository::treeAt(const std::string& commit) const
{
    using enum TreeEntry::Kind;
    static const std::map<std::string, TreeEntry::Kind> kinds{
        {"100755", Program}, {"120000", Link}, {"160000", Submodule}};
    std::vector<TreeEntry> tree;
    for (const std::string& line :
         fieldsOf(run({"ls-tree", "-r", "-z", "--long", "--full-tree", commit}), '\0')) {
        const std::size_t tab = line.find('\t');
        std::vector<std::string> words =
            split(line.substr(0, tab), ' '); // Mode, type, id and size.
        std::erase(words, "");
        const auto size = static_cast<std::size_t>(parseNumber(words.at(3)).value_or(0));
        tree.push_back({line.substr(tab + 1),
                        kinds.contains(words[0]) ? kinds.at(words[0]) : File,
                        {words[2], size}});
    }
    return tree;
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

/// cat-file says "missing" both of a file that a commit never had and of one that was not fetched.
void GitRepository::refuseMissing(const std::vector<LogEntry>& commits,
                                  const std::vector<std::string>& paths) const
{
    std::string trees;
    for (const LogEntry& commit : commits) {
        trees.append(commit.id).append("^{tree}\n");
    }
    std::vector<std::string> arguments{"rev-list", "--objects", "--missing=print", "--stdin", "--"};
    arguments.insert(arguments.end(), paths.begin(), paths.end());
    const auto missing =
        std::ranges::count_if(fieldsOf(run(arguments, trees), '\n'),
                              [](const std::string& line) { return line.starts_with('?'); });
    if (missing > 0) {
        throw InputError(
            fmt::format("{}: the repository lacks {} of {}. {}", m_top, counted(missing, "version"),
                        listInWords(paths, "or"),
                        m_isPartial ? partialCloneAdvice : "Check it with \"git fsck\"."));
    }
}

std::vector<GitRepository::Blob> GitRepository::find(const std::vector<LogEntry>& commits,
                                                     const std::vector<std::string>& paths) const
{
    refuseMissing(commits, paths);
    std::vector<std::string> places;
    for (const LogEntry& commit : commits) {
        for (const std::string& path : paths) {
            places.push_back(fmt::format("{}:{}", commit.id, path));
        }
    }
    std::vector<Blob> blobs;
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
