#include "model/lab/decisions/scorecard_text.h"

#include "model/base/text.h"
#include "model/lab/wording.h"

#include <fmt/format.h>
#include <ranges>
#include <set>

namespace soundcheck {
namespace {

std::vector<int> candidatesOf(const Scorecard& card, const std::function<bool(int)>& holds)
{
    std::vector<int> found;
    const auto count = static_cast<int>(card.presets.size());
    std::ranges::copy_if(std::views::iota(count > 1 ? 1 : 0, count), std::back_inserter(found),
                         holds);
    return found;
}

std::string namesOf(const Scorecard& card, const std::vector<int>& presets)
{
    std::vector<std::string> names(presets.size());
    std::ranges::transform(presets, names.begin(), [&](int at) { return card.presets[at].name; });
    return listInWords(names);
}

/// The goals on which the preset has one of these grades, quoted if there is one and else counted.
struct GoalsWithGrade {
    int count = 0;
    std::string text;

    GoalsWithGrade(const Scorecard& card, int preset, std::initializer_list<Grade> grades)
    {
        for (const ScoreRow& row : std::span(card.rows).first(card.goalCount)) {
            if (std::ranges::count(grades, row.scores[preset].grade) > 0) {
                text = ++count == 1 ? "“" + row.label + "”" : counted(count, "goal");
            }
        }
    }
};

std::string shortfallOf(const Scorecard& card, int preset)
{
    const GoalsWithGrade missed(card, preset, {Grade::Bad});
    const GoalsWithGrade open(card, preset, {Grade::Unclear, Grade::None});
    std::vector<std::string> parts;
    if (missed.count > 0) {
        parts.push_back("misses " + missed.text);
    }
    if (open.count > 0) {
        parts.push_back("is unclear on " + open.text);
    }
    return card.presets[preset].name + " " + listInWords(parts);
}

/// Over the goals that it misses, each as a share of the nearer bound.
double missedBy(const Scorecard& card, int preset)
{
    double sum = 0;
    for (const ScoreRow& row : std::span(card.rows).first(card.goalCount)) {
        const Score& score = row.scores[preset];
        double least = score.grade == Grade::Bad ? 1 : 0;
        for (const double bound : row.bounds) {
            least = std::fmin(least, std::abs(score.value / bound - 1));
        }
        sum += least;
    }
    return sum;
}

/// Of the candidates that fall short, the one with the fewest misses and then the fewest doubts.
std::optional<int> nearestMiss(const Scorecard& card)
{
    const std::vector<int> others =
        candidatesOf(card, [&](int preset) { return !card.meetsEveryGoal(preset); });
    const auto distance = [&](int preset) {
        return std::tuple(GoalsWithGrade(card, preset, {Grade::Bad}).count,
                          GoalsWithGrade(card, preset, {Grade::Unclear, Grade::None}).count,
                          missedBy(card, preset));
    };
    return others.empty() ? std::nullopt : std::optional(std::ranges::min(others, {}, distance));
}

std::string sentenceOnGoals(const Scorecard& card)
{
    const std::vector<int> passing =
        candidatesOf(card, [&](int preset) { return card.meetsEveryGoal(preset); });
    const std::optional<int> nearest = nearestMiss(card);
    if (passing.empty() && card.presets.size() <= 2) {
        return shortfallOf(card, *nearest) + ".";
    }
    if (passing.empty()) {
        return fmt::format("No candidate clearly meets every goal. At best, {}.",
                           shortfallOf(card, *nearest));
    }
    const std::string met =
        fmt::format("{} {} {}.", namesOf(card, passing), passing.size() == 1 ? "meets" : "meet",
                    card.goalCount == 1   ? "the goal"
                    : card.goalCount == 2 ? "both goals"
                                          : fmt::format("all {} goals", card.goalCount));
    if (passing.size() > 1) {
        return met + " " + card.separation;
    }
    return !nearest ? met
                    : fmt::format("{} {}{}.", met, card.presets.size() > 3 ? "Next best, " : "",
                                  shortfallOf(card, *nearest));
}

std::string sentenceOnMeasures(const Scorecard& card)
{
    if (card.presets.size() < 2) {
        return "Add a preset to compare, and goals to judge it by.";
    }
    for (const ScoreRow& row : card.rows) {
        std::vector<std::string> parts;
        for (const Verdict verdict : {Verdict::Higher, Verdict::Lower}) {
            const std::vector<int> moved = candidatesOf(card, [&](int preset) {
                return row.scores[preset].change && row.scores[preset].change->verdict == verdict;
            });
            if (!moved.empty()) {
                parts.push_back(fmt::format("{} under {}", nameOf(verdict), namesOf(card, moved)));
            }
        }
        if (!parts.empty()) {
            return fmt::format("Against {}, {} is {}.", card.presets.front().name,
                               inSentence(row.label), join(parts, ", and "));
        }
    }
    return fmt::format("No measure here clearly differs from {}.", card.presets.front().name);
}

std::string sizeText(const Difference& change)
{
    const double size = std::abs(change.mean) * (change.toPercent > 0 ? change.toPercent : 1);
    return roundedNumber(size);
}

} // namespace

std::string scorecardSentence(const Scorecard& card)
{
    if (!card.isFinal()) {
        return "The goals are being judged.";
    }
    return (card.isForecast ? "Forecast: " : "") +
           (card.goalCount > 0 ? sentenceOnGoals(card) : sentenceOnMeasures(card));
}

std::string usualModelOf(const Scorecard& card)
{
    std::map<std::string, int> uses;
    for (const ScoreRow& row : card.rows) {
        for (const Score& score : row.scores) {
            uses[score.model] += score.model.empty() ? 0 : 1;
        }
    }
    const auto most =
        std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; });
    return most == uses.end() ? "" : most->first;
}

