#include "app/commands/workspace_operand.h"

#include "app/commands/batch_command.h"
#include "app/commands/options.h"
#include "app/commands/output.h"
#include "app/session/results.h"
#include "app/session/ripener.h"
#include "app/session/workspace_report.h"
#include "model/base/text.h"
#include "model/files/disk/file_kind.h"
#include "model/files/workspace/workspace_file.h"
#include "model/files/workspace/workspace_text.h"
#include "model/lab/running/batch_cache.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

Workspace workspaceNamed(const Arguments& arguments)
{
    const std::string& path = arguments.operands.front();
    arguments.inputs->noteRead(path);
    return loadWorkspace(path, arguments.games());
}

void refuseOtherOptions(const Arguments& arguments)
{
    const std::vector<std::string> allowed{
        option::out.name,     option::jobs.name, option::external.name, option::resume.name,
        option::noStore.name, "--notes",         "--pictures"};
    for (const auto& [name, values] : arguments.options) {
        if (!values.empty() && std::ranges::count(allowed, name) == 0) {
            throw InputError(fmt::format("{}: a workspace has its own presets, scenario and goals. "
                                         "Drop this option, or change it in the window.",
                                         name));
        }
    }
}

ExitCode printWorkspace(const Arguments& arguments)
{
    Output().write(workspaceText(workspaceNamed(arguments).setup));
    return Done;
}

} // namespace

bool namesWorkspace(const Arguments& arguments)
{
    const auto found = std::ranges::find_if(arguments.operands, [](const std::string& word) {
        return extensionOf(word) == workspaceExtension;
    });
    if (found != arguments.operands.end() && arguments.operands.size() > 1) {
        throw InputError(*found + " is a workspace, which has its own presets. Name it alone.");
    }
    return found != arguments.operands.end();
}

Report reportOfWorkspace(const Arguments& arguments, bool withSheets)
{
    refuseOtherOptions(arguments);
    Workspace workspace = workspaceNamed(arguments);
    Setup& setup = workspace.setup;
    // A file that someone sent must not start a program unasked.
    if (!setup.game->manifest.empty()) {
        if (!arguments.value(option::external)) {
            throw InputError(fmt::format("{} is of an external game, which this would start. To "
                                         "agree to that, add --external {}.",
                                         arguments.operands.front(), setup.game->manifest));
        }
        setup.game = &gameOf(arguments, Charts::Needed);
    }
    setup.notes = arguments.value({"--notes"}).value_or(setup.notes);

    Lab lab = labOf(arguments);
    lab.cache = makeBatchCache();
    std::optional<int> seeds;
    for (const ComparisonPtr& saved : {workspace.results, workspace.botResults}) {
        if (saved && saved->final && !resultsAreStale(*saved)) {
            remember(*saved, *lab.cache);
            seeds = saved == workspace.botResults ? std::optional(saved->seedCount()) : seeds;
        }
    }
    std::optional<ConfirmationRequest> ripening;
    const Model* judge = betterJudgeOf(setup, setup.presets[workspace.selected].id);
    if (judge != nullptr && (setup.ripens() || seeds)) {
        ripening = {.model = judge, .seeds = seeds, .ripens = true};
    }
    return workspaceReport(lab, setup, nullptr, ripening, withSheets);
}

CommandInfo showCommand()
{
    return {"show",
            "Prints a workspace as stable text, for git diff.",
            {"WORKSPACE", 1, 1},
            {},
            "soundcheck show balance.soundcheck",
            printWorkspace};
}

} // namespace soundcheck
