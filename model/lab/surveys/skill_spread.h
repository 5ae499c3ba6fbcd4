#pragma once

#include "model/lab/comparison.h"

namespace soundcheck {

/// How long each preset lasts at each rung of the model's skill dial.
struct SkillSpread {
    ModelDescription model;
    std::vector<Preset> presets;
    std::vector<double> ladder;
    std::vector<std::vector<BatchPtr>> batches; ///< By preset, then by rung.

    const Knob& dial() const { return model.registry->require(model.skillDial->knob); }
    Summary summary(int preset, int rung, int metric = 0) const;
    /// The lower rung above zero that is nearest to half of this one, if there is any.
    std::optional<int> halfOf(int rung) const;
};

using SkillSpreadPtr = std::shared_ptr<const SkillSpread>;

/// The dial takes the place of the scenario's players. With no `ladder` of rising values, it is the
/// model's own. Throws Cancelled, and an InputError, as for a model with no skill dial.
SkillSpread measureSkillSpread(const Lab& lab, const Question& question,
                               const std::vector<double>& ladder = {});

/// Whether players of very different skill all lose at about the same time.
struct CliffFinding {
    enum class Kind {
        Cliff,    ///< Even at the top of the dial, twice the skill buys under a quarter more.
        LowCliff, ///< The lower half of the dial lasts alike, and only the upper half escapes.
        NoCliff,  ///< Twice the skill buys over a quarter more.
        Unclear,  ///< The seeds or the cap leave it open.
    };

    Kind kind = Kind::Unclear;
    /// How many times as long twice the skill lasts, at the highest rungs that the cap allows.
    double doubling = missing;
    std::string text;     ///< Whole sentences, starting with the preset's name.
    std::string headline; ///< The first of them, which the figures then back up.
};

CliffFinding cliffFinding(const SkillSpread& spread, int preset, int metric = 0);

} // namespace soundcheck
