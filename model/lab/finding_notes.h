#pragma once

#include "model/lab/finding.h"

// The small print of a finding. `players` are places in the comparison, in the order of telling.
namespace soundcheck {

/// " for good play", or nothing for a player with no name.
std::string forPlayer(const Comparison& comparison, int player);

/// "knockouts from 197 to 81", for the other metrics that clearly moved. Empty if none did.
std::string movedInWords(const Comparison& comparison, int preset, const std::vector<int>& players);

/// Failures, unread knobs, what could be hiding and the cap, with the seeds that would settle it.
void addNotes(Finding& finding, const Comparison& comparison, int preset,
              const std::vector<int>& players);

} // namespace soundcheck
