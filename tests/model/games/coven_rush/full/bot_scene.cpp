#include "tests/model/games/coven_rush/full/bot_scene.h"

#include "model/api/run_spec.h"
#include "model/games/coven_rush/knobs/assembly.h"

#include <algorithm>

namespace soundcheck::full {
namespace {

const KnobValues quiet{{"bot.kind", std::string("skilled")},
                       {"population.start.babies", 0.0},
                       {"population.start.young", 0.0},
                       {"population.growth.perWave", 0.0},
                       {"legendCircle.baby", false},
                       {"legends.angryAfter", 1e5},
                       {"naps.on", false},
                       {"boot.time", 3300.0}};

} // namespace

BotScene::BotScene(const KnobValues& knobs)
    : rules(assembleRules(overlaid(quiet, knobs))),
      grounds(rules, nthSeed(0)),
      state(emptyState(rules, grounds)),
      run(rules, grounds, state)
{
    populate(run);
}

int BotScene::plainArea(int places) const
{
    std::vector<int> plain;
    for (int index = 0; index < grounds.forest().areaCount(); ++index) {
        if (index != grounds.forest().home() && grounds.lairIn(index) == noLair) {
            plain.push_back(index);
        }
    }
    std::ranges::stable_sort(plain, {}, [&](int index) { return length(area(index).site); });
    return plain.at(places);
}

Handle BotScene::addWild(int areaIndex, Level level, Point offset)
{
    const Area& home = area(areaIndex);
    return addCreature(run, {.species = home.species,
                             .level = level,
                             .area = areaIndex,
                             .position = home.site + offset,
                             .key = state.creatures.size()});
}

Handle BotScene::addCarried(int species, Level level)
{
    const Handle handle = addCreature(run, {.species = species,
                                            .level = level,
                                            .area = grounds.forest().home(),
                                            .position = state.witch.position + Point{3, 0},
                                            .key = state.creatures.size()});
    leash(run, run.creature(handle));
    return handle;
}

void BotScene::step()
{
    const Doing before = memory.doing;
    controls = decide(run, memory);
    if (captions.empty() || memory.doing != before) {
        captions.push_back(captionOf(memory.doing));
    }
    takeStep(run, controls);
}

void BotScene::play(double seconds)
{
    playUntil([] { return false; }, seconds);
}

bool BotScene::playUntil(const std::function<bool()>& holds, double seconds)
{
    for (Tick left = ticks(seconds); left > 0; --left) {
        step();
        if (holds()) {
            return true;
        }
    }
    return false;
}

bool BotScene::playUntil(Doing::Kind kind, double seconds)
{
    return playUntil([&] { return memory.doing.kind == kind; }, seconds);
}

bool BotScene::hasSaid(std::string_view words) const
{
    return std::ranges::any_of(captions, [&](const std::string& caption) {
        return caption.find(words) != std::string::npos;
    });
}

} // namespace soundcheck::full
