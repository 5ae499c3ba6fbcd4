#pragma once

#include <QStringList>
#include <QTemporaryDir>

#include <string>

namespace soundcheck {

/// A copy of tests/fixtures/game to work in, which commit() turns into a git repository.
class GameFolder {
public:
    GameFolder();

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

/// As GameFolder::edit(), on a text.
std::string replacedOnce(std::string text, const std::string& from, const std::string& to);

} // namespace soundcheck
