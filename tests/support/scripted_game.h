#pragma once

#include <QTemporaryDir>

#include <string>
#include <vector>

namespace soundcheck {

/// A folder with a manifest for tests/fixtures/scripted_game.py, which lists the faults.
class ScriptedGame {
public:
    explicit ScriptedGame(const std::string& fault = "none");

    std::string manifest() const { return file("game.json"); }
    std::string file(const std::string& name) const;
    /// Puts another game in its place: adapter.py, which imports its score from rules.py and always
    /// claims one revision. Its other metrics are named like Soundcheck's own columns.
    void writeModularGame(int score) const;
    /// The ids of its processes, and of any that those started.
    std::vector<int> started() const;
    bool anyIsRunning() const;

private:
    QTemporaryDir m_folder;
};

/// A file of the example game.
std::string exampleGameFile(const std::string& name);

} // namespace soundcheck
