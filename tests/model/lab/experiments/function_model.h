#pragma once

#include "model/base/error.h"
#include "model/games/coven_rush/rules/purpose.h"
#include "model/lab/comparison.h"

#include <stdexcept>

namespace soundcheck {

/// A game of its own, with the sliders a to h from -10 to 10, whose score is a known function.
/// `turbo` is a toggle, `skill` is the player's, `paint` is read by nothing, and g and h are
/// bundled.
class FunctionModel : public Model {
public:
    using Number = std::function<double(const char* id)>;
    using Function = std::function<double(const Number& knob, Seed seed)>;

    explicit FunctionModel(Function score) : m_score(std::move(score))
    {
        std::vector<Knob> knobs;
        for (const std::string id : {"a", "b", "c", "d", "e", "f", "g", "h", "skill", "paint"}) {
            knobs.push_back({.id = id,
                             .label = id,
                             .defaultValue = 0.0,
                             .min = -10,
                             .max = 10,
                             .step = 1,
                             .lowLimit = -100,
                             .highLimit = 100,
                             .role = id == "skill" ? Role::Player : Role::GameRule,
                             .models = {id == "paint" ? "other" : "function"},
                             .bundle = id == "g" || id == "h" ? "the pair" : ""});
        }
        knobs.push_back({.id = "turbo",
                         .label = "Turbo",
                         .control = Control::Toggle,
                         .defaultValue = false,
                         .models = {"function"}});
        m_description = {.id = "function",
                         .name = "function model",
                         .registry = std::make_shared<Registry>(std::move(knobs)),
                         .metrics = {{"score", "Score", "points"}},
                         .players = {{"idle", "idle", {{"skill", 0.0}}},
                                     {"good", "good play", {{"skill", 1.0}}}}};
    }

    /// Uniform, with a mean of 0 and a variance of 1. Each subject has its own.
    static double noise(Seed seed, double subject = 0)
    {
        const Draw draw = Draw(seed, Purpose::Site).of(std::hash<double>()(subject));
        return draw.between(-std::sqrt(3), std::sqrt(3));
    }

    const ModelDescription& describe() const override { return m_description; }

    Runner prepare(const RunSpec& spec) const override
    {
        const Number knob = [this, values = spec.knobs](const char* id) {
            const KnobValue& value = m_description.registry->valueIn(values, id);
            return std::holds_alternative<bool>(value) ? (std::get<bool>(value) ? 1 : 0)
                                                       : std::get<double>(value);
        };
        if (refuses && refuses(knob)) {
            throw InputError("Those do not go together.");
        }
        return [this, knob](const RunRequest& request) {
            return RunResult{false, {m_score(knob, request.seed)}};
        };
    }

    std::shared_ptr<const Replay> open(const RunSpec&, std::stop_token) const override
    {
        throw std::logic_error("a function has no frames");
    }
    std::vector<std::string> warnings(const KnobValues&) const override { return {}; }
    std::string whyIdentical(const KnobValues&, const KnobValues&) const override { return {}; }
    std::optional<CommonCap> commonCap(const std::vector<KnobValues>&) const override { return {}; }

    std::function<bool(const Number&)> refuses;

private:
    Function m_score;
    ModelDescription m_description;
};

} // namespace soundcheck
