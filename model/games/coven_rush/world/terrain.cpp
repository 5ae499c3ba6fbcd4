#include "model/games/coven_rush/world/terrain.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

std::string offsetText(int cells, char forwards, char backwards)
{
    if (cells == 0) {
        return {};
    }
    return fmt::format(" {}{}", std::abs(cells), cells > 0 ? forwards : backwards);
}

} // namespace

std::string areaName(const Forest& forest, int area)
{
    if (area == forest.home()) {
        return "home";
    }
    const Area& place = forest.area(area);
    return fmt::format("{} area{}{}", allSpecies[place.species].name,
                       offsetText(place.cell.column, 'E', 'W'),
                       offsetText(place.cell.row, 'S', 'N'));
}

std::shared_ptr<const ForestTerrain> makeTerrain(const Forest& forest, const MapRules& rules)
{
    ForestTerrain terrain{{.areaWidth = forest.areaWidth()}, forest.home(), rules.homeDisc};
    for (int area = 0; area < forest.areaCount(); ++area) {
        terrain.areas.push_back(
            {areaName(forest, area), forest.area(area).site, forest.outline(area)});
    }
    return std::make_shared<const ForestTerrain>(std::move(terrain));
}

std::vector<AreaState> areaStates(const Forest& forest, const WaveOrder& order,
                                  const WaveRules& rules,
                                  const std::vector<SoundsystemMark>& soundsystems)
{
    std::vector<AreaState> states(forest.areaCount(), AreaState::Wild);
    int place = 0;
    for (const int area : order.upcoming()) {
        states[area] = place++ < rules.areasPerWave ? AreaState::Next : AreaState::AfterNext;
    }
    for (const SoundsystemMark& soundsystem : soundsystems) {
        states[soundsystem.area] = soundsystem.fellAt ? AreaState::Fallen : AreaState::Party;
    }
    return states;
}

} // namespace soundcheck
