#pragma once

#include "model/knobs/registry.h"

#include <memory>
#include <optional>

namespace soundcheck {

struct MetricInfo {
    std::string id;
    std::string label;
    std::string unit; ///< "minutes", "waves", "F" and so on. Empty for a plain count.
    std::string help;
    bool censored = false; ///< The cap cuts it short, so a capped run's value is a lower bound.
    bool advanced = false; ///< Kept for studies: tables leave it out unless asked.
};

enum class SeriesAxis { Minutes, Wave };

struct SeriesInfo {
    std::string id;
    std::string label;
    std::string unit;
    SeriesAxis axis = SeriesAxis::Minutes;
};

/// A way of playing, as knob values laid over any preset.
struct Player {
    std::string id;   ///< "good"
    std::string play; ///< As it reads after "for": "good play".
    KnobValues knobs;

    bool operator==(const Player&) const = default;
};

/// The one knob along which play runs from poor to expert.
struct SkillDial {
    std::string knob;
    std::vector<double> ladder; ///< Rising values that span the named players.
    KnobValues with;            ///< What else must be set for the dial to act.
};

/// All that the rest of the program knows about a model.
struct ModelDescription {
    std::string id;   ///< "siege"
    std::string name; ///< As it reads in a sentence: "siege model".
    int revision = 0; ///< Rises whenever its outcomes change.
    std::shared_ptr<const Registry> registry;
    std::vector<MetricInfo> metrics; ///< The first is the headline, the second its companion.
    std::vector<SeriesInfo> series;  ///< The first is the one that the overview draws.
    std::vector<Player> players;     ///< From idle, which is first, to the best.
    std::string showcasePlayer;      ///< The one that the window shows beside idle at first.
    std::optional<SkillDial> skillDial;
    std::vector<std::string> caveats; ///< What it leaves out or assumes, in sentences for reports.
    int defaultSeeds = 200;
    bool hasFrames = false;
    bool hasBranches = false;
    bool hasBodies = false; ///< Its frames are worth watching from close by, at real speed.
    bool confirms = false;  ///< It plays the real rules, so it can check a quicker model's verdict.

    std::optional<int> findMetric(std::string_view metricId) const;
    std::optional<int> findSeries(std::string_view seriesId) const;
    /// These three ignore letter case, and throw an InputError that lists the choices.
    int metricIndex(std::string_view metricId) const;
    int seriesIndex(std::string_view seriesId) const;
    const Player& player(std::string_view playerId) const;

    /// The values that can change a result here: read by this model, not a default, not display.
    KnobValues effectiveKnobs(const KnobValues& values) const;
};

} // namespace soundcheck
