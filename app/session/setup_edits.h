#pragma once

#include "model/files/workspace/workspace.h"

// Changes to a Setup, as plain functions. The document makes each an undo step.
namespace soundcheck {

/// What the window opens on: `current` beside an editable copy with one change.
Workspace openingWorkspace(const Game& game);

/// The baseline first, then the others in their order.
Question questionFor(const Setup& setup);
/// The place of the preset with this id.
std::optional<int> findById(const std::vector<Preset>& presets, int id);
int freeColour(const std::vector<Preset>& presets);
/// Whether it is one of the bundled presets, unchanged.
bool isBundled(const Preset& preset, const Game& game);
/// Whether it has notes that did not come with a bundled preset.
bool hasOwnNotes(const Preset& preset, const Game& game);
/// What must be done again when one setup follows another. Only values count: no name, note or
/// link to a file does.
Effect effectOfEdit(const Setup& before, const Setup& after);

/// Gives it an id, a free colour and a name of its own. Throws an InputError if there is no room.
void addPreset(Setup& setup, Preset preset);
/// The new one takes the old one's id, colour and place, under a name of its own.
void replacePreset(Setup& setup, int index, Preset preset);
void removePreset(Setup& setup, int index);
/// Takes it off the screen and keeps it, with its decision.
void parkPreset(Setup& setup, int index);
/// Throws an InputError if there is no room.
void unparkPreset(Setup& setup, int id);
/// Only one is chosen at a time, so any other goes back to the shortlist.
void decide(Setup& setup, int index, Standing standing, const std::string& reason,
            const std::string& date);
/// A preset that has the colour takes this one's old one.
void recolourPreset(Setup& setup, int index, int colour);
/// Throws an InputError for a name that is empty or taken.
void renamePreset(Setup& setup, int index, const std::string& name);
/// An unsaved preset with the same values, which extends this one where a file can.
Preset copyOf(const Preset& preset, std::string name, const Game& game);
/// A bundled preset becomes "NAME edited", so that its name never stands for other values.
void setKnobs(Setup& setup, int index, const KnobValues& knobs);
/// Keeps the presets, and the players that the new model has too. Its showcase player stands in
/// for the others. With no id, the choice of model is automatic.
void switchModel(Setup& setup, const std::string& id);
/// Makes a metric the verdict's. If the model in use lacks it, the quickest that has it takes over.
void chooseHeadline(Setup& setup, const std::string& metric);
/// The two players of the skill gap.
void chooseGap(Setup& setup, const std::string& weaker, const std::string& stronger);
/// Replaces the measure at a place, or adds one at the end, or with no `measure` removes it. The
/// verdict and the goals follow a new name.
void changeMeasure(Setup& setup, std::size_t place, const std::optional<OwnMeasure>& measure);

/// Whether the game's runs can be watched.
inline bool hasMaps(const Game& game)
{
    return game.models.front()->describe().hasFrames;
}

} // namespace soundcheck
