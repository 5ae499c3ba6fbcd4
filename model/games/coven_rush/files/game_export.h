#pragma once

#include "model/files/text/text_patch.h"
#include "model/games/coven_rush/files/export_scope.h"

namespace soundcheck {

struct FileExport {
    std::string path;
    GameFileKind kind = GameFileKind::Config;
    std::string_view layout;
    std::string before; ///< The bytes that were read.
    std::string after;
    std::vector<ChangedLine> lines; ///< Long unchanged stretches are shortened.
};

/// All that an export would do. Making one writes nothing.
struct ExportPlan : ExportAccount {
    std::vector<FileExport> files;
};

/// Changes the text of each value in the preset's ExportScope that differs, in the file where it
/// wins, and nothing else. `files` are in their layers' order.
ExportPlan planExport(const Preset& preset, const std::vector<GameFile>& files,
                      const KnobValues& ownFilesNow, const Game& game, const KnobValues& set = {});

/// Reads the files or folders, and the preset's own. Throws an InputError.
ExportPlan planExport(const Preset& preset, const std::vector<std::string>& into, const Game& game,
                      const KnobValues& set = {});

/// Writes each file to its destination, which may be itself, or writes none. Throws an InputError,
/// also if a destination is another of the game's files, or is no longer as the plan read it.
void writeExport(const ExportPlan& plan, const std::vector<std::string>& destinations,
                 const Registry& registry);

/// The changed lines, laid out as a unified diff.
std::string diffText(const ExportPlan& plan);

} // namespace soundcheck
