#include "model/games/coven_rush/knobs/full_table.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

// clang-format off
void addInvites(KnobTable& table)
{
    table.category("Letters", ApplyGroup::PlayerStats);
    addNumber(table, Source::Code,
        {"invites.drain", "Drain of affection", 0.08, upTo(0.3, 0.01), "/s",
         FIELD(game.invites.drain),
         "The share of a full meter that an animal loses each second once letters stop.",
         true}).inFile("states.json", "affection.drain");
    addNumbers(table, Source::Tuning, {
        {"invites.spread", "Width of a volley", 14, {0, 90, 1, 0, 360}, "°",
         FIELD(game.invites.spread), "The full width of the fan, if a volley has several letters."},
        {"invites.speed", "Letter's speed", 31.2, aboveZero(72, 0.2), "m/s",
         FIELD(game.invites.speed), "How fast a letter flies. Her own velocity is not added."},
        {"invites.range", "Letter's range", 33, aboveZero(75, 1), "m",
         FIELD(game.invites.range), "How far a letter flies before it drops.", true},
        {"invites.radius", "Letter's radius", 0.5, upTo(2, 0.05), "m",
         FIELD(game.invites.radius), "A letter lands if it comes this near an animal's body."},
        {"invites.homing", "Homing", 120, upTo(480, 10), "°/s",
         FIELD(game.invites.homing), "How fast a letter bends toward an animal."},
        {"invites.homingCone", "Homing cone", 30, {0, 90, 5, 0, 180}, "°",
         FIELD(game.invites.homingCone), "How far to either side a letter looks for an animal."},
        {"invites.homingRange", "Homing range", 10, upTo(30, 1), "m",
         FIELD(game.invites.homingRange), "How far ahead a letter looks for an animal."},
        {"invites.amount", "Worth of a letter", 1, aboveZero(4, 0.25), "hits",
         FIELD(game.invites.amount), "How many of the hits that an animal needs one letter gives."},
        {"invites.fireSlow", "Speed while firing", 0.8, shareSpan, "×",
         FIELD(game.invites.fireSlow), "The share of her ground speed that she keeps as she fires."},
    });
    addNumber(table, Source::Code,
        {"affection.drainDelay", "Wait before the drain", 1.5, upTo(10, 0.25), "s",
         FIELD(game.invites.drainDelay), "How long after the last letter a meter starts to drain.",
         true}).inFile("states.json");
    addNumber(table, Source::Code,
        {"pickupDelay", "Wait for a rune", 0, upTo(10, 0.25), "s", FIELD(game.invites.pickupDelay),
         "How long after an animal turns happy its rune can be picked up."}).inFile("states.json");
}

void addLeash(KnobTable& table)
{
    table.category("Leash and sigils", ApplyGroup::PlayerStats);
    table.dropdown("leash.by", "Leashing", "pickup", {"pickup", "again"}, FIELD(game.leash.by))
        .midRun().inFile("states.json", "leash")
        .help("Whether she leashes a happy creature by picking up its rune, or by filling its "
              "meter again.");
    addNumbers(table, Source::Tuning, {
        {"leash.length", "Leash", 8, aboveZero(20, 0.5), "m", FIELD(game.leash.length),
         "A leashed animal potters within this of her or of its sigil, and runs back beyond it."},
        {"leash.runeRadius", "Reach for a rune", 3.5, aboveZero(8, 0.25), "m",
         FIELD(game.leash.runeRadius), "How near a happy creature's rune she must be to take it."},
        {"leash.pickRadius", "Reach for a sigil", 2, aboveZero(8, 0.25), "m",
         FIELD(game.leash.pickRadius), "How near a sigil or a relic she must be to take it."},
        {"leash.spacing", "Room between sigils", 4, upTo(12, 0.5), "m",
         FIELD(game.leash.spacing), "She cannot park a sigil this near another."},
    });
    addNumbers(table, Source::Travel, {
        {"travel.posse", "Posse's radius", 60, aboveZero(200, 5), "m", FIELD(game.leash.posse),
         "An animal joins the posse, and can fight and eat, this near her or its sigil."},
        {"travel.leave", "Leaving the posse", 1.4, {1, 3, 0.05, 1, 20}, "×",
         FIELD(game.leash.leave), "It becomes a traveller again at this many times that distance."},
        {"travel.engaged", "Staying in a fight", 4, upTo(20, 0.5), "s", FIELD(game.leash.engaged),
         "It stays in the posse for this long after having a target or being hit."},
    });
    addNumber(table, Source::Guess,
        {"game.routeFactor", "Winding of a traveller's way", 1.15, {1, 2, 0.05, 1, 20}, "×",
         FIELD(game.leash.routeFactor),
         "A traveller bends round the middles of areas. We send it straight, this much slower."});
}

