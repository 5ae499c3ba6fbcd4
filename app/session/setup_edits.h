#pragma once

#include "model/files/workspace/workspace.h"

// Changes to a Setup, as plain functions. The document makes each an undo step.
namespace soundcheck {

/// What the window opens on: `current` beside an editable copy with one change.
Workspace openingWorkspace();

/// The baseline first, then the others in their order.
ComparisonRequest requestFor(const Setup& setup);
/// A preset's colour is its identity: no two share one, and it outlasts renaming and reordering.
std::optional<int> findByColour(const std::vector<Preset>& presets, int colour);
int freeColour(const std::vector<Preset>& presets);
/// Whether it is one of the bundled presets, unchanged.
bool isBundled(const Preset& preset);
/// Whether it has notes that did not come with a bundled preset.
bool hasOwnNotes(const Preset& preset);
/// What must be done again when one setup follows another. Only values count: no name, note or
/// link to a file does.
Effect effectOfEdit(const Setup& before, const Setup& after);

/// Gives it a free colour and a name of its own. Throws an InputError if there is no room.
void addPreset(Setup& setup, Preset preset);
/// The new one takes the old one's colour and place, under a name of its own.
void replacePreset(Setup& setup, int index, Preset preset);
void removePreset(Setup& setup, int index);
/// Throws an InputError for a name that is empty or taken.
void renamePreset(Setup& setup, int index, const std::string& name);
/// An unsaved preset with the same values, which extends this one where a file can.
Preset copyOf(const Preset& preset, std::string name);
/// A bundled preset becomes "NAME edited", so that its name never stands for other values.
void setKnobs(Setup& setup, int index, const KnobValues& knobs);
/// Keeps the presets, and the players that the new model has too. Its showcase player stands in
/// for the others.
void switchModel(Setup& setup, const std::string& id);

} // namespace soundcheck
