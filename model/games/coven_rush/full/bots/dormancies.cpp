#include "model/games/coven_rush/full/bots/dormancies.h"

#include "model/games/coven_rush/full/bots/manner.h"

namespace soundcheck::full {
namespace {

template <BotKind... Kinds>
bool isNot(const Rules& rules)
{
    return ((rules.bot.kind != Kinds) && ...);
}

template <bool Manner::* Habit>
bool lacks(const Rules& rules)
{
    return !(mannerOf(rules.bot).*Habit);
}

template <auto Option>
bool neverUses(const Rules& rules)
{
    return !(mannerOf(rules.bot).options.*Option);
}

bool ignoresOptions(const Rules& rules)
{
    return rules.bot.strategy != BotStrategy::Custom || !mannerOf(rules.bot).defends;
}

bool staysAtHome(const Rules& rules)
{
    return !isNot<BotKind::Idle, BotKind::Hover>(rules);
}

} // namespace

std::vector<Dormancy> botDormancies()
{
    std::vector<Dormancy> all;
    const auto add = [&all](std::initializer_list<std::string_view> prefixes,
                            bool (*holds)(const Rules&), std::string_view reason) {
        for (const std::string_view prefix : prefixes) {
            all.push_back({prefix, holds, reason});
        }
    };
    using enum BotKind;
    add({"bot.skill", "bot.novice.reaction"}, isNot<Dial>, "bot.kind is not dial");
    add({"bot.novice."}, isNot<Novice, Dial>, "bot.kind is neither novice nor dial");
    add({"bot.happyLegends"}, isNot<Top>, "bot.kind is not top");
    add({"bot.recruiting", "bot.opening."}, isNot<Opening>, "bot.kind is not opening");
    add({"bot.strategy", "bot.defend", "bot.guardWithin"}, lacks<&Manner::defends>,
        "the bot is not a skilled one");
    add({"bot.heal"}, lacks<&Manner::heals>, "the bot never heals");
    add({"bot.kiteWithin", "bot.blinkWithin"}, lacks<&Manner::kites>, "the bot never backs off");
    add({"bot.feeding."}, neverUses<&BotOptions::feed>, "the bot's strategy feeds nobody");
    add({"bot.quest."}, neverUses<&BotOptions::questMax>, "the bot's strategy has no quests");
    add({"bot.relic."}, neverUses<&BotOptions::relicMax>, "the bot's strategy has no relics");
    add({"bot.guards", "bot.keep", "bot.questMax", "bot.relicMax", "bot.relicPolicy"},
        ignoresOptions, "no skilled bot plays with bot.strategy custom");
    add({"bot.rise", "bot.land", "bot.fire", "bot.close", "bot.rune", "bot.recruit", "bot.shoot",
         "bot.faults"},
        staysAtHome, "the bot stays at home");
    return all;
}

} // namespace soundcheck::full
