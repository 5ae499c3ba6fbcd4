#pragma once

#include "model/files/sheets/cells.h"
#include "model/knobs/registry.h"

#include <set>

// Finding the knobs among a sheet's cells.
namespace soundcheck {

/// Finds a knob by its id, or by its label if no other has the same. Either may have a unit after
/// it, in brackets. An id with wildcards finds the first that it matches.
class KnobNames {
public:
    explicit KnobNames(const Registry& registry);

    const Knob* find(std::string_view cell) const;
    /// Every knob that the cell names. Throws an InputError if there is none.
    std::vector<const Knob*> requireAll(std::string_view cell) const;
    /// The unit after a knob's name, or nothing.
    std::string_view unitAfter(std::string_view cell) const;
    /// How plainly the cell names a knob. Ids count for more than labels.
    int weightOf(std::string_view cell) const;
    /// Whether the cell might be a value of some knob.
    bool mightBeValue(const SheetCell& cell) const;

private:
    const Knob* findExactly(std::string_view name) const;

    const Registry& m_registry;
    std::map<std::string, const Knob*> m_byLabel;
    std::set<std::string> m_valueWords;
};

/// What is in the brackets that end the text, or nothing.
std::string_view inLastBrackets(std::string_view text);

/// A sheet's cells with a knob in each row. A sheet that has one in each column is turned round,
/// and only the names of its places tell.
struct SheetGrid {
    std::vector<SheetRow> rows;
    char separator = '\0'; ///< None in a workbook.
    bool turned = false;
    int knobColumn = 0;
    int weight = 0; ///< How plainly that column names knobs. At 0 none does.

    /// "cell C7", as the author sees it.
    std::string cellName(int row, int column) const;
    /// What a row and a column of the grid are to the author.
    std::string_view rowWord() const { return turned ? "column" : "row"; }
    std::string_view columnWord() const { return turned ? "row" : "column"; }
    /// "7" or "C".
    std::string rowName(int row) const;
    std::string columnName(int column) const;
};

SheetGrid gridOf(std::vector<SheetRow> rows, const KnobNames& names);
/// The separator is the one with which the cells name the most knobs.
SheetGrid gridOf(std::string_view text, const KnobNames& names);

} // namespace soundcheck
