#pragma once

#include "model/games/coven_rush/knobs/row.h"

namespace soundcheck {

/// The one table of built-in knobs, in the order in which the window lists them.
const std::vector<Row>& knobRows();

// Its parts, each in the file of that name.
void addFlowKnobs(KnobTable& table);
void addSpawnerKnobs(KnobTable& table);
void addSiegeKnobs(KnobTable& table);
void addWorldKnobs(KnobTable& table);
void addCreatureKnobs(KnobTable& table);
void addPlayerKnobs(KnobTable& table);
void addLegendKnobs(KnobTable& table);
void addDirectorKnobs(KnobTable& table);
void addLogisticsKnobs(KnobTable& table);
void addMapKnobs(KnobTable& table);
void addSimulationKnobs(KnobTable& table);
void addLookKnobs(KnobTable& table);
/// What the creature-state model adds, the three parts below included.
void addStateKnobs(KnobTable& table);
void addWitchKnobs(KnobTable& table);
void addMoodKnobs(KnobTable& table);
void addLetterKnobs(KnobTable& table);
/// What the full rules add, from the parts in game/.
void addGameKnobs(KnobTable& table);

} // namespace soundcheck
