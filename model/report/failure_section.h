#pragma once

#include "model/lab/comparison.h"
#include "model/lab/running/failures.h"
#include "model/report/document/report.h"

// `external` is the manifest of the external game that was played, or nothing.
namespace soundcheck {

/// A shell line that plays just this run again.
std::string rerunCommand(const FailedRun& run, const std::string& external = {});

/// The first failures, each with its message and that line. It has no blocks if nothing failed.
Section failureSection(const Failures& failures, const std::string& external = {});
/// Says among the report's findings that runs failed, if any did, and adds that section.
void addFailures(Report& report, const Failures& failures, const std::string& external = {});

Failures failuresOf(const Comparison& comparison);

} // namespace soundcheck
