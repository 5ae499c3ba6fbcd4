#include "model/games/coven_rush/full/full_model.h"

#include "model/games/coven_rush/full/arena_model.h"
#include "model/games/coven_rush/full/arena_replay.h"
#include "model/games/coven_rush/full/bots/dormancies.h"
#include "model/games/coven_rush/full/engine/metrics.h"
#include "model/games/coven_rush/full/replay/full_replay.h"
#include "model/games/coven_rush/full/replay/scene.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/world/world_model.h"

#include <algorithm>

namespace soundcheck {
namespace {

using namespace full;

constexpr int revision = 3;

Player botPlayer(const std::string& kind, std::string play)
{
    return {kind, std::move(play), {{"bot.kind", kind}}};
}

ModelDescription description()
{
    return {
        .id = "game",
        .name = "full-rules model",
        .revision = revision,
        .registry = covenRushKnobs(),
        .metrics = metricInfo(),
        .series = seriesInfo(),
        .events = forestEventTypes({ForestEventKind::Befriended, ForestEventKind::PartyLoss,
                                    ForestEventKind::Encounter, ForestEventKind::Hit,
                                    ForestEventKind::Knockout, ForestEventKind::Siege}),
        .pacing = forestPacing("partyF", true),
        .players = {botPlayer("idle", "idle"), botPlayer("hover", "the hovering bot"),
                    botPlayer("novice", "the novice bot"), botPlayer("crude", "the crude bot"),
                    botPlayer("skilled", "the skilled bot"), botPlayer("top", "the top bot")},
        .showcasePlayer = "skilled",
        .skillDial = SkillDial{"bot.skill", {0, 0.25, 0.5, 0.75, 1}, botPlayer("dial", "").knobs},
        .caveats = {"The full rules are our reading of the game's, on flat ground with no scenery. "
                    "Where its value is not known, a knob marked as an assumption holds our guess.",
                    "A bot sees everything and follows fixed priorities. Most people play worse "
                    "than the skilled bot, and the best play far better."},
        .defaultSeeds = 12,
        .hasFrames = true,
        .hasBranches = true,
        .hasBodies = true,
        .confirms = true,
        .secondsPerRun = 0.15,
    };
}

bool throwsNoLetter(const Rules& rules)
{
    return rules.bot.kind == BotKind::Idle || rules.bot.kind == BotKind::Hover;
}

bool leashesByMeter(const Rules& rules)
{
    return rules.game.leash.by == Leashing::SecondMeter;
}

class FullModel final : public WorldModel {
public:
    using WorldModel::WorldModel;

    Runner prepare(const RunSpec& spec) const override
    {
        if (spec.start) {
            return arena::prepareFight(spec, playOut);
        }
        return [schedule = std::make_shared<const RuleSchedule>(spec)](const RunRequest& request) {
            const Engine engine(*schedule, request.seed);
            if (request.withEvents) {
                return playChronicled(engine, request);
            }
            Play play = engine.start();
            return playOut(engine, play, request.withDetail, {.stop = request.stop});
        };
    }

    std::shared_ptr<const Replay> open(const RunSpec& spec, std::stop_token stop) const override
    {
        return spec.start ? arena::openFight(spec, playOut, stop) : openReplay(spec, stop);
    }

protected:
    bool appliesLossPenalty(const Rules& /*rules*/) const override { return true; }

    std::vector<Dormancy> dormancies() const override
    {
        constexpr std::string_view noLetters = "the bot invites nobody";
        std::vector<Dormancy> all{
            {"invites.", throwsNoLetter, noLetters},
            {"affection.", throwsNoLetter, noLetters},
            {"leash.", throwsNoLetter, noLetters},
            {"travel.", throwsNoLetter, noLetters},
            {"guard.", throwsNoLetter, noLetters},
            {"berries.", throwsNoLetter, noLetters},
            {"legends.quest", throwsNoLetter, noLetters},
            {"legends.relics.", throwsNoLetter, noLetters},
            {"leash.runeRadius", leashesByMeter, "leash.by is again"},
            {"pickupDelay", leashesByMeter, "leash.by is again"},
            {"spells.", [](const Rules&) { return true; }, "no bot casts the speed spell"},
            {"legends.bombard.", [](const Rules& rules) { return !rules.game.volley.bombard; },
             "legends.bombard.on is off"},
            {"naps.", [](const Rules& rules) { return !rules.game.naps.on; }, "naps.on is off"},
            {"berries.cost.per",
             [](const Rules& rules) { return rules.berries.cost == BerryCost::Fixed; },
             "berries.cost.by is fixed"},
            {"home.legendDistance", [](const Rules& rules) { return !rules.legends.atHome; },
             "home.legend is off"},
        };
        std::ranges::copy(botDormancies(), std::back_inserter(all));
        return all;
    }
};

} // namespace

std::unique_ptr<const Model> makeFullModel(const Game& game)
{
    return std::make_unique<const FullModel>(game, description());
}

} // namespace soundcheck
