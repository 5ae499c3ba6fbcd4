#include "app/commands/options.h"
#include "app/commands/output.h"
#include "app/commands/terminal.h"
#include "model/base/text.h"
#include "model/files/output/questions_output.h"
#include "model/lab/running/run_cost.h"
#include "model/report/experiments/experiment_parts.h"
#include "model/report/questions/blame_report.h"
#include "model/report/questions/detail_sheets.h"
#include "model/report/questions/pacing_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

// The commands that look inside runs, at their events and series.
namespace soundcheck {
namespace {

const OptionInfo blamedOption{"--event", "KIND",
                              "The events to total: a kind, or a filter such as 'fall wave:1..4'."};
const OptionInfo listedOption{"--event", "FILTER", "Only these events, such as 'kind:fall,wave'."};
const OptionInfo byOption{"--by", "FIELD",
                          "The field to total them by, or several: species,level."};
const OptionInfo sumOption{"--sum", "FIELD", "Adds up this field, in place of counting."};
const OptionInfo perOption{"--per", "KIND",
                           "The events that count as chances, or none. The default is the game's."};
const OptionInfo seriesOption{"--series", "A,B", "Only these series."};
const OptionInfo logOption{"--log", "FILE", "A playtest log to lay over a report's charts.", true};
const OptionInfo answerOut{option::out.name, "FILE",
                           "Writes to this file. With .html, .pdf, .md or .xlsx it is a report."};
const OptionInfo rowsOut{option::out.name, "FILE", "Writes to this file: .csv, .json or .xlsx."};

const OperandsInfo anyPresets{"[PRESET...]", 0, OperandsInfo::anyNumber};

std::vector<OptionInfo> inquiryOptions(std::vector<OptionInfo> own,
                                       const OptionInfo& out = answerOut)
{
    own.insert(own.end(), {option::model, option::external, option::set, option::seeds,
                           option::seed, option::firstSeed, option::players, option::branch,
                           option::measure, option::jobs, option::format, out});
    return own;
}

Inquiry inquiryOf(const Arguments& arguments, const ModelCheck& check = {})
{
    gameOf(arguments, Charts::Needed);
    Inquiry inquiry{questionOf(arguments, Sheets::AllColumns, check),
                    arguments.value(option::where).value_or("")};
    const Scenario& scenario = inquiry.question.scenario;
    const std::int64_t runs = scenario.seeds.size() * std::ssize(inquiry.question.presets) *
                              std::max<std::int64_t>(1, std::ssize(scenario.players));
    const ModelDescription& model = inquiry.question.model->describe();
    if (const std::string cost = costOfRuns(model, runs, labOf(arguments).jobs); !cost.empty()) {
        inform(fmt::format("{} of the {}, {}", counted(runs, "run"), model.name, cost));
    }
    return inquiry;
}

/// A game that does not list its events is first played for a look, and those runs are used again.
Lab inquiryLab(const Arguments& arguments)
{
    Lab lab = labOf(arguments);
    lab.cache = makeBatchCache();
    return lab;
}

void writeAnswer(const Output& output, const Coverage& coverage,
                 const std::function<void(const TextSink&)>& json,
                 const std::function<Report()>& report)
{
    std::ranges::for_each(coverage.plan.warnings, warn);
    if (output.format() == Format::Json) {
        output.stream(json);
    } else {
        output.write(output.format() == Format::Table ? withoutSmallPrint(report()) : report());
    }
}

std::vector<RunResult> playtestsOf(const Arguments& arguments, const ModelDescription& model)
{
    std::vector<RunResult> runs;
    for (const std::string& path : arguments.values(logOption)) {
        arguments.inputs->noteRead(path);
        std::ranges::move(model.game->ability<PlaytestLogs>()->read(path, model),
                          std::back_inserter(runs));
    }
    return runs;
}

ExitCode printPacing(const Arguments& arguments)
{
    const Output output(arguments, Output::Documents::Allowed);
    const Inquiry inquiry = inquiryOf(arguments);
    const std::vector<RunResult> playtests =
        playtestsOf(arguments, inquiry.question.model->describe());
    const Pacing pacing = measurePacing(inquiryLab(arguments), {inquiry});
    writeAnswer(
        output, pacing.coverage, [&](const TextSink& sink) { writePacingJson(pacing, sink); },
        [&] { return pacingReport(pacing, overlaysOf(playtests, pacing)); });
    return Done;
}

BlameSubject blameSubjectOf(const Arguments& arguments)
{
    if (!arguments.value(blamedOption) || !arguments.value(byOption)) {
        throw InputError("blame needs --event and --by, as in --event fall --by wave. "
                         "\"soundcheck events --seeds 1\" shows a run's kinds and fields.");
    }
    BlameSubject subject{*arguments.value(blamedOption), split(*arguments.value(byOption), ','),
                         arguments.value(sumOption).value_or(""), arguments.value(perOption)};
    subject.per = subject.per == "none" ? "" : subject.per;
    return subject;
}

ExitCode printBlame(const Arguments& arguments)
{
    const Output output(arguments, Output::Documents::Allowed);
    const BlameSubject subject = blameSubjectOf(arguments);
    const Inquiry inquiry =
        inquiryOf(arguments, [&](const ModelDescription& model) { checkBlame(subject, model); });
    const Blame blame = measureBlame(inquiryLab(arguments), inquiry, subject);
    writeAnswer(
        output, blame.coverage, [&](const TextSink& sink) { writeBlameJson(blame, sink); },
        [&] { return blameReport(blame); });
    return Done;
}

ExitCode printWorstSeeds(const Arguments& arguments)
{
    const Output output(arguments, Output::Documents::Allowed);
    Question question = inquiryOf(arguments).question;
    const ModelDescription& model = question.model->describe();
    if (question.scenario.players.size() > 1) {
        throw InputError("--players: the worst seeds are one player's. Name one.");
    }
    if (const std::optional<std::string> metric = arguments.value(option::metric)) {
        question.scenario.metric =
            model.metrics[within(option::metric, [&] { return model.metricIndex(*metric); })].id;
    }
    const int usual = usualSeedsForWorst(model);
    question.scenario.seeds = seedsOf(arguments, usual).value_or(SeedPlan{usual});
    const WorstSeeds found = findWorstSeeds(inquiryLab(arguments), question);
    writeAnswer(
        output, found.coverage, [&](const TextSink& sink) { writeWorstSeedsJson(found, sink); },
        [&] { return worstSeedsReport(found); });
    return Done;
}

void writeRows(const Output& output, const Coverage& coverage, std::string_view key,
               const RowSource& rows)
{
    std::ranges::for_each(coverage.plan.warnings, warn);
    if (coverage.failures.count > 0) {
        warn(coverage.failures.sentence());
    }
    if (output.format() == Format::Json) {
        output.stream([&](const TextSink& sink) { writeRowsJson(coverage, key, rows, sink); });
    } else if (output.format() == Format::Csv) {
        output.stream([&](const TextSink& sink) { writeRowsCsv(rows, sink); });
    } else if (output.format() == Format::Table) {
        output.write(rows({}));
    } else {
        Table table = rows({});
        output.write(Report{.title = table.title, .sections = {{"", {std::move(table)}}}});
    }
}

ExitCode printEvents(const Arguments& arguments)
{
    const Output output(arguments, Output::Documents::Allowed);
    const std::string filter = arguments.value(listedOption).value_or("");
    EventPattern pattern;
    const auto readPattern = [&](const ModelDescription& model) {
        pattern = within(listedOption, [&] { return EventPattern({filter}, model); });
    };
    const Inquiry inquiry = inquiryOf(arguments, filter.empty() ? ModelCheck() : readPattern);
    const RunDetails details = collectDetails(labOf(arguments), inquiry);
    writeRows(output, details.coverage, "events",
              [&](const RowTaker& take) { return eventSheet(details, pattern, take); });
    return Done;
}

std::vector<int> seriesAskedFor(const Arguments& arguments, const ModelDescription& model)
{
    std::vector<int> series;
    if (const std::optional<std::string> list = arguments.value(seriesOption)) {
        for (const std::string& id : split(*list, ',')) {
            series.push_back(within(seriesOption, [&] { return model.seriesIndex(id); }));
        }
        return series;
    }
    series.resize(model.series.size());
    std::iota(series.begin(), series.end(), 0);
    return series;
}

ExitCode printSeries(const Arguments& arguments)
{
    const Output output(arguments, Output::Documents::Allowed);
    const Inquiry inquiry = inquiryOf(
        arguments, [&](const ModelDescription& model) { seriesAskedFor(arguments, model); });
    const std::vector<int> series = seriesAskedFor(arguments, inquiry.question.model->describe());
    const RunDetails details = collectDetails(labOf(arguments), inquiry);
    writeRows(output, details.coverage, "series",
              [&](const RowTaker& take) { return seriesSheet(details, series, take); });
    return Done;
}

} // namespace

CommandInfo pacingCommand()
{
    return {"pacing",
            "Shows runs wave by wave, and says where they drag, spike and are decided.",
            anyPresets,
            inquiryOptions({option::where, logOption}),
            "soundcheck pacing current --players skilled --out pacing.html",
            printPacing};
}

CommandInfo blameCommand()
{
    return {"blame",
            "Totals a kind of event by any of its fields, over all seeds.",
            {"[PRESET...] --event KIND --by FIELD", 0, OperandsInfo::anyNumber},
            inquiryOptions({blamedOption, byOption, sumOption, perOption, option::where}),
            "soundcheck blame --event fall --by species",
            printBlame};
}

CommandInfo worstCommand()
{
    return {"worst",
            "Looks for what the worst seeds start with, and confirms it on fresh ones.",
            {"[PRESET]", 0, 1},
            inquiryOptions({option::metric}),
            "soundcheck worst --metric firstLoss",
            printWorstSeeds};
}

CommandInfo eventsCommand()
{
    return {"events",
            "Lists every event of every run.",
            anyPresets,
            inquiryOptions({listedOption, option::where}, rowsOut),
            "soundcheck events --event fall --seeds 20 --out falls.csv",
            printEvents};
}

CommandInfo seriesCommand()
{
    return {"series",
            "Lists every sample of every run's series.",
            anyPresets,
            inquiryOptions({seriesOption, option::where}, rowsOut),
            "soundcheck series --series standing --seeds 20 --out standing.csv",
            printSeries};
}

} // namespace soundcheck
