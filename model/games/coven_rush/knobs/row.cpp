#include "model/games/coven_rush/knobs/row.h"

#include <algorithm>

namespace soundcheck {

int optionIndex(const Knob& knob, const KnobValue& value)
{
    const auto found = std::ranges::find(knob.options, std::get<std::string>(value));
    return static_cast<int>(found - knob.options.begin());
}

Row& Row::help(std::string sentence)
{
    knob.help = std::move(sentence);
    return *this;
}

Row& Row::unit(std::string name)
{
    knob.unit = std::move(name);
    return *this;
}

Row& Row::bundle(std::string name)
{
    knob.bundle = std::move(name);
    return *this;
}

Row& Row::inTable(std::string table, std::string_view entry, std::string_view column)
{
    knob.table = std::move(table);
    knob.row = entry;
    knob.column = column;
    return *this;
}

Row& Row::basic()
{
    knob.advanced = false;
    return *this;
}

Row& Row::midRun()
{
    knob.midRun = true;
    return *this;
}

Row& Row::role(Role value)
{
    knob.role = value;
    return *this;
}

Row& Row::group(ApplyGroup value)
{
    knob.applyGroup = value;
    return *this;
}

Row& Row::readBy(std::vector<std::string> models)
{
    knob.models = std::move(models);
    return *this;
}

Row& Row::inFile(std::string file, std::string key)
{
    knob.gameFile = std::move(file);
    knob.gameKey = key.empty() ? knob.id : std::move(key);
    return *this;
}

Row& Row::inTuning(std::string key)
{
    return inFile("tuning.json", std::move(key));
}

void KnobTable::category(std::string name, ApplyGroup group)
{
    m_category = std::move(name);
    m_group = group;
}

Row& KnobTable::slider(std::string id, std::string label, double value, Span span, Field field)
{
    Knob knob{.id = std::move(id),
              .label = std::move(label),
              .control = Control::Slider,
              .defaultValue = value,
              .min = span.min,
              .max = span.max,
              .step = span.step,
              .lowLimit = span.lowLimit,
              .highLimit = span.highLimit,
              .whole = field.whole};
    return add(std::move(knob), std::move(field));
}

Row& KnobTable::toggle(std::string id, std::string label, bool value, Field field)
{
    return add({.id = std::move(id),
                .label = std::move(label),
                .control = Control::Toggle,
                .defaultValue = value},
               std::move(field));
}

Row& KnobTable::dropdown(std::string id, std::string label, std::string value,
                         std::vector<std::string> options, Field field)
{
    return add({.id = std::move(id),
                .label = std::move(label),
                .control = Control::Dropdown,
                .defaultValue = std::move(value),
                .options = std::move(options)},
               std::move(field));
}

Row& KnobTable::colour(std::string id, std::string label, std::string value, Field field)
{
    return add({.id = std::move(id),
                .label = std::move(label),
                .control = Control::Colour,
                .defaultValue = std::move(value)},
               std::move(field));
}

Row& KnobTable::add(Knob knob, Field field)
{
    knob.category = m_category;
    knob.applyGroup = m_group;
    knob.models = m_models;
    knob.role = effectOf(m_group) == Effect::Repaint ? Role::Display : Role::GameRule;
    return m_rows.emplace_back(Row{std::move(knob), std::move(field)});
}

} // namespace soundcheck
