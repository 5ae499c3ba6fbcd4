#pragma once

#include "model/studies/grid.h"

// Grids whose players are bots.
namespace soundcheck::bots {

/// By `bot.kind`.
NamedKnobs bot(const std::string& kind);
/// The skilled bot, by `bot.strategy`.
NamedKnobs strategy(const std::string& name);
/// Those that the published table compares.
std::vector<NamedKnobs> publishedStrategies();

/// A player's minutes less idle's.
struct Gap {
    CellRuns player;
    CellRuns idle;

    Difference size(int candidates = 1) const { return player.over(idle, "minutes", candidates); }
    Difference over(const Gap& baseline, int candidates = 1) const;
};

/// Idle must be the first player.
Gap gapOf(const RunGrid& grid, int rule, int player);

/// Changes to a preset, which may depend on its values.
using Variants = std::function<std::vector<NamedKnobs>(const KnobValues& preset)>;

/// The same changes for every preset.
Variants always(std::vector<NamedKnobs> variants);
/// No change.
Variants asItIs();

/// Plays a grid for each preset, all together, and lets `describe` add each to the result.
StudyResult studyEachPreset(const StudyContext& context, const Variants& variants,
                            const std::vector<NamedKnobs>& players,
                            const std::function<void(const RunGrid&, StudyResult&)>& describe);
/// The presets, as the rules of one grid.
std::vector<NamedKnobs> presetChoices(const StudyContext& context);

/// The cap of a study. That of whole runs is twice the published hour, which good play outlasts.
KnobValues capAt(double minutes);
constexpr double wholeRunMinutes = 120;

} // namespace soundcheck::bots
