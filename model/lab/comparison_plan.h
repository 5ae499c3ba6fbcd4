#pragma once

#include "model/lab/comparison.h"

namespace soundcheck {

/// The comparison before any run: its players, each outcome's RunSpec, and its warnings.
/// It is quick, and throws an InputError for anything that could not be run.
Comparison planComparison(const Question& question);

/// The model's warnings about a run's values, at its start and after each change of its branch.
std::vector<std::string> warningsAbout(const Model& model, const RunSpec& spec);

/// The RunSpecs of idle play under each preset, which skill gaps are measured from.
std::vector<RunSpec> idleSpecs(const Model& model, const Comparison& plan);

/// The runs that each seed takes, those for skill gaps included.
std::int64_t runsPerSeed(const Comparison& plan);
/// As costOfRuns(), for the comparison on so many seeds.
std::string costOf(const Comparison& plan, int seeds);

/// The knobs in which a candidate differs from the baseline but which the model does not read, as a
/// list in words. Empty if it reads them all.
std::string unreadKnobs(const Comparison& comparison, int preset);

/// Why a candidate's headline is the same as the baseline's in every run.
std::string reasonForIdentical(const Model& model, const Outcome& baseline,
                               const Outcome& candidate, const Preset& baselinePreset,
                               const Preset& candidatePreset);

} // namespace soundcheck
