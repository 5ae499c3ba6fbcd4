#include "model/games/coven_rush/full/bots/priorities.h"

#include <algorithm>

// Keeping herself alive, and holding the soundsystem of each wave.
namespace soundcheck::full {
namespace {

constexpr double dodgeCaptionSeconds = 1;

void beginHealing(Pilot& pilot)
{
    BotMemory& memory = pilot.memory;
    memory.healing = true;
    ++memory.courtship.retreats;
    if (memory.quest.underWay) {
        endErrand(pilot, memory.quest, pilot.rules.healBlock);
    }
    if (memory.relic.underWay && !memory.relic.reached) {
        endErrand(pilot, memory.relic, pilot.rules.healBlock);
    }
}

/// Whether she is done with her post. A heavy stack can make her late, and then her stay counts
/// from her arrival, so that she does not turn back just short of it.
bool isRelieved(Pilot& pilot, bool isWaveNear)
{
    const State& state = pilot.state;
    Post& post = pilot.memory.post;
    if (state.clock.wave() < post.wave) {
        return false;
    }
    const bool hasArrived = post.toPlace.has_value();
    if (hasArrived && post.endsAt == farOff) {
        post.endsAt = pilot.after(pilot.rules.defendAfter);
    }
    const int soundsystem = state.areas[post.area].soundsystem;
    const bool hasFallen = soundsystem >= 0 && !state.soundsystems[soundsystem].stands();
    return hasFallen || state.now >= post.endsAt || (!hasArrived && isWaveNear);
}

void updatePost(Pilot& pilot)
{
    const State& state = pilot.state;
    Post& post = pilot.memory.post;
    const std::span<const int> upcoming = state.order.upcoming();
    const bool isWaveNear =
        !upcoming.empty() && nextWaveAt(pilot.run) - state.world <= ticks(pilot.rules.defendBefore);
    if (post.area != noArea && isRelieved(pilot, isWaveNear)) {
        post = {};
    }
    if (post.area == noArea && isWaveNear) {
        post = {.area = upcoming.front(), .wave = state.clock.wave() + 1};
    }
}

int guardsWanted(const Pilot& pilot, Point spot)
{
    const BotOptions& options = pilot.manner.options;
    const auto there = std::ranges::count_if(pilot.state.parked, [&](Handle handle) {
        return isWithin(pilot.run.creature(handle).sigil, spot, pilot.rules.guardWithin);
    });
    const int spare = static_cast<int>(pilot.state.stack.size()) - options.keep;
    return std::min(options.guards - static_cast<int>(there), spare);
}

/// The newest of those that can fight this area's kind, or else the newest that she can spare.
Handle nextGuard(const Pilot& pilot, int areaSpecies)
{
    const Errand& quest = pilot.memory.quest;
    Handle best = nobody;
    bool bestFights = false;
    for (const Handle handle : pilot.state.stack) {
        const Creature& one = pilot.run.creature(handle);
        const bool fights = one.isFighter() && one.species != areaSpecies;
        const bool isDream = quest.underWay && quest.creature == handle;
        if ((fights || !bestFights) && !isDream) {
            best = handle;
            bestFights = fights;
        }
    }
    return best;
}

/// The game's bots held the button down, so each guard was picked up again unless it was the last
/// that they wanted.
void holdSigilButton(Pilot& pilot, Point spot)
{
    std::optional<int>& toPlace = pilot.memory.post.toPlace;
    if (toPlace != 0) {
        toPlace = std::max(0, guardsWanted(pilot, spot));
    }
    pilot.controls.sigil = *toPlace > 0;
}

bool postGuard(Pilot& pilot, const Area& area)
{
    if (pilot.rules.faults) {
        holdSigilButton(pilot, area.spot);
        return false;
    }
    std::optional<int>& toPlace = pilot.memory.post.toPlace;
    if (!toPlace) {
        toPlace = guardsWanted(pilot, area.spot);
    }
    const Handle guard = *toPlace > 0 ? nextGuard(pilot, area.species) : nobody;
    if (guard == nobody) {
        toPlace = 0;
        return false;
    }
    if (pilot.putDown(guard, area.spot)) {
        --*toPlace;
    }
    return true;
}

void holdGround(Pilot& pilot, Point spot)
{
    BotMemory& memory = pilot.memory;
    // Walking back while an attacker is close would only be turning to and fro at its reach.
    if (!isWithin(pilot.witch.position, spot, pilot.rules.landWithin) ||
        pilot.threatWithin(2 * pilot.rules.kiteWithin) == nobody) {
        pilot.travel(spot, pilot.rules.landWithin);
    }
    const int wave = memory.post.wave;
    if (const Handle threat = pilot.kite(); threat != nobody) {
        memory.doing = {.kind = Doing::Kind::Dodging,
                        .species = pilot.run.creature(threat).species,
                        .wave = wave};
        memory.dodgingUntil = pilot.after(dodgeCaptionSeconds);
    } else if (memory.doing.kind != Doing::Kind::Dodging ||
               pilot.state.now >= memory.dodgingUntil) {
        memory.doing = {.kind = Doing::Kind::Defending, .wave = wave};
    }
}

} // namespace

bool heal(Pilot& pilot)
{
    if (!pilot.manner.heals) {
        return false;
    }
    const Witch& witch = pilot.witch;
    BotMemory& memory = pilot.memory;
    const bool hasNoticed = pilot.state.now >= witch.hitAt + ticks(pilot.manner.hands.reaction);
    if (witch.hits >= pilot.run.rules.game.health.hits) {
        memory.healing = false;
    } else if (!memory.healing && witch.hits <= pilot.rules.healAt && hasNoticed) {
        beginHealing(pilot);
    }
    if (memory.healing) {
        memory.doing = {Doing::Kind::Healing};
        pilot.stayAloft();
    }
    return memory.healing;
}

bool defend(Pilot& pilot)
{
    if (!pilot.manner.defends) {
        return false;
    }
    updatePost(pilot);
    BotMemory& memory = pilot.memory;
    const Post& post = memory.post;
    if (post.area == noArea) {
        return false;
    }

    const Grounds& grounds = pilot.run.grounds;
    const int lair = grounds.lairIn(post.area);
    if (const Handle dream = lair == noLair ? nobody : carriedDreamOf(pilot.run, lair);
        dream != nobody) {
        memory.doing = {.kind = Doing::Kind::QuestOnTheSpot, .wave = post.wave};
        pilot.putDown(dream, clearingOf(grounds.lairs()[lair]));
        return true;
    }

    const Area& area = grounds.forest().area(post.area);
    const double near = post.toPlace ? pilot.rules.riseBeyond : pilot.rules.landWithin;
    if (!pilot.witch.isLanded() || !isWithin(pilot.witch.position, area.spot, near)) {
        memory.doing = {.kind = Doing::Kind::FlyingToDefend, .wave = post.wave};
        pilot.travel(area.spot, pilot.rules.landWithin);
    } else if (postGuard(pilot, area)) {
        memory.doing = {.kind = Doing::Kind::PostingGuards, .wave = post.wave};
    } else {
        holdGround(pilot, area.spot);
    }
    return true;
}

} // namespace soundcheck::full
