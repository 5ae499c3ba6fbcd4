#include "model/games/coven_rush/knobs/table.h"

namespace soundcheck {

const std::vector<Row>& knobRows()
{
    static const std::vector<Row> rows = [] {
        KnobTable parts;
        addFlowKnobs(parts);
        addSpawnerKnobs(parts);
        addSiegeKnobs(parts);
        addWorldKnobs(parts);
        addCreatureKnobs(parts);
        addPlayerKnobs(parts);
        addLegendKnobs(parts);
        addDirectorKnobs(parts);
        addLogisticsKnobs(parts);
        addMapKnobs(parts);
        addSimulationKnobs(parts);
        addStateKnobs(parts);
        addGameKnobs(parts);
        addLookKnobs(parts);
        std::vector<Row> all = parts.rows();
        for (Row& row : all) {
            row.knob.applyGroupName =
                row.knob.applyGroup == ApplyGroup::PlayerStats ? "witchStats" : "";
        }
        return all;
    }();
    return rows;
}

} // namespace soundcheck
