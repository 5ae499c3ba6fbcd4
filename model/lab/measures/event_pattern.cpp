#include "model/lab/measures/event_pattern.h"

#include "model/base/lists.h"
#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

/// Splits at each separator that is not in single quotes, and drops empty parts.
std::vector<Excerpt> partsOutsideQuotes(Excerpt whole, char separator)
{
    std::vector<Excerpt> parts;
    std::size_t start = 0;
    bool isQuoted = false;
    for (std::size_t at = 0; at <= whole.text.size(); ++at) {
        const bool isEnd = at == whole.text.size();
        isQuoted = isQuoted != (!isEnd && whole.text[at] == '\'');
        if (isEnd || (whole.text[at] == separator && !isQuoted)) {
            if (at > start) {
                parts.push_back(whole.part(start, at - start));
            }
            start = at + 1;
        }
    }
    return parts;
}

std::string_view withoutQuotes(std::string_view text)
{
    const bool isQuoted = text.size() > 1 && text.starts_with('\'') && text.ends_with('\'');
    return isQuoted ? text.substr(1, text.size() - 2) : text;
}

[[noreturn]] void refuseName(Excerpt name, const std::string& lack, std::vector<std::string> known)
{
    constexpr std::size_t mostListed = 20;
    const std::string suggestion = didYouMean(withoutQuotes(name.text), known);
    const std::string choices =
        known.empty()
            ? ""
            : " Choose " + listInWords(cutShort(std::move(known), mostListed, "other"), "or") + ".";
    throw FormulaError(name, fmt::format("{} {}.{}{}", lack, inQuotes(withoutQuotes(name.text)),
                                         suggestion, choices));
}

std::string kindIn(Excerpt name, const ModelDescription& model)
{
    if (const EventType* type = findType(model.events, withoutQuotes(name.text))) {
        return type->kind.id;
    }
    if (model.listsEvents) {
        std::vector<std::string> known;
        known.reserve(model.events.size());
        for (const EventType& type : model.events) {
            known.push_back(type.kind.id);
        }
        refuseName(name, fmt::format("the {} has no events of the kind", model.name), known);
    }
    return lowerCase(withoutQuotes(name.text));
}

std::string textValueIn(Excerpt value, const EventField& field)
{
    for (const std::string& known : field.values) {
        if (equalIgnoringCase(known, withoutQuotes(value.text))) {
            return known;
        }
    }
    if (!field.hasOtherValues) {
        refuseName(value, field.id + " is never", field.values);
    }
    return std::string(withoutQuotes(value.text));
}

/// Both are missing if it is neither a number nor a range.
std::pair<double, double> rangeIn(std::string_view text)
{
    const std::size_t dots = text.find("..");
    const auto end = [](std::string_view part, double ifOpen) {
        return part.empty() ? ifOpen : parseNumber(part).value_or(missing);
    };
    const double low = end(text.substr(0, dots), dots == text.npos ? missing : -HUGE_VAL);
    const double high = dots == text.npos ? low : end(text.substr(dots + 2), HUGE_VAL);
    return std::isnan(low) || std::isnan(high) ? std::pair(missing, missing) : std::pair(low, high);
}

} // namespace

std::vector<Excerpt> wordsOfPattern(Excerpt text)
{
    return partsOutsideQuotes(text, ' ');
}

std::string patternTerm(const std::string& field, const KnobValue& value)
{
    const std::string text = valueText(value);
    const bool needsQuotes = text.find_first_of(" ,!") != std::string::npos || text.empty();
    return field + ":" + (needsQuotes ? "'" + text + "'" : text);
}

