#include "model/games/coven_rush/knobs/table.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

struct BuffRow {
    std::string_view id;
    std::string_view label;
    int Buffs::* copies;
    std::string_view effect;
};

constexpr std::array<BuffRow, 22> buffRows{{
    {"flutter", "Flutter", &Buffs::flutter, "Each adds a volley to every burst."},
    {"fan", "Fan", &Buffs::fan, "Each trebles the letters in a volley and the animals covered."},
    {"rearGuard", "Rear guard", &Buffs::rearGuard, "Each sends a few letters backward."},
    {"howl", "Howl", &Buffs::howl, "Each sends a ring of twelve on every fifth burst."},
    {"quickFire", "Quick fire", &Buffs::quickFire, "Each halves the cooldown."},
    {"echo", "Echo", &Buffs::echo, "Each doubles the letters sent."},
    {"windUp", "Wind-up", &Buffs::windUp, "Each sends a fifth more letters."},
    {"orbit", "Lullaby orbit", &Buffs::orbit, "Each adds a letter a second."},
    {"cache", "Cache", &Buffs::cache, "Each adds 0.3 letters a second."},
    {"charm", "Charm", &Buffs::charm, "Each adds 0.25 to the share that lands."},
    {"bigHeart", "Big heart", &Buffs::bigHeart, "Each adds 0.1 to the share that lands."},
    {"strike", "Strike", &Buffs::strike, "Each adds 0.05 to the share that lands."},
    {"longThread", "Long thread", &Buffs::longThread, "Each adds 0.05 to the share that lands."},
    {"pierce", "Pierce", &Buffs::pierce, "Each adds 60% to the hits on a crowd."},
    {"skimming", "Skimming stone", &Buffs::skimming, "Each adds 70% to the hits on a crowd."},
    {"spawn", "Spawn", &Buffs::spawn, "Each adds 150% to the hits on a crowd."},
    {"spiral", "Spiral", &Buffs::spiral, "Each adds 30% to the hits on a crowd."},
    {"lanterns", "Lanterns", &Buffs::lanterns, "Each adds 20% to the hits on a crowd."},
    {"wings", "Wings", &Buffs::wings, "Each makes her fly 1.3 times as fast."},
    {"burrow", "Burrow", &Buffs::burrow, "Each halves the time that a landing takes."},
    {"scamper", "Scamper", &Buffs::scamper, "Any takes a quarter off her approach."},
    {"dash", "Dash bursts, Flit or Momentum", &Buffs::dash, "Any takes 15% off her approach."},
}};

void addFiring(KnobTable& table)
{
    constexpr Span volleys{1, 8, 1, 1, 100};

    table.slider("invites.burst", "Volleys a burst", 1, volleys, FIELD(letters.burst))
        .midRun()
        .inTuning()
        .readBy({"states", "game"})
        .bundle("rate of letters")
        .help("How many volleys of letters she sends before each cooldown.");
    table
        .slider("invites.burstGap", "Time between volleys", 0.12, {0, 1, 0.01, 0, 60},
                FIELD(letters.burstGap))
        .unit("s")
        .midRun()
        .inTuning()
        .readBy({"states", "game"})
        .bundle("rate of letters")
        .help("The spacing of the volleys in one burst.");
    table
        .slider("invites.cooldown", "Cooldown", 0.55, {0.1, 2, 0.05, 0.01, 60},
                FIELD(letters.cooldown))
        .unit("s")
        .midRun()
        .inTuning()
        .readBy({"states", "game"})
        .bundle("rate of letters")
        .help("The wait from a burst's last volley to the next burst.");
    table.slider("invites.multiShot", "Letters a volley", 1, volleys, FIELD(letters.multiShot))
        .midRun()
        .inTuning()
        .readBy({"states", "game"})
        .help("How many letters each volley holds.");
    table
        .slider("states.letters.accuracy", "Share that lands", 0.6, {0.05, 0.95, 0.05, 0.01, 0.95},
                FIELD(letters.accuracy))
        .role(Role::Assumption)
        .midRun()
        .help("The share of her letters that hit, at skill 1 and with no buffs.");
    table
        .slider("states.letters.bestAccuracy", "Most that lands", 0.95, {0.05, 1, 0.05, 0.01, 1},
                FIELD(letters.bestAccuracy))
        .role(Role::Assumption)
        .midRun()
        .help("The largest share of her letters that hit at skill 1, whatever her buffs.");
    table
        .slider("states.letters.cover", "Animals in a stream", 1.5, {1, 5, 0.25, 0.1, 100},
                FIELD(letters.cover))
        .role(Role::Assumption)
        .midRun()
        .help("How many animals a plain stream of letters reaches. It matters only while there is "
              "a time between hits.");
}

void addFilling(KnobTable& table)
{
    constexpr std::array hits{4.0, 9.0, 18.0};

    for (int level = Baby; level <= Adult; ++level) {
        const std::string_view name = levelNames[level];
        table
            .slider(fmt::format("invites.hits.{}", name), fmt::format("Hits needed, {}", name),
                    hits[level], {1, 40, 1, 1, 1e4}, FIELD(letters.hits[level]))
            .midRun()
            .inTuning(fmt::format("invites.hits[{}]", level))
            .readBy({"states", "game"})
            .bundle("hits needed")
            .inTable("Levels", name, "hits needed")
            .help(fmt::format("How many letters must land to win over each {}.", name));
    }
    table
        .slider("invites.perAnimalHitGap", "Time between hits", 0, {0, 2, 0.05, 0, 60},
                FIELD(letters.hitGap))
        .unit("s")
        .midRun()
        .readBy({"states", "game"})
        .help("An animal takes at most one hit in this time. At 0 there is no limit.");
    table
        .slider("states.letters.maxTargets", "Most animals at once", 0, {0, 10, 1, 0, 1000},
                FIELD(letters.maxTargets))
        .midRun()
        .help("A limit on the animals that take hits together. It acts through the time between "
              "hits. At 0 there is no limit.");
    table
        .slider("states.letters.maxRate", "Most hits a second", 0, {0, 20, 0.5, 0, 1e4},
                FIELD(letters.maxRate))
        .unit("/s")
        .midRun()
        .help("A limit on all the hits that count. At 0 there is no limit.");
}

} // namespace

void addLetterKnobs(KnobTable& table)
{
    table.category("Letters", ApplyGroup::PlayerStats);
    table.toggle("states.letters.on", "Invite by letter", false, FIELD(letters.on))
        .role(Role::Assumption)
        .basic()
        .midRun()
        .help("Whether she fills a crowd with letters rather than talking to one creature at a "
              "time. While it is off, the other letter knobs and the buffs do nothing.");
    table.slider("states.letters.crowd", "Crowd", 4, {1, 10, 1, 1, 100}, FIELD(letters.crowd))
        .role(Role::Assumption)
        .midRun()
        .help("How many wild creatures she fills at once, for one approach.");
    addFiring(table);
    addFilling(table);

    table.category("Buffs", ApplyGroup::PlayerStats);
    for (const BuffRow& buff : buffRows) {
        const auto copies = buff.copies;
        table
            .slider(fmt::format("states.buffs.{}", buff.id), std::string(buff.label), 0,
                    {0, 3, 1, 0, 10}, FIELD(letters.buffs.*copies))
            .role(Role::Player)
            .midRun()
            .help(fmt::format("Copies of this buff that she holds while inviting by letter. {}",
                              buff.effect));
    }
}

} // namespace soundcheck
