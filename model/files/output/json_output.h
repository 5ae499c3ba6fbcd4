#pragma once

#include "model/lab/surveys/confirmation.h"
#include "model/report/document/report.h"
#include "model/studies/study.h"
#include "model/studies/verify.h"

// What the commands print with `--format json`. Scripts rely on these shapes: add, never rename.
namespace soundcheck {

struct Scorecard;
struct Selection;

/// Takes a document piece by piece.
using TextSink = std::function<void(std::string_view)>;

void writeKnobsJson(const std::vector<Knob>& knobs, const TextSink& sink);
void writePresetsJson(const std::vector<Preset>& presets, const TextSink& sink);
/// One preset as `run` prints it, or several as `compare` does.
void writeComparisonJson(const Comparison& comparison, const TextSink& sink,
                         const std::optional<Confirmation>& confirmation = {},
                         const Scorecard* scorecard = nullptr);
/// The same shape for the runs that meet a filter, with no differences and no verdict.
void writeSelectionJson(const Selection& selection, const TextSink& sink);
void writeStudiesJson(const std::vector<Study>& studies, const TextSink& sink);
void writeStudyJson(const Study& study, const Report& report, const TextSink& sink);
void writeChecksJson(const std::vector<FigureCheck>& checks, const TextSink& sink);

} // namespace soundcheck