void addWeight(KnobTable& table)
{
    constexpr std::array levelWeights{0.5, 1.0, 2.0};
    for (int level = Baby; level <= Adult; ++level) {
        addNumber(table, Source::Code,
            {fmt::format("leash.weight.levels.{}", levelNames[level]),
             fmt::format("Weight, {}", levelNames[level]), levelWeights[level], upTo(6, 0.25), "",
             FIELD(game.leash.weight.levels[level]),
             fmt::format("How hard each carried {} pulls her at full tension.", levelNames[level])})
            .inTable("Levels", levelNames[level], "weight")
            .inTuning(fmt::format("leash.weight.levels[{}]", level)).bundle("Sigil weight");
    }
    addNumbers(table, Source::Tuning, {
        {"leash.weight.free", "Free load", 2.5, upTo(20, 0.5), "", FIELD(game.leash.weight.free),
         "How much pull she bears without feeling it. Her load is what is over."},
        {"leash.weight.maxTension", "Greatest tension", 1, upTo(3, 0.1), "",
         FIELD(game.leash.weight.maxTension),
         "The tension of a fully stretched leash. At 0 sigils weigh nothing."},
        {"leash.weight.drag", "Drag", 0.35, upTo(1, 0.05), "", FIELD(game.leash.weight.drag),
         "At each step her speed away from the pull is divided by 1 + this × load."},
        {"leash.weight.drift", "Drift", 0.12, upTo(0.5, 0.01), "", FIELD(game.leash.weight.drift),
         "The share of her top speed at which an extreme load draws her back."},
        {"leash.weight.extreme", "Extreme load", 8, aboveZero(30, 0.5), "",
         FIELD(game.leash.weight.extreme), "A load that pulls her down however she steers."},
        {"leash.weight.rise", "Slower rising", 0.3, upTo(1, 0.05), "",
         FIELD(game.leash.weight.rise), "Rising takes 1 + this × load times as long."},
        {"leash.weight.sink", "Sinking", 0.05, upTo(0.3, 0.01), "/s",
         FIELD(game.leash.weight.sink), "The share of full height lost a second, for each load."},
        {"leash.weight.sinkMax", "Fastest sinking", 0.12, upTo(1, 0.01), "/s",
         FIELD(game.leash.weight.sinkMax), "The most of full height that she loses in a second."},
        {"leash.weight.floor", "Lowest flight", 0.75, shareSpan, "",
         FIELD(game.leash.weight.floor), "The share of full height that she keeps while steering."},
    }, "Sigil weight");
}

void addBushes(KnobTable& table)
{
    table.category("Berries");
    addNumbers(table, Source::Tuning, {
        {"berries.detour", "Detour for a berry", 4.5, upTo(15, 0.5), "m", FIELD(game.bushes.detour),
         "How far off its way to its leash point an animal goes for a berry."},
        {"berries.eatTime", "Time to eat", 0.25, upTo(3, 0.05), "s", FIELD(game.bushes.eatTime),
         "How long an animal takes over one berry."},
    });
    table.category("Berries", ApplyGroup::LevelConfig);
    addNumbers(table, Source::Tuning, {
        {"berries.bushesPerArea", "Bushes an area", 20, {0, 60, 1, 0, 200}, "",
         FIELD(game.bushes.perArea),
         "In an area 112 m wide. Larger areas have more, and a bush holds one berry at most."},
        {"berries.patch.radius", "Patch's radius", 3.5, upTo(15, 0.5), "m",
         FIELD(game.bushes.patchRadius), "How far from its patch's middle a bush may stand."},
    });
    addNumber(table, Source::Code,
        {"berries.patch.bushes.min", "Fewest bushes a patch", 4, countSpan(1, 15), "",
         FIELD(game.bushes.fewestInPatch), "Each patch has at least this many bushes."})
        .inTuning("berries.patch.bushes[0]").bundle("Bushes a patch");
    addNumber(table, Source::Code,
        {"berries.patch.bushes.max", "Most bushes a patch", 7, countSpan(1, 15), "",
         FIELD(game.bushes.mostInPatch), "Each patch has at most this many bushes."})
        .inTuning("berries.patch.bushes[1]").bundle("Bushes a patch");
}
// clang-format on

} // namespace

void addPartyKnobs(KnobTable& table)
{
    addInvites(table);
    addLeash(table);
    addWeight(table);
    addBushes(table);
}

} // namespace soundcheck
