#include "model/report/experiments/experiment_parts.h"

#include "model/base/text.h"
#include "model/report/failure_section.h"
#include "model/report/reproduction.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr std::string_view caveatsHeading = "Caveats";
constexpr std::string_view commandHeading = "To reproduce";

} // namespace

void addSmallPrint(Report& report, const Testbed& testbed, SmallPrint smallPrint)
{
    addFailures(report, smallPrint.failures, testbed.scenario().external);

    std::vector<std::string> caveats = testbed.warnings();
    if (const auto cap = testbed.timeCap()) {
        caveats.push_back(fmt::format("Waves are not timed alike throughout, so every run was "
                                      "under one cap of {} minutes.",
                                      roundedNumber(*cap)));
    }
    std::ranges::move(smallPrint.caveats, std::back_inserter(caveats));
    std::ranges::copy(testbed.description().caveats, std::back_inserter(caveats));
    addClosingSections(report, std::move(caveats),
                       commandScript(join(smallPrint.options, " \\\n  "), testbed.description(),
                                     testbed.presets(), testbed.scenario()));
}

void addClosingSections(Report& report, std::vector<std::string> caveats, const std::string& script)
{
    report.sections.push_back({std::string(caveatsHeading), {Bullets{std::move(caveats)}}});
    report.sections.push_back({std::string(commandHeading), {Command{forAnySystem(script)}}});
}

Report withoutSmallPrint(Report report)
{
    std::erase_if(report.sections, [](const Section& section) {
        return section.heading == caveatsHeading || section.heading == commandHeading;
    });
    return report;
}

std::vector<std::string> commandOptions(const std::string& command, const Testbed& testbed,
                                        const std::vector<KnobRange>& ranges, int metric)
{
    std::vector<std::string> options{command};
    for (const KnobRange& range : ranges) {
        options.push_back("--vary " + shellWord(rangeText(range)));
    }
    if (metric != 0) {
        options.push_back("--metric " + shellWord(testbed.description().metrics[metric].id));
    }
    return options;
}

std::string seedsAndModel(const Testbed& testbed, const Failures& failures)
{
    return fmt::format(
        "{}{} · {}", pairedSeeds(testbed.description(), testbed.scenario().seeds.size()),
        failures.count > 0 ? ", less the " + counted(failures.count, "run") + " that failed" : "",
        testbed.description().name);
}

std::string spanText(const Knob& knob, double from, double to)
{
    const bool unitLeads = valueWithUnit(knob, from).starts_with(knob.unit);
    return unitLeads ? fmt::format("{} to {}", valueWithUnit(knob, from), valueText(to))
                     : fmt::format("{} to {}", valueText(from), valueWithUnit(knob, to));
}

std::string playerKey(const Testbed& testbed, const Readout& readout)
{
    const std::string& id = testbed.players()[readout.player].id;
    return readout.over ? fmt::format("{}-{}", id, testbed.players()[*readout.over].id) : id;
}

} // namespace soundcheck
