#pragma once

#include "model/lab/roster/roster.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace soundcheck {

/// A game whose fights go by known odds. Each entry has the knobs `power.NAME`, from 0.25 to 4,
/// and `count.NAME`, a whole number. One draw from the seed decides a fight, whoever is in it.
class RosterGame {
public:
    struct Side {
        int entry = 0;
        double power = 1;
        double count = 1;
    };

    /// Whatever is left over is the second side's chance.
    struct Odds {
        double win = 0.5;
        double draw = 0;
        double stalemate = 0;
        double failure = 0;
    };

    using Rule = std::function<Odds(Side first, Side second)>;

    RosterGame(const std::vector<std::string>& names, Rule rule)
    {
        std::vector<Knob> knobs;
        for (const char* id : {"side1", "side2"}) {
            knobs.push_back({.id = id,
                             .control = Control::Dropdown,
                             .defaultValue = names.front(),
                             .options = names,
                             .models = {"duel"}});
        }
        for (const std::string& name : names) {
            knobs.push_back({.id = "power." + name,
                             .defaultValue = 1.0,
                             .min = 0.25,
                             .max = 4,
                             .highLimit = 100,
                             .models = {"duel"}});
            knobs.push_back({.id = "count." + name,
                             .defaultValue = 10.0,
                             .min = 1,
                             .max = 40,
                             .highLimit = 100,
                             .whole = true,
                             .models = {"duel"}});
        }
        game.name = "Duel";
        game.registry = std::make_shared<Registry>(std::move(knobs));
        game.addAbility(Roster{
            .model = &game.addModel(std::make_unique<Duel>(game, std::move(rule))),
            .entries = names,
            .stage =
                [](BatchRequest& request, const std::string& first, const std::string& second) {
                    request.knobs["side1"] = first;
                    request.knobs["side2"] = second;
                },
            .score = [](const Batch& batch, int run) { return batch.value(run, 0); }});
    }

    const Roster& roster() const { return rosterOf(game); }
    static double logistic(double logOdds) { return 1 / (1 + std::exp(-logOdds)); }

    Game game;

private:
    class Duel : public Model {
    public:
        Duel(const Game& owner, Rule rule)
            : m_description{.id = "duel",
                            .name = "duel model",
                            .game = &owner,
                            .registry = owner.registry,
                            .metrics = {{"won", "Won"}}},
              m_rule(std::move(rule))
        {
        }

        const ModelDescription& describe() const override { return m_description; }

        Runner prepare(const RunSpec& spec) const override
        {
            const Odds odds = m_rule(sideOf(spec, "side1"), sideOf(spec, "side2"));
            return [odds](const RunRequest& request) {
                const double luck = Draw(request.seed, LabPurpose::Experiment).of(1).unit();
                if (luck >= 1 - odds.failure) {
                    throw std::runtime_error("it crashed");
                }
                if (luck < odds.draw + odds.stalemate) {
                    return RunResult{luck >= odds.draw, {0.5}};
                }
                return RunResult{false, {luck < odds.draw + odds.stalemate + odds.win ? 1.0 : 0.0}};
            };
        }

        std::shared_ptr<const Replay> open(const RunSpec&, std::stop_token) const override
        {
            throw std::logic_error("a duel has no frames");
        }
        std::vector<std::string> warnings(const KnobValues&) const override { return {}; }
        std::string whyIdentical(const KnobValues&, const KnobValues&) const override { return {}; }
        std::optional<CommonCap> commonCap(const std::vector<KnobValues>&) const override
        {
            return {};
        }

    private:
        Side sideOf(const RunSpec& spec, const char* id) const
        {
            const Registry& registry = *m_description.registry;
            const auto& name = std::get<std::string>(registry.valueIn(spec.knobs, id));
            const std::vector<std::string>& names = registry.require(id).options;
            return {static_cast<int>(std::find(names.begin(), names.end(), name) - names.begin()),
                    registry.numberIn(spec.knobs, "power." + name),
                    registry.numberIn(spec.knobs, "count." + name)};
        }

        ModelDescription m_description;
        Rule m_rule;
    };
};

} // namespace soundcheck
