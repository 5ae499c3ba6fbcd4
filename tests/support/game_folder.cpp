#include "tests/support/game_folder.h"

#include "model/base/limits.h"
#include "model/files/disk/file_io.h"

#include <QDate>
#include <QProcess>

#include <QStandardPaths>
#include <QTest>
#include <filesystem>
#include <fmt/format.h>
#include <fstream>
#include <stdexcept>

namespace soundcheck {

GameFolder::GameFolder(const std::string& fixture)
{
    std::filesystem::copy(SOUNDCHECK_SOURCE_DIR "/tests/fixtures/" + fixture, path(),
                          std::filesystem::copy_options::recursive);
}

std::string GameFolder::path(const std::string& name) const
{
    return m_folder.path().toStdString() + (name.empty() ? "" : "/") + name;
}

std::string GameFolder::read(const std::string& name) const
{
    return readFile(path(name), limits::presetBytes);
}

void GameFolder::write(const std::string& name, const std::string& bytes) const
{
    std::ofstream(path(name), std::ios::binary) << bytes;
}

void GameFolder::edit(const std::string& name, const std::string& from, const std::string& to) const
{
    write(name, replacedOnce(read(name), from, to));
}

std::string GameFolder::git(const QStringList& arguments) const
{
#ifdef Q_OS_WIN
    if (QStandardPaths::findExecutable("git").isEmpty()) {
        QTest::qSkip("git is not installed.", __FILE__, __LINE__);
        QTest::Internal::throwOnSkip();
    }
#endif
    const QString date = QDate(2026, 10, 1).addDays(m_commits).toString(Qt::ISODate) + "T12:00:00Z";
    QProcessEnvironment environment; // Empty, so that no setting of the user's reaches it.
    environment.insert("GIT_CONFIG_NOSYSTEM", "1");
    for (const char* role : {"AUTHOR", "COMMITTER"}) {
        environment.insert(QString("GIT_%1_NAME").arg(role), "Test");
        environment.insert(QString("GIT_%1_EMAIL").arg(role), "test@example.invalid");
        environment.insert(QString("GIT_%1_DATE").arg(role), date);
    }
    QProcess git;
    git.setProcessEnvironment(environment);
    git.setWorkingDirectory(m_folder.path());
    git.start("git", arguments);
    if (!git.waitForFinished() || git.exitCode() != 0) {
        throw std::runtime_error("git failed: " + git.readAllStandardError().toStdString());
    }
    return git.readAllStandardOutput().trimmed().toStdString();
}

std::string GameFolder::commit(const std::string& subject)
{
    if (m_commits == 0) {
        git({"init", "--quiet", "--initial-branch=main"});
    }
    git({"add", "--all"});
    git({"commit", "--quiet", "--message", QString::fromStdString(subject)});
    ++m_commits;
    return git({"rev-parse", "HEAD"});
}

CryptFolder::CryptFolder(const std::string& habits, const std::string& keys) : GameFolder("crypt")
{
    write("soundcheck.json",
          fmt::format(R"({{"name": "Crypt", "run": ["python3", "-S", "sim.py", "{{seed}}"{}],
              "files": ["*.json", "balance.cfg"],
              "metrics": [{{"id": "gold", "json": "result.gold"}}]{}}})",
                      habits, keys));
}

std::map<std::string, std::string> CryptFolder::contents() const
{
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path())) {
        const std::string name = entry.path().generic_string();
        files[name] = entry.is_regular_file() ? readFile(name, limits::presetBytes) : "";
    }
    return files;
}

std::string replacedOnce(std::string text, const std::string& from, const std::string& to)
{
    const std::size_t at = text.find(from);
    if (at == std::string::npos || at != text.rfind(from)) {
        throw std::runtime_error("the text does not have exactly one " + from);
    }
    return text.replace(at, from.size(), to);
}

} // namespace soundcheck
