#pragma once

#include "model/games/coven_rush/knobs/row.h"

#include <initializer_list>

// The knobs that only the full rules read. Nearly all are numbers, so they are written as data.
namespace soundcheck {

struct NumberRow {
    std::string id;
    std::string label;
    double value = 0;
    Span span;
    std::string unit;
    Field field;
    std::string help;
    bool basic = false;
};

/// Where a group of numbers comes from.
enum class Source {
    Tuning,
    Combat,
    Legends, ///< Its keys there lack the id's "legends.".
    Travel,  ///< Likewise "travel.".
    Code,    ///< A rule of the game that is in none of its files, or that we do not map.
    Guess,   ///< The game's value is not known.
    Player,
};

/// Typing may go this many times past a slider's end.
constexpr double typingReach = 20;

constexpr Span upTo(double max, double step)
{
    return {0, max, step, 0, max * typingReach};
}

/// For a number that something is divided by, or that means nothing at 0.
constexpr Span aboveZero(double max, double step)
{
    return {step, max, step, step / 10, max * typingReach};
}

constexpr Span countSpan(double least, double max)
{
    return {least, max, 1, least, max * typingReach};
}

/// A branch may change any of these, unless it belongs to the making of the map.
Row& addNumber(KnobTable& table, Source source, const NumberRow& number);
void addNumbers(KnobTable& table, Source source, std::initializer_list<NumberRow> numbers,
                const std::string& bundle = {});

// The parts, each in the file of that name.
void addWitchBodyKnobs(KnobTable& table);
void addPartyKnobs(KnobTable& table);
void addFightKnobs(KnobTable& table);
void addMoveKnobs(KnobTable& table);
void addBuffKnobs(KnobTable& table);
void addBestiaryKnobs(KnobTable& table);
void addLairKnobs(KnobTable& table);
void addBotKnobs(KnobTable& table);

} // namespace soundcheck
