#include "app/window/store_action.h"

#include "app/session/job.h"
#include "app/window/dialogs/prompts.h"
#include "app/window/status_strip.h"
#include "model/base/text.h"
#include "model/files/batch/disk_archive.h"

#include <QMenu>

namespace soundcheck {

void addStoreAction(QMenu* menu, JobBoard& board, StatusStrip* status)
{
    if (!board.archive()) {
        return;
    }
    auto* job = new Job(board, QMenu::tr("Clearing the stored runs"), menu);
    QObject::connect(job, &Job::failed, status, &StatusStrip::remark);
    const auto clear = [archive = board.archive()](const JobLink&) {
        const std::int64_t runs = archive->usage().runs;
        archive->clear();
        return QString::fromStdString(counted(runs, "stored run"));
    };
    addMenuAction(menu, "clearStore", QMenu::tr("Clear the stored runs"), {}, [=, &board] {
        board.forgetRuns();
        job->start(clear, [status](const QString& runs) {
            status->remark(QMenu::tr("Deleted %1.").arg(runs));
        });
    });
}

} // namespace soundcheck
