#pragma once

#include "model/api/description.h"
#include "model/api/run_result.h"
#include "model/api/run_spec.h"

#include <functional>
#include <span>
#include <stop_token>

namespace soundcheck {

class Replay;

struct RunRequest {
    Seed seed = 0;
    bool withDetail = false;
    std::stop_token stop;    ///< A long run watches it, and throws Cancelled.
    bool withEvents = false; ///< They come with the rest of its detail.
};

/// Plays one RunSpec on any seed, from any number of threads at once.
using Runner = std::function<RunResult(const RunRequest&)>;

/// One time limit for presets whose own caps would fall at different minutes.
struct CommonCap {
    double minutes = 0;
    KnobValues knobs; ///< Laid over every preset.
};

/// One way of playing a game's rules. Nothing outside a model asks which one it has.
class Model {
public:
    virtual ~Model() = default;

    virtual const ModelDescription& describe() const = 0;
    /// Checks and assembles the rules, once for a whole batch. Throws an InputError.
    virtual Runner prepare(const RunSpec& spec) const = 0;
    /// Plays the run to its end and keeps what is needed to show any moment of it.
    virtual std::shared_ptr<const Replay> open(const RunSpec& spec,
                                               std::stop_token stop = {}) const = 0;

    /// Sentences about values that are legal but probably not what was meant.
    virtual std::vector<std::string> warnings(const KnobValues& values) const = 0;
    /// Why two sets of values that differ gave the same runs, or nothing if the model cannot say.
    virtual std::string whyIdentical(const KnobValues& baseline,
                                     const KnobValues& candidate) const = 0;
    virtual std::optional<CommonCap> commonCap(const std::vector<KnobValues>& presets) const = 0;

    /// Why no run with these values reads the knob, in a sentence. Nothing if one may.
    virtual std::string whyUnread(const Knob& /*knob*/, const KnobValues& /*values*/) const
    {
        return {};
    }

    /// The model that plays its runs, if it only adds the designer's measures to another.
    virtual const Model& unmeasured() const { return *this; }
    /// Makes a runner of this model from one of unmeasured().
    virtual Runner measuring(Runner plain) const { return plain; }
    /// Gives this model's metrics to a run of unmeasured(), whose last metrics came from these
    /// `formulas`. Returns false if that would take detail which the run lacks.
    virtual bool remeasure(RunResult& run, bool /*hasDetail*/,
                           std::span<const std::string> /*formulas*/) const
    {
        run.metrics.resize(describe().metrics.size());
        return true;
    }

    const Game& game() const { return *describe().game; }

    RunResult run(const RunSpec& spec) const
    {
        return prepare(spec)({.seed = spec.seed, .withDetail = true, .withEvents = true});
    }

    RunSpec specFor(KnobValues knobs, Seed seed = nthSeed(0)) const
    {
        return {describe().id, describe().revision, std::move(knobs), seed};
    }
};

} // namespace soundcheck
