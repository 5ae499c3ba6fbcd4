#include "views/tables/table_contents.h"

#include <algorithm>

namespace soundcheck {

EntryTable::Field TableContents::heading(int column) const
{
    return isMeasured(column) ? EntryTable::Field{measured[column].title, measured[column].unit}
                              : table.columns[column - firstField()];
}

const Knob* TableContents::knobAt(int entry, int column) const
{
    return isMeasured(column) ? nullptr : table.at(entry, column - firstField());
}

MeasuredValue TableContents::numberAt(int entry, int column) const
{
    if (isMeasured(column)) {
        const auto found = measured[column].values.find(table.rows[entry].id);
        return found == measured[column].values.end() ? MeasuredValue() : found->second;
    }
    const Knob* knob = knobAt(entry, column);
    if (knob == nullptr) {
        return {};
    }
    const KnobValue& value = valueOf(*knob, preset.knobs);
    if (const bool* on = std::get_if<bool>(&value)) {
        return {*on ? 1.0 : 0.0};
    }
    return {std::holds_alternative<double>(value) ? std::get<double>(value) : missing};
}

bool TableContents::isChanged(const Knob& knob) const
{
    return valueOf(knob, preset.knobs) != valueOf(knob, baseline);
}

bool TableContents::hasChange(int entry) const
{
    return std::ranges::any_of(table.rows[entry].cells,
                               [this](const auto& cell) { return isChanged(*cell.second); });
}

} // namespace soundcheck
