#include "model/knobs/table/table.h"

namespace soundcheck {

const std::vector<Row>& knobRows()
{
    static const KnobTable table = [] {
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
        return parts;
    }();
    return table.rows();
}

} // namespace soundcheck
