#include "app/commands/batch_command.h"

#include "app/commands/options.h"
#include "app/commands/output.h"
#include "app/commands/terminal.h"
#include "model/base/text.h"
#include "model/base/version.h"
#include "model/files/batch/batch_store.h"
#include "model/files/disk/paths.h"
#include "model/lab/running/run_ledger.h"
#include "model/report/failure_section.h"

#include <QProcess>

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

using Run = std::function<ExitCode(const Arguments&)>;

Shard shardOf(const std::string& text)
{
    const std::vector<std::string> numbers = split(text, '/');
    if (numbers.size() != 2) {
        throw InputError(fmt::format("{} is not a shard. Write I/N, such as 2/8 for the second of "
                                     "eight.",
                                     inQuotes(text)));
    }
    const std::uint64_t count = wholeNumber(numbers[1], 1, Shard::most);
    return {static_cast<int>(wholeNumber(numbers[0], 1, count)), static_cast<int>(count)};
}

/// Refuses two of the command's files that are one, since the second would overwrite the first.
void checkFilesApart(const CommandInfo& command, const Arguments& arguments)
{
    std::vector<OptionInfo> given{option::resume, option::after, option::out};
    given.insert(given.end(), command.outputs.begin(), command.outputs.end());
    std::erase_if(given, [&](const OptionInfo& each) { return !arguments.value(each); });
    for (auto first = given.begin(); first != given.end(); ++first) {
        for (auto second = first + 1; second != given.end(); ++second) {
            if (isSameFile(*arguments.value(*first), *arguments.value(*second))) {
                throw InputError(fmt::format("{} and {} name the same file. Give each its own.",
                                             first->name, second->name));
            }
        }
    }
}

/// The file of --resume, or nothing.
std::string resumePathOf(const Arguments& arguments)
{
    return arguments.value(option::resume).value_or("");
}

bool takes(const CommandInfo& command, const std::string& option)
{
    return std::ranges::count(command.options, option, &OptionInfo::name) > 0;
}

BatchSettings settingsOf(const CommandInfo& command, const Arguments& arguments)
{
    BatchSettings settings{.version = std::string(programVersion()),
                           .command = command.name,
                           .operands = arguments.operands,
                           .options = arguments.options,
                           .format = arguments.value(option::format).value_or("")};
    std::erase_if(settings.options, [](const auto& entry) { return entry.second.empty(); });
    for (const OptionInfo& each :
         {option::jobs, option::format, option::out, option::shard, option::resume, option::sameAs,
          option::after, option::oneRound, option::noStore}) {
        settings.options.erase(each.name);
    }
    for (const OptionInfo& output : command.outputs) {
        settings.options.erase(output.name);
    }
    return settings;
}

/// Runs a command on a lab that keeps its runs in the store, if there is one.
class BatchRun {
public:
    BatchRun(Arguments arguments, BatchContext context, std::shared_ptr<RunStore> store)
        : m_arguments(std::move(arguments))
    {
        context.lab.ledger = std::make_shared<RunLedger>(RunLedger{std::move(store)});
        m_log = watchFailures(context.lab);
        m_arguments.batch = std::make_shared<const BatchContext>(std::move(context));
    }

    ExitCode play(const Run& run) const
    {
        const ExitCode code = run(m_arguments);
        warnOfFailures();
        return code;
    }

private:
    void warnOfFailures() const
    {
        const Failures failures = m_log->failures();
        if (failures.count > 0 && isShard(m_arguments)) {
            warn(fmt::format("{} of this shard failed, which the merge will report. On seed {}: {}",
                             counted(failures.count, "run"), failures.first.front().spec.seed,
                             failures.first.front().message));
        } else if (failures.count > 0) {
            const std::string external = m_arguments.value(option::external).value_or("");
            warn(failures.sentence());
            warn("To play that run again: " + rerunCommand(failures.first.front(), external));
        }
    }

    Arguments m_arguments;
    std::shared_ptr<const FailureLog> m_log;
};

BatchContext terminalContext()
{
    return {.lab = {.onProgress = showProgress}};
}

ExitCode runWhole(const CommandInfo& command, const Arguments& arguments)
{
    const std::string resume = resumePathOf(arguments);
    if (resume.empty()) {
        return BatchRun(arguments, terminalContext(), nullptr).play(command.run);
    }
    BatchSettings settings = settingsOf(command, arguments);
    arguments.inputs->recordIn(settings.inputs);
    const auto store = std::make_shared<BatchStore>(settings, BatchFiles{.resume = resume}, warn);
    return BatchRun(arguments, terminalContext(), store).play(command.run);
}

