#include "model/games/coven_rush/knobs/table.h"

namespace soundcheck {
namespace {

void addGround(KnobTable& table)
{
    table.category("Level gen", ApplyGroup::LevelConfig);
    table
        .dropdown("map.shape", "Shape of the map", "circle", {"square", "circle"}, FIELD(map.shape))
        .basic()
        .inTuning()
        .bundle("map's shape")
        .help("Whether the forest is a square of areas or a rough circle round home.");
    table.slider("map.radius", "Circle's radius", 7.9, {2, 16, 0.1, 1, 50}, FIELD(map.circleRadius))
        .unit("areas")
        .basic()
        .inTuning()
        .bundle("map's shape")
        .help("The size of a circular map. It holds about π × this² areas.");
    table.slider("mapAreas", "Square's side", 14, {4, 30, 1, 2, 100}, FIELD(map.squareSide))
        .unit("areas")
        .inTuning()
        .bundle("map's shape")
        .help("The size of a square map. A circular map ignores it.");
    table.slider("areaScale", "Area scale", 6, {2, 12, 0.25, 1, 50}, FIELD(map.areaScale))
        .unit("×")
        .basic()
        .inTuning()
        .help("An area is this many times the area size across: 168 m at 6. Wider areas mean "
              "longer marches.");
    table.slider("areaSize", "Area size", 28, {14, 56, 1, 10, 200}, FIELD(map.areaSize))
        .unit("m")
        .inTuning()
        .help("An area's width before the area scale multiplies it.");
    table
        .slider("map.coast.amp", "Ragged coast", 0.08, {0, 0.3, 0.01, 0, 0.5},
                FIELD(map.coastAmplitude))
        .inTuning()
        .bundle("map's shape")
        .help("How far a circular map's edge may stray, as a share of its radius.");
    table.slider("home.radius", "Home's disc", 61.5, {0, 150, 0.5, 0, 300}, FIELD(map.homeDisc))
        .unit("m")
        .bundle("home's disc")
        .help("Ground this near the dancefloor is home's, and other areas are pushed clear of it. "
              "At 0 there is no disc.");
    table.slider("home.gap", "Gap round home's disc", 0.3, {0, 1, 0.05, 0, 2}, FIELD(map.homeGap))
        .unit("areas")
        .inTuning()
        .bundle("home's disc")
        .help("How far beyond home's disc the middles of other areas are pushed.");
    table
        .slider("map.spot.min", "Soundsystem's least offset", 3, {0, 30, 0.5, 0, 100},
                FIELD(map.spotNear))
        .unit("m")
        .bundle("soundsystem's spot")
        .help("A soundsystem stands at least this far from the middle of its area, before the "
              "shift south.");
    table
        .slider("map.spot.max", "Soundsystem's most offset", 7, {0, 60, 0.5, 0, 100},
                FIELD(map.spotFar))
        .unit("m")
        .bundle("soundsystem's spot")
        .help("A soundsystem stands at most this far from the middle of its area, before the shift "
              "south.");
    table
        .slider("map.spot.south", "Soundsystem's shift south", 3, {0, 30, 0.5, -100, 100},
                FIELD(map.spotSouth))
        .unit("m")
        .bundle("soundsystem's spot")
        .help("Every soundsystem is then moved this far south.");
    table
        .slider("species.count", "Kinds of creature", 32, {20, 32, 1, 1, 32},
                FIELD(map.speciesCount))
        .help("How many species the map draws from. Newt and heron are the 31st and 32nd.");
}

void addWaveOrder(KnobTable& table)
{
    table.category("Wave order", ApplyGroup::LevelConfig);
    table
        .dropdown("party.picker", "Order of waking", "route", {"noisy", "route"},
                  FIELD(waves.picker))
        .basic()
        .inTuning()
        .bundle("order of waking")
        .help("Noisy spreads outward from what still stands. Route follows one fixed spiral round "
              "home.");
    table.slider("party.noisy.wobble", "Noisy: wobble", 0.8, shareSpan, FIELD(waves.wobble))
        .inTuning()
        .bundle("order of waking")
        .help("How far the noisy order strays from taking the areas nearest home first.");
    table
        .slider("party.noisy.lobeSize", "Noisy: lobe size", 500, {100, 1500, 25, 1, 1e5},
                FIELD(waves.lobeSize))
        .unit("m")
        .inTuning()
        .bundle("order of waking")
        .help("The width of the patches that the noisy order favours or avoids.");
    table
        .slider("party.noisy.candidates", "Noisy: candidates", 3, {1, 10, 1, 1, 100},
                FIELD(waves.candidates))
        .inTuning()
        .bundle("order of waking")
        .help("The next area is drawn from this many of the most favoured.");
    table
        .toggle("party.noisy.spreadFromLast", "Noisy: spread out", true,
                FIELD(waves.spreadFromLast))
        .inTuning()
        .bundle("order of waking")
        .help("Whether the noisy order avoids the neighbours of its last pick.");
    table
        .slider("route.rings.min", "Route: fewest rings", 5, {1, 12, 1, 1, 100},
                FIELD(waves.fewestRings))
        .bundle("order of waking")
        .help("Each map's spiral has at least this many rings.");
    table
        .slider("route.rings.max", "Route: most rings", 7, {1, 12, 1, 1, 100},
                FIELD(waves.mostRings))
        .bundle("order of waking")
        .help("Each map's spiral has at most this many rings.");
    table
        .slider("route.wedges.min", "Route: fewest wedges", 6, {1, 30, 1, 1, 360},
                FIELD(waves.fewestWedges))
        .bundle("order of waking")
        .help(
            "Each ring is cut into at least this many wedges, walked outward and inward in turn.");
    table
        .slider("route.wedges.max", "Route: most wedges", 15, {1, 30, 1, 1, 360},
                FIELD(waves.mostWedges))
        .bundle("order of waking")
        .help("Each ring is cut into at most this many wedges.");
}

} // namespace

void addMapKnobs(KnobTable& table)
{
    addGround(table);
    addWaveOrder(table);
}

} // namespace soundcheck
