#include "model/lab/goals/statistic.h"

#include "model/base/error.h"
#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

namespace soundcheck {
namespace {

using Kind = GoalStatistic::Kind;

constexpr double medianLevel = 50;
constexpr const char* everyEntry = "every entry";

struct ShareSpelling {
    Kind kind;
    std::string_view words;
    std::string_view sign;
};

/// ">=" comes before ">", which it begins with.
constexpr std::array<ShareSpelling, 4> shareSpellings{{
    {Kind::ShareAtLeast, "at least", ">="},
    {Kind::ShareAtMost, "at most", "<="},
    {Kind::ShareAbove, "above", ">"},
    {Kind::ShareBelow, "below", "<"},
}};

struct EndingSpelling {
    Kind kind;
    std::string_view word;
    RunEnding ending;
};

constexpr std::array<EndingSpelling, 4> endingSpellings{{
    {Kind::ShareLost, "lost", RunEnding::Lost},
    {Kind::ShareWon, "won", RunEnding::Won},
    {Kind::ShareDrawn, "drawn", RunEnding::Draw},
    {Kind::ShareCapped, "capped", RunEnding::Unstated},
}};

std::optional<GoalStatistic> parseShare(std::string_view test)
{
    if (const auto found = std::ranges::find(endingSpellings, test, &EndingSpelling::word);
        found != endingSpellings.end()) {
        return GoalStatistic{found->kind};
    }
    for (const ShareSpelling& spelling : shareSpellings) {
        for (const std::string_view start : {spelling.words, spelling.sign}) {
            if (!test.starts_with(start)) {
                continue;
            }
            if (const auto level = parseNumber(trimmed(test.substr(start.size())))) {
                return GoalStatistic{spelling.kind, *level};
            }
        }
    }
    return std::nullopt;
}

} // namespace

RunEnding GoalStatistic::ending() const
{
    return readsMetric() || isOverRoster()
               ? RunEnding::Unstated
               : std::ranges::find(endingSpellings, kind, &EndingSpelling::kind)->ending;
}

GoalStatistic parseStatistic(std::string_view text)
{
    constexpr std::string_view share = "share";
    const std::string word = lowerCase(trimmed(text));
    if (word.empty() || word == "mean") {
        return {};
    }
    if (word == everyEntry) {
        return {Kind::EveryEntry};
    }
    if (word == "median") {
        return {Kind::Percentile, medianLevel};
    }
    if (const auto level = word.starts_with('p') ? parseNumber(word.substr(1)) : std::nullopt) {
        if (*level <= 0 || *level >= 100) {
            throw InputError(fmt::format(
                "{} is not a percentile that has an interval. Give one between p0 and p100, such "
                "as p1 or p99.",
                inQuotes(text)));
        }
        return {Kind::Percentile, *level};
    }
    if (word.starts_with(share)) {
        if (const auto parsed = parseShare(trimmed(std::string_view(word).substr(share.size())))) {
            return *parsed;
        }
    }
    throw InputError(fmt::format(
        "{} is not a statistic.{} Write \"mean\", \"median\", a percentile such as \"p10\", or a "
        "share of runs: \"share above 30\" (or below, at least, at most), or \"share lost\" (or "
        "won, drawn, capped). \"every entry\" is the win rates of a roster.",
        inQuotes(text), didYouMean(word, {"mean", "median", everyEntry})));
}

std::string statisticText(const GoalStatistic& statistic)
{
    if (statistic.isOverRoster()) {
        return everyEntry;
    }
    if (!statistic.readsMetric()) {
        return fmt::format(
            "share {}",
            std::ranges::find(endingSpellings, statistic.kind, &EndingSpelling::kind)->word);
    }
    switch (statistic.kind) {
    case Kind::Mean:
        return "mean";
    case Kind::Percentile:
        return statistic.level == medianLevel ? "median" : "p" + exactNumber(statistic.level);
    default:
        return fmt::format(
            "share {} {}",
            std::ranges::find(shareSpellings, statistic.kind, &ShareSpelling::kind)->words,
            exactNumber(statistic.level));
    }
}

} // namespace soundcheck
