#include "model/game/bots/bot.h"

namespace soundcheck::game {

Controls decide(const Run& run, BotMemory& memory)
{
    const Witch& witch = run.state.witch;
    if (witch.mode == Mode::KnockedOut) {
        memory.doing = {Doing::Kind::KnockedOut};
        return {};
    }
    const bool hovers = run.rules.bot.kind == BotKind::Hover;
    memory.doing = {hovers ? Doing::Kind::Hovering : Doing::Kind::Waiting};
    return {.toggleMode = hovers && witch.isLanded()};
}

std::string captionOf(const Doing& doing)
{
    constexpr std::array captions{"waiting", "hovering", "knocked out"};
    return captions[static_cast<int>(doing.kind)];
}

std::vector<std::string> pursuitNames()
{
    return {"Waiting", "Knocked out"};
}

int pursuitOf(const Doing& doing)
{
    return doing.kind == Doing::Kind::KnockedOut ? 1 : 0;
}

} // namespace soundcheck::game
