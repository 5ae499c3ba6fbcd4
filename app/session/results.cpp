#include "app/session/results.h"

#include "app/session/setup_edits.h"
#include "model/files/workspace/workspace_file.h"
#include "model/known_models.h"
#include "model/lab/running/batch_cache.h"

namespace soundcheck {
namespace {

/// A new name, note, baseline or scenario counts as a rerun, which the cache answers at once.
Effect effectOfEdit(const Registry& registry, const Setup& before, const Setup& after)
{
    if (before.scenario != after.scenario || before.baseline != after.baseline ||
        before.presets.size() != after.presets.size()) {
        return Effect::Rerun;
    }
    Effect effect = Effect::None;
    for (std::size_t index = 0; index < after.presets.size(); ++index) {
        Preset old = before.presets[index];
        effect = std::max(effect, registry.effectOfChange(old.knobs, after.presets[index].knobs));
        old.knobs = after.presets[index].knobs;
        if (old != after.presets[index]) {
            effect = std::max(effect, Effect::Rerun);
        }
    }
    return effect;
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
    const Effect effect =
        effectOfEdit(*m_document.model().describe().registry, before, m_document.setup());
    if (effect >= Effect::Rerun) {
        rerun();
    } else if (effect == Effect::Repaint) {
        if (!m_stale) {
            Comparison recoloured = *m_comparison;
            recoloured.presets = requestFor(m_document.setup()).presets;
            m_comparison = std::make_shared<const Comparison>(std::move(recoloured));
        }
        emit repaintNeeded();
    }
}

void Results::rerun()
{
    m_job.start(
        [this, request = requestFor(m_document.setup())](const JobLink& link) {
            ComparisonRequest filling = request;
            filling.onEstimate = [&](const Comparison& estimate) {
                link.post([this, estimate] { accept(estimate); });
            };
            return compare(link.lab, filling);
        },
        [this](Comparison comparison) { accept(std::move(comparison)); });
    m_stale = true;
    m_standstill.clear();
    emit outdated();
    emit stateChanged();
}

void Results::accept(Comparison comparison)
{
    // Display knobs may have moved while it ran.
    comparison.presets = requestFor(m_document.setup()).presets;
    m_comparison = std::make_shared<const Comparison>(std::move(comparison));
    m_stale = false;
    emit comparisonChanged();
    emit stateChanged();
}

void Results::adopt(const ComparisonPtr& saved)
{
    const ComparisonRequest request = requestFor(m_document.setup());
    if (!saved || !saved->final || saved->presets != request.presets ||
        saved->scenario != request.scenario) {
        rerun();
        return;
    }
    m_job.cancel();
    m_comparison = saved;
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

void Results::remember(const Comparison& saved)
{
    const Model& model = modelById(saved.model.id);
    for (const std::vector<Outcome>& outcomes : saved.outcomes) {
        for (const Outcome& outcome : outcomes) {
            const BatchRequest asked{&model, outcome.spec.knobs, outcome.batch->seeds, true,
                                     outcome.spec.branch};
            m_board.cache()->store(batchKey(asked), outcome.batch);
        }
    }
}

void Results::halt(const QString& reason)
{
    m_standstill = reason;
    emit stateChanged();
}

} // namespace soundcheck
