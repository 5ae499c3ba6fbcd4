#pragma once

#include "model/games/coven_rush/knobs/assembly.h"
#include "model/lab/comparison.h"
#include "tests/support/coven_rush.h"

#include <stdexcept>

namespace soundcheck {

/// A model whose run lasts as long as a formula says, for cases that can be worked by hand.
/// Its second metric is missing on odd seeds, and its series counts up to the run's length.
class FormulaModel : public Model {
public:
    /// From the values of `player.growth` and `party.interval`, and the seed's place in the batch.
    using Formula = std::function<double(double skill, double interval, int run)>;

    explicit FormulaModel(Formula minutes, const std::string& id = "siege")
        : description{.id = id,
                      .name = id + " model",

                      .registry = covenRushKnobs(),
                      .metrics = {{"minutes", "Run length", "minutes", "", true, false,
                                   MetricKind::Duration},
                                  {"firstLoss", "First loss", "minutes", "", false, false,
                                   MetricKind::Duration},
                                  {"hidden", "Hidden", "", "", false, true}},
                      .series = {{"ramp", "Ramp", "F"}},
                      .players = {{"idle", "idle play", {{"player.growth", 0.0}}},
                                  {"good", "good play", {{"player.growth", 5.0}}}},
                      .showcasePlayer = "good",
                      .skillDial = SkillDial{"player.growth", {0, 1, 2, 4, 8}}},
          m_minutes(std::move(minutes))
    {
    }

    const ModelDescription& describe() const override { return description; }

    Runner prepare(const RunSpec& spec) const override
    {
        const auto number = [&](const char* id) {
            return description.registry->numberIn(spec.knobs, id);
        };
        return [this, skill = number("player.growth"), interval = number("party.interval"),
                cap = number("sim.maxMinutes")](const RunRequest& request) {
            const int run =
                static_cast<int>((request.seed - nthSeed(0)) / (nthSeed(1) - nthSeed(0)));
            const double minutes = std::min(m_minutes(skill, interval, run), cap);
            RunResult result{minutes == cap, {minutes, run % 2 == 0 ? minutes / 2 : missing, 0}};
            if (request.withDetail) {
                Series& ramp = result.detail.series.emplace_back();
                for (int minute = 0; minute <= minutes; ++minute) {
                    ramp.values.push_back(static_cast<float>(minute * (run + 1)));
                }
            }
            return result;
        };
    }

    std::shared_ptr<const Replay> open(const RunSpec&, std::stop_token) const override
    {
        throw std::logic_error("a formula has no frames");
    }
    std::vector<std::string> warnings(const KnobValues&) const override { return {}; }
    std::string whyIdentical(const KnobValues&, const KnobValues&) const override { return {}; }
    std::optional<CommonCap> commonCap(const std::vector<KnobValues>&) const override { return {}; }

    Comparison compared(std::vector<Preset> presets, Scenario scenario) const
    {
        scenario.model = description.id;
        return compare(Lab(), {this, std::move(presets), std::move(scenario)});
    }

    ModelDescription description;

private:
    Formula m_minutes;
};

/// A preset that only sets the time between waves.
inline Preset presetWithInterval(std::string name, double interval, int colour = 0)
{
    return {.name = std::move(name), .knobs = {{"party.interval", interval}}, .colour = colour};
}

} // namespace soundcheck
