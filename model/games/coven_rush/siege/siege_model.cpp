#include "model/games/coven_rush/siege/siege_model.h"

#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/siege/measures.h"
#include "model/games/coven_rush/siege/siege_replay.h"
#include "model/games/coven_rush/world/world_model.h"

namespace soundcheck {
namespace {

Player growingPlayer(std::string id, std::string play, double growth)
{
    return {std::move(id),
            std::move(play),
            {{"player.style", std::string("growing")}, {"player.growth", growth}}};
}

ModelDescription describeSiege()
{
    return {
        .id = "siege",
        .name = "siege model",
        .revision = 1,
        .registry = covenRushKnobs(),
        .metrics = siege::metricList(),
        .series = siege::seriesList(),
        .events = forestEventTypes({}),
        .pacing = forestPacing("playerF", false),
        .players = {growingPlayer("idle", "idle", 0),
                    growingPlayer("fair", "fair play", 2),
                    {"skilled", "skilled play", {{"player.style", std::string("bot")}}},
                    growingPlayer("good", "good play", 5),
                    growingPlayer("expert", "expert play", 10)},
        .showcasePlayer = "skilled",
        .skillDial = SkillDial{"player.growth",
                               {0, 1, 2, 3, 4, 5, 6, 8, 10, 12},
                               {{"player.style", std::string("growing")}}},
        .caveats =
            {"The siege model's skilled player is an outline of the skilled bot, fitted to the "
             "full rules. Each of the others is one number: a fighting value (F) that grows "
             "steadily and removes the biggest siege it can beat, and does not travel unless "
             "logistics are on.",
             "It leaves out letters, berries, relics, legends' moods and the detail of fights, "
             "and a fall brings the next wave sooner only with sim.lossPenalty on. It is a "
             "forecast, and can have even the direction of a change wrong.",
             "Some marchers stall just short of their target (sim.stallChance, by default half). "
             "That default was calibrated to the published figures, and it lengthens runs."},
        .defaultSeeds = 200,
        .hasFrames = true,
        .hasBranches = true,
        .secondsPerRun = 0.0002,
    };
}

bool noHappyLegends(const Rules& rules)
{
    return rules.siege.happyChance == 0;
}

bool playsAsBot(const Rules& rules)
{
    return rules.siege.player.style == PlayerStyle::Bot;
}

bool playerIsIdle(const Rules& rules)
{
    return rules.siege.player.growth == 0 && !playsAsBot(rules);
}

bool noLogistics(const Rules& rules)
{
    return !rules.siege.logistics.on;
}

bool neverTravels(const Rules& rules)
{
    return noLogistics(rules) && !playsAsBot(rules);
}

class SiegeModel : public WorldModel {
public:
    using WorldModel::WorldModel;

    Runner prepare(const RunSpec& spec) const override
    {
        return [schedule = RuleSchedule(spec)](const RunRequest& request) {
            return siege::measureRun(siege::Engine(schedule, request.seed), request);
        };
    }

    std::shared_ptr<const Replay> open(const RunSpec& spec, std::stop_token stop) const override
    {
        return siege::openReplay(spec, std::move(stop));
    }

protected:
    bool appliesLossPenalty(const Rules& rules) const override { return rules.siege.lossPenalty; }

    std::vector<Dormancy> dormancies() const override
    {
        std::vector<Dormancy> table{
            {"party.lossPenalty", [](const Rules& rules) { return !rules.siege.lossPenalty; },
             "sim.lossPenalty is off"},
            {"director.", [](const Rules& rules) { return !rules.siege.director.on; },
             "director.on is off"},
            {"siege.guardRadius", noHappyLegends, "sim.happyChance is 0"},
            {"siege.healTime", noHappyLegends, "sim.happyChance is 0"},
            {"player.fightTime", playerIsIdle, "the player is idle"},
            {"player.fromWave", playerIsIdle, "the player is idle"},
            {"world.rewardMult", playerIsIdle, "the player is idle"},
        };
        for (const char* prefix : {"player.growth", "player.fightTime", "player.fromWave",
                                   "world.rewardMult", "siege.logistics.", "groundSpeed"}) {
            table.push_back({prefix, playsAsBot, "player.style is bot"});
        }
        for (const char* prefix : {"siege.logistics.", "groundSpeed"}) {
            table.push_back({prefix, noLogistics, "siege.logistics.on is off"});
        }
        for (const char* prefix : {"treetopSpeed", "descendTime", "riseTime", "leash.runSpeed",
                                   "travel.speed", "sim.routeFactor"}) {
            table.push_back({prefix, neverTravels, "siege.logistics.on is off"});
        }
        table.push_back({"siege.logistics.on", playerIsIdle, "the player is idle"});
        return table;
    }
};

} // namespace

std::unique_ptr<const Model> makeSiegeModel(const Game& game)
{
    return std::make_unique<const SiegeModel>(game, describeSiege());
}

} // namespace soundcheck
