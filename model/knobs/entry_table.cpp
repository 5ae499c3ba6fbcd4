#include "model/knobs/entry_table.h"

#include <algorithm>
#include <set>

namespace soundcheck {
namespace {

constexpr std::size_t mostCellsAsSliders = 24;

/// The place of a name among those seen so far, where a new one goes last.
class Places {
public:
    int of(std::string_view name)
    {
        return m_places.emplace(name, static_cast<int>(m_places.size())).first->second;
    }

private:
    std::map<std::string_view, int> m_places;
};

void addCell(EntryTable& table, const Knob& knob, int row, int column)
{
    if (row == std::ssize(table.rows)) {
        table.rows.push_back({knob.row, knob.row});
    }
    if (column == std::ssize(table.columns)) {
        table.columns.push_back({knob.column, knob.unit});
    }
    if (table.rows[row].cells.emplace(column, &knob).second &&
        table.columns[column].unit != knob.unit) {
        table.columns[column].unit.clear();
    }
}

/// "Bat" for an entry with a knob called "Bat: speed". Empty if it has no such label.
std::string titleInLabels(const EntryTable::Entry& entry)
{
    for (const auto& [column, knob] : entry.cells) {
        if (const std::size_t colon = knob->label.find(": "); colon != std::string::npos) {
            return knob->label.substr(0, colon);
        }
    }
    return {};
}

/// Only if the labels give every row a title of its own.
void takeTitlesFromLabels(EntryTable& table)
{
    std::set<std::string> titles;
    for (const EntryTable::Entry& entry : table.rows) {
        titles.insert(titleInLabels(entry));
    }
    if (titles.size() == table.rows.size() && !titles.contains("")) {
        for (EntryTable::Entry& entry : table.rows) {
            entry.title = titleInLabels(entry);
        }
    }
}

} // namespace

std::string EntryTable::Field::title() const
{
    return unit.empty() ? id : id + " (" + unit + ")";
}

const Knob* EntryTable::at(int row, int column) const
{
    const auto found = rows[row].cells.find(column);
    return found == rows[row].cells.end() ? nullptr : found->second;
}

std::vector<const Knob*> EntryTable::knobs() const
{
    std::vector<const Knob*> all;
    for (const Entry& entry : rows) {
        for (const auto& [column, knob] : entry.cells) {
            all.push_back(knob);
        }
    }
    return all;
}

bool EntryTable::isLarge() const
{
    return knobs().size() > mostCellsAsSliders;
}

int EntryTable::countChanged(const KnobValues& values, const KnobValues& baseline) const
{
    return static_cast<int>(std::ranges::count_if(knobs(), [&](const Knob* knob) {
        return valueOf(*knob, values) != valueOf(*knob, baseline);
    }));
}

std::vector<EntryTable> entryTablesOf(const std::shared_ptr<const Registry>& registry)
{
    std::vector<EntryTable> tables;
    Places tablePlaces;
    std::map<int, std::pair<Places, Places>> rowsAndColumns;
    for (const Knob& knob : registry->knobs()) {
        if (knob.table.empty() || knob.row.empty() || knob.column.empty()) {
            continue;
        }
        const int place = tablePlaces.of(knob.table);
        if (place == std::ssize(tables)) {
            tables.push_back({.name = knob.table, .registry = registry});
        }
        auto& [rows, columns] = rowsAndColumns[place];
        addCell(tables[place], knob, rows.of(knob.row), columns.of(knob.column));
    }
    std::ranges::for_each(tables, takeTitlesFromLabels);
    return tables;
}

} // namespace soundcheck
