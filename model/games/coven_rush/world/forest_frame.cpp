#include "model/games/coven_rush/world/forest_frame.h"

namespace soundcheck {
namespace {

struct ForestDetail : FrameDetail {
    ForestFrame forest;
};

Thing::Kind sideOf(CreatureState state)
{
    if (state == CreatureState::Enraged) {
        return Thing::Kind::Enemy;
    }
    const bool isHers = state == CreatureState::Happy || state == CreatureState::Leashed;
    return isHers ? Thing::Kind::Ally : Thing::Kind::Neutral;
}

std::vector<Thing> thingsIn(const ForestFrame& forest)
{
    std::vector<Thing> things;
    things.reserve(forest.creatures.size() + forest.legends.size() + forest.soundsystems.size() +
                   1);
    if (forest.witch) {
        things.push_back({-1, Thing::Kind::Player, forest.witch->position});
    }
    for (const CreatureMark& one : forest.creatures) {
        things.push_back({one.id, sideOf(one.state), one.position, one.level + 1, one.healthShare});
    }
    for (const LegendMark& one : forest.legends) {
        things.push_back({one.id, Thing::Kind::Neutral, one.position, Legend + 1, one.healthShare});
    }
    for (const SoundsystemMark& one : forest.soundsystems) {
        things.push_back({.id = one.area,
                          .kind = Thing::Kind::Base,
                          .position = one.position,
                          .health = static_cast<float>(one.health / one.fullHealth)});
    }
    return things;
}

} // namespace

Frame neutralFrame(ForestFrame forest)
{
    Frame frame{.terrain = forest.terrain,
                .time = forest.time,
                .wave = forest.wave,
                .ending = forest.ending,
                .readings = forest.readings,
                .things = thingsIn(forest),
                .shots = forest.shots,
                .labels = forest.popups};
    for (const AreaState state : forest.areas) {
        frame.shades.push_back(state == AreaState::Party    ? Shade::Lit
                               : state == AreaState::Fallen ? Shade::Lost
                                                            : Shade::Plain);
    }
    auto detail = std::make_shared<ForestDetail>();
    detail->forest = std::move(forest);
    frame.detail = std::move(detail);
    return frame;
}

const ForestFrame& forestOf(const Frame& frame)
{
    static const ForestFrame empty;
    const auto* detail = dynamic_cast<const ForestDetail*>(frame.detail.get());
    return detail != nullptr ? detail->forest : empty;
}

} // namespace soundcheck
