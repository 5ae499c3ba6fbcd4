#include "model/games/coven_rush/knobs/table.h"

namespace soundcheck {

void addLookKnobs(KnobTable& table)
{
    table.category("Lighting and fog", ApplyGroup::Lighting);
    table.slider("look.glow", "Glow", 0.6, shareSpan, FIELD(look.glowStrength))
        .basic()
        .help("How brightly standing soundsystems light the map.");
    table
        .slider("look.glowReach", "Reach of the glow", 110, {20, 300, 5, 0, 2000},
                FIELD(look.glowReach))
        .unit("m")
        .help("How far that light spreads.");
    table.colour("look.glowColour", "Colour of the glow", "#ffd98a", FIELD(look.glowColour))
        .basic()
        .help("The colour of the light round soundsystems.");
    table.slider("look.fog", "Fog", 0.4, shareSpan, FIELD(look.fogDensity))
        .basic()
        .group(ApplyGroup::Fog)
        .help("How much the map dims areas that have not woken.");

    table.category("Lighting and fog", ApplyGroup::PostProcess);
    table.toggle("look.wild", "Show wild creatures", true, FIELD(look.showWild))
        .basic()
        .help("Whether the map draws the creatures of areas that have not woken.");
    table.toggle("look.trails", "Show marches", true, FIELD(look.trails))
        .basic()
        .help("Whether the map draws a line from marchers to their target.");
    table.colour("look.partyColour", "Colour of party areas", "#5b4bb7", FIELD(look.partyColour))
        .help("The tint of areas whose soundsystem stands.");
    table
        .colour("look.enragedColour", "Colour of the enraged", "#f2606c", FIELD(look.enragedColour))
        .help("The colour of besiegers and their marches.");
}

} // namespace soundcheck
