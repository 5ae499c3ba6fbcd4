#pragma once

#include "app/session/results.h"

namespace soundcheck {

/// Adds each settled edit to the document's history once its result is known, and brings one back.
class HistoryKeeper : public QObject {
public:
    HistoryKeeper(Document& document, Results& results, QObject* parent = nullptr);

    /// Into the preset that it was made on, with the scenario of the time.
    void restore(int entry);
    void makePreset(int entry);

private:
    void recordSettled();
    std::string changeSinceRecorded(const Preset& preset) const;

    Document& m_document;
    Results& m_results;
    std::map<int, KnobValues> m_recorded; ///< By colour.
};

} // namespace soundcheck
