#include "app/window/version_source.h"

#include "model/base/error.h"
#include "model/lab/surveys/rule_history.h"
#include "model/studies/published_curves.h"
#include "views/files/repository_dialog.h"
#include "views/panes/versions_pane.h"

#include <QFileInfo>

#include <fmt/format.h>

namespace soundcheck {
namespace {

/// Files that were imported are very likely in the repository that is wanted.
VersionSource suggestedSource(const Setup& setup)
{
    for (const Preset& preset : setup.presets) {
        if (!preset.gameFiles.empty()) {
            return {
                QFileInfo(QString::fromStdString(preset.gameFiles.front())).path().toStdString()};
        }
    }
    return {};
}

HistoryCurve curveOf(const VersionSource& source, const Question& request, const Lab& lab)
{
    try {
        const GitVersions& git = *request.model->game().ability<GitVersions>();
        return measureHistory(lab, git.read(source.repository, source.files, lab.stop), request);
    } catch (const InputError& error) {
        // The message takes the whole pane, and so hides its button.
        throw InputError(fmt::format("{}\n\nFile › Rule versions from git chooses another "
                                     "repository, or the bundled versions.",
                                     error.what()));
    }
}

} // namespace

bool askForVersionSource(Document& document, QWidget* window)
{
    const std::optional<VersionSource> inUse = document.setup().versionSource;
    RepositoryDialog dialog(inUse.value_or(suggestedSource(document.setup())), inUse.has_value(),
                            window);
    return dialog.exec() == QDialog::Accepted &&
           document.edit(QObject::tr("Choose the rule versions"),
                         [&](Setup& setup) { setup.versionSource = dialog.source(); });
}

void startVersions(Job& job, const Setup& setup, const Question& request, VersionsPane* pane)
{
    if (!setup.versionSource || setup.game->ability<GitVersions>() == nullptr) {
        job.start(
            [request](const JobLink& link) {
                return std::make_shared<const Versions>(measureGameVersions(link.lab, request));
            },
            [pane](const VersionsPtr& versions) { pane->setVersions(versions); });
        return;
    }
    const GoalRequest goals{request.model, setup.goals, request.scenario.overrides};
    job.start(
        [source = *setup.versionSource, request, goals, pane](const JobLink& link) {
            HistoryCurve curve = curveOf(source, request, link.lab);
            if (!goals.goals.empty()) {
                link.post([pane, early = std::make_shared<const HistoryCurve>(curve)] {
                    pane->setHistory(early);
                });
                curve.goals = traceGoals(link.lab, curve, goals);
            }
            return std::make_shared<const HistoryCurve>(std::move(curve));
        },
        [pane](const HistoryCurvePtr& curve) { pane->setHistory(curve); });
}

} // namespace soundcheck
