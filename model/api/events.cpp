#include "model/api/events.h"

#include "model/base/lists.h"
#include "model/base/text.h"

#include <algorithm>

namespace soundcheck {
namespace {

/// More would not fit a menu.
constexpr std::size_t mostValuesLearnt = 60;

void learnField(EventType& type, const std::string& name, const KnobValue& value)
{
    auto field = std::ranges::find(type.fields, name, &EventField::id);
    if (field == type.fields.end()) {
        field = type.fields.insert(field, {.id = name, .hasOtherValues = true});
    }
    if (const auto* text = std::get_if<std::string>(&value)) {
        field->isText = true;
        if (field->values.size() < mostValuesLearnt) {
            addOnce(field->values, *text);
        }
    }
}

} // namespace

EventLog::Word EventLog::wordFor(std::string_view text)
{
    const std::size_t hash = std::hash<std::string_view>()(text);
    for (auto [known, last] = m_wordsByHash.equal_range(hash); known != last; ++known) {
        if (m_words[known->second] == text) {
            return known->second;
        }
    }
    m_words.emplace_back(text);
    return m_wordsByHash.emplace(hash, static_cast<Word>(m_words.size()) - 1)->second;
}

void EventLog::add(double time, int wave, std::string_view kind)
{
    m_rows.push_back({time, wave, wordFor(kind), m_cells.size()});
    end = std::max(end, time);
}

void EventLog::set(std::string_view field, double number)
{
    m_cells.push_back({wordFor(field), noWord, number});
}

void EventLog::set(std::string_view field, std::string_view text)
{
    m_cells.push_back({wordFor(field), wordFor(text)});
}

std::size_t EventLog::endOfCells(std::size_t event) const
{
    return event + 1 < m_rows.size() ? m_rows[event + 1].firstCell : m_cells.size();
}

EventLog::Value EventLog::field(std::size_t event, std::string_view name) const
{
    if (name == "kind") {
        return std::string_view(kind(event));
    }
    if (name == "wave") {
        return static_cast<double>(wave(event));
    }
    if (name == "t") {
        return time(event);
    }
    for (std::size_t at = m_rows[event].firstCell; at < endOfCells(event); ++at) {
        if (const Cell& cell = m_cells[at]; m_words[cell.name] == name) {
            return cell.text == noWord ? Value(cell.number)
                                       : Value(std::string_view(m_words[cell.text]));
        }
    }
    return name == "minute" ? Value(time(event) / 60) : Value();
}

KnobValues EventLog::fields(std::size_t event) const
{
    KnobValues own;
    for (std::size_t at = m_rows[event].firstCell; at < endOfCells(event); ++at) {
        const Cell& cell = m_cells[at];
        own[m_words[cell.name]] =
            cell.text == noWord ? KnobValue(cell.number) : KnobValue(m_words[cell.text]);
    }
    return own;
}

std::size_t EventLog::bytes() const
{
    constexpr std::size_t bytesForWord = 96;
    std::size_t total = m_rows.capacity() * sizeof(Row) + m_cells.capacity() * sizeof(Cell);
    for (const std::string& word : m_words) {
        total += bytesForWord + word.size();
    }
    return total;
}

const std::vector<EventField>& commonFields()
{
    static const std::vector<EventField> fields{{"kind", true}, {"wave"}, {"minute"}, {"t"}};
    return fields;
}

const EventType* findType(const std::vector<EventType>& types, std::string_view kind)
{
    const auto found = std::ranges::find_if(
        types, [&](const EventType& type) { return equalIgnoringCase(type.kind.id, kind); });
    return found == types.end() ? nullptr : &*found;
}

EventKind kindCalled(const std::string& id)
{
    static const std::map<std::string, EventRole> roles{
        {"gain", EventRole::Gain}, {"loss", EventRole::Loss}, {"wave", EventRole::Round}};
    const auto role = roles.find(id);
    return {id, capitalised(id), role == roles.end() ? EventRole::Plain : role->second};
}

void learnTypes(std::vector<EventType>& types, const EventLog& log)
{
    for (std::size_t event = 0; event < log.size(); ++event) {
        auto type = std::ranges::find(types, log.kind(event),
                                      [](const EventType& each) -> auto& { return each.kind.id; });
        if (type == types.end()) {
            type = types.insert(type, {kindCalled(log.kind(event))});
        }
        for (const auto& [name, value] : log.fields(event)) {
            learnField(*type, name, value);
        }
    }
}

} // namespace soundcheck