EventPattern::EventPattern(Excerpt text, const ModelDescription& model)
{
    // The kinds come first, since they say which fields there are.
    std::vector<std::pair<Excerpt, Excerpt>> others;
    for (const Excerpt& word : wordsOfPattern(text)) {
        const std::size_t colon = word.text.find(':');
        const bool isBare = colon == std::string_view::npos;
        const Excerpt name = isBare ? Excerpt{"kind", word.offset} : word.part(0, colon);
        const Excerpt values = isBare ? word : word.part(colon + 1);
        if (!equalIgnoringCase(name.text, "kind")) {
            others.emplace_back(name, values);
            continue;
        }
        const Term& term = m_terms.emplace_back(termOf(name, values, model));
        if (!term.isDenied && !m_kinds.empty()) {
            throw FormulaError(word, "an event has one kind. For either of two, write kind:a,b.");
        }
        for (const Choice& choice : term.isDenied ? std::vector<Choice>() : term.choices) {
            m_kinds.push_back(choice.text);
        }
    }
    for (const auto& [name, values] : others) {
        m_terms.push_back(termOf(name, values, model));
    }
}

EventPattern::Term EventPattern::termOf(Excerpt name, Excerpt values,
                                        const ModelDescription& model) const
{
    const EventField known = field(name, model);
    Term term{.field = known.id,
              .isDenied = values.text.starts_with('!'),
              .ignoresCase = known.hasOtherValues};
    for (const Excerpt& value : partsOutsideQuotes(values.part(term.isDenied ? 1 : 0), ',')) {
        const auto [low, high] = rangeIn(value.text);
        if (!known.isText && std::isnan(low)) {
            throw FormulaError(value, fmt::format("{} is a number, and {} is not. Write it as 4, "
                                                  "4..6 or 4,6.",
                                                  known.id, inQuotes(value.text)));
        }
        if (low > high) {
            throw FormulaError(value, "this range runs backwards. Put the lower end first.");
        }
        term.choices.push_back({known.id == "kind" ? kindIn(value, model)
                                : known.isText     ? textValueIn(value, known)
                                                   : "",
                                low, high});
    }
    if (term.choices.empty()) {
        throw FormulaError(
            name, fmt::format("{0} has no value. Write {0}:VALUE, with no space.", name.text));
    }
    return term;
}

EventField EventPattern::field(Excerpt name, const ModelDescription& model) const
{
    std::vector<EventField> fields = commonFields();
    for (const EventType& type : model.events) {
        if (m_kinds.empty() || std::ranges::count(m_kinds, type.kind.id) > 0) {
            fields.insert(fields.end(), type.fields.begin(), type.fields.end());
        }
    }
    std::vector<std::string> known;
    for (const EventField& each : fields) {
        if (equalIgnoringCase(each.id, name.text)) {
            return each;
        }
        addOnce(known, each.id);
    }
    if (model.listsEvents) {
        const std::string which = m_kinds.empty() ? "" : listInWords(m_kinds) + " ";
        refuseName(name, fmt::format("the {}'s {}events have no field", model.name, which), known);
    }
    return {.id = std::string(name.text), .isText = true, .hasOtherValues = true};
}

std::string EventPattern::numberField(Excerpt name, const ModelDescription& model) const
{
    const EventField known = field(name, model);
    if (known.id == "kind" || !known.values.empty()) {
        throw FormulaError(name, fmt::format("{} is text, which has no total. Count the events "
                                             "that have one of its values instead.",
                                             known.id));
    }
    return known.id;
}

bool EventPattern::Term::holdsFor(const EventLog::Value& value) const
{
    const auto* number = std::get_if<double>(&value);
    const auto* text = std::get_if<std::string_view>(&value);
    return isDenied != std::ranges::any_of(choices, [&](const Choice& choice) {
               if (text != nullptr) {
                   return *text == choice.text ||
                          (ignoresCase && equalIgnoringCase(*text, choice.text));
               }
               return number != nullptr && *number >= choice.low && *number <= choice.high;
           });
}

bool EventPattern::matches(const EventLog& log, std::size_t event) const
{
    return std::ranges::all_of(
        m_terms, [&](const Term& term) { return term.holdsFor(log.field(event, term.field)); });
}

} // namespace soundcheck
