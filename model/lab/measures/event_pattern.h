#pragma once

#include "model/api/description.h"
#include "model/lab/measures/formula_error.h"

namespace soundcheck {

/// Which events count: `field:value` terms that must all hold. `a..b` is a range, `a,b` is either,
/// `!` before a value is any other, and a word alone is a kind.
class EventPattern {
public:
    /// Matches every event.
    EventPattern() = default;
    /// Names are checked if the model lists its events. Throws a FormulaError.
    EventPattern(Excerpt text, const ModelDescription& model);

    bool matches(const EventLog& log, std::size_t event) const;
    /// The field as the model spells it. Throws a FormulaError if no event that matches has it.
    EventField field(Excerpt name, const ModelDescription& model) const;
    /// As field(), for one that must be a number.
    std::string numberField(Excerpt name, const ModelDescription& model) const;
    /// Those that it names. With none, it takes any.
    const std::vector<std::string>& kinds() const { return m_kinds; }

private:
    struct Choice {
        std::string text;
        double low = missing; ///< If it reads as a number or a range.
        double high = missing;
    };

    struct Term {
        std::string field;
        std::vector<Choice> choices;
        bool isDenied = false;
        bool ignoresCase = false;

        bool holdsFor(const EventLog::Value& value) const;
    };

    Term termOf(Excerpt name, Excerpt values, const ModelDescription& model) const;

    std::vector<Term> m_terms;
    std::vector<std::string> m_kinds;
};

/// The words of a filter, of which those in single quotes may have spaces.
std::vector<Excerpt> wordsOfPattern(Excerpt text);
/// "species:wolf" or "place:'wolf area'".
std::string patternTerm(const std::string& field, const KnobValue& value);

} // namespace soundcheck
