#pragma once

#include "app/commands/command.h"
#include "model/lab/comparison.h"
#include "model/report/document/report.h"

// --resume, --shard and `merge`, for any command that plays its runs on labOf(arguments).
//
// A resumed or merged command is simply run again, and finds its runs already done. So it must ask
// for the same runs each time, and read its files through Arguments::inputs, which a merge
// answers from the parts. In a shard, the other shards' runs come back `missing`, as failed runs
// do, and the output is thrown away.
namespace soundcheck {

namespace option {
inline const OptionInfo shard{
    "--shard", "I/N",
    "Plays the Ith of N shares of the runs, and writes them to --out as a part for \"merge\"."};
inline const OptionInfo resume{
    "--resume", "FILE",
    "Keeps finished runs in this file, and carries on from it if it is there already."};
inline const OptionInfo sameAs{"--same-as", "FILE",
                               "Plays nothing, and fails unless this part or resume file is of the "
                               "same command, and of its files as they are now."};
inline const OptionInfo after{
    "--after", "FILE",
    "With --shard, shares out the first round of runs that this resume file lacks."};
inline const OptionInfo oneRound{
    "--one-round", "",
    "Adds the parts to the --resume file, and exits with 75 if another round of shards is needed."};
} // namespace option

/// How much of a command's work can be shared out. A round is one call of Lab::run.
enum class Sharing {
    EveryRound, ///< What it asks for does not depend on any result.
    FirstRound, ///< Later rounds depend on the first, so `merge` plays them, or asks for more
                ///< shards.
};

/// Adds --resume, --shard and --same-as to a command. `outputs` are any options besides --out that
/// name a file to write: a shard ignores them, and `merge` takes them.
CommandInfo asBatch(CommandInfo command, Sharing sharing = Sharing::EveryRound,
                    std::vector<OptionInfo> outputs = {});

/// What a batch command is run within.
struct BatchContext {
    Lab lab;
    bool isShard = false;
    bool isMerge = false;
    bool keepsFirstModel = false; ///< With no --model, none is chosen and nothing ripens.
    /// If these are set, results go to them and nothing is written.
    std::function<void(const Comparison&)> takeComparison;
    std::function<void(const Report&)> takeReport;
};

/// Whether the command's results will be thrown away, so that it need not work them out.
bool isShard(const Arguments& arguments);

/// The same commands, and `merge` after them.
std::vector<CommandInfo> withMerge(std::vector<CommandInfo> commands);
/// Runs the command that the parts among the operands are of. Safe on any thread if the context
/// takes the results.
ExitCode merge(const Arguments& arguments, BatchContext context);

} // namespace soundcheck
