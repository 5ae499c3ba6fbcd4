#include "app/commands/batch_command.h"
#include "app/commands/options.h"
#include "app/commands/output.h"
#include "app/commands/terminal.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/output/json_experiments.h"
#include "model/files/output/questions_output.h"
#include "model/files/presets/preset_file.h"
#include "model/files/presets/preset_sheet.h"
#include "model/lab/experiments/likely_time.h"
#include "model/lab/experiments/varied_knobs.h"
#include "model/report/experiments/experiment_parts.h"
#include "model/report/experiments/experiment_reports.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

namespace soundcheck {
namespace {

const OptionInfo sweptOption{"--vary", "ID=FROM:TO:STEP",
                             "A knob and its values, both ends included. ID=A,B,C lists them, and "
                             "ID alone is every option of a toggle or a dropdown.",
                             true};
const OptionInfo planOption{"--plan", "FILE",
                            "In place of --vary: a sheet with a knob in each column and a setting "
                            "to run in each row."};
const OptionInfo runsOption{"--runs", "", "Gives a row for each run, with every metric."};
const OptionInfo rankedOption{"--vary", "ID=FROM:TO",
                              "A knob to rank, and its range. ID alone is its whole slider. The "
                              "default is every game rule, around the preset's values.",
                              true};
const OptionInfo metricOption{option::metric.name, "ID",
                              "What to measure: one of the model's metrics, or gap for the skill "
                              "gap. The default is the headline."};
const OptionInfo playersOption{option::players.name, "A,B",
                               "Named players. With two or more, the gap over the weakest is "
                               "measured too."};
const OptionInfo rankSeedsOption{option::seeds.name, "N",
                                 "Paired seeds at each point. The default is a quarter of the "
                                 "model's usual number, or 1 for over 100 knobs."};
const OptionInfo trajectoriesOption{
    "--trajectories", "N",
    "Morris's trajectories. The default is 10, or 4 on a slow model. Over 100 knobs are screened "
    "in groups, and each then stands for 208 settings."};
const OptionInfo leadersOption{"--leaders", "N",
                               "How many knobs get Sobol indices. The default is 6, or 4 on a slow "
                               "model. 0 only screens, and is the default in groups."};
const OptionInfo samplesOption{"--samples", "N",
                               "Sobol samples. The default is 512, or 64 on a slow model."};
const OptionInfo spanOption{"--span", "PERCENT",
                            "Without --vary, how far each rule moves each way. The default is 25."};
const OptionInfo ordersOption{"--orders", "N",
                              "Orders to sample, if that is less work than every mixture. The "
                              "default is 16, or 8 on a slow model."};
const OptionInfo outOption{option::out.name, "FILE",
                           "Writes to this file. With .html, .pdf, .md or .xlsx it is a report."};

std::vector<OptionInfo> optionsAround(std::vector<OptionInfo> own, const OptionInfo& seeds)
{
    own.insert(own.end(), {option::measure, metricOption, option::model, option::external,
                           option::set, seeds, option::seed, option::firstSeed, playersOption,
                           option::branch, option::jobs, option::format, outOption});
    return own;
}

/// The presets and the scenario that were asked for, and what to measure.
struct ExperimentSubject {
    Question request;
    int metric = 0;