std::string scorecardBasis(const Scorecard& card)
{
    std::map<std::string, std::set<int>> seeds;
    for (const ScoreRow& row : card.rows) {
        for (const Score& score : row.scores) {
            seeds[score.model].insert(score.seeds);
        }
    }
    seeds.erase("");
    const std::string usual = usualModelOf(card);
    std::vector<std::string> parts;
    for (const auto& [model, counts] : seeds) {
        const std::string text =
            fmt::format("{}{}, {}{}.", model == usual ? "" : "† ", capitalised(model),
                        counts.size() > 1 ? roundedNumber(*counts.begin()) + " to " : "",
                        counted(*counts.rbegin(), "seed"));
        parts.insert(model == usual ? parts.begin() : parts.end(), text);
    }
    const auto seedsDiffer = [](const ScoreRow& row) {
        return row.measure && std::ranges::any_of(row.scores, [&](const Score& score) {
                   return score.model == row.scores.front().model &&
                          score.seeds != row.scores.front().seeds;
               });
    };
    if (std::ranges::any_of(card.rows, seedsDiffer)) {
        parts.emplace_back("A change is over the seeds that both played.");
    }
    return join(parts, " ");
}

std::string scoreText(const ScoreRow& row, int preset, const std::string& usualModel)
{
    constexpr std::array marks{"", "✓", "✗", "?", "", "", "", ""};
    const Score& score = row.scores[preset];
    const std::string mark = marks.at(static_cast<std::size_t>(score.grade));
    const std::string figure =
        score.figure + (score.model.empty() || score.model == usualModel ? "" : "†");
    if (!score.change) {
        return mark.empty() ? figure : mark + " " + figure;
    }
    if (!isClear(*score.change)) {
        return figure + (score.grade == Grade::Same     ? " same"
                         : score.grade == Grade::Unread ? " not read"
                                                        : " unclear");
    }
    return fmt::format("{} {} {}{}", figure, score.change->verdict == Verdict::Higher ? "▲" : "▼",
                       sizeText(*score.change), mark.empty() ? "" : " " + mark);
}

std::string scoreStory(const Score& score)
{
    return score.model.empty() ? score.evidence
                               : fmt::format("{} {}, {}.", score.evidence, capitalised(score.model),
                                             counted(score.seeds, "seed"));
}

std::optional<int> favouriteOf(const Scorecard& card, const Decisions& decisions)
{
    const auto standing = [&](int preset) {
        return decisionOn(decisions, card.presets[preset]).standing;
    };
    std::vector<int> found =
        candidatesOf(card, [&](int preset) { return standing(preset) == Standing::Chosen; });
    if (found.empty()) {
        found = candidatesOf(card, [&](int preset) {
            return card.meetsEveryGoal(preset) && standing(preset) != Standing::Rejected;
        });
    }
    return found.empty() ? std::nullopt : std::optional(found.front());
}

} // namespace soundcheck
