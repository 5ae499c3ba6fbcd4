#include "app/session/results.h"

#include "app/session/setup_edits.h"
#include "model/api/game.h"
#include "model/files/workspace/workspace_file.h"
#include "model/lab/comparison_plan.h"
#include "model/lab/running/batch_cache.h"

namespace soundcheck {
namespace {

/// The same runs, under presets that differ only in their words and their display knobs.
Comparison underPresets(Comparison comparison, const Question& request)
{
    if (comparison.presets != request.presets) {
        // The plan's warnings name the presets. Those that the runs gave come after them.
        std::vector<std::string> warnings = planComparison(request).warnings;
        const Comparison old =
            planComparison({request.model, comparison.presets, request.scenario});
        std::ranges::copy_if(
            comparison.warnings, std::back_inserter(warnings),
            [&](const std::string& text) { return std::ranges::count(old.warnings, text) == 0; });
        comparison.warnings = std::move(warnings);
        comparison.presets = request.presets;
    }
    return comparison;
}

bool differInMoreThanKnobs(const Setup& before, const Setup& after)
{
    return !std::ranges::equal(before.presets, after.presets, [](Preset old, const Preset& now) {
        old.knobs = now.knobs;
        return old == now;
    });
}

} // namespace

Results::Results(Document& document, JobBoard& board, QObject* parent)
    : QObject(parent),
      m_document(document),
      m_board(board),
      m_job(board, tr("Comparing"))
{
    connect(&document, &Document::changed, this, &Results::route);
    connect(&document, &Document::replaced, this, &Results::adopt);
    connect(&m_job, &Job::failed, this, &Results::halt);
    connect(&m_job, &Job::stopped, this, [this] {
        halt(m_stale ? tr("Stopped. These figures are from before the last change.")
                     : tr("Stopped before all the seeds had run, so this verdict is not final."));
    });
}

void Results::route(const Setup& before)
{
    const Setup& setup = m_document.setup();
    const Effect effect = effectOfEdit(before, setup);
    if (effect >= Effect::Rerun) {
        rerun();
        return;
    }
    if (m_isOfDocument && before.presets != setup.presets) {
        m_comparison =
            std::make_shared<const Comparison>(underPresets(*m_comparison, questionFor(setup)));
    }
    if (effect == Effect::Repaint) {
        emit repaintNeeded();
    }
    if (differInMoreThanKnobs(before, setup)) {
        emit reworded(before);
        if (m_isOfDocument) {
            emit comparisonChanged();
            emit stateChanged();
        }
    }
}

void Results::rerun()
{
    m_job.start(
        [this, request = questionFor(m_document.setup())](const JobLink& link) {
            Sampling filling;
            filling.onEstimate = [&](const Comparison& estimate) {
                link.post([this, estimate] { accept(estimate); });
            };
            return compare(link.lab, request, filling);
        },
        [this](Comparison comparison) { accept(std::move(comparison)); });
    m_stale = true;
    m_isOfDocument = false;
    m_standstill.clear();
    emit outdated();
    emit stateChanged();
}

void Results::accept(Comparison comparison)
{
    // Names and display knobs may have changed while it ran.
    m_comparison = std::make_shared<const Comparison>(
        underPresets(std::move(comparison), questionFor(m_document.setup())));
    m_isOfDocument = true;
    m_stale = false;
    emit comparisonChanged();
    emit stateChanged();
}

void Results::adopt(const ComparisonPtr& saved)
{
    const Question request = questionFor(m_document.setup());
    // A slow game's first runs take a while, and another game's figures must not stand in for them.
    if (m_comparison && m_comparison->model.game->manifest != m_document.game().manifest) {
        m_comparison.reset();
    }
    if (!saved || !saved->final || saved->presets != request.presets ||
        saved->scenario != request.scenario) {
        rerun();
        return;
    }
    m_job.cancel();
    m_comparison = saved;
    m_isOfDocument = true;
    m_stale = resultsAreStale(*saved);
    m_standstill.clear();
    if (m_stale) {
        m_standstill =
            tr("Stale: these results are from revision %1 of the %2, and this is revision %3.")
                .arg(saved->model.revision)
                .arg(QString::fromStdString(request.model->describe().name))
                .arg(request.model->describe().revision);
    } else {
        remember(*saved);
    }
    emit outdated();
    emit comparisonChanged();
    emit stateChanged();
}

void remember(const Comparison& saved, BatchCache& cache)
{
    const Model& model = saved.model.game->model(saved.model.id);
    for (const std::vector<Outcome>& outcomes : saved.outcomes) {
        for (const Outcome& outcome : outcomes) {
            const BatchRequest asked{&model, outcome.spec.knobs, outcome.batch->seeds, true,
                                     outcome.spec.branch};
            cache.store(batchKey(asked), outcome.batch);
        }
    }
}

void Results::halt(const QString& reason)
{
    m_standstill = reason;
    emit stateChanged();
}

} // namespace soundcheck
