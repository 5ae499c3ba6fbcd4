#include "tests/app/window/freshness.h"

#include "app/session/setup_edits.h"
#include "model/lab/comparison_plan.h"
#include "tests/support/coven_rush.h"
#include "views/panes/overview_pane.h"
#include "views/panes/table_pane.h"

#include <algorithm>

namespace soundcheck {
namespace {

/// Playing a run again is slow, so only one comparison in so many has it done.
constexpr int comparisonsPerReplay = 5;

bool isPlannedAs(const Comparison& shown, const Comparison& plan)
{
    const auto isSame = [&](const RunSpec& a, const RunSpec& b) {
        return sameRules(plan.model, a, b);
    };
    const auto sameOutcomes = [&](const auto& these, const auto& those) {
        return std::ranges::equal(these, those, isSame, &Outcome::spec, &Outcome::spec);
    };
    return shown.presets == plan.presets && shown.scenario.seeds == plan.scenario.seeds &&
           std::ranges::equal(shown.outcomes, plan.outcomes, sameOutcomes);
}

QString faultInTabs(const WindowRig& rig)
{
    const Session& session = rig.session;
    if (!session.results.isStale() || !session.results.comparison()) {
        return {};
    }
    const std::array<Pane*, 2> panes{rig.find<OverviewPane>(), rig.find<TablePane>()};
    for (const Pane* pane : panes) {
        if (pane->isVisible() && !pane->isStale()) {
            return QString("%1 is not dimmed").arg(pane->metaObject()->className());
        }
    }
    return session.ripener.confirmation() ? "the bots confirm a stale verdict" : "";
}

} // namespace

QString FreshnessAudit::faultIn(const WindowRig& rig)
{
    const Comparison plan = planComparison(questionFor(rig.session.document.setup()));
    return faultInVerdict(rig, plan) + faultInMaps(rig, plan) + faultInTabs(rig);
}

QString FreshnessAudit::faultInVerdict(const WindowRig& rig, const Comparison& plan)
{
    const ComparisonPtr& shown = rig.session.results.comparison();
    if (rig.banner()->isStale() || !shown) {
        return {};
    }
    ++freshVerdicts;
    if (!isPlannedAs(*shown, plan)) {
        return "the verdict is of other runs than the document's";
    }
    const int preset = findById(shown->presets, rig.session.document.candidate().id).value();
    const auto says = [&](const Finding& finding) {
        return rig.banner()->headline().toStdString() == finding.headlineText();
    };
    // The forecast may stand until the full rules have finished.
    const Confirmation* ripened = rig.session.ripener.confirmation();
    const bool isRipe = ripened != nullptr && ripened->runs && ripened->runs->final;
    if (!says(verdictFor(*shown, ripened, preset)) &&
        (isRipe || !says(findingFor(*shown, preset)))) {
        return "the banner has the words of another verdict: " + rig.banner()->headline();
    }
    const bool isNew = std::exchange(m_lastSeen, shown).lock() != shown;
    return isNew && ++m_comparisonsSeen % comparisonsPerReplay == 1 ? faultInRuns(*shown) : "";
}

/// The cache could hand one preset the runs of another, so one run is played again without it.
QString FreshnessAudit::faultInRuns(const Comparison& shown)
{
    const Outcome& outcome = shown.outcomes.front().back();
    const int run = outcome.batch->size() - 1;
    RunSpec spec = outcome.spec;
    spec.seed = outcome.batch->seeds.at(run);
    ++runsReplayed;
    const double headline = covenRush().model(spec.model).run(spec).metrics.front();
    return headline == outcome.batch->value(run, 0) ? "" : "a run does not repeat";
}

QString FreshnessAudit::faultInMaps(const WindowRig& rig, const Comparison& plan)
{
    const Watcher& watcher = rig.session.watcher;
    if (rig.viewer()->isStale() || !watcher.caption().isEmpty() || !watcher.seats().empty()) {
        return {};
    }
    ++freshMaps;
    const std::vector<Outcome>& outcomes = plan.outcomes[watcher.playerIndex(plan)];
    for (const ShownRun& shown : rig.viewer()->runs()) {
        const std::optional<int> preset = findById(plan.presets, shown.run.preset);
        if (!preset || !sameRules(plan.model, shown.run.spec, outcomes[*preset].spec) ||
            shown.run.spec.seed != watcher.seed()) {
            return "a map shows another run than " + QString::fromStdString(shown.run.name) + "'s";
        }
    }
    return {};
}

} // namespace soundcheck
