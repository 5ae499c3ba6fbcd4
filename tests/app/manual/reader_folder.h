#pragma once

#include "tests/app/manual/manual_page.h"
#include "tests/support/game_folder.h"

namespace soundcheck {

/// Where a reader tries one page's commands. It holds the files that the page shows, and those that
/// the manual takes a reader to have: the game's repository, playtest logs and a workspace.
class ReaderFolder {
public:
    struct Ending {
        int code = 0; ///< -1 if it crashed or did not end.
        QString errors;
    };

    explicit ReaderFolder(const WrittenPage& page);

    /// In a shell with no display, and with the built program on its path.
    Ending run(const QString& command) const;
    QString path(const QString& name) const;
    /// What is wrong with a file that a command was to write, or nothing if it is sound.
    QString faultOf(const QString& name) const;

private:
    void write(const QString& name, const std::string& text) const;
    void writeShownFiles(const WrittenPage& page) const;
    void writeLogs() const;
    void writeWorkspace() const;
    void makeRepository();

    QTemporaryDir m_root;
    GameFolder m_game;
};

} // namespace soundcheck