    const ModelDescription& model() const { return request.model->describe(); }
};

ExperimentSubject subjectOf(const Arguments& arguments)
{
    ExperimentSubject subject{questionOf(arguments)};
    const std::optional<std::string> name = arguments.value(metricOption);
    if (!name) {
        return subject;
    }
    if (subject.model().findMetric(*name) || !equalIgnoringCase(*name, "gap")) {
        subject.metric = within(metricOption, [&] { return subject.model().metricIndex(*name); });
        if (subject.model().metrics[subject.metric].kind == MetricKind::Category) {
            throw InputError(fmt::format("--metric: {} is a category, which has no size. See its "
                                         "shares with \"compare\", or choose another.",
                                         *name));
        }
        return subject;
    }
    std::vector<std::string>& players = subject.request.scenario.players;
    const std::vector<std::string> usual = gapPlayers(subject.model());
    if (usual.empty()) {
        throw InputError(fmt::format("--metric: the {} has no named players, so it has no skill "
                                     "gap. Choose one of its metrics.",
                                     subject.model().name));
    }
    if (players.size() < 2) {
        const bool namesAnother = !players.empty() && players.front() != usual.front();
        players = {usual.front(), namesAnother ? players.front() : usual.back()};
    }
    return subject;
}

std::vector<KnobRange> rangesOf(const Arguments& arguments, const OptionInfo& option,
                                const ExperimentSubject& subject, Matches matches)
{
    const Question& request = subject.request;
    const KnobValues base = overlaid(request.presets.front().knobs, request.scenario.overrides);
    return within(option, [&] {
        return parseVariedKnobs(*subject.model().registry, arguments.values(option), base, matches);
    });
}

/// The warnings, and the number of runs with their likely time.
void announce(const Arguments& arguments, const Testbed& testbed, const Workload& workload)
{
    std::ranges::for_each(testbed.warnings(), warn);
    if (!arguments.batch || !arguments.batch->isMerge) {
        const double seconds = likelySeconds(labOf(arguments), workload.samples, workload.runs);
        const bool isPart = isShard(arguments) || arguments.value(option::resume);
        inform(workText(workload.runs, seconds) + (isPart ? " for the whole batch" : ""));
    }
}

/// Announces the plan, plays it, and gives the warnings that only its runs could raise.
template <typename Experiment>
Experiment played(const Arguments& arguments, Experiment plan,
                  Experiment (*run)(const Lab&, Experiment))
{
    announce(arguments, plan.testbed, plan.workload());
    const std::size_t announced = plan.testbed.warnings().size();
    Experiment result = run(labOf(arguments), std::move(plan));
    std::ranges::for_each(std::span(result.testbed.warnings()).subspan(announced), warn);
    return result;
}

void writeReportTo(const Output& output, Report report)
{
    output.write(output.format() == Format::Table ? withoutSmallPrint(std::move(report))
                                                  : std::move(report));
}

std::vector<KnobValues> settingsIn(const Arguments& arguments, const std::string& path)
{
    const std::string bytes = arguments.inputs->reader()(path, limits::presetBytes);
    const SheetContents sheet =
        within({path}, [&] { return readSheet(bytes, *gameOf(arguments).registry); });
    for (const std::string& sentence : sheet.account) {
        inform(fmt::format("{}: {}", path, sentence));
    }
    std::vector<KnobValues> settings;
    std::ranges::transform(sheet.columns, std::back_inserter(settings), &SheetColumn::values);
    return settings;
}

/// A sheet's knobs count as varied when the model is chosen.
Arguments withPlanVaried(Arguments arguments, const std::vector<KnobValues>& settings)
{
    std::set<std::string> ids;
    for (const KnobValues& setting : settings) {
        std::ranges::copy(std::views::keys(setting), std::inserter(ids, ids.end()));
    }
    arguments.options[sweptOption.name].assign(ids.begin(), ids.end());
    return arguments;
}

std::pair<SweepRequest, int> sweepAskedFor(const Arguments& arguments)
{
    const std::optional<std::string> sheet = arguments.value(planOption);
    if (sheet && arguments.value(sweptOption)) {
        throw InputError("--plan and --vary do not go together. Add that knob to the sheet.");
    }
    if (sheet) {
        const std::vector<KnobValues> settings = settingsIn(arguments, *sheet);
        const ExperimentSubject subject = subjectOf(withPlanVaried(arguments, settings));
        return {{subject.request, {}, settings, *sheet}, subject.metric};
    }
    const ExperimentSubject subject = subjectOf(arguments);
    const std::vector<KnobRange> ranges =
        rangesOf(arguments, sweptOption, subject, Matches::Together);
    if (ranges.empty()) {
        throw InputError("--vary is needed. Name a knob and its values, as --vary ID=FROM:TO:STEP "
                         "or --vary ID=A,B,C, or give a sheet of settings to --plan.");
    }
    return {{subject.request, ranges}, subject.metric};
}

ExitCode printSweep(const Arguments& arguments)
{
    const Output output(arguments, Output::Documents::Allowed);
    const std::pair<SweepRequest, int> asked = sweepAskedFor(arguments);
    const int metric = asked.second;
    Sweep plan = planSweep(asked.first);
    const Sweep sweep = played(arguments, std::move(plan), runSweep);
    if (isShard(arguments)) {
        return Done;
    }
    const bool withRuns = arguments.value(runsOption).has_value();
    if (output.format() == Format::Json) {
        output.stream([&](const TextSink& sink) { writeSweepJson(sweep, metric, sink, withRuns); });
    } else if (withRuns && output.format() == Format::Csv) {
        output.stream([&](const TextSink& sink) {
            writeRowsCsv([&](const auto& take) { return sweepRunSheet(sweep, take); }, sink);
        });
    } else if (withRuns && output.format() == Format::Table) {
        output.write(sweepRunSheet(sweep));
    } else {
        const CellSheet sheet =
            output.format() == Format::Table ? CellSheet::Unwanted : CellSheet::Wanted;
        Report report = sweepReport(sweep, {metric}, sheet);
        if (withRuns) {
            report.sheets.push_back(sweepRunSheet(sweep));
        }
        writeReportTo(output, std::move(report));
    }
    return Done;
}

ExitCode printRanking(const Arguments& arguments)
{
    const Output output(arguments, Output::Documents::Allowed);
    ExperimentSubject subject = subjectOf(arguments);
    Scenario& scenario = subject.request.scenario;
    const std::vector<KnobRange> ranges =
        rangesOf(arguments, rankedOption, subject, Matches::EachAlone);
    const int usualSeeds = usualRankSeeds(subject.model(), ranges);
    scenario.seeds = seedsOf(arguments, usualSeeds).value_or(SeedPlan{usualSeeds});
    const RankEffort usual = usualEffort(subject.model(), ranges);
    const auto& [fewest, most] = effortLimits;
    const auto count = [&](const OptionInfo& option, int RankEffort::* member) {
        return countOf(arguments, option, fewest.*member, most.*member).value_or(usual.*member);
    };
    const RankEffort effort{count(trajectoriesOption, &RankEffort::trajectories),
                            count(leadersOption, &RankEffort::leaders),
                            count(samplesOption, &RankEffort::samples),
                            count(spanOption, &RankEffort::spanPercent)};
    Ranking plan = planRanking({{subject.request.model, subject.request.presets, scenario},
                                ranges,
                                subject.metric,
                                effort});
    const Ranking ranking = played(arguments, std::move(plan), runRanking);
    if (output.format() == Format::Json) {
        output.stream([&](const TextSink& sink) { writeRankingJson(ranking, sink); });
    } else {
        writeReportTo(output, rankReport(ranking));
    }
    return Done;
}

ExitCode printExplanation(const Arguments& arguments)
{
    const Output output(arguments, Output::Documents::Allowed);
    const ExperimentSubject subject = subjectOf(arguments);
    Explanation plan =
        planExplanation({subject.request, subject.metric,
                         countOf(arguments, ordersOption, fewestOrders, mostOrders).value_or(0)});
    const Explanation explanation = played(arguments, std::move(plan), runExplanation);
    if (output.format() == Format::Json) {
        output.stream([&](const TextSink& sink) { writeExplanationJson(explanation, sink); });
    } else {
        writeReportTo(output, explainReport(explanation));
    }
    return Done;
}

} // namespace

CommandInfo sweepCommand()
{
    return {"sweep",
            "Runs a preset over a grid of knob values.",
            {"[PRESET] --vary ID=FROM:TO:STEP", 0, 1},
            optionsAround({sweptOption, planOption, runsOption}, option::seeds),
            "soundcheck sweep --vary population.growth.perWave=0.2:1:0.1 --players idle,good",
            printSweep};
}

CommandInfo rankCommand()
{
    return {
        "rank",
        "Finds which knobs matter, for run length and for the skill gap.",
        {"[PRESET]", 0, 1},
        optionsAround({rankedOption, spanOption, trajectoriesOption, leadersOption, samplesOption},
                      rankSeedsOption),
        "soundcheck rank v129 --out rank.html",
        printRanking};
}

CommandInfo explainCommand()
{
    return {"explain",
            "Gives each changed knob's share of the difference between two presets.",
            {"BASELINE CANDIDATE", 2, 2},
            optionsAround({ordersOption}, option::seeds),
            "soundcheck explain v80 v211 --players idle,good",
            printExplanation};
}

} // namespace soundcheck
