#include "app/window/run_story.h"

#include "app/session/session.h"
#include "app/session/setup_edits.h"
#include "model/base/text.h"
#include "model/lab/watching/seed_story.h"
#include "views/panes/this_run_pane.h"

namespace soundcheck {
namespace {

/// Nothing unless the comparison holds the other seeds of this very run.
std::string standingOf(const ShownRun& shown, const Session& session)
{
    const ComparisonPtr& comparison = session.results.comparison();
    if (!comparison || session.results.isStale()) {
        return {};
    }
    const int player = session.watcher.playerIndex(*comparison);
    const std::optional<int> preset = findById(comparison->presets, shown.run.preset);
    if (!preset || shown.run.spec.start ||
        !sameRules(comparison->model, comparison->outcomes[player][*preset].spec, shown.run.spec)) {
        return {};
    }
    RunResult result = shown.replay->result();
    if (!comparison->model.game->model(comparison->model.id).remeasure(result, true, {})) {
        return {};
    }
    return (result.capped ? "At the cap: " : "") +
           standingText(*comparison, player, *preset, result.metrics.at(comparison->headline));
}

} // namespace

void showRunStory(ThisRunPane& pane, const Session& session)
{
    const Watcher& watcher = session.watcher;
    std::vector<NamedReplay> runs;
    std::vector<Statement> statements;
    std::optional<double> turningTime;
    for (const ShownRun& shown : watcher.runs()) {
        runs.push_back({shown.run.name, shown.run.colour, shown.replay});
        std::vector<std::string> sentences{standingOf(shown, session)};
        const bool isSelected = &shown == watcher.runToBranch();
        if (const auto point = isSelected ? shown.replay->turningPoint() : std::nullopt) {
            sentences.push_back(point->text);
            turningTime = point->time;
        }
        std::erase(sentences, "");
        if (!sentences.empty()) {
            // The selected run is first, since the buttons act on it and the room is short.
            statements.insert(isSelected ? statements.begin() : statements.end(),
                              {shown.run.name, join(sentences, " "), shown.run.colour});
        }
    }
    pane.setRuns(runs);
    pane.setStale(watcher.isStale());
    pane.setStory(std::move(statements), turningTime,
                  watcher.caption().isEmpty() && watcher.seats().empty());
}

} // namespace soundcheck
