#include "model/games/coven_rush/knobs/table.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

constexpr Span shortWait{0, 20, 0.5, 0, 36000};

void addPlay(KnobTable& table)
{
    table.category("Player", ApplyGroup::PlayerStats);
    table
        .dropdown("player.policy", "Policy", "idle",
                  {"idle", "defend", "third", "leash", "babies", "relay", "mass"},
                  FIELD(states.witch.policy))
        .role(Role::Player)
        .basic()
        .midRun()
        .help("Which of the creatures that she invites the witch then leashes: none (defend), "
              "every third, all (leash), the babies, or all but those of the next wave's area "
              "(relay). Mass is relay with an army that keeps a post of its own. Idle does "
              "nothing. A named player sets this itself.");
    table
        .slider("player.skill", "Skill", 1, {0.01, 2, 0.01, 0.001, 1000}, FIELD(states.witch.skill))
        .unit("×")
        .role(Role::Player)
        .basic()
        .midRun()
        .help("Divides the time that an invite's talk takes, or multiplies the share of her "
              "letters that land. A named player sets this itself.");
    table.slider("states.margin", "Boldness", 0.9, {0, 2, 0.05, 0, 100}, FIELD(states.witch.margin))
        .unit("×")
        .role(Role::Player)
        .midRun()
        .help("The largest siege that she takes on, as a share of her army's F.");
    table
        .slider("states.retreatHealth", "Mass: falls back at", 0.5, shareSpan,
                FIELD(states.witch.retreatHealth))
        .role(Role::Player)
        .midRun()
        .help("Once the soundsystem under the biggest siege has less than this share of its "
              "health, a massed army waits at the next one instead.");
    table
        .slider("states.angryDetour", "Shyness of angry legends", 2, {0, 6, 0.25, 0, 1000},
                FIELD(states.witch.angryDetour))
        .unit("areas")
        .role(Role::Player)
        .midRun()
        .help("When she picks the nearest area to recruit in, one in an angry legend's range "
              "counts as this much further away.");
}

void addTalk(KnobTable& table)
{
    constexpr std::array talkTimes{3.0, 6.0, 12.0};

    table.category("Inviting", ApplyGroup::PlayerStats);
    for (int level = Baby; level <= Adult; ++level) {
        const std::string_view name = levelNames[level];
        table
            .slider(fmt::format("invite.talkTime.{}", name), fmt::format("Talk time, {}", name),
                    talkTimes[level], {0, 40, 0.5, 0, 36000}, FIELD(states.witch.talkTime[level]))
            .unit("s")
            .basic()
            .midRun()
            .inTuning(fmt::format("invite.talkTime[{}]", level))
            .inTable("Levels", name, "talk time")
            .help(fmt::format("How long she talks to win over each {}, at skill 1.", name));
    }
    table.slider("states.approach", "Approach", 3, shortWait, FIELD(states.witch.approach))
        .unit("s")
        .role(Role::Assumption)
        .midRun()
        .help("How long she takes to reach each creature that she invites.");
    table.slider("states.leashTime", "Leashing", 2, shortWait, FIELD(states.witch.leashTime))
        .unit("s")
        .role(Role::Assumption)
        .midRun()
        .help("How long she takes to leash a happy creature.");
    table
        .slider("states.angryHazard", "Hazard of an angry legend", 2, {1, 5, 0.25, 0, 1000},
                FIELD(states.witch.angryHazard))
        .unit("×")
        .role(Role::Assumption)
        .midRun()
        .help("An invite takes this many times as long in an angry legend's range.");
    table.slider("states.dazedTime", "Time dazed", 0, {0, 60, 1, 0, 36000}, FIELD(states.dazedTime))
        .unit("s")
        .midRun()
        .help("How long an enraged creature that is beaten near her lies dazed, when she can "
              "invite it in half the usual time. At 0 it is simply gone.");
    table
        .slider("states.dazeRadius", "Dazed within", 60, {0, 200, 5, 0, 1e4},
                FIELD(states.dazeRadius))
        .unit("m")
        .role(Role::Assumption)
        .midRun()
        .help("How near her an enraged creature must be beaten to lie dazed.");
}

void addFlight(KnobTable& table)
{
    constexpr Span hop{0, 5, 0.05, 0, 3600};

    // The siege model reads these under its logistics option.
    table.category("Travel", ApplyGroup::PlayerStats);
    table.readByAll();
    table
        .slider("treetopSpeed", "Treetop speed", 48, {10, 120, 1, 0.1, 1e4},
                FIELD(travel.treetopSpeed))
        .unit("m/s")
        .basic()
        .midRun()
        .inTuning()
        .help("How fast the witch flies from area to area.");
    table
        .slider("groundSpeed", "Ground speed", 19.25, {5, 40, 0.25, 0.1, 1e4},
                FIELD(travel.groundSpeed))
        .unit("m/s")
        .midRun()
        .inTuning()
        .help("How fast she moves once she has landed.");
    table.slider("descendTime", "Time to land", 0.55, hop, FIELD(travel.descendTime))
        .unit("s")
        .midRun()
        .inTuning()
        .help("How long she takes to come down from the treetops.");
    table.slider("riseTime", "Time to rise", 0.7, hop, FIELD(travel.riseTime))
        .unit("s")
        .midRun()
        .inTuning()
        .help("How long she takes to get back up to the treetops.");
    table
        .slider("states.walkIn", "Search on landing", 0.5, {0, 2, 0.05, 0, 100},
                FIELD(states.witch.walkIn))
        .unit("areas")
        .role(Role::Assumption)
        .readBy({"states"})
        .midRun()
        .help("The ground that she covers in a new area before she finds its creatures.");
}

void addPosse(KnobTable& table)
{
    table
        .slider("leash.runSpeed", "Leashed run", 4, {1, 12, 0.25, 0.01, 1000},
                FIELD(travel.runSpeed))
        .unit("m/s")
        .basic()
        .midRun()
        .inTuning()
        .help("How fast a leashed creature runs.");
    table
        .slider("travel.speed", "Posse's hurry", 1.4, {1, 3, 0.05, 0.01, 100},
                FIELD(travel.posseMult))
        .unit("×")
        .midRun()
        .inFile("travel.json", "speed")
        .help("How much faster than that her posse travels between areas.");
    table
        .slider("sim.routeFactor", "Winding of the way", 1.3, {1, 2, 0.05, 1, 100},
                FIELD(travel.routeFactor))
        .unit("×")
        .role(Role::Assumption)
        .midRun()
        .readBy({"siege", "states"})
        .help("How much longer the posse's way is than a straight line.");
}

} // namespace

void addWitchKnobs(KnobTable& table)
{
    addPlay(table);
    addTalk(table);
    addFlight(table);
    addPosse(table);
    table.readBy({"states"});
}

} // namespace soundcheck
