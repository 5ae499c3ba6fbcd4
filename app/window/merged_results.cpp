#include "app/window/workspace_commands.h"

#include "app/commands/batch_command.h"
#include "app/window/dialogs/prompts.h"
#include "app/window/report_windows.h"
#include "model/api/game.h"
#include "model/files/workspace/workspace_file.h"
#include "model/report/document/report.h"

#include <QWidget>

#include <variant>

namespace soundcheck {
namespace {

using Merged = std::variant<Report, Workspace>;

Merged mergedOn(Lab lab, const QStringList& parts, const CommandSet& commands)
{
    Arguments arguments{.commandSet = &commands};
    for (const QString& part : parts) {
        arguments.operands.push_back(part.toStdString());
    }
    // With the window's cache, the command would not ask for the same runs as its shards did.
    lab.cache.reset();
    Merged merged;
    merge(arguments,
          {.lab = std::move(lab),
           .takeComparison = [&](const Comparison& results) { merged = workspaceOf(results); },
           .takeReport = [&](const Report& report) { merged = report; }});
    return merged;
}

} // namespace

void WorkspaceCommands::openParts(const QStringList& parts)
{
    if (parts.isEmpty()) {
        return;
    }
    auto* job = new Job(m_session.board, tr("Merging"), m_window);
    connect(job, &Job::stopped, job, &QObject::deleteLater);
    connect(job, &Job::failed, this, [this, job](const QString& message) {
        job->deleteLater();
        showProblem(m_window, message);
    });
    job->start([parts, &commands = m_commands](
                   const JobLink& link) { return mergedOn(link.lab, parts, commands); },
               [this, job](Merged merged) {
                   job->deleteLater();
                   if (const auto* workspace = std::get_if<Workspace>(&merged)) {
                       adopt(*workspace);
                   } else {
                       showReport(std::get<Report>(std::move(merged)), m_window);
                   }
               });
}

} // namespace soundcheck
