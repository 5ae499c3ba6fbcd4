#include "model/lab/measures/completion.h"

#include "model/base/lists.h"
#include "model/base/text.h"
#include "model/lab/measures/formula.h"

#include <algorithm>

namespace soundcheck {
namespace {

using Words = std::vector<std::string>;

Words namesOutsideQuotes(const ModelDescription& model)
{
    Words words;
    for (const MetricInfo& metric : model.metrics) {
        words.push_back(metricInFormula(metric.id));
    }
    for (const std::string& function : Formula::functionNames()) {
        words.push_back(function + "(");
    }
    return words;
}

/// Of the kinds that the filter names so far, or of all if it names none.
std::vector<EventField> fieldsInReach(std::string_view filter, const ModelDescription& model)
{
    const auto isNamed = [&](const EventType& type) {
        return std::ranges::any_of(split(filter, ' '), [&](const std::string& word) {
            return std::ranges::count(split(word.substr(word.find(':') + 1), ','), type.kind.id) >
                   0;
        });
    };
    const bool namesAny = std::ranges::any_of(model.events, isNamed);
    std::vector<EventField> fields = commonFields();
    for (const EventType& type : model.events) {
        fields.front().values.push_back(type.kind.id);
        if (!namesAny || isNamed(type)) {
            fields.insert(fields.end(), type.fields.begin(), type.fields.end());
        }
    }
    return fields;
}

/// `filter` ends where the word begins.
Words namesInFilter(std::string_view filter, const ModelDescription& model)
{
    const std::string_view term = filter.substr(filter.rfind(' ') + 1);
    const std::size_t colon = term.find(':');
    Words words;
    for (const EventField& field : fieldsInReach(filter, model)) {
        if (colon == std::string_view::npos) {
            words.push_back(field.id + ":");
        } else if (field.id == term.substr(0, colon)) {
            for (const std::string& value : field.values) {
                words.push_back(patternTerm("", value).substr(1));
            }
        }
    }
    return words;
}

Words namesInQuotes(std::string_view before, std::string_view inside, const ModelDescription& model)
{
    const auto opens = [&](std::string_view call) { return trimmed(before).ends_with(call); };
    Words words;
    if (opens("at(") || opens("peak(") || opens("mean(")) {
        std::ranges::transform(model.series, std::back_inserter(words), &SeriesInfo::id);
    } else if (opens("metric(")) {
        std::ranges::transform(model.metrics, std::back_inserter(words), &MetricInfo::id);
    } else if (opens("sum(")) {
        for (const EventField& field : fieldsInReach({}, model)) {
            if (field.id != "kind" && field.values.empty()) {
                words.push_back(field.id);
            }
        }
    } else {
        words = namesInFilter(inside, model);
    }
    return words;
}

} // namespace

FormulaCompletion completeFormula(std::string_view typed, std::span<const ModelDescription> models)
{
    const bool isInQuotes = std::ranges::count(typed, '"') % 2 == 1;
    const std::size_t quote = typed.rfind('"');
    FormulaCompletion completion{typed.find_last_of(isInQuotes ? "\" :,!" : "\" (),+-*/^<>=!&|") +
                                 1};
    const std::string begun = lowerCase(typed.substr(completion.start));
    if (!isInQuotes && begun.empty()) {
        return completion;
    }
    for (const ModelDescription& model : models) {
        const Words words =
            isInQuotes ? namesInQuotes(typed.substr(0, quote),
                                       typed.substr(quote + 1, completion.start - quote - 1), model)
                       : namesOutsideQuotes(model);
        for (const std::string& word : words) {
            if (const std::string lower = lowerCase(word);
                lower.starts_with(begun) || lower.starts_with("'" + begun)) {
                addOnce(completion.words, word);
            }
        }
    }
    if (std::ranges::count(completion.words, typed.substr(completion.start)) > 0) {
        completion.words.clear();
    }
    return completion;
}

} // namespace soundcheck
