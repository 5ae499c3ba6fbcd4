#pragma once

#include "model/api/events.h"
#include "model/api/run_result.h"
#include "model/knobs/registry.h"

#include <memory>
#include <optional>

namespace soundcheck {

class Game;

/// What a model that belongs to no game points to. It has nothing, and can do nothing.
const Game& unknownGame();

enum class MetricKind {
    Amount,
    Count,
    Duration, ///< How long something lasts, or how soon it happens.
    Rate,     ///< From 0 to 1 in each run, and mostly one or the other.
    Category, ///< Text. A run holds its categoryCode().
};
enum class Better { Unstated, Higher, Lower };

struct MetricInfo {
    std::string id;
    std::string label;
    std::string unit; ///< "minutes", "waves" and so on. Empty for a plain count.
    std::string help;
    bool censored = false; ///< The cap cuts it short, so a capped run's value is a lower bound.
    bool advanced = false; ///< Kept for studies: tables leave it out unless asked.
    /// Intervals, charts and wording follow from the kind.
    MetricKind kind = MetricKind::Amount;
    Better better = Better::Unstated;
    /// If it is not, values that are all 0 or 1 are judged as a rate.
    bool isKindStated = true;
    double always = 1;   ///< A rate's value in a run in which it happened: 1, or 100.
    std::string formula; ///< If it is one of the designer's own measures.
};

/// A metric that the designer has written.
struct OwnMeasure {
    std::string name;
    std::string formula;
    Better better = Better::Unstated;

    bool operator==(const OwnMeasure&) const = default;
};

/// Something to follow from wave to wave.
struct WaveMeasure {
    enum class Part {
        Plain,
        Quiet,   ///< The percentage of the wave in which nothing happens.
        Strain,  ///< The higher, the harder the wave.
        Setback, ///< The same, and a wave that has any does not drag.
    };

    std::string id;
    std::string label;
    std::string unit;
    std::string formula; ///< It sees only that wave's events and series.
    Part part = Part::Plain;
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
    std::string contrast; ///< As it reads after "between good play and", if not as `play` does.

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
    std::string id;   ///< As typed after --model.
    std::string name; ///< As it reads in a sentence: "quick model".
    int revision = 0; ///< Rises whenever its outcomes change.
    const Game* game = &unknownGame();
    std::shared_ptr<const Registry> registry;
    std::vector<MetricInfo> metrics; ///< The first is the headline, the second its companion.
    std::vector<SeriesInfo> series;  ///< The first is the one that the overview draws.
    std::vector<EventType> events;
    bool listsEvents = false;        ///< Its runs have no kinds or fields but those.
    std::vector<WaveMeasure> pacing; ///< With none, pacing follows its events and series.
    std::vector<Player> players;     ///< From idle, which is first, to the best.
    std::string showcasePlayer;      ///< The one that the window shows beside idle at first.
    std::optional<SkillDial> skillDial;
    std::vector<std::string> caveats; ///< What it leaves out or assumes, in sentences for reports.
    int defaultSeeds = 200;
    bool hasFrames = false;
    bool hasBranches = false;
    bool hasFalls = false;  ///< Its runs record where and when things were lost.
    bool hasBodies = false; ///< Its frames are worth watching from close by, at real speed.
    bool confirms = false;  ///< It plays the real rules, so it can check a quicker model's verdict.
    /// One seed always gives one run. If not, runs are independent samples and cannot be replayed.
    bool deterministic = true;
    /// How a run ended that neither reached the cap nor says.
    RunEnding usualEnding = RunEnding::Lost;
    /// The revision as people read it, if that is not the number.
    std::string revisionText;
    /// About what one run costs on one core, or 0 if that is not known.
    double secondsPerRun = 0;

    /// Whether it is built in, and its runs are known to take less than this.
    bool isQuickerThan(double seconds) const;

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
