#pragma once

#include "model/knobs/knob.h"

#include <cstdint>

namespace soundcheck {

/// What a kind of event means for the run, which decides how it is marked and coloured.
enum class EventRole {
    Plain,
    Round, ///< A wave or a turn begins.
    Gain,
    Loss,
    Threat,
    Turning, ///< From here the run cannot be saved.
    Branch,  ///< A knob changes.
    End,
};

struct EventKind {
    std::string id;    ///< "fall"
    std::string label; ///< "Fall"
    EventRole role = EventRole::Plain;

    bool operator==(const EventKind&) const = default;
};

struct EventField {
    std::string id;
    bool isText = false;
    std::vector<std::string> values; ///< Of a text, as far as they are known.
    bool hasOtherValues = false;     ///< It may have some besides those.
};

/// A kind of event, and what its events say.
struct EventType {
    EventKind kind;
    std::vector<EventField> fields;
    /// The kind that counts the chances for this one, as encounters do for knockouts.
    std::string per;
};

/// The kind of the one event whose fields say what a seed starts with.
constexpr std::string_view startKind = "start";

/// One run's events in order of time, packed so that a batch can keep many runs' worth.
class EventLog {
public:
    /// Nothing, if the event lacks the field.
    using Value = std::variant<std::monostate, double, std::string_view>;

    double end = 0; ///< Seconds: when the run ended.

    /// `time` is in seconds. Wave 0 is what comes before the first.
    void add(double time, int wave, std::string_view kind);
    /// These two give the last event a field.
    void set(std::string_view field, double number);
    void set(std::string_view field, std::string_view text);

    std::size_t size() const { return m_rows.size(); }
    double time(std::size_t event) const { return m_rows[event].time; }
    int wave(std::size_t event) const { return m_rows[event].wave; }
    const std::string& kind(std::size_t event) const { return m_words[m_rows[event].kind]; }
    /// One of its own, or one that every event has: `kind`, `wave`, `t` and `minute`.
    Value field(std::size_t event, std::string_view name) const;
    /// Its own.
    KnobValues fields(std::size_t event) const;
    /// About what it takes in memory.
    std::size_t bytes() const;

private:
    using Word = std::int32_t;
    static constexpr Word noWord = -1;

    struct Row {
        double time = 0;
        int wave = 0;
        Word kind = 0;
        std::size_t firstCell = 0;
    };

    struct Cell {
        Word name = 0;
        Word text = noWord;
        double number = 0;
    };

    Word wordFor(std::string_view text);
    std::size_t endOfCells(std::size_t event) const;

    std::vector<Row> m_rows;
    std::vector<Cell> m_cells;
    std::vector<std::string> m_words;
    std::multimap<std::size_t, Word> m_wordsByHash;
};

/// The fields that every event has.
const std::vector<EventField>& commonFields();

/// Ignores letter case. Null if there is none.
const EventType* findType(const std::vector<EventType>& types, std::string_view kind);
/// The kind as a game that does not describe it is taken to mean it.
EventKind kindCalled(const std::string& id);
/// Adds the kinds, fields and values of a run's events to those that are known.
void learnTypes(std::vector<EventType>& types, const EventLog& log);

} // namespace soundcheck