/// Runs a command for the sake of what its store keeps, and throws its output away.
void playUnseen(const CommandInfo& command, Arguments arguments, BatchSettings& settings,
                std::shared_ptr<RunStore> store)
{
    arguments.options[option::out.name] = {QProcess::nullDevice().toStdString()};
    for (const OptionInfo& output : command.outputs) {
        arguments.options.erase(output.name);
    }
    BatchContext context = terminalContext();
    context.isShard = true;
    arguments.inputs->recordIn(settings.inputs);
    BatchRun(std::move(arguments), std::move(context), std::move(store)).play(command.run);
}

ExitCode checkSameAs(const CommandInfo& command, const Arguments& arguments)
{
    BatchSettings settings = settingsOf(command, arguments);
    const BatchFiles files{.sameAs = *arguments.value(option::sameAs)};
    try {
        playUnseen(command, arguments, settings,
                   std::make_shared<BatchStore>(settings, files, warn));
    } catch (const ShareFinished&) {
        return Done;
    }
    throw InputError("--same-as: this plays no batch of runs, so that file cannot be of it.");
}

ExitCode runShard(const CommandInfo& command, Sharing sharing, const Arguments& arguments)
{
    if (arguments.value(option::out) == "-") {
        throw InputError("--out: a part cannot go to standard output. Name a file.");
    }
    const std::string after = arguments.value(option::after).value_or("");
    BatchSettings settings = settingsOf(command, arguments);
    settings.shard =
        within(option::shard, [&] { return shardOf(*arguments.value(option::shard)); });
    const auto store = std::make_shared<BatchStore>(
        settings,
        BatchFiles{.resume = resumePathOf(arguments),
                   .part = requiredPath(arguments, "1.part", FileKind::Part),
                   .after = after,
                   .oneRound = sharing == Sharing::FirstRound || !after.empty() ||
                               arguments.value(option::precision)},
        warn);
    try {
        playUnseen(command, arguments, settings, store);
    } catch (const ShareFinished&) {
        if (after.empty()) {
            warn("Only the first stage is shared out. The later ones depend on all its results, so "
                 "\"merge\" will play them. To share those out too, see --after.");
        }
    } catch (const std::exception&) {
        // The command may make nothing of a fraction of its results. If the fault is real, the
        // merge will meet it too, and the runs so far are not lost.
        if (!store->isBetweenRounds()) {
            throw;
        }
    }
    clearProgress();
    store->finishPart();
    return Done;
}

const CommandInfo& commandOf(const PartSet& parts, const CommandSet& known)
{
    const BatchSettings& settings = parts.settings();
    const CommandInfo* command = known.find(settings.command);
    const auto isKnown = [&](const auto& entry) { return takes(*command, entry.first); };
    if (command == nullptr || !takes(*command, option::shard.name) ||
        !std::ranges::all_of(settings.options, isKnown) ||
        settings.operands.size() < command->operands.fewest) {
        throw InputError(fmt::format("{}: this build cannot repeat the command of these parts. "
                                     "Merge them with Soundcheck {}, which made them.",
                                     parts.firstPath(), settings.version));
    }
    return *command;
}

/// Only the merge's own --external may start a command. A part's is answered from the part.
void checkStartsNothing(const BatchSettings& shards, const Arguments& own)
{
    const std::optional<std::string> manifest =
        Arguments{{}, shards.options}.value(option::external);
    const auto describesIt = [&](const BatchInput& input) {
        return input.kind == InputKind::Game && input.name == manifest;
    };
    if (manifest && !own.value(option::external) &&
        std::ranges::none_of(shards.inputs, describesIt)) {
        throw InputError(
            "These parts do not describe their external game. Name its manifest with --external.");
    }
}

/// What the shards were given, with the options of the merge laid over it.
Arguments mergedArguments(const CommandInfo& command, const BatchSettings& shards,
                          const Arguments& own)
{
    // Through settingsOf(), so that a part never says where to write.
    Arguments arguments{shards.operands,
                        settingsOf(command, {shards.operands, shards.options}).options, nullptr,
                        own.commandSet, own.inputs};
    if (!shards.format.empty() && !namesFormat(own.value(option::out).value_or(""))) {
        arguments.options[option::format.name] = {shards.format};
    }
    for (const auto& [name, values] : own.options) {
        if (values.empty() || name == option::oneRound.name) {
            continue;
        }
        if (!takes(command, name)) {
            throw InputError(fmt::format("{}: these parts are from \"{}\", which has no such "
                                         "option. Drop it.",
                                         name, command.name));
        }
        arguments.options[name] = values;
    }
    return arguments;
}

} // namespace

