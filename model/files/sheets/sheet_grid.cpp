#include "model/files/sheets/sheet_grid.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/files/sheets/cell_value.h"
#include "model/files/sheets/delimited_text.h"
#include "model/files/sheets/units.h"
#include "model/knobs/knob_settings.h"

#include <algorithm>

namespace soundcheck {
namespace {

/// The row or the column that names the most knobs.
class Tally {
public:
    void add(int line, const Knob* knob, int weight)
    {
        // A knob counts once, though a line may have both its id and its label.
        int& counted = m_counted[{line, knob}];
        const int total = m_totals[line] += std::max(0, weight - counted);
        counted = std::max(counted, weight);
        if (total > m_bestWeight) {
            m_bestWeight = total;
            m_bestLine = line;
        }
    }

    int bestLine() const { return m_bestLine; }
    int bestWeight() const { return m_bestWeight; }

private:
    std::map<std::pair<int, const Knob*>, int> m_counted;
    std::map<int, int> m_totals;
    int m_bestLine = 0;
    int m_bestWeight = 0;
};

/// Whether some knob has a value to its right. A lone knob shows in no other way how a sheet runs.
bool hasValues(const std::vector<SheetRow>& rows, int knobColumn, const KnobNames& names)
{
    return std::ranges::any_of(rows, [&](const SheetRow& row) {
        return names.find(row.at(knobColumn)) != nullptr &&
               std::ranges::any_of(row.cells, [&](const SheetCell& cell) {
                   return cell.column > knobColumn && names.mightBeValue(cell);
               });
    });
}

} // namespace

std::string_view inLastBrackets(std::string_view text)
{
    const std::size_t opening = text.find_last_of("([");
    if (opening == std::string_view::npos || !(text.ends_with(')') || text.ends_with(']'))) {
        return {};
    }
    return trimmed(text.substr(opening + 1, text.size() - opening - 2));
}

KnobNames::KnobNames(const Registry& registry)
    : m_registry(registry),
      m_valueWords{"true", "false", "on", "off", "yes", "no"}
{
    for (const Knob& knob : registry.knobs()) {
        const auto [entry, isNew] = m_byLabel.emplace(lowerCase(knob.label), &knob);
        entry->second = isNew ? &knob : nullptr;
        for (const std::string& option : knob.options) {
            m_valueWords.insert(lowerCase(option));
        }
    }
}

const Knob* KnobNames::findExactly(std::string_view name) const
{
    // A lone asterisk marks a footnote.
    if (const auto knobs = findKnobs(m_registry, name); !knobs.empty() && trimmed(name) != "*") {
        return knobs.front();
    }
    const auto found = m_byLabel.find(lowerCase(trimmed(name)));
    return found == m_byLabel.end() ? nullptr : found->second;
}

const Knob* KnobNames::find(std::string_view cell) const
{
    const Knob* knob = findExactly(cell);
    if (knob != nullptr || inLastBrackets(cell).empty()) {
        return knob;
    }
    // Other words in brackets, such as "(old)", may mean that the row is not to count.
    knob = findExactly(cell.substr(0, cell.find_last_of("([")));
    const std::string_view unit = inLastBrackets(cell);
    return knob != nullptr && (isKnownUnit(unit) || conversion(unit, knob->unit)) ? knob : nullptr;
}

std::vector<const Knob*> KnobNames::requireAll(std::string_view cell) const
{
    const Knob* knob = find(cell);
    if (knob == nullptr) {
        return trimmed(cell) == "*" ? std::vector{&m_registry.require(cell)}
                                    : requireKnobs(m_registry, cell);
    }
    const std::string_view name =
        unitAfter(cell).empty() ? cell : cell.substr(0, cell.find_last_of("(["));
    return wildcardsIn(name) > 0 ? findKnobs(m_registry, name) : std::vector{knob};
}

std::string_view KnobNames::unitAfter(std::string_view cell) const
{
    return findExactly(cell) != nullptr ? "" : inLastBrackets(cell);
}

int KnobNames::weightOf(std::string_view cell) const
{
    if (m_registry.find(cell) != nullptr) {
        return 3;
    }
    if (find(cell) != nullptr) {
        return 2;
    }
    return equalIgnoringCase(cell, "knob") || equalIgnoringCase(cell, "id") ? 1 : 0;
}

bool KnobNames::mightBeValue(const SheetCell& cell) const
{
    const bool isColour = cell.text.starts_with('#') && cell.text.size() == 7;
    return isColour || m_valueWords.contains(lowerCase(cell.text)) || standsForNumber(cell);
}

std::string SheetGrid::cellName(int row, int column) const
{
    return soundcheck::cellName(turned ? column : row, turned ? row : column);
}

std::string SheetGrid::rowName(int row) const
{
    return turned ? soundcheck::columnName(row) : std::to_string(row + 1);
}

std::string SheetGrid::columnName(int column) const
{
    return turned ? std::to_string(column + 1) : soundcheck::columnName(column);
}

SheetGrid gridOf(std::vector<SheetRow> rows, const KnobNames& names)
{
    const auto isValue = [&](const SheetRow& row) {
        return row.cells.size() == 1 && names.mightBeValue(row.cells.front());
    };
    const bool isOneKnobOverValues =
        rows.size() > 1 && std::all_of(rows.begin() + 1, rows.end(), isValue);
    Tally down;
    Tally across;
    for (const SheetRow& row : rows) {
        for (const SheetCell& cell : row.cells) {
            // A knob alone in its row reads the same with any separator, and so proves none.
            const bool proves = row.cells.size() > 1 || cell.column > 0 || isOneKnobOverValues;
            if (const int weight = proves ? names.weightOf(cell.text) : 0; weight > 0) {
                const Knob* knob = names.find(cell.text);
                down.add(cell.column, knob, weight);
                across.add(row.index, knob, knob != nullptr ? weight : 0);
            }
        }
    }
    if (across.bestWeight() > 0 && !hasValues(rows, down.bestLine(), names)) {
        if (auto turned = transposed(rows); hasValues(turned, across.bestLine(), names)) {
            return {std::move(turned), '\0', true, across.bestLine(), across.bestWeight()};
        }
    }
    if (across.bestWeight() > down.bestWeight()) {
        return {transposed(rows), '\0', true, across.bestLine(), across.bestWeight()};
    }
    return {std::move(rows), '\0', false, down.bestLine(), down.bestWeight()};
}

SheetGrid gridOf(std::string_view text, const KnobNames& names)
{
    SheetGrid best;
    std::optional<InputError> openQuote;
    for (const char separator : {'\t', ';', ',', '|'}) {
        // A single column has no separator, and is read as if it had tabs.
        if (separator != '\t' && text.find(separator) == std::string_view::npos) {
            continue;
        }
        try {
            if (SheetGrid grid = gridOf(splitCells(text, separator), names);
                grid.weight > best.weight) {
                best = std::move(grid);
                best.separator = separator;
            }
        } catch (const InputError& error) {
            openQuote = error;
        }
    }
    if (best.weight == 0 && openQuote) {
        throw InputError(*openQuote);
    }
    return best;
}

} // namespace soundcheck
