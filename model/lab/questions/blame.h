#pragma once

#include "model/lab/questions/run_visits.h"

namespace soundcheck {

/// Which events to total, and by what.
struct BlameSubject {
    std::string events;          ///< A filter, such as "knockout" or "kind:fall wave:1..4".
    std::vector<std::string> by; ///< Fields.
    std::string sum;             ///< A field to add up. With none, the events are counted.
    /// The kind that counts the chances. By default the model's own choice, and "" for none.
    std::optional<std::string> per;

    bool operator==(const BlameSubject&) const = default;
};

/// One value of the fields, on one track.
struct BlameFigure {
    Summary perRun;
    double share = missing; ///< Of the track's total.
    Summary perChance;      ///< All its events over all its chances. Its count is of chances.
    /// From the first preset. Unset for that one, and under a filter.
    std::optional<Difference> change;
    /// A run with a middling number of them, and the second of its first.
    std::optional<std::pair<int, double>> example;
};

struct BlameRow {
    std::string value;                ///< "wolf, adult"
    std::vector<KnobValue> values;    ///< Of each field. Empty for a row that gathers several.
    std::vector<BlameFigure> figures; ///< By track.
};

/// Each event is in exactly one row, so the rows add up to the total.
struct Blame {
    Coverage coverage;
    BlameSubject subject;   ///< As the model spells it, with `per` settled.
    std::string label;      ///< "Knockout", or the filter itself.
    bool isOrdered = false; ///< Its one field is a number. Otherwise the largest row is first.
    std::vector<BlameRow> rows;
    BlameRow total;
};

/// Throws an InputError that names an unknown kind or field, and Cancelled.
Blame measureBlame(const Lab& lab, const Inquiry& inquiry, const BlameSubject& subject);

/// Throws that InputError, as far as the model lists its events.
void checkBlame(const BlameSubject& subject, const ModelDescription& model);

/// What is most worth asking first. It has no events if the model has none.
BlameSubject usualBlame(const std::vector<EventType>& types);

} // namespace soundcheck
