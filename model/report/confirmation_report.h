#pragma once

#include "model/lab/surveys/confirmation.h"
#include "model/report/document/report.h"

namespace soundcheck {

/// "12 paired seeds of the full-rules model", or nothing if no run was needed.
std::string confirmationBasis(const Confirmation& confirmation);

/// A comparison's report, with a finding for each candidate after its own, and a section of both
/// models' figures after its first. The command that it gives then confirms too. With no
/// confirmation it is unchanged.
Report withConfirmation(Report report, const std::optional<Confirmation>& found);

} // namespace soundcheck
