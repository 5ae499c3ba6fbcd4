#pragma once

#include "model/knobs/entry_table.h"
#include "views/knobs/knob_row.h"
#include "views/knobs/knob_text.h"
#include "views/knobs/scenario_hold.h"

#include <set>

namespace soundcheck {

/// Where the knob panel lists a knob.
enum class Listing { Hidden, Advanced, Shown };

/// What the knob panel has been told, and what follows from it for each knob.
struct KnobSheet {
    ModelDescription model;
    bool anyModel = false; ///< Another model takes over for a knob that this one does not read.
    KnobValues values;
    KnobValues baseline;
    std::map<std::string, std::string, std::less<>> designersNotes; ///< By knob id.
    int colour = 0;
    int baselineColour = 0;
    Scenario scenario;
    ScenarioHolds holds;

    std::vector<EntryTable> tables;
    /// The cells of the large tables, which are listed only if they are sought or few have changed.
    std::set<const Knob*> leftToTables;
    int changedInTables = 0; ///< Among those.

    /// How the search finds each knob, by its place in the registry. Empty with no search.
    std::vector<Match> found;
    bool changedOnly = false;
    /// The knob last edited or asked for. It stays listed, so that a row never vanishes from under
    /// the pointer as it passes the baseline's value.
    const Knob* kept = nullptr;

    /// Call these after a change of registry, and of values.
    void findTables();
    void countChangesInTables();

    bool isFiltering() const { return changedOnly || !found.empty(); }
    void search(const QString& words);
    Match bestMatchIn(const std::string& category) const;

    bool isChanged(const Knob& knob) const;
    Listing listingOf(const Knob& knob) const;
    KnobRowState stateOf(const Knob& knob, const QLocale& locale) const;
};

} // namespace soundcheck
