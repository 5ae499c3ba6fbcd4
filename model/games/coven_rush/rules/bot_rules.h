#pragma once

// How the bots of the full rules play. Each field is filled by one row of
// model/games/coven_rush/knobs/bot_knobs.cpp, which gives its meaning, unit and default.
namespace soundcheck {

enum class BotKind { Idle, Hover, Crude, Novice, Skilled, Top, Dial, Opening };
enum class BotStrategy { Default, Invite, Feed, Quest, Sigil, Mixed, Game, Custom };
enum class RelicPolicy { Nearest, Home, Far, Front };
enum class Recruiting { All, Careful, Park };

/// What a strategy comes down to.
struct BotOptions {
    int guards{};
    int keep{};
    bool feed{};
    int questMax{};
    int relicMax{};
    RelicPolicy relicPolicy{};
};

/// What a poor player's hands do to her play.
struct BotHands {
    double reaction{};
    double aimError{};
    double fireShare{};
};

/// After None come the species that give each buff, in their order.
enum class StartingBuff { None };

struct BotRules {
    BotKind kind{};
    BotStrategy strategy{};
    bool faults{};
    BotOptions custom;
    double skill{};
    BotHands novice;
    int happyLegends{};
    StartingBuff buff{};

    double riseBeyond{};
    double landWithin{};
    double fireWithin{};
    double closeBeyond{};
    double kiteWithin{};
    double blinkWithin{};

    int healAt{};
    double healBlock{};
    double defendBefore{};
    double defendAfter{};
    double guardWithin{};
    double relicFetchLimit{};
    double relicCarryLimit{};
    double relicWait{};
    double relicFailWait{};
    double questReach{};
    double questLimit{};
    double questWait{};
    double questFailWait{};
    int feedFrom{};
    double feedReach{};
    double feedStay{};
    double feedWait{};
    double runeReach{};
    double recruitEvery{};
    double recruitReach{};
    double shootReach{};

    Recruiting recruiting{};
    int openingAreas{};
    double openingStay{};
};

} // namespace soundcheck
