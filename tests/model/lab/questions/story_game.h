#pragma once

#include "model/api/game.h"
#include "model/base/random.h"
#include "model/games/coven_rush/rules/purpose.h"
#include "model/lab/comparison.h"

#include <atomic>

namespace soundcheck {

/// A game whose runs are told by a function, so that the truth about them is known. It has one
/// knob, `dial`, the metrics `score`, `lateness` and `ending`, and the series `health` and `gold`.
class StoryGame {
public:
    /// Fills in the run's metrics and events, from its seed's number and the dial.
    using Story = std::function<void(int number, double dial, RunResult&, EventLog&)>;

    explicit StoryGame(Story story, double secondsPerRun = 1)
    {
        game.registry = std::make_shared<const Registry>(std::vector<Knob>{
            {.id = "dial", .defaultValue = 0.0, .max = 9, .highLimit = 9, .models = {"story"}}});
        game.addModel(std::make_unique<const Teller>(*this, std::move(story), secondsPerRun));
    }

    const Model& model() const { return *game.models.front(); }

    /// With a preset for each value of the dial.
    Question question(int seeds, const std::vector<double>& dials = {0}) const
    {
        Question asked{&model(), {}, {.seeds = {seeds}}};
        for (const double dial : dials) {
            asked.presets.push_back({.name = "dial " + valueText(dial), .knobs = {{"dial", dial}}});
        }
        return asked;
    }

    /// From 0 to 1, and unrelated to any other.
    static double luck(int number, int purpose, int salt = 0)
    {
        return Draw(nthSeed(number), Purpose::Pace).of(purpose).of(salt).unit();
    }

    Game game;
    std::atomic<int> runsPlayed = 0;

private:
    class Teller : public Model {
    public:
        Teller(StoryGame& owner, Story story, double secondsPerRun)
            : m_owner(owner),
              m_story(std::move(story)),
              m_description{
                  .id = "story",
                  .name = "story game",
                  .game = &owner.game,
                  .registry = owner.game.registry,
                  .metrics = {{.id = "score", .label = "Score"},
                              {.id = "lateness", .kind = MetricKind::Duration},
                              {.id = "ending", .kind = MetricKind::Category}},
                  .series = {{"health", "Health"}, {"gold", "Gold", "", SeriesAxis::Wave}},
                  .secondsPerRun = secondsPerRun}
        {
        }

        const ModelDescription& describe() const override { return m_description; }

        Runner prepare(const RunSpec& spec) const override
        {
            const double dial = m_description.registry->numberIn(spec.knobs, "dial");
            return [this, dial](const RunRequest& request) {
                ++m_owner.runsPlayed;
                RunResult run{.metrics = {0, missing, missing}, .detail = {std::vector<Series>(2)}};
                EventLog log;
                m_story(static_cast<int>((request.seed - nthSeed(0)) / (nthSeed(1) - nthSeed(0))),
                        dial, run, log);
                run.detail = request.withDetail ? run.detail : RunDetail();
                if (request.withEvents) {
                    run.detail.events = std::make_shared<const EventLog>(log);
                }
                return run;
            };
        }

        std::shared_ptr<const Replay> open(const RunSpec&, std::stop_token) const override
        {
            return nullptr;
        }
        std::vector<std::string> warnings(const KnobValues&) const override { return {}; }
        std::string whyIdentical(const KnobValues&, const KnobValues&) const override { return {}; }
        std::optional<CommonCap> commonCap(const std::vector<KnobValues>&) const override
        {
            return {};
        }

    private:
        StoryGame& m_owner;
        Story m_story;
        ModelDescription m_description;
    };
};

} // namespace soundcheck
