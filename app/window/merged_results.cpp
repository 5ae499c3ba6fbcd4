#include "app/window/merged_results.h"

#include "app/commands/batch_command.h"
#include "app/window/prompts.h"
#include "app/window/report_windows.h"
#include "app/window/workspace_commands.h"
#include "model/files/workspace/workspace_file.h"
#include "model/known_models.h"
#include "model/report/report.h"

#include <QWidget>

#include <variant>

namespace soundcheck {
namespace {

using Merged = std::variant<Report, Workspace>;

Merged mergedOn(Lab lab, const QStringList& parts)
{
    Arguments arguments;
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

void openParts(const QStringList& parts, Session& session, WorkspaceCommands& workspaces,
               QWidget* window)
{
    if (parts.isEmpty()) {
        return;
    }
    auto* job = new Job(session.board, QObject::tr("Merging"), window);
    QObject::connect(job, &Job::stopped, job, &QObject::deleteLater);
    // The parts may be from another revision of the external game that the workspace plays.
    const Model* playing = &session.document.model();
    QObject::connect(job, &Job::failed, window, [job, window, playing](const QString& message) {
        preferGuestModel(*playing);
        job->deleteLater();
        showProblem(window, message);
    });
    job->start([parts](const JobLink& link) { return mergedOn(link.lab, parts); },
               [job, &workspaces, window, playing](Merged merged) {
                   job->deleteLater();
                   if (const auto* workspace = std::get_if<Workspace>(&merged)) {
                       workspaces.adopt(*workspace);
                   } else {
                       preferGuestModel(*playing);
                       showReport(std::get<Report>(std::move(merged)), window);
                   }
               });
}

} // namespace soundcheck
