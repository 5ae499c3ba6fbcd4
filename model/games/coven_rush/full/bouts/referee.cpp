#include "model/games/coven_rush/full/bouts/script.h"

#include <algorithm>

namespace soundcheck::arena {
namespace {

using namespace full;

struct ResultWords {
    std::string_view name;
    std::string_view ending;
};

constexpr std::array<ResultWords, resultCount> resultWords{{
    {"none", ""},
    {"party-won", "The party wins"},
    {"enemies-won", "The enemies win"},
    {"both-fell", "Both sides fall"},
    {"all-invited", "All are invited"},
    {"knockout", "She is knocked out"},
    {"stalemate", "Stalemate at the time cap"},
    {"lasted", "She lasts to the time cap"},
    {"caught", "She is caught"},
    {"escaped", "She escapes"},
    {"winded", "She escapes, and it is winded"},
}};

bool isInSpecialMove(const Creature& one)
{
    return one.isHostile() && (one.phase == Phase::Pawing || one.phase == Phase::Charging ||
                               one.phase == Phase::Braking || one.phase == Phase::Leaping);
}

void keepScore(const Run& run, Bout& bout)
{
    const State& state = run.state;
    if (state.tally.hitsTaken >= 1) {
        bout.firstHit = std::min(bout.firstHit, state.now);
    }
    if (state.tally.hitsTaken >= 3) {
        bout.thirdHit = std::min(bout.thirdHit, state.now);
    }
    if (bout.charger == nobody) {
        const std::span<const Creature> enemies = enemiesOf(state, bout);
        if (const auto first = std::ranges::find_if(enemies, isInSpecialMove);
            first != enemies.end()) {
            bout.charger = run.handleOf(*first);
            bout.hitsBeforeCharge = state.tally.hitsTaken;
        }
    }
}

Result resultOfFirstMove(const Run& run, const Bout& bout)
{
    if (run.state.tally.hitsTaken > bout.hitsBeforeCharge) {
        return Result::Caught;
    }
    const Creature& charger = run.creature(bout.charger);
    if (isInSpecialMove(charger)) {
        return Result::None;
    }
    return charger.phase == Phase::Winded ? Result::Winded : Result::Escaped;
}

Result resultOfSides(const Run& run, const Script& script, const Bout& bout)
{
    const bool invites = script.setup.invites;
    const std::span<const Creature> enemies = enemiesOf(run.state, bout);
    const bool enemiesStand = std::ranges::any_of(enemies, [&](const Creature& one) {
        return invites ? standsAgainstHer(one) || one.standing == Standing::Dazed
                       : standsAgainstHer(one) && one.level != Baby;
    });
    // While she invites, she can still win with no party left.
    const bool partyFell = script.hasFighters && !invites &&
                           std::ranges::none_of(partyOf(run.state, bout), [](const Creature& one) {
                               return standsWithHer(one) && one.level != Baby;
                           });
    if (partyFell) {
        return enemiesStand ? Result::EnemiesWon : Result::BothFell;
    }
    if (enemiesStand) {
        return Result::None;
    }
    return run.state.tally.befriended == std::ssize(enemies) ? Result::AllInvited
                                                             : Result::PartyWon;
}

Result resultNow(const Run& run, const Script& script, const Bout& bout)
{
    const ArenaSetup& setup = script.setup;
    const bool judgesMove = setup.firstMoveOnly && bout.charger != nobody;
    if (const Result result = judgesMove ? resultOfFirstMove(run, bout) : Result::None;
        result != Result::None) {
        return result;
    }
    if (run.state.tally.knockouts > 0) {
        return Result::Knockout;
    }
    const Result result = resultOfSides(run, script, bout);
    if (result != Result::None || run.state.now < ticks(setup.timeCap)) {
        return result;
    }
    if (judgesMove) {
        return Result::Escaped;
    }
    return script.hasFighters || setup.invites ? Result::Stalemate : Result::Lasted;
}

} // namespace

std::string_view nameOf(Result result)
{
    return resultWords[static_cast<int>(result)].name;
}

std::string_view endingText(Result result)
{
    return resultWords[static_cast<int>(result)].ending;
}

void referee(Run& run, const Script& script, Bout& bout)
{
    keepScore(run, bout);
    bout.result = resultNow(run, script, bout);
    if (bout.result != Result::None) {
        const bool capped = bout.result == Result::Stalemate || bout.result == Result::Lasted;
        run.state.ending = capped ? Ending::TimeCap : Ending::Lost;
    }
}

double partyLeft(const Run& run, const Bout& bout)
{
    double value = 0;
    for (const Creature& one : partyOf(run.state, bout)) {
        value += standsWithHer(one) ? valueOf(run, one) : 0;
    }
    return value;
}

double enemiesLeft(const Run& run, const Bout& bout)
{
    double value = 0;
    for (const Creature& one : enemiesOf(run.state, bout)) {
        value += standsAgainstHer(one) ? valueOf(run, one) : 0;
    }
    return value;
}

} // namespace soundcheck::arena
