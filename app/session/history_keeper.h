#pragma once

#include "app/session/ripener.h"

namespace soundcheck {

/// Adds each settled edit to the document's history once its result is known, and brings one back.
class HistoryKeeper : public QObject {
public:
    HistoryKeeper(Document& document, Results& results, Ripener& ripener,
                  QObject* parent = nullptr);

    /// Into the preset that it was made on, with the scenario of the time.
    void restore(int entry);
    void makePreset(int entry);
    /// The latest result of an entry's preset, or if that has gone, of the selected one. Nothing
    /// while there is none.
    std::optional<HistoryEntry> todaysOf(int entry) const;
    /// The edits that still wait for their results, as entries without any. A workspace is saved
    /// with these, and they get their results once it is open again.
    std::vector<HistoryEntry> unsettled() const;

private:
    void takeUpWorkspace();
    void recordSettled();
    /// Gives the latest entries of the presets the verdict that has replaced their forecast.
    void takeRipenedVerdicts();
    void completeSavedEntries(const Comparison& comparison);
    std::string scenarioChange() const;
    Preset presetOf(int entry) const;
    std::string changeSinceRecorded(const Preset& preset) const;

    Document& m_document;
    Results& m_results;
    Ripener& m_ripener;
    std::vector<Preset> m_recorded; ///< As the history last saw them.
    Scenario m_recordedScenario;
};

} // namespace soundcheck
