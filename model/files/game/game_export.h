#pragma once

#include "model/files/game/game_file.h"
#include "model/knobs/preset.h"

namespace soundcheck {

/// One line that an export changes: unchanged text, then old and new, and so on to its end.
struct ChangedLine {
    struct Piece {
        std::string same;
        std::string before;
        std::string after;
    };

    std::size_t number = 0; ///< From 1.
    std::vector<Piece> pieces;
};

struct FileExport {
    std::string path;
    std::string before; ///< The bytes that were read.
    std::string after;
    std::vector<ChangedLine> lines; ///< Long unchanged stretches are shortened.
};

/// A changed knob that an export cannot carry.
struct UnplacedKnob {
    const Knob* knob = nullptr;
    KnobValue value;
    std::string reason;
};

/// All that an export would do. Making one writes nothing.
struct ExportPlan {
    std::vector<FileExport> files;
    std::vector<std::string> changes; ///< "Growth per wave 0.5 → 0.4"
    std::vector<UnplacedKnob> unplaced;
    /// Values that changed in the files after the preset read them, and that are left so,
    std::vector<std::string> keptNewer;
    /// and those that the preset changed too, which are overwritten.
    std::vector<std::string> conflicts;
};

/// Changes the text of each value that differs, in the file where it wins, and nothing else.
/// `files` are in their layers' order. `ownFilesNow` is what the preset's own files give today.
ExportPlan planExport(const Preset& preset, const std::vector<GameFile>& files,
                      const KnobValues& ownFilesNow, const Registry& registry);

/// Reads the files or folders, and the preset's own. Throws an InputError.
ExportPlan planExport(const Preset& preset, const std::vector<std::string>& into,
                      const Registry& registry);

/// Writes each file to its destination, which may be itself, or writes none. Throws an InputError,
/// also if a file is no longer as the plan read it.
void writeExport(const ExportPlan& plan, const std::vector<std::string>& destinations);

/// The changed lines, laid out as a unified diff.
std::string diffText(const ExportPlan& plan);
/// "sim.stallChance = 0: the game has no such key", for each.
std::vector<std::string> unplacedLines(const std::vector<UnplacedKnob>& unplaced);

} // namespace soundcheck
