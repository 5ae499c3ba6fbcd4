#include "model/games/coven_rush/world/run_words.h"

#include "model/base/text.h"
#include "model/games/coven_rush/world/terrain.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

constexpr std::size_t mostOriginsNamed = 5;
constexpr std::array<std::string_view, levelCount> levelPlurals{"babies", "young", "adults",
                                                                "legends"};

std::string marchText(const Column& column, const std::string& from, const std::string& to)
{
    const std::string who = forceText(column.count, column.value) + " from " + from;
    const bool one = column.count == 1;
    if (column.joins > 0) {
        return fmt::format("{} {} the siege of {} ({})", who, one ? "joins" : "join", to,
                           valueLabel(column.joins));
    }
    return fmt::format("{} {} on {}", who, one ? "marches" : "march", to);
}

std::string_view moodChange(Mood before, Mood after)
{
    switch (after) {
    case Mood::Asleep:
        return before == Mood::Happy ? "is worn down, and sleeps again" : "is calmed by its kin";
    case Mood::Restless:
        return "has no kin left, and grows restless";
    case Mood::Angry:
        return "turns angry";
    case Mood::Happy:
        break;
    }
    return "is given a relic, and turns happy";
}

} // namespace

std::string creatureName(int species, Level level)
{
    const std::string_view kind = allSpecies[species].name;
    return level == Legend ? fmt::format("{} legend", kind)
                           : fmt::format("{} {}", levelNames[level], kind);
}

std::string withArticle(const std::string& noun)
{
    return (noun.find_first_of("aeiou") == 0 ? "an " : "a ") + noun;
}

std::string_view moodName(Mood mood)
{
    constexpr std::array<std::string_view, 4> names{"asleep", "restless", "angry", "happy"};
    return names[static_cast<std::size_t>(mood)];
}

std::string endingText(Ending ending, int wave)
{
    switch (ending) {
    case Ending::Lost:
        return fmt::format("Lost in wave {}", wave);
    case Ending::WaveCap:
        return fmt::format("Reached the cap of {}", counted(wave, "wave"));
    case Ending::TimeCap:
        return "Reached the time cap";
    default:
        return {};
    }
}

std::string valueLabel(Millionths value)
{
    return "F " + roundedNumber(std::round(fromMillionths(value)));
}

std::string healthText(Millionths health, Millionths full)
{
    return fmt::format("{} of {}", roundedNumber(fromMillionths(health)),
                       roundedNumber(fromMillionths(full)));
}

std::string forceText(int count, Millionths value)
{
    return fmt::format("{} ({})", counted(count, "besieger"), valueLabel(value));
}

std::string levelsText(const std::array<int, levelCount>& counts, Millionths value)
{
    std::vector<std::string> parts;
    for (int level = Baby; level < levelCount; ++level) {
        if (counts[level] > 0) {
            parts.push_back(
                fmt::format("{} {}", counts[level],
                            counts[level] == 1 ? levelNames[level] : levelPlurals[level]));
        }
    }
    return parts.empty() ? "none" : fmt::format("{} ({})", listInWords(parts), valueLabel(value));
}

std::string originsText(const Forest& forest, const std::map<int, int>& countByArea)
{
    std::vector<std::pair<int, int>> origins(countByArea.begin(), countByArea.end());
    std::ranges::stable_sort(origins, std::greater(), &std::pair<int, int>::second);
    std::vector<std::string> parts;
    for (const auto& [area, count] : origins) {
        if (parts.size() == mostOriginsNamed) {
            parts.push_back(counted(origins.size() - mostOriginsNamed, "more area"));
            break;
        }
        parts.push_back(fmt::format("{} ({})", areaName(forest, area), count));
    }
    return listInWords(parts);
}

std::string storyLine(double seconds, std::string_view text)
{
    return fmt::format("{}  {}", clockTime(seconds), text);
}

ForestEvent waveEvent(const Forest& forest, int wave, int area, int enraged, double value)
{
    if (area == noArea) {
        return {.text = fmt::format("Wave {} finds no area left to wake", wave)};
    }
    const std::string woken =
        enraged == 0 ? "nobody left to enrage" : forceText(enraged, toMillionths(value));
    return {.kind = ForestEventKind::Wave,
            .area = area,
            .count = enraged,
            .value = value,
            .text = fmt::format("Wave {} wakes {}: {}", wave, areaName(forest, area), woken)};
}

ForestEvent moodEvent(const Forest& forest, int area, Mood before, Mood after)
{
    return {.kind = ForestEventKind::Legend,
            .area = area,
            .text = fmt::format("The legend of {} {}", areaName(forest, area),
                                moodChange(before, after))};
}

ForestEvent marchEvent(const Forest& forest, const Column& column, int fromArea, int toArea)
{
    return {.kind = column.joins > 0 ? ForestEventKind::Merge : ForestEventKind::March,
            .area = toArea,
            .fromArea = fromArea,
            .count = column.count,
            .value = fromMillionths(column.value),
            .joined = fromMillionths(column.joins),
            .text = marchText(column, areaName(forest, fromArea), areaName(forest, toArea))};
}

ForestEvent fallEvent(const Forest& forest, int area, int besiegers, Millionths value,
                      double penalty)
{
    std::string text = fmt::format("{} falls to {}", capitalised(areaName(forest, area)),
                                   forceText(besiegers, value));
    if (penalty > 0) {
        text += fmt::format("; the next wave comes {} s sooner", roundedNumber(penalty));
    }
    return {.kind = ForestEventKind::Fall,
            .area = area,
            .count = besiegers,
            .value = fromMillionths(value),
            .text = std::move(text)};
}

} // namespace soundcheck
