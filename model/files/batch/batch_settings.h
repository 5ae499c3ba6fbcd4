#pragma once

#include "model/files/batch/batch_inputs.h"

#include <map>
#include <optional>

namespace soundcheck {

/// One of the shares into which a batch is split.
struct Shard {
    static constexpr int most = 100'000;

    int number = 1; ///< From 1.
    int count = 1;

    bool operator==(const Shard&) const = default;
};

/// What a part or a resume file is of.
struct BatchSettings {
    std::string version; ///< The program's.
    std::string command;
    std::vector<std::string> operands;
    /// As typed, without those that say only where and how fast to work.
    std::map<std::string, std::vector<std::string>> options;
    std::string format; ///< The value of --format, or nothing. It changes no run.
    std::vector<BatchInput> inputs;
    std::string firstRound; ///< A digest of the runs that the command asked for first.
    Shard shard;
};

/// Whether an operand or a value is that input's name, alone or with a sheet's column.
bool namesInput(const std::string& word, const std::string& name);

/// Whether they are of an external game, from a release that did not note the game's files.
bool lacksFingerprint(const BatchSettings& settings);
/// Which files of their external game are not the same in both, if both have noted them.
std::optional<std::string> differenceInGame(const BatchSettings& these, const BatchSettings& those);

/// How `these` differ from `those`, such as "it has --seeds 200, not --seeds 400". Nothing if they
/// are of one batch: the shard's number, the format and the paths of equal inputs do not count.
std::optional<std::string> differenceBetween(const BatchSettings& these,
                                             const BatchSettings& those);

} // namespace soundcheck
