#pragma once

#include "model/api/game.h"
#include "model/lab/experiments/knob_range.h"
#include "model/lab/experiments/rank.h"
#include "model/lab/tune/tuning.h"

#include <atomic>
#include <cmath>
#include <numbers>

// Games whose answers are known, for searches to be tried on.
namespace soundcheck {

/// Its knobs are k0, k1 and so on, and the toggle `on`. Its metrics `first` and `second` are
/// functions of them, with noise.
class NoisyGame final : public Model {
public:
    using Knobs = std::vector<double>; ///< The sliders, and then the toggle.
    using Truth = std::function<std::array<double, 2>(const Knobs&)>;

    double noise = 0.15;       ///< A share of each metric.
    double sharedLuck = 0;     ///< The part of its variance that a seed has under any knobs.
    std::uint64_t variant = 0; ///< Another has other luck.
    mutable std::atomic<std::int64_t> runs = 0;

    /// Each slider starts at 4, and goes from 0 to 10.
    NoisyGame(int sliders, Truth truth) : m_truth(std::move(truth))
    {
        std::vector<Knob> knobs;
        for (int index = 0; index < sliders; ++index) {
            const std::string id = "k" + std::to_string(index);
            knobs.push_back({.id = id,
                             .label = id,
                             .defaultValue = 4.0,
                             .min = 0,
                             .max = 10,
                             .step = 0.1,
                             .lowLimit = 0,
                             .highLimit = 10,
                             .models = {"noisy"}});
        }
        knobs.push_back({.id = "on",
                         .label = "On",
                         .control = Control::Toggle,
                         .defaultValue = false,
                         .models = {"noisy"}});
        m_description = {.id = "noisy",
                         .name = "noisy game",
                         .registry = std::make_shared<Registry>(std::move(knobs)),
                         .metrics = {{"first", "First"}, {"second", "Second"}}};
    }

    std::array<double, 2> truthAt(const KnobValues& values) const
    {
        return m_truth(knobsIn(values));
    }

    const ModelDescription& describe() const override { return m_description; }

    Runner prepare(const RunSpec& spec) const override
    {
        const Knobs knobs = knobsIn(spec.knobs);
        Draw own(variant, LabPurpose::Experiment);
        for (const double value : knobs) {
            own = own.of(std::llround(value * 1e6));
        }
        return [this, own, truth = m_truth(knobs)](const RunRequest& request) {
            ++runs;
            const Draw shared = Draw(request.seed, LabPurpose::Experiment).of(variant);
            const auto metric = [&](int index) {
                const double luck =
                    std::sqrt(sharedLuck) * normal(shared.of(index)) +
                    std::sqrt(1 - sharedLuck) * normal(own.of(request.seed).of(index));
                return truth[index] * (1 + noise * luck);
            };
            return RunResult{false, {metric(0), metric(1)}};
        };
    }

    std::shared_ptr<const Replay> open(const RunSpec&, std::stop_token) const override
    {
        throw std::logic_error("a function has no frames");
    }
    std::vector<std::string> warnings(const KnobValues&) const override { return {}; }
    std::string whyIdentical(const KnobValues&, const KnobValues&) const override { return {}; }
    std::optional<CommonCap> commonCap(const std::vector<KnobValues>&) const override { return {}; }

private:
    static double normal(const Draw& draw)
    {
        return std::sqrt(-2 * std::log(1 - draw.unit())) *
               std::cos(2 * std::numbers::pi * draw.of(1).unit());
    }

    Knobs knobsIn(const KnobValues& values) const
    {
        Knobs knobs;
        for (const Knob& knob : m_description.registry->knobs()) {
            const KnobValue& value = valueOf(knob, values);
            knobs.push_back(knob.control == Control::Toggle ? (std::get<bool>(value) ? 1 : 0)
                                                            : std::get<double>(value));
        }
        return knobs;
    }

