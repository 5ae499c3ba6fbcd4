#include "model/report/failure_section.h"

#include "model/base/text.h"
#include "model/game/arena/setup_options.h"
#include "model/report/reproduction.h"
#include "model/report/text/plain_text.h"

#include <fmt/format.h>

#include <set>

namespace soundcheck {
namespace {

std::string commandFor(const RunSpec& spec)
{
    return spec.arena ? "arena" : "run";
}

std::vector<std::string> rerunOptions(const RunSpec& spec, const std::string& external)
{
    const Scenario scenario{.model = spec.model,
                            .seeds = {1, spec.seed},
                            .overrides = spec.knobs,
                            .branch = spec.branch,
                            .external = external};
    std::vector<std::string> options = scenarioOptions(scenario);
    if (spec.arena) {
        // The set-up stands in for --model, which would name the arena and not its game.
        const std::vector<std::string> setup = arena::optionsFor(*spec.arena);
        options.insert(options.erase(options.begin()), setup.begin(), setup.end());
    }
    return options;
}

} // namespace

std::string rerunCommand(const RunSpec& spec, const std::string& external)
{
    return fmt::format("soundcheck {} {}", commandFor(spec),
                       join(rerunOptions(spec, external), " "));
}

Section failureSection(const Failures& failures, const std::string& external)
{
    Section section{"Failed runs"};
    if (failures.count == 0) {
        return section;
    }
    const bool listsAll = failures.count == std::ssize(failures.first);
    section.blocks.emplace_back(Paragraph{fmt::format(
        "{} stopped with an error. If runs of one kind fail more often, long ones say, the figures "
        "lean away from them. {} the command that plays it again.",
        counted(failures.count, "run"),
        listsAll ? "Each is given with"
                 : fmt::format("Each of the first {} is given with", failures.first.size()))});
    for (const FailedRun& run : failures.first) {
        section.blocks.emplace_back(
            Paragraph{fmt::format("Seed {}: {}", run.spec.seed, printable(run.message))});
        section.blocks.emplace_back(Command{
            commandLines(commandFor(run.spec), rerunOptions(run.spec, shareablePath(external)))});
    }
    return section;
}

void addFailures(Report& report, const Failures& failures, const std::string& external)
{
    if (failures.count > 0) {
        report.findings.push_back(oneLine(failures.sentence()));
        report.sections.push_back(failureSection(failures, external));
    }
}

Failures failuresOf(const Comparison& comparison)
{
    Failures failures;
    std::set<const Batch*> seen;
    for (const std::vector<Outcome>& outcomes : comparison.outcomes) {
        for (const Outcome& outcome : outcomes) {
            if (seen.insert(outcome.batch.get()).second) {
                failures.add(outcome.spec, *outcome.batch);
            }
        }
    }
    return failures;
}

} // namespace soundcheck
