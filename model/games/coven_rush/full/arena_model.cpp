#include "model/games/coven_rush/full/arena_model.h"

#include "model/base/error.h"
#include "model/games/coven_rush/full/arena_replay.h"
#include "model/games/coven_rush/full/bouts/measures.h"

namespace soundcheck::arena {
namespace {

ModelDescription arenaDescription(const ModelDescription& game)
{
    ModelDescription arena{
        .id = game.id,
        .name = "full-rules arena",
        .revision = game.revision,
        .game = game.game,
        .registry = game.registry,
        .series = fightSeries(),
        .caveats = {"The arena is open ground with no waves, soundsystems or berries. "
                    "Everyone sees without limit, and her party is parked and free to chase.",
                    "A seed shifts where each creature starts by up to a metre, and decides the "
                    "rules' own draws. A scripted witch sees everything and reacts at once.",
                    game.caveats.front()},
        .defaultSeeds = defaultSeeds,
        .hasFrames = true,
        .hasBranches = true,
        .hasBodies = true};
    for (const FightMetric& metric : fightMetrics()) {
        arena.metrics.push_back(metric.info);
    }
    return arena;
}

void requireArena(const RunSpec& spec)
{
    if (!spec.start) {
        throw InputError(
            "The arena needs a set-up. Give it some enemies, and someone to face them.");
    }
}

} // namespace

// An ability stays out of anonymous namespaces, whose types MinGW does not sort among the others.

class ArenaModel final : public Model {
public:
    explicit ArenaModel(const Model& fullRules)
        : m_description(arenaDescription(fullRules.describe()))
    {
    }

    const ModelDescription& describe() const override { return m_description; }

    Runner prepare(const RunSpec& spec) const override
    {
        requireArena(spec);
        return prepareFight(spec, playFight);
    }

    std::shared_ptr<const Replay> open(const RunSpec& spec, std::stop_token stop) const override
    {
        requireArena(spec);
        return openFight(spec, playFight, stop);
    }

    std::vector<std::string> warnings(const KnobValues& values) const override
    {
        // The others are about waves and bots, which have no part in a fight.
        KnobValues world = values;
        std::erase_if(world, [](const auto& entry) { return !entry.first.starts_with("world."); });
        return game().authority->warnings(world);
    }

    std::string whyIdentical(const KnobValues& /*baseline*/,
                             const KnobValues& /*candidate*/) const override
    {
        return "What changed plays no part in this fight. The arena has no waves, growth or "
               "quests.";
    }

    std::optional<CommonCap> commonCap(const std::vector<KnobValues>& /*presets*/) const override
    {
        return std::nullopt;
    }

private:
    ModelDescription m_description;
};

RunResult playFight(const full::Engine& engine, full::Play& play, bool withDetail,
                    const full::Onlookers& onlookers)
{
    CurveRecorder recorder(engine.script()->setup);
    full::Onlookers all = onlookers;
    if (withDetail) {
        recorder.watch(engine.runOf(play), play.bout);
        all.watch = [&](const full::Run& run, const full::Play& now) {
            recorder.watch(run, now.bout);
            if (onlookers.watch) {
                onlookers.watch(run, now);
            }
        };
    }
    engine.advance(play, full::farOff, all);
    RunResult result = resultOf(engine.runOf(play), play.bout);
    if (withDetail) {
        result.detail.series = recorder.take();
    }
    return result;
}

Runner prepareFight(const RunSpec& spec, PlayOut playOut)
{
    return [schedule = std::make_shared<const RuleSchedule>(spec),
            script = Script(arenaOf(*spec.start)), playOut](const RunRequest& request) {
        const full::Engine engine(*schedule, request.seed, &script);
        full::Play play = engine.start();
        return playOut(engine, play, request.withDetail, {.stop = request.stop});
    };
}

void addArena(Game& game)
{
    game.addAbility(ArenaModel(*game.authority));
}

const Model& arenaModel(const Game& game)
{
    const auto* model = game.ability<ArenaModel>();
    if (model == nullptr) {
        throw InputError(game.name + " has no arena.");
    }
    return *model;
}

} // namespace soundcheck::arena
