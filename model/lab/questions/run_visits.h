#pragma once

#include "model/lab/comparison.h"
#include "model/lab/measures/formula.h"
#include "model/lab/running/failures.h"

namespace soundcheck {

/// A question about what happens inside runs.
struct Inquiry {
    Question question;
    std::string where; ///< A formula that a run must meet to be counted, or nothing.

    bool operator==(const Inquiry&) const = default;
};

/// The runs that an answer rests on. A track is one preset under one player.
struct Coverage {
    Comparison plan; ///< It has each outcome's RunSpec, and no batches.
    std::string where;
    Failures failures;
    /// Without them, the runs come through Lab::run, so that they can be resumed and shared out.
    bool needsEvents = true;

    int trackCount() const { return static_cast<int>(plan.players.size() * plan.presets.size()); }
    int playerOf(int track) const { return track / static_cast<int>(plan.presets.size()); }
    int presetOf(int track) const { return track % static_cast<int>(plan.presets.size()); }
    int seedCount() const { return plan.scenario.seeds.size(); }
    RunSpec specOf(int track, int run) const;
};

/// Throws an InputError if the runs could not be played, or there are more than `mostSeeds`.
Coverage planInquiry(const Inquiry& inquiry, int mostSeeds);

/// Called from several threads, once for each run that came through and meets the filter.
using RunVisitor = std::function<void(int track, int run, const RunResult&)>;

/// Shows each run with its series and events. Runs that the lab's cache holds whole are not played
/// again. Throws an InputError if every run fails, and Cancelled.
void visitRuns(const Lab& lab, const Model& model, Coverage& coverage, const RunVisitor& visit);

/// The model with the events that it lists, or else those that its first seeds show.
ModelDescription withEventsSeen(const Lab& lab, const Model& model, Coverage coverage, int seeds);

/// For a model that does not list its events: plays until every kind and field that `check` needs
/// has been seen, and otherwise lets its InputError through.
void confirmEventNames(const Lab& lab, const Question& question,
                       const std::function<void(const ModelDescription&)>& check);

/// Whether a run meets a filter. One for which the formula has no value does not.
bool meets(const Formula& filter, const RunResult& run);

} // namespace soundcheck
