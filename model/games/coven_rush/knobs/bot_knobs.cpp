#include "model/games/coven_rush/knobs/full_table.h"

namespace soundcheck {
namespace {

constexpr Span wait = upTo(300, 5);

// clang-format off
void addChoices(KnobTable& table)
{
    table.category("Player", ApplyGroup::PlayerStats);
    table.dropdown("bot.kind", "Bot", "idle",
                   {"idle", "hover", "crude", "novice", "skilled", "top", "dial", "opening"},
                   FIELD(bot.kind)).role(Role::Player).basic()
        .help("Who plays. \"dial\" runs from novice to skilled with bot.skill, and \"opening\" "
              "only tours the areas nearest home.");
    table.dropdown("bot.strategy", "Strategy", "default",
                   {"default", "invite", "feed", "quest", "sigil", "mixed", "game", "custom"},
                   FIELD(bot.strategy)).role(Role::Player).basic().midRun()
        .help("How the skilled and top bots spend their time. \"game\" is the bot game's own, and "
              "\"custom\" reads the options below.");
    addNumber(table, Source::Player,
        {"bot.skill", "Skill of the dial bot", 1, shareSpan, "", FIELD(bot.skill),
         "From 0, the novice, to 1, the skilled bot. Her hands improve evenly. She heals from 0.25, "
         "spares the last of a kind from 0.5, and defends from 0.75.", true});
    table.toggle("bot.faults", "The game's bots' faults", false, FIELD(bot.faults))
        .role(Role::Player)
        .help("Whether she recruits, blinks and posts guards as the game's own bots did when its "
              "figures were published.");

    table.category("Bot's options", ApplyGroup::PlayerStats);
    addNumbers(table, Source::Player, {
        {"bot.guards", "Guards", 3, countSpan(0, 12), "", FIELD(bot.custom.guards),
         "How many animals she parks at the next soundsystem."},
        {"bot.keep", "Kept on her stack", 2, countSpan(0, 20), "", FIELD(bot.custom.keep),
         "She parks guards only while she carries more than this."},
        {"bot.questMax", "Most quests", 0, countSpan(0, 20), "", FIELD(bot.custom.questMax),
         "How many quests she sets out to do."},
        {"bot.relicMax", "Most relics", 0, countSpan(0, 12), "", FIELD(bot.custom.relicMax),
         "How many relics she sets out to deliver."},
    });
    table.toggle("bot.feed", "Feeds berries", false, FIELD(bot.custom.feed))
        .role(Role::Player).midRun().help("Whether she leads her babies and young to berries.");
    table.dropdown("bot.relicPolicy", "Who gets a relic", "nearest",
                   {"nearest", "home", "far", "front"}, FIELD(bot.custom.relicPolicy))
        .role(Role::Player).midRun()
        .help("The legend nearest her, nearest home, farthest from home, or by the next wave.");
    table.dropdown("bot.recruiting", "Opening bot's way", "careful", {"all", "careful", "park"},
                   FIELD(bot.recruiting)).role(Role::Player)
        .help("Whether she invites all, spares the last of a kind, or takes all and puts one back.");
    addNumber(table, Source::Player,
        {"bot.happyLegends", "Top bot's legends", 6, countSpan(0, 20), "", FIELD(bot.happyLegends),
         "How many of the legends nearest home are happy from the start."}).knob.midRun = false;
    std::vector<std::string> givers{"none"};
    for (const Species& species : allSpecies) {
        givers.emplace_back(species.name);
    }
    table.dropdown("bot.buff", "Buff from the start", "none", std::move(givers), FIELD(bot.buff))
        .role(Role::Player)
        .help("The species whose legend's buff she has for the whole run.");
}

void addThresholds(KnobTable& table)
{
    table.category("Bot's thresholds", ApplyGroup::PlayerStats);
    addNumbers(table, Source::Player, {
        {"bot.novice.reaction", "Novice's reaction", 0.5, upTo(2, 0.05), "s",
         FIELD(bot.novice.reaction), "How late the dial bot backs off or heals, as her skill nears 0."},
        {"bot.novice.aimError", "Novice's aim error", 1, upTo(5, 0.25), "m",
         FIELD(bot.novice.aimError), "How far a novice's aim wanders from her target."},
        {"bot.novice.fireShare", "Novice's firing", 0.5, shareSpan, "",
         FIELD(bot.novice.fireShare), "The share of the time for which a novice holds fire down."},
        {"bot.riseBeyond", "Rises beyond", 60, upTo(200, 5), "m", FIELD(bot.riseBeyond),
         "She flies to a goal that is farther than this."},
        {"bot.landWithin", "Lands within", 45, aboveZero(100, 5), "m", FIELD(bot.landWithin),
         "She lands when her goal is this near."},
        {"bot.fireWithin", "Fires within", 0.95, shareSpan, "", FIELD(bot.fireWithin),
         "The share of her letters' range inside which she fires."},
        {"bot.closeBeyond", "Walks closer beyond", 0.8, shareSpan, "", FIELD(bot.closeBeyond),
         "The share of her letters' range beyond which she walks toward her target."},
        {"bot.kiteWithin", "Backs off within", 9, upTo(30, 1), "m", FIELD(bot.kiteWithin),
         "The skilled bot moves away from a threat this near."},
        {"bot.blinkWithin", "Blinks within", 5, upTo(20, 1), "m", FIELD(bot.blinkWithin),
         "The skilled bot blinks away from a threat this near."},
        {"bot.healAt", "Heals at", 1, countSpan(0, 5), "hits", FIELD(bot.healAt),
         "With this many hits left, she rises until all are back."},
        {"bot.healBlock", "Trips after healing", 60, wait, "s", FIELD(bot.healBlock),
         "How long she avoids the kind of trip that sent her up to heal."},
        {"bot.defendBefore", "Defends before a wave", 50, wait, "s", FIELD(bot.defendBefore),
         "How long before a wave she sets out for its soundsystem."},
        {"bot.defendAfter", "Defends after a wave", 60, wait, "s", FIELD(bot.defendAfter),
         "How long after the wave she stays at its soundsystem."},
        {"bot.guardWithin", "Guards count within", 40, upTo(100, 5), "m", FIELD(bot.guardWithin),
         "Sigils this near a soundsystem count as its guards."},
        {"bot.runeReach", "Collects runes within", 25, upTo(100, 5), "m", FIELD(bot.runeReach),
         "She walks to a happy creature's rune that is this near."},
        {"bot.recruitEvery", "Chooses an area every", 3, aboveZero(20, 0.5), "s",
         FIELD(bot.recruitEvery), "How often she reconsiders where to recruit."},
        {"bot.recruitReach", "Recruits within", 900, upTo(2000, 50), "m", FIELD(bot.recruitReach),
         "How far from her the area that she recruits in may be."},
        {"bot.shootReach", "Goes after creatures within", 140, upTo(300, 10), "m",
         FIELD(bot.shootReach), "She goes on foot after a creature this near, and flies to others."},
    });
}

void addTrips(KnobTable& table)
{
    addNumbers(table, Source::Player, {
        {"bot.relic.fetchLimit", "Time to fetch a relic", 120, wait, "s",
         FIELD(bot.relicFetchLimit), "She gives up on reaching a relic after this long."},
        {"bot.relic.carryLimit", "Time to deliver a relic", 150, wait, "s",
         FIELD(bot.relicCarryLimit), "She gives up on delivering a relic after this long."},
        {"bot.relic.wait", "Wait after a relic", 30, wait, "s", FIELD(bot.relicWait),
         "How long after delivering one relic she goes for the next."},
        {"bot.relic.failWait", "Wait after a failed relic", 60, wait, "s", FIELD(bot.relicFailWait),
         "How long after giving up on a relic she tries again."},
        {"bot.quest.reach", "Fetches dreams within", 700, upTo(2000, 50), "m",
         FIELD(bot.questReach), "How far from her a legend's dream creature may be."},
        {"bot.quest.limit", "Time for a quest", 180, wait, "s", FIELD(bot.questLimit),
         "She gives up on a quest after this long."},
        {"bot.quest.wait", "Wait after a quest", 5, wait, "s", FIELD(bot.questWait),
         "How long after doing one quest she looks for the next."},
        {"bot.quest.failWait", "Wait after a failed quest", 45, wait, "s", FIELD(bot.questFailWait),
         "How long after failing, or finding no quest, she looks again."},
        {"bot.feeding.from", "Feeds from", 3, countSpan(1, 10), "", FIELD(bot.feedFrom),
         "She looks for berries with this many babies and young on her stack."},
        {"bot.feeding.reach", "Feeds within", 500, upTo(1500, 50), "m", FIELD(bot.feedReach),
         "How far from her a berry patch may be."},
        {"bot.feeding.stay", "Stays at a patch", 20, wait, "s", FIELD(bot.feedStay),
         "How long she waits at a berry patch."},
        {"bot.feeding.wait", "Wait after feeding", 60, wait, "s", FIELD(bot.feedWait),
         "How long after one patch she looks for the next."},
        {"bot.opening.areas", "Areas in the opening", 12, countSpan(1, 30), "",
         FIELD(bot.openingAreas), "How many of the areas nearest home the opening bot visits."},
        {"bot.opening.stay", "Time in each", 120, wait, "s", FIELD(bot.openingStay),
         "The longest that the opening bot spends on one area."},
    });
}
// clang-format on

} // namespace

void addBotKnobs(KnobTable& table)
{
    addChoices(table);
    addThresholds(table);
    addTrips(table);
}

} // namespace soundcheck