    Truth m_truth;
    ModelDescription m_description;
};

/// Each metric is to come within 5% of its target.
struct TuningProblem {
    std::string name;
    NoisyGame::Truth truth;
    std::array<double, 2> targets;
    std::vector<std::string> varied{"k0", "k1", "k2"};
    double sharedLuck = 0;
};

inline std::vector<TuningProblem> tuningProblems()
{
    using Knobs = NoisyGame::Knobs;
    const auto powers = [](const Knobs& k) {
        return std::array{40 * (1 + k[0]) / std::sqrt((1 + k[1]) * (1 + k[2])),
                          10 * (2 + k[1]) * std::sqrt(1 + k[0]) / (2 + k[2])};
    };
    const auto planes = [](const Knobs& k) {
        return std::array{20 + 4 * k[0] + 2 * k[1] - k[2], 50 - 2 * k[0] + 3 * k[1] + k[2]};
    };
    const auto stairs = [](const Knobs& k) {
        return std::array{30 + 8 * std::floor(k[0] / 2) + k[1], 20 + 3 * k[1] + std::floor(k[2])};
    };
    const auto gate = [](const Knobs& k) {
        return std::array{30 + k[0] + k.back() * 5 * k[1], 60 - 3 * k[0]};
    };
    const auto hill = [](const Knobs& k) {
        return std::array{30 + 40 * std::exp(-(std::pow(k[0] - 7, 2) + std::pow(k[1] - 2, 2)) / 12),
                          20 + 2 * k[2] + k[0]};
    };
    return {{"powers", powers, {60, 18}},    {"planes", planes, {52, 48}},
            {"staircase", stairs, {60, 44}}, {"toggle", gate, {62, 42}, {"k0", "k1", "k2", "on"}},
            {"hill", hill, {62, 40}},        {"paired", powers, {60, 18}, {"k0", "k1", "k2"}, 0.9}};
}

struct TuningAttempt {
    bool isRight = false; ///< It confirmed an answer, and that truly meets both goals.
    std::int64_t runs = 0;
    double size = 0;
};

inline TuningAttempt attempt(const TuningProblem& problem, int variant)
{
    NoisyGame game(3, problem.truth);
    game.sharedLuck = problem.sharedLuck;
    game.variant = variant;
    std::vector<Goal> goals;
    goals.reserve(problem.targets.size());
    for (std::size_t metric = 0; metric < problem.targets.size(); ++metric) {
        goals.push_back({.runs = {game.describe().metrics[metric].id},
                         .min = 0.95 * problem.targets[metric],
                         .max = 1.05 * problem.targets[metric]});
    }
    const Tuning tuning = tune(
        {.jobs = 1},
        {{&game, goals}, {"start"}, parseKnobRanges(*game.describe().registry, problem.varied)});
    const std::array truth = game.truthAt(tuning.answers.front().changes);
    const auto isMet = [&](std::size_t goal) {
        return truth[goal] >= *goals[goal].min && truth[goal] <= *goals[goal].max;
    };
    return {tuning.succeeded() && isMet(0) && isMet(1), game.runs, tuning.answers.front().size};
}

/// Ten of its knobs, which are every 80th, each move the result by a run's noise over the range
/// that a ranking gives them. Every other one lowers it.
inline std::array<double, 2> tenNeedles(const NoisyGame::Knobs& knobs)
{
    double sum = 100;
    for (std::size_t needle = 0; needle < 10; ++needle) {
        sum += (needle % 2 == 0 ? 5 : -5) * (knobs[80 * needle + 7] - 4) / 2;
    }
    return {sum, 0};
}

struct RankingAttempt {
    int needles = 0; ///< That it called clear,
    int others = 0;  ///< and the other knobs that it did.
    std::int64_t runs = 0;
};

inline RankingAttempt attemptRanking(int knobs, int variant)
{
    NoisyGame game(knobs, tenNeedles);
    game.noise = 0.05;
    game.variant = variant;
    const ModelDescription& model = game.describe();
    const Ranking ranking = runRanking(
        {.jobs = 1}, planRanking({{&game, {{"start"}}, {.seeds = {usualRankSeeds(model, {})}}},
                                  {},
                                  0,
                                  usualEffort(model, {})}));
    RankingAttempt found{.runs = game.runs};
    for (int factor = 0; factor < std::ssize(ranking.factors); ++factor) {
        if (ranking.outcomes.front().screenings[factor].influence == Influence::Clear) {
            ++(factor % 80 == 7 && factor < 800 ? found.needles : found.others);
        }
    }
    return found;
}

} // namespace soundcheck
