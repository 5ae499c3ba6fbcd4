#include "model/games/coven_rush/states/state_model.h"

#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/states/journal.h"
#include "model/games/coven_rush/states/metrics.h"
#include "model/games/coven_rush/states/series_recorder.h"
#include "model/games/coven_rush/states/state_replay.h"
#include "model/games/coven_rush/world/world_model.h"

namespace soundcheck {
namespace {

using namespace states;

constexpr int revision = 1;

Player playerOf(std::string id, std::string play, std::string policy, double skill)
{
    return {std::move(id),
            std::move(play),
            {{"player.policy", std::move(policy)}, {"player.skill", skill}}};
}

ModelDescription description()
{
    return {
        .id = "states",
        .name = "creature-state model",
        .revision = revision,
        .registry = covenRushKnobs(),
        .metrics = metricInfo(),
        .series = seriesInfo(),
        .events = forestEventTypes(
            {ForestEventKind::Befriended, ForestEventKind::PartyLoss, ForestEventKind::NoReturn}),
        .pacing = forestPacing("playerF", false),
        .players = {{"idle", "idle", {{"player.policy", std::string("idle")}}},
                    playerOf("poor", "poor play", "third", 0.01),
                    playerOf("fair", "fair play", "third", 0.02),
                    playerOf("good", "good play", "third", 0.05),
                    playerOf("expert", "expert play", "third", 0.08)},
        .showcasePlayer = "good",
        .skillDial = SkillDial{"player.skill",
                               {0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1},
                               {{"player.policy", std::string("third")}}},
        .caveats =
            {"The creature-state model's witch follows a fixed policy, and skill only speeds up "
             "her inviting. She deals and takes no damage, and her army moves as one point.",
             "Its fights pool each side's damage, with no dodging, cooldowns or collisions, and "
             "wild creatures stand still. It is a forecast, and can be wrong in direction too.",
             "Some marchers stall just short of their target (sim.stallChance, by default half). "
             "That default was calibrated to the published figures."},
        .hasFrames = true,
        .hasBranches = true,
        .secondsPerRun = 0.003,
    };
}

bool isIdle(const Rules& rules)
{
    return rules.states.witch.policy == Policy::Idle;
}

bool hasNoArmy(const Rules& rules)
{
    return isIdle(rules) || rules.states.witch.policy == Policy::Defend;
}

bool talks(const Rules& rules)
{
    return !rules.letters.on;
}

bool hasNoAwakeLegend(const Rules& rules)
{
    return isIdle(rules) && !rules.legends.atHome;
}

class StateModel final : public WorldModel {
public:
    using WorldModel::WorldModel;

    Runner prepare(const RunSpec& spec) const override
    {
        return [schedule = std::make_shared<const RuleSchedule>(spec)](const RunRequest& request) {
            const Engine engine(*schedule, request.seed);
            RunState state = engine.start();
            std::optional<SeriesRecorder> recorder;
            std::optional<Journal> journal;
            return playOut(engine, state,
                           {.journal = request.withEvents ? &journal.emplace() : nullptr,
                            .recorder = request.withDetail ? &recorder.emplace() : nullptr,
                            .stop = request.stop});
        };
    }

    std::shared_ptr<const Replay> open(const RunSpec& spec, std::stop_token stop) const override
    {
        return openReplay(spec, stop);
    }

protected:
    bool appliesLossPenalty(const Rules& /*rules*/) const override { return true; }

    std::vector<Dormancy> dormancies() const override
    {
        constexpr std::string_view idle = "player.policy is idle";
        constexpr std::string_view noArmy = "player.policy leashes nobody";
        constexpr std::string_view noLetters = "states.letters.on is off";
        return {
            {"player.skill", isIdle, idle},
            {"invite", isIdle, idle},
            {"states.letters.", isIdle, idle},
            {"states.relic", isIdle, idle},
            {"states.approach", isIdle, idle},
            {"treetopSpeed", isIdle, idle},
            {"groundSpeed", isIdle, idle},
            {"legends.", hasNoAwakeLegend, "she is idle, so no legend is made happy"},
            {"berries.", hasNoArmy, noArmy},
            {"leash.", hasNoArmy, noArmy},
            {"travel.", hasNoArmy, noArmy},
            {"states.leashTime", hasNoArmy, noArmy},
            {"states.margin", hasNoArmy, noArmy},
            {"invites.", talks, noLetters},
            {"states.letters.", talks, noLetters},
            {"states.buffs.", talks, noLetters},
            {"invite.", [](const Rules& rules) { return !talks(rules); },
             "states.letters.on is on"},
            {"berries.cost.per",
             [](const Rules& rules) { return rules.berries.cost == BerryCost::Fixed; },
             "berries.cost.by is fixed"},
            {"states.hurry", [](const Rules& rules) { return rules.states.lastStand.share == 0; },
             "states.hurryAt is 0"},
            {"states.dazeRadius", [](const Rules& rules) { return rules.states.dazedTime == 0; },
             "states.dazedTime is 0"},
            {"home.legendDistance", [](const Rules& rules) { return !rules.legends.atHome; },
             "home.legend is off"},
        };
    }
};

} // namespace

std::unique_ptr<const Model> makeStateModel(const Game& game)
{
    return std::make_unique<const StateModel>(game, description());
}

} // namespace soundcheck
