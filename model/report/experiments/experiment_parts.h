#pragma once

#include "model/lab/experiments/testbed.h"
#include "model/lab/running/failures.h"
#include "model/lab/wording.h"
#include "model/report/document/report.h"

// What the reports of sweep, rank and explain share.
namespace soundcheck {

/// What closes a report that will be read away from the terminal.
struct SmallPrint {
    std::vector<std::string> options; ///< The command's name, then each option with its value.
    std::vector<std::string> caveats; ///< The experiment's own.
    Failures failures;
};

/// Adds failures, caveats and the command that makes the report again.
void addSmallPrint(Report& report, const Testbed& testbed, SmallPrint smallPrint);
void addClosingSections(Report& report, std::vector<std::string> caveats,
                        const std::string& script);
/// The same report without its caveats and its command, as a terminal shows it.
Report withoutSmallPrint(Report report);

/// "--vary ID=…" for each range, and "--metric ID" unless it is the headline.
std::vector<std::string> commandOptions(const std::string& command, const Testbed& testbed,
                                        const std::vector<KnobRange>& ranges, int metric);

/// "200 paired seeds · quick model"
std::string seedsAndModel(const Testbed& testbed, const Failures& failures);
/// "150 to 450 s", "× 3 to 9"
std::string spanText(const Knob& knob, double from, double to);
/// A readout's name in a sheet or in JSON: "good", or "good-idle" for a gap.
std::string playerKey(const Testbed& testbed, const Readout& readout);

} // namespace soundcheck
