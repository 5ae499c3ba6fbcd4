#include "app/commands/command.h"
#include "app/commands/output.h"
#include "model/base/text.h"
#include "model/files/batch/disk_archive.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

const OptionInfo clearOption{"--clear", "", "Deletes them."};

ExitCode describeStore(const Arguments& arguments)
{
    const std::shared_ptr<DiskArchive> archive = usersArchive();
    if (arguments.value(clearOption)) {
        archive->clear();
    }
    const auto [runs, bytes] = archive->usage();
    const auto megabytes = [](std::int64_t size) {
        return roundedNumber(static_cast<double>(size) / 1e6);
    };
    Output().write(fmt::format("{} holds {}: {} MB of at most {}.\n",
                               printable(archive->folder().toStdString()), counted(runs, "run"),
                               megabytes(bytes), megabytes(archive->limit())));
    return Done;
}

} // namespace

CommandInfo storeCommand()
{
    return {"store",
            "Says how many runs are kept on disk, and where.",
            {},
            {clearOption},
            "soundcheck store --clear",
            describeStore};
}

} // namespace soundcheck
