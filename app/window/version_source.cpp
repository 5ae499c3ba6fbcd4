#include "app/window/version_source.h"

#include "app/window/dialogs/prompts.h"
#include "model/base/error.h"
#include "model/lab/running/run_cost.h"
#include "model/lab/surveys/commit_survey.h"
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

HistoryCurve curveOf(const HistorySource& source, const Question& request, const GoalRequest& goals,
                     const Lab& lab, const std::function<void(const HistoryCurve&)>& onCurve)
{
    try {
        return surveyHistory(lab, source, request, goals, onCurve);
    } catch (const InputError& error) {
        // The message takes the whole pane, and so hides its button.
        throw InputError(fmt::format("{}\n\nFile › Rule versions from git changes where the "
                                     "versions come from.",
                                     error.what()));
    }
}

/// For a game that plays the commits of its own folder, so that there is nothing to choose.
bool askToPlayCommits(Document& document, const GitVersions& git, QWidget* window)
{
    std::vector<Choice> choices{{QObject::tr("Cancel"), QMessageBox::RejectRole},
                                {QObject::tr("&Draw the curve"), QMessageBox::AcceptRole}};
    if (document.setup().versionSource) {
        choices.push_back({QObject::tr("&Close the tab"), QMessageBox::DestructiveRole});
    }
    const ModelDescription& model = document.model().describe();
    const std::string cost = costOfRuns(model, std::int64_t{sampleSizeOf({}, model)} *
                                                   document.setup().scenario.seeds.size());
    const std::string detail =
        git.whatRuns + (cost.empty() ? "" : "\n\nA full sample of commits takes " + cost + '.');
    const auto answer = ask(window, QObject::tr("Play the game's commits?"),
                            QString::fromStdString(detail), choices);
    const bool plays = answer == QMessageBox::AcceptRole;
    if (answer != QMessageBox::RejectRole) {
        document.edit(QObject::tr("Choose the rule versions"), [&](Setup& setup) {
            setup.versionSource = plays ? std::optional(VersionSource{git.folder}) : std::nullopt;
        });
    }
    return plays;
}

} // namespace

bool askForVersionSource(Document& document, QWidget* window)
{
    if (const auto* git = document.game().ability<GitVersions>(); git && git->checkOut) {
        return askToPlayCommits(document, *git, window);
    }
    const std::optional<VersionSource> inUse = document.setup().versionSource;
    RepositoryDialog dialog(inUse.value_or(suggestedSource(document.setup())), inUse.has_value(),
                            window);
    return dialog.exec() == QDialog::Accepted &&
           document.edit(QObject::tr("Choose the rule versions"),
                         [&](Setup& setup) { setup.versionSource = dialog.source(); });
}

void startVersions(Job& job, const Setup& setup, const Question& request, VersionsPane* pane)
{
    const auto* git = setup.game->ability<GitVersions>();
    if (!setup.versionSource || git == nullptr) {
        job.start(
            [request](const JobLink& link) {
                return std::make_shared<const Versions>(measureGameVersions(link.lab, request));
            },
            [pane](const VersionsPtr& versions) { pane->setVersions(versions); });
        return;
    }
    // In a checkout, the goals use the very runs that the curve has.
    const GoalRequest goals{request.model, setup.goals, request.scenario.overrides,
                            git->checkOut ? std::optional(request.scenario.seeds) : std::nullopt};
    const HistorySource source =
        git->checkOut ? HistorySource{git->folder}
                      : HistorySource{setup.versionSource->repository, setup.versionSource->files};
    job.start(
        [source, request, goals, pane](const JobLink& link) {
            const auto showEarly = [&](const HistoryCurve& curve) {
                link.post([pane, early = std::make_shared<const HistoryCurve>(curve)] {
                    pane->setHistory(early);
                });
            };
            return std::make_shared<const HistoryCurve>(
                curveOf(source, request, goals, link.lab, showEarly));
        },
        [pane](const HistoryCurvePtr& curve) { pane->setHistory(curve); });
}

} // namespace soundcheck
