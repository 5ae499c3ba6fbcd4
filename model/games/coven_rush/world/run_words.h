#pragma once

#include "model/games/coven_rush/world/exact.h"
#include "model/games/coven_rush/world/forest.h"
#include "model/games/coven_rush/world/forest_replay.h"

#include <map>

// How the built-in models put a run into words.
namespace soundcheck {

enum class Ending { None, Lost, WaveCap, TimeCap };

/// "young wolf".
std::string creatureName(int species, Level level);
/// "a young wolf", "an adult owl".
std::string withArticle(const std::string& noun);
std::string_view moodName(Mood mood);
/// "Lost in wave 8", or nothing while the run goes on.
std::string endingText(Ending ending, int wave);
/// "F 296"
std::string valueLabel(Millionths value);
/// "120 of 4,000"
std::string healthText(Millionths health, Millionths full);
/// "12 besiegers (F 296)"
std::string forceText(int count, Millionths value);
/// "1 young and 2 adults (F 73)", or "none".
std::string levelsText(const std::array<int, levelCount>& counts, Millionths value);
/// The areas that gave the most besiegers, with their counts.
std::string originsText(const Forest& forest, const std::map<int, int>& countByArea);
/// One dated line of a subject's story.
std::string storyLine(double seconds, std::string_view text);

/// The besiegers of a fallen soundsystem that set out for one other.
struct Column {
    int target = 0; ///< A soundsystem's index.
    int count = 0;
    Millionths value = 0;
    Millionths joins = 0; ///< The F of the siege that is there already.
};

/// These are still to be dated. `area` is noArea for a wave that finds none left.
ForestEvent waveEvent(const Forest& forest, int wave, int area, int enraged, double value);
ForestEvent moodEvent(const Forest& forest, int area, Mood before, Mood after);
/// A march or a merge.
ForestEvent marchEvent(const Forest& forest, const Column& column, int fromArea, int toArea);
/// `penalty` is the seconds that the fall took off the countdown.
ForestEvent fallEvent(const Forest& forest, int area, int besiegers, Millionths value,
                      double penalty);

} // namespace soundcheck
