#include "app/session/history_keeper.h"

#include "app/session/setup_edits.h"
#include "model/base/text.h"
#include "model/lab/finding.h"

namespace soundcheck {
namespace {

std::optional<double> known(double value)
{
    return std::isnan(value) ? std::nullopt : std::optional(value);
}

HistoryEntry entryFor(const Comparison& comparison, int preset, std::string change)
{
    const Outcome& outcome = comparison.outcomes.back()[preset];
    return {.change = std::move(change),
            .preset = comparison.presets[preset],
            .scenario = comparison.scenario,
            .revision = comparison.model.revision,
            .verdict = findingFor(comparison, preset).headlineText(),
            .player = comparison.players.back().id,
            .headline = known(outcome.summaries.front().mean),
            .difference = preset > 0 ? known(outcome.differences.front().mean) : std::nullopt};
}

} // namespace

HistoryKeeper::HistoryKeeper(Document& document, Results& results, QObject* parent)
    : QObject(parent),
      m_document(document),
      m_results(results)
{
    connect(&results, &Results::comparisonChanged, this, &HistoryKeeper::recordSettled,
            Qt::QueuedConnection);
    connect(&document, &Document::gestureFinished, this, &HistoryKeeper::recordSettled);
    connect(&document, &Document::replaced, this, [this] {
        m_recorded.clear();
        for (const HistoryEntry& entry : m_document.history()) {
            m_recorded[entry.preset.colour] = entry.preset.knobs;
        }
    });
}

/// Nothing if no result can differ. A preset that is new is told apart from the baseline.
std::string HistoryKeeper::changeSinceRecorded(const Preset& preset) const
{
    const Registry& registry = *m_document.model().describe().registry;
    const auto recorded = m_recorded.find(preset.colour);
    const KnobValues& before =
        recorded != m_recorded.end() ? recorded->second : m_document.baseline().knobs;
    if (registry.effectOfChange(before, preset.knobs) < Effect::Rerun) {
        return {};
    }
    return join(registry.describeChanges(before, preset.knobs), "; ");
}

void HistoryKeeper::recordSettled()
{
    if (!m_results.isFinal() || m_document.isMidGesture()) {
        return;
    }
    const Comparison& comparison = *m_results.comparison();
    std::erase_if(m_recorded, [&](const auto& entry) {
        return !findByColour(comparison.presets, entry.first);
    });
    for (int index = 0; index < std::ssize(comparison.presets); ++index) {
        const Preset& preset = comparison.presets[index];
        if (std::string change = changeSinceRecorded(preset); !change.empty()) {
            m_document.addHistory(entryFor(comparison, index, std::move(change)));
        }
        m_recorded[preset.colour] = preset.knobs;
    }
}

void HistoryKeeper::restore(int entry)
{
    const HistoryEntry past = m_document.history()[entry];
    m_document.edit(tr("Restore from history"), [&](Setup& setup) {
        setup.scenario = past.scenario;
        // Its colour may since have passed to another preset, which must not be overwritten.
        const std::optional<int> index = findByColour(setup.presets, past.preset.colour);
        const bool samePreset =
            index && (setup.presets[*index].name == past.preset.name ||
                      (!isBundled(setup.presets[*index]) && index == m_document.selected()));
        if (samePreset) {
            setKnobs(setup, *index, past.preset.knobs);
        } else {
            addPreset(setup, past.preset);
        }
    });
}

void HistoryKeeper::makePreset(int entry)
{
    const Preset past = m_document.history()[entry].preset;
    m_document.edit(tr("Preset from history"),
                    [&](Setup& setup) { addPreset(setup, copyOf(past, past.name)); });
}

} // namespace soundcheck
