#include "model/report/failure_section.h"

#include "model/api/game.h"
#include "model/base/text.h"
#include "model/report/reproduction.h"
#include "model/report/text/plain_text.h"

#include <fmt/format.h>

#include <set>

namespace soundcheck {
namespace {

/// The command's name, and then its options.
std::vector<std::string> rerunWords(const FailedRun& run, const std::string& external)
{
    const RunSpec& spec = run.spec;
    std::vector<std::string> options = scenarioOptions({.model = spec.model,
                                                        .seeds = {1, spec.seed},
                                                        .overrides = spec.knobs,
                                                        .branch = spec.branch,
                                                        .external = external});
    if (!spec.start) {
        options.insert(options.begin(), "run");
        return options;
    }
    // A starting state's own command knows its model.
    std::vector<std::string> words = run.game->commandFor(*spec.start);
    words.insert(words.end(), options.begin() + 1, options.end());
    return words;
}

} // namespace

std::string rerunCommand(const FailedRun& run, const std::string& external)
{
    return "soundcheck " + join(rerunWords(run, external), " ");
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
        const std::vector<std::string> words = rerunWords(run, shareablePath(external));
        section.blocks.emplace_back(
            Command{forAnySystem(commandLines(words.front(), {words.begin() + 1, words.end()}))});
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
                failures.add(comparison.model, outcome.spec, *outcome.batch);
            }
        }
    }
    return failures;
}

} // namespace soundcheck
