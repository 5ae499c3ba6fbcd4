#include "app/session/history_keeper.h"

#include "app/session/setup_edits.h"
#include "model/api/game.h"
#include "model/base/text.h"
#include "model/lab/finding.h"

#include <QDate>
#include <fmt/format.h>

namespace soundcheck {
namespace {

constexpr const char* notesEdited = "Notes edited";

std::optional<double> known(double value)
{
    return std::isnan(value) ? std::nullopt : std::optional(value);
}

HistoryEntry withResult(HistoryEntry entry, const Comparison& comparison)
{
    const int preset = findById(comparison.presets, entry.preset.id).value();
    const Outcome& outcome = comparison.outcomes.back()[preset];
    const int metric = comparison.headline;
    entry.revision = comparison.model.revision;
    entry.judgedBy = comparison.model.id == entry.scenario.model ? "" : comparison.model.id;
    entry.seeds = comparison.seedCount();
    entry.date = QDate::currentDate().toString(Qt::ISODate).toStdString();
    entry.verdict = findingFor(comparison, preset).headlineText();
    entry.player = comparison.players.back().id;
    entry.headline = known(outcome.summaries[metric].mean);
    entry.difference = preset > 0 ? known(outcome.differences[metric].mean) : std::nullopt;
    return entry;
}

} // namespace

HistoryKeeper::HistoryKeeper(Document& document, Results& results, Ripener& ripener,
                             QObject* parent)
    : QObject(parent),
      m_document(document),
      m_results(results),
      m_ripener(ripener)
{
    connect(&ripener, &Ripener::finished, this, &HistoryKeeper::takeRipenedVerdicts);
    connect(&results, &Results::comparisonChanged, this, &HistoryKeeper::recordSettled,
            Qt::QueuedConnection);
    connect(&document, &Document::gestureFinished, this, &HistoryKeeper::recordSettled);
    connect(&document, &Document::replaced, this, &HistoryKeeper::takeUpWorkspace);
    takeUpWorkspace();
}

std::optional<HistoryEntry> HistoryKeeper::todaysOf(int entry) const
{
    if (!m_results.isFinal()) {
        return std::nullopt;
    }
    const Setup& setup = m_document.setup();
    const int place = findById(setup.presets, m_document.history().at(entry).preset.id)
                          .value_or(m_document.selected());
    const HistoryEntry today{.preset = setup.presets[place], .scenario = setup.scenario};
    const ComparisonPtr ripened = m_ripener.finalRunsOf(today.preset.id);
    return withResult(today, ripened ? *ripened : *m_results.comparison());
}

void HistoryKeeper::takeUpWorkspace()
{
    const Setup& setup = m_document.setup();
    m_recordedScenario = setup.scenario;
    m_recorded = setup.presets;
    for (Preset& preset : m_recorded) {
        preset.knobs = m_document.baseline().knobs;
    }
    for (const HistoryEntry& entry : m_document.history()) {
        if (const auto index = findById(m_recorded, entry.preset.id)) {
            m_recorded[*index].knobs = entry.preset.knobs;
        }
    }
}

/// Nothing if neither a result nor her notes can differ. A new preset is told apart from the
/// baseline.
std::string HistoryKeeper::changeSinceRecorded(const Preset& preset) const
{
    const Registry& registry = *m_document.model().describe().registry;
    const std::optional<int> recorded = findById(m_recorded, preset.id);
    const Preset& before = recorded ? m_recorded[*recorded] : m_document.baseline();
    if (registry.effectOfChange(before.knobs, preset.knobs) >= Effect::Rerun) {
        return join(registry.describeChanges(before.knobs, preset.knobs), "; ");
    }
    return hasOwnNotes(preset, m_document.game()) && preset.notes != before.notes ? notesEdited
                                                                                  : "";
}

/// In the rules that are played. More seeds or players only measure the same thing again.
std::string HistoryKeeper::scenarioChange() const
{
    const Scenario& scenario = m_document.setup().scenario;
    const ModelDescription& model = m_document.model().describe();
    std::vector<std::string> changes;
    if (scenario.model != m_recordedScenario.model) {
        changes.push_back(fmt::format(
            "Model: {} → {}", m_document.game().model(m_recordedScenario.model).describe().name,
            model.name));
    }
    const KnobValues& before = m_recordedScenario.overrides;
    if (model.registry->effectOfChange(before, scenario.overrides) >= Effect::Rerun) {
        for (const std::string& change :
             model.registry->describeChanges(before, scenario.overrides)) {
            changes.push_back(change + " for all presets");
        }
    }
    return join(changes, "; ");
}

std::vector<HistoryEntry> HistoryKeeper::unsettled() const
{
    std::vector<HistoryEntry> entries;
    const Question request = questionFor(m_document.setup());
    for (const Preset& preset : request.presets) {
        std::vector<std::string> changes{preset.id == m_document.candidate().id ? scenarioChange()
                                                                                : "",
                                         changeSinceRecorded(preset)};
        if (std::erase(changes, "") < 2) {
            entries.push_back({join(changes, "; "), preset, m_document.setup().scenario,
                               m_document.model().describe().revision});
        }
    }
    return entries;
}

void HistoryKeeper::recordSettled()
{
    if (!m_results.isFinal() || m_document.isMidGesture()) {
        return;
    }
    const Comparison& comparison = *m_results.comparison();
    completeSavedEntries(comparison);
    for (HistoryEntry& entry : unsettled()) {
        m_document.addHistory(withResult(std::move(entry), comparison));
    }
    m_recorded = m_document.setup().presets;
    m_recordedScenario = m_document.setup().scenario;
    takeRipenedVerdicts();
}

void HistoryKeeper::takeRipenedVerdicts()
{
    const ComparisonPtr all = m_ripener.finalRuns();
    const std::vector<HistoryEntry>& history = m_document.history();
    for (std::size_t place = 1; all && place < all->presets.size(); ++place) {
        const Preset& preset = all->presets[place];
        const ComparisonPtr runs = m_ripener.finalRunsOf(preset.id);
        const auto latest =
            std::find_if(history.rbegin(), history.rend(),
                         [&](const HistoryEntry& entry) { return entry.preset.id == preset.id; });
        if (latest != history.rend() && latest->preset.knobs == preset.knobs &&
            latest->scenario == m_document.setup().scenario &&
            (latest->judgedBy != runs->model.id || latest->seeds < runs->seedCount())) {
            m_document.replaceHistory(static_cast<int>(history.rend() - latest) - 1,
                                      withResult(*latest, *runs));
        }
    }
}

void HistoryKeeper::completeSavedEntries(const Comparison& comparison)
{
    const Setup& setup = m_document.setup();
    const std::vector<HistoryEntry>& history = m_document.history();
    for (int index = static_cast<int>(history.size()) - 1;
         index >= 0 && history[index].verdict.empty(); --index) {
        const HistoryEntry& entry = history[index];
        if (entry.scenario == setup.scenario &&
            std::ranges::count(setup.presets, entry.preset) > 0) {
            m_document.replaceHistory(index, withResult(entry, comparison));
        }
    }
}

/// With the notes that were written on it afterwards, if it had none then.
Preset HistoryKeeper::presetOf(int entry) const
{
    const std::vector<HistoryEntry>& history = m_document.history();
    Preset preset = history[entry].preset;
    const auto later =
        std::find_if(history.rbegin(), history.rend() - entry, [&](const auto& other) {
            return other.preset.id == preset.id && other.preset.name == preset.name &&
                   hasOwnNotes(other.preset, m_document.game());
        });
    if (!hasOwnNotes(preset, m_document.game()) && later != history.rend() - entry) {
        preset.notes = later->preset.notes;
    }
    return preset;
}

void HistoryKeeper::restore(int entry)
{
    HistoryEntry past = m_document.history()[entry];
    past.preset = presetOf(entry);
    m_document.edit(tr("Restore from history"), [&](Setup& setup) {
        setup.scenario = past.scenario;
        // Its colour may since have passed to another preset, which must not be overwritten.
        const std::optional<int> index = findById(setup.presets, past.preset.id);
        const bool samePreset = index && (setup.presets[*index].name == past.preset.name ||
                                          (!isBundled(setup.presets[*index], m_document.game()) &&
                                           index == m_document.selected()));
        if (samePreset) {
            setKnobs(setup, *index, past.preset.knobs);
            // Going back to older values does not take away what she has written since.
            if (Preset& preset = setup.presets[*index];
                hasOwnNotes(past.preset, m_document.game()) &&
                (past.change == notesEdited || !hasOwnNotes(preset, m_document.game()))) {
                preset.notes = past.preset.notes;
            }
        } else {
            addPreset(setup, past.preset);
        }
    });
}

void HistoryKeeper::makePreset(int entry)
{
    const Preset past = presetOf(entry);
    m_document.edit(tr("Preset from history"), [&](Setup& setup) {
        addPreset(setup, copyOf(past, past.name, m_document.game()));
    });
}

} // namespace soundcheck
