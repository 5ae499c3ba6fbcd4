#include "model/files/write_guard.h"

#include "model/files/paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace soundcheck {
namespace {

thread_local CommandFiles* runningCommand = nullptr;

[[noreturn]] void refuseReplacingInput(const std::string& output, const std::string& input)
{
    throw InputError(fmt::format("{} is {}one of this command's inputs, and would be lost. Nothing "
                                 "was written. Name another file to write.",
                                 output, output == input ? "" : input + ", which is "));
}

void noteReplacing(const std::string& path)
{
    if (runningCommand == nullptr) {
        return;
    }
    for (const std::string& input : runningCommand->read) {
        if (isSameFile(path, input)) {
            refuseReplacingInput(path, input);
        }
    }
    runningCommand->toReplace.push_back(path);
}

} // namespace

CommandFiles::CommandFiles() : m_outer(std::exchange(runningCommand, this)) {}

CommandFiles::~CommandFiles()
{
    runningCommand = m_outer;
}

void noteRead(const std::string& path)
{
    if (runningCommand == nullptr) {
        return;
    }
    for (const std::string& output : runningCommand->toReplace) {
        if (isSameFile(output, path)) {
            refuseReplacingInput(output, path);
        }
    }
    runningCommand->read.push_back(path);
}

void checkReplaceable(const Destination& destination)
{
    if (!infoOf(destination.path).isFile()) {
        return;
    }
    noteReplacing(destination.path);
    // Results can be made again, and a file that we cannot place is the user's to name.
    const FileKind held = kindOfFile(destination.path);
    if (held != destination.kind && held != FileKind::Results && held != FileKind::Unknown) {
        throw InputError(fmt::format("{} is {}, and writing {} there would destroy it. Nothing was "
                                     "written. Name another file, or delete this one first.",
                                     destination.path, kindInWords(held),
                                     kindInWords(destination.kind)));
    }
}

} // namespace soundcheck