CommandInfo asBatch(CommandInfo command, Sharing sharing, std::vector<OptionInfo> outputs)
{
    command.outputs = std::move(outputs);
    command.options.push_back(option::resume);
    command.options.push_back(option::sameAs);
    command.options.push_back(option::shard);
    command.options.push_back(option::after);
    command.run = [plain = command, sharing](const Arguments& arguments) {
        if (arguments.batch) {
            return plain.run(arguments); // It is being merged.
        }
        if (arguments.value(option::sameAs)) {
            return checkSameAs(plain, arguments);
        }
        checkFilesApart(plain, arguments);
        if (arguments.value(option::after) && !arguments.value(option::shard)) {
            throw InputError(
                "--after goes only with --shard. To carry on from the file here, write --resume.");
        }
        return arguments.value(option::shard) ? runShard(plain, sharing, arguments)
                                              : runWhole(plain, arguments);
    };
    return command;
}

bool isShard(const Arguments& arguments)
{
    return arguments.batch && arguments.batch->isShard;
}

ExitCode merge(const Arguments& arguments, BatchContext context)
{
    for (const std::string& part : arguments.operands) {
        arguments.inputs->noteRead(part);
    }
    const auto parts = std::make_shared<const PartSet>(arguments.operands);
    const CommandInfo& command = commandOf(*parts, *arguments.commandSet);
    checkFilesApart(command, arguments);
    const bool oneRound = arguments.value(option::oneRound).has_value();
    if (oneRound && !arguments.value(option::resume)) {
        throw InputError("--one-round needs --resume. Name a file to hold the rounds so far.");
    }
    BatchSettings settings = parts->settings();
    settings.shard = {};
    if (arguments.value(option::external)) {
        std::erase_if(settings.inputs,
                      [](const BatchInput& input) { return input.kind == InputKind::Game; });
    }
    checkStartsNothing(settings, arguments);
    const bool hasGame =
        std::ranges::count(settings.inputs, InputKind::Game, &BatchInput::kind) > 0;
    const auto store = std::make_shared<BatchStore>(settings,
                                                    BatchFiles{.resume = resumePathOf(arguments),
                                                               .parts = parts,
                                                               .oneRound = oneRound,
                                                               .gameIsOutOfReach = hasGame},
                                                    warn);
    context.isMerge = true;
    context.keepsFirstModel = parts->playedFirstModel();
    arguments.inputs->recordIn(settings.inputs);
    try {
        return BatchRun(mergedArguments(command, settings, arguments), std::move(context), store)
            .play(command.run);
    } catch (const RoundWanted& round) {
        inform(fmt::format("Another round is needed, of {}. Run the shards again with --after.",
                           counted(round.runs, "run")));
        return AnotherRound;
    }
}

std::vector<CommandInfo> withMerge(std::vector<CommandInfo> commands)
{
    CommandInfo merging{
        "merge",
        "Joins the parts that --shard wrote, and gives what the whole command would have.",
        {"PART...", 1, OperandsInfo::anyNumber},
        {{option::format.name, "FORMAT", "table, json or csv. The default is the shards' own."},
         {option::out.name, "FILE",
          "As for the whole command. A .soundcheck file holds a comparison for the window."},
         {option::jobs.name, "N", "Threads, for any later stage that the shards could not play."},
         {option::resume.name, "FILE", "Keeps the runs of such a stage in this file."},
         option::oneRound,
         {option::external.name, "FILE",
          "Starts the external game, for such a stage or a report's maps."}},
        "soundcheck merge parts/*.part --out results.html",
        [](const Arguments& arguments) { return merge(arguments, terminalContext()); }};
    for (const CommandInfo& command : commands) {
        for (const OptionInfo& output : command.outputs) {
            if (!takes(merging, output.name)) {
                merging.options.push_back(
                    {output.name, output.placeholder, fmt::format("As for {}.", command.name)});
            }
        }
    }
    commands.push_back(std::move(merging));
    return commands;
}

} // namespace soundcheck
