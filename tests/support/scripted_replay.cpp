#include "tests/support/scripted_replay.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

constexpr int side = 5;
constexpr double areaWidth = 100;

std::shared_ptr<const ForestTerrain> gridTerrain()
{
    constexpr double half = areaWidth / 2;
    ForestTerrain terrain{{.areaWidth = areaWidth}, ScriptedReplay::home};
    for (int area = 0; area < side * side; ++area) {
        const int row = area / side;
        const Point site = Point{area % side - 2.0, row - 2.0} * areaWidth;
        terrain.areas.push_back({area == terrain.home ? "home" : fmt::format("area {}", area),
                                 site,
                                 {site + Point{-half, -half}, site + Point{half, -half},
                                  site + Point{half, half}, site + Point{-half, half}}});
    }
    return std::make_shared<const ForestTerrain>(std::move(terrain));
}

void raise(ForestFrame& frame, int area)
{
    frame.areas[area] = AreaState::Party;
    frame.soundsystems.push_back({.area = area,
                                  .position = frame.terrain->areas[area].site,
                                  .radius = 2,
                                  .health = 100,
                                  .fullHealth = 100});
}

void besiege(ForestFrame& frame, int area)
{
    const Point site = frame.terrain->areas[area].site;
    frame.sieges.push_back({.area = area, .position = site, .value = 46, .count = 3});
    frame.marches.push_back({site + Point{0, 30}, site});
    for (int place = 0; place < 3; ++place) {
        frame.creatures.push_back({.id = area * 10 + place,
                                   .position = site + Point{0, 30},
                                   .huddle = place,
                                   .state = CreatureState::Enraged,
                                   .activity = Activity::Marching});
    }
}

void fell(ForestFrame& frame, const ForestEvent& fall)
{
    frame.areas[fall.area] = AreaState::Fallen;
    const auto mark = std::ranges::find(frame.soundsystems, fall.area, &SoundsystemMark::area);
    mark->health = 0;
    mark->fellAt = fall.time;
    std::erase_if(frame.sieges, [&](const SiegeMark& siege) { return siege.area == fall.area; });
}

} // namespace

ScriptedReplay::ScriptedReplay(std::vector<ForestEvent> events, bool capped)
    : m_result{.capped = capped},
      m_events(std::move(events)),
      m_terrain(gridTerrain())
{
}

std::int64_t ScriptedReplay::lastFrame() const
{
    return std::llround(m_events.back().time / frameTime());
}

ForestFrame ScriptedReplay::forestFrame(std::int64_t index) const
{
    ForestFrame frame{.terrain = m_terrain,
                      .time = static_cast<double>(std::min(index, lastFrame())) * frameTime(),
                      .ending = index >= lastFrame() ? "Over" : "",
                      .areas = std::vector(m_terrain->areas.size(), AreaState::Wild)};
    raise(frame, home);
    frame.creatures.push_back({.id = 1, .position = {-30, -80}, .level = Adult});
    for (const ForestEvent& event : m_events) {
        if (event.time <= frame.time && event.kind == ForestEventKind::Wave) {
            frame.wave = event.wave;
            raise(frame, event.area);
            besiege(frame, event.area);
        } else if (event.time <= frame.time && event.kind == ForestEventKind::Fall) {
            fell(frame, event);
        }
    }
    frame.readings = {fmt::format("{} sieges", frame.sieges.size())};
    return frame;
}

Inspection ScriptedReplay::inspect(const Subject& subject, std::int64_t index) const
{
    constexpr std::array kinds{"Area", "Soundsystem", "Siege", "Creature", "Witch"};
    return {.title = fmt::format("{} {}", kinds.at(static_cast<int>(subject.kind)), subject.id),
            .facts = {{"Frame", std::to_string(index)}},
            .story = {"It <i>woke</i> at 1:00."}};
}

std::vector<ForestEvent> shortRun(double firstFall)
{
    constexpr int east = 13;
    constexpr int west = 11;
    constexpr int home = ScriptedReplay::home;
    using enum ForestEventKind;
    return {
        {60, Wave, east, -1, 1, 3, 46, 0, "East wakes"},
        {120, Wave, west, -1, 2, 3, 40, 0, "West wakes"},
        {firstFall, Fall, east, -1, 2, 3, 46, 0, "East falls"},
        {firstFall, Merge, west, east, 2, 3, 46, 40, "East's siege joins west's"},
        {400, Fall, west, -1, 2, 6, 86, 0, "West falls"},
        {400, March, home, west, 2, 6, 86, 0, "They march on home"},
        {600, Fall, home, -1, 2, 6, 86, 0, "Home falls"},
        {600, End, -1, -1, 2, 0, 0, 0, "Lost"},
    };
}

} // namespace soundcheck
