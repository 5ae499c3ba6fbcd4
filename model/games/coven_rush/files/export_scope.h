#pragma once

#include "model/api/game.h"
#include "model/games/coven_rush/files/game_file.h"
#include "model/knobs/preset.h"

// Which values an export may write, whatever it writes them into.
namespace soundcheck {

/// A changed knob that an export cannot carry.
struct UnplacedKnob {
    const Knob* knob = nullptr;
    KnobValue value;
    std::string reason;
    /// It belongs in a file that the export does not have, so the user must agree to leave it out.
    bool needsConsent = false;
};

/// What an export would change, and what it would not.
struct ExportAccount {
    std::vector<std::string> changes; ///< "Growth per wave 0.5 → 0.4"
    std::vector<UnplacedKnob> unplaced;
    /// Where the files differ from the preset in a value that it did not change. They stay so.
    std::vector<std::string> kept;
    /// Values that changed in the files after the preset read them, and that it overwrites.
    std::vector<std::string> conflicts;

    /// Those of `unplaced` that need consent, as unplacedLines() gives them.
    std::vector<std::string> needingConsent() const;
};

/// "sim.stallChance = 0: the game has no such key", for each.
std::vector<std::string> unplacedLines(const std::vector<UnplacedKnob>& unplaced);

/// The values that a preset asks for: what changed since its import, or with no import the knobs
/// that it sets. A bundled version asks for every value.
class ExportScope {
public:
    /// `set` is laid over the preset, and is asked for. `ownFilesNow` is what the preset's own
    /// files give today.
    ExportScope(const Preset& preset, const KnobValues& set, KnobValues ownFilesNow,
                const Game& game);

    /// Asks for these too, unless another value is asked for already.
    void carry(const KnobValues& values);

    /// The values to write over those that `files` hold. Whatever else differs goes in the account.
    KnobValues changesTo(const std::vector<GameFile>& files, ExportAccount& account) const;
    /// Notes in the account that this knob is written. `intoOwnFiles` says where.
    void noteChange(const Knob& knob, const KnobValue& before, const KnobValue& after,
                    bool intoOwnFiles, ExportAccount& account) const;
    /// Whether the preset's own files already hold this value.
    bool isInOwnFiles(const Knob& knob, const KnobValue& value) const;

private:
    const Registry& m_registry;
    KnobValues m_values;
    KnobValues m_imported;
    KnobValues m_ownFilesNow;
    KnobValues m_wanted; ///< Defaults included.
    bool m_isImported = false;
    bool m_isVersion = false;
};

/// The switch that is off and keeps one of `changes` from acting, if there is one. Its other knobs
/// are then added at 0, so that turning it on changes nothing else.
std::optional<HeldValue> switchToTurnOn(const HeldValues& held, KnobValues& changes);

bool isOwnFile(const Preset& preset, const std::string& path);

/// The preset's own files as they are today, less any that have gone or cannot be read.
std::vector<GameFile> ownFiles(const Preset& preset, const Registry& registry);
/// What those give. A value that may be in one that is lacking counts as unchanged.
KnobValues valuesNow(const Preset& preset, const std::vector<GameFile>& ownFiles);

} // namespace soundcheck
