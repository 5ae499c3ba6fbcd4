#pragma once

#include <QStringList>
#include <QTemporaryDir>

#include <map>
#include <string>

namespace soundcheck {

/// A copy of a folder of tests/fixtures to work in, which commit() turns into a git repository.
class GameFolder {
public:
    explicit GameFolder(const std::string& fixture = "game");

    std::string path(const std::string& name = {}) const;
    std::string read(const std::string& name) const;
    /// In place, as some editors save.
    void write(const std::string& name, const std::string& bytes) const;
    /// Replaces the one place where a file has `from`. Throws if there is not exactly one.
    void edit(const std::string& name, const std::string& from, const std::string& to) const;

    /// Returns what git prints. Throws if it fails.
    std::string git(const QStringList& arguments) const;
    /// Commits every file, a day after the last commit, and returns the id.
    std::string commit(const std::string& subject);

private:
    QTemporaryDir m_folder;
    int m_commits = 0;
};

/// A copy of tests/fixtures/crypt, with a manifest. `habits` are further words for sim.py, and
/// `keys` further keys, each as JSON that begins with a comma.
class CryptFolder : public GameFolder {
public:
    explicit CryptFolder(
        const std::string& habits = {},
        const std::string& keys = R"(, "deterministic": true, "secondsPerRun": 0.01)");

    std::string manifest() const { return path("soundcheck.json"); }
    /// Every file under it, with its bytes.
    std::map<std::string, std::string> contents() const;
};

/// As GameFolder::edit(), on a text.
std::string replacedOnce(std::string text, const std::string& from, const std::string& to);

} // namespace soundcheck
