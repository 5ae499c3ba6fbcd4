#include "model/lab/questions/worst_seeds.h"

#include "model/base/limits.h"
#include "model/base/text.h"

#include <boost/math/distributions/hypergeometric.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr double worstShare = 0.25;
constexpr std::size_t mostRules = 3;
constexpr int fewestCovered = 5;
/// In standard deviations: what a rule must show to be worth fresh seeds, and a second condition
/// add.
constexpr double leastExcess = 2;
constexpr double leastGain = 0.5;
/// The chance of keeping any rule on a game that has no pattern.
constexpr double riskOfFalseRule = 0.01;

struct SeedCase {
    int run = 0;
    KnobValues start;
    double outcome = missing;
    double badness = 0;
    bool isWorst = false;
};

using SeedCases = std::vector<SeedCase>;
using Conditions = std::vector<SeedCondition>;

bool allHold(const Conditions& conditions, const SeedCase& seed)
{
    return std::ranges::all_of(
        conditions, [&](const SeedCondition& each) { return each.holdsFor(seed.start); });
}

struct Split {
    double inside = 0;
    double worstInside = 0;
    double all = 0;
    double worst = 0;

    Split(const SeedCases& seeds, const Conditions& conditions)
    {
        for (const SeedCase& seed : seeds) {
            const bool holds = allHold(conditions, seed);
            ++all;
            worst += seed.isWorst ? 1 : 0;
            inside += holds ? 1 : 0;
            worstInside += holds && seed.isWorst ? 1 : 0;
        }
    }

    /// How far the worst inside exceed what chance would put there, in standard deviations.
    double excess() const
    {
        const double rate = worst / all;
        const double variance = inside * rate * (1 - rate) * (all - inside) / (all - 1);
        return inside >= fewestCovered && variance > 0
                   ? (worstInside - inside * rate) / std::sqrt(variance)
                   : 0;
    }

    /// Fisher's exact test: how often chance would put so many there, or more.
    double chance() const
    {
        if (worstInside <= std::max(0.0, inside + worst - all)) {
            return 1;
        }
        const boost::math::hypergeometric_distribution<> drawn(static_cast<unsigned>(worst),
                                                               static_cast<unsigned>(inside),
                                                               static_cast<unsigned>(all));
        return cdf(complement(drawn, static_cast<unsigned>(worstInside) - 1));
    }
};

SeedCases casesOf(const Lab& lab, const Model& model, Coverage& coverage)
{
    const MetricInfo& metric = coverage.plan.headlineInfo();
    SeedCases seeds(coverage.seedCount(), {.badness = missing});
    visitRuns(lab, model, coverage, [&](int, int run, const RunResult& result) {
        const EventLog& log = *result.detail.events;
        SeedCase& seed = seeds[run] = {run, {}, result.metrics[coverage.plan.headline]};
        for (std::size_t event = 0; event < log.size() && seed.start.empty(); ++event) {
            seed.start = log.kind(event) == startKind ? log.fields(event) : KnobValues();
        }
        const bool isLate = std::isnan(seed.outcome) && metric.kind == MetricKind::Duration;
        seed.badness =
            (metric.better == Better::Lower ? 1 : -1) * (isLate ? HUGE_VAL : seed.outcome);
    });
    std::erase_if(seeds, [](const SeedCase& seed) { return std::isnan(seed.badness); });
    return seeds;
}

/// The least badness of the worst quarter, or of whatever is worse than a tie that is too large.
double worstBadness(const SeedCases& seeds)
{
    std::vector<double> all;
    std::ranges::transform(seeds, std::back_inserter(all), &SeedCase::badness);
    std::ranges::sort(all, std::greater());
    if (all.empty() || all.front() == all.back()) {
        return missing;
    }
    const double edge =
        all[static_cast<std::size_t>(worstShare * static_cast<double>(all.size() - 1))];
    const auto [first, last] = std::ranges::equal_range(all, edge, std::greater());
    const bool isMost = last - all.begin() > std::ssize(all) / 2 && first != all.begin();
    return isMost ? *(first - 1) : edge;
}

void markWorst(SeedCases& seeds, double badness)
{
    for (SeedCase& seed : seeds) {
        seed.isWorst = seed.badness >= badness;
    }
}

/// Each value of a text, and each twentieth of a number's range of seeds.
Conditions conditionsOver(const SeedCases& seeds)
{
    constexpr std::size_t cuts = 20;
    std::map<std::string, std::vector<KnobValue>> byField;
    for (const SeedCase& seed : seeds) {
        for (const auto& [field, value] : seed.start) {
            byField[field].push_back(value);
        }
    }
    Conditions conditions;
    for (auto& [field, values] : byField) {
        std::ranges::sort(values);
        const std::size_t stride = std::max<std::size_t>(1, values.size() / cuts);
        for (std::size_t at = 0; at < values.size();) {
            const auto next = std::ranges::upper_bound(values, values[at]) - values.begin();
            if (std::holds_alternative<double>(values[at])) {
                conditions.push_back({field, SeedCondition::Test::AtMost, values[at]});
                conditions.push_back({field, SeedCondition::Test::AtLeast, values[at]});
                at = std::max<std::size_t>(next, at + stride);
                continue;
            }
            if (next - static_cast<std::ptrdiff_t>(at) >= fewestCovered) {
                conditions.push_back({field, SeedCondition::Test::Is, values[at]});
            }
            at = next;
        }
    }
    return conditions;
}

/// The best single condition, or the best pair that begins with one of the better ones.
Conditions bestRuleFor(const SeedCases& seeds, Conditions singles)
{
    constexpr std::size_t beginnings = 6;
    std::vector<std::pair<double, std::size_t>> ranked;
    ranked.reserve(singles.size());
    for (std::size_t index = 0; index < singles.size(); ++index) {
        ranked.emplace_back(-Split(seeds, {singles[index]}).excess(), index);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), beginnings));
    if (ranked.empty()) {
        return {};
    }

    Conditions best{singles[ranked.front().second]};
    double toBeat = -ranked.front().first + leastGain;
    for (const auto& [score, first] : ranked) {
        for (const SeedCondition& second : singles) {
            if (const double excess = Split(seeds, {singles[first], second}).excess();
                excess > toBeat) {
                best = {singles[first], second};
                toBeat = excess;
            }
        }
    }
    return Split(seeds, best).excess() >= leastExcess ? best : Conditions();
}

void removeCovered(SeedCases& seeds, const Conditions& rule)
{
    std::erase_if(seeds, [&](const SeedCase& seed) { return allHold(rule, seed); });
}

/// Each is sought among the seeds that the earlier ones leave.
std::vector<Conditions> candidateRules(SeedCases seeds)
{
    const Conditions singles = conditionsOver(seeds);
    std::vector<Conditions> rules;
    while (rules.size() < mostRules) {
        Conditions rule = bestRuleFor(seeds, singles);
        if (rule.empty()) {
            break;
        }
        removeCovered(seeds, rule);
        rules.push_back(std::move(rule));
    }
    return rules;
}

/// Drops the weaker of two conditions if, given the other, it makes no clear difference.
Conditions withoutIdleCondition(const Conditions& rule, const SeedCases& fresh)
{
    constexpr double risk = 0.05;
    const auto chanceOf = [&](std::size_t index) {
        SeedCases among = fresh;
        std::erase_if(among,
                      [&](const SeedCase& seed) { return !allHold({rule[1 - index]}, seed); });
        return Split(among, {rule[index]}).chance();
    };
    if (rule.size() < 2 || std::max(chanceOf(0), chanceOf(1)) < risk) {
        return rule;
    }
    return {rule[chanceOf(0) <= chanceOf(1) ? 0 : 1]};
}

SeedGroup seedGroupOf(const SeedCases& seeds, const Conditions& rule, bool isInside)
{
    Observations worst{.always = 1, .toPercent = 100, .mayBeNegative = false};
    std::vector<double> outcomes;
    for (const SeedCase& seed : seeds) {
        if (allHold(rule, seed) == isInside) {
            worst.values.push_back(seed.isWorst ? 1 : 0);
            outcomes.push_back(seed.outcome);
        }
    }
    return {static_cast<int>(outcomes.size()), summarise(worst), summarise(outcomes)};
}

std::vector<SeedRule> confirmedRules(const std::vector<Conditions>& candidates,
                                     const SeedCases& fresh, const Coverage& coverage)
{
    const double risk = riskOfFalseRule / static_cast<double>(candidates.size());
    std::vector<SeedRule> rules;
    SeedCases unexplained = fresh;
    for (const Conditions& candidate : candidates) {
        if (Split(unexplained, candidate).chance() >= risk) {
            continue;
        }
        const Conditions rule = withoutIdleCondition(candidate, unexplained);
        const auto example = std::ranges::find_if(
            unexplained, [&](const SeedCase& seed) { return seed.isWorst && allHold(rule, seed); });
        rules.push_back({rule, seedGroupOf(fresh, rule, true), seedGroupOf(fresh, rule, false),
                         coverage.specOf(0, example->run)});
        removeCovered(unexplained, rule);
    }
    return rules;
}

} // namespace

bool SeedCondition::holdsFor(const KnobValues& start) const
{
    const auto found = start.find(field);
    if (found == start.end() || found->second.index() != value.index()) {
        return false;
    }
    return test == Test::Is       ? found->second == value
           : test == Test::AtMost ? found->second <= value
                                  : found->second >= value;
}

std::string SeedCondition::inWords() const
{
    constexpr std::array verbs{"is", "is at most", "is at least"};
    return fmt::format("{} {} {}", field, verbs.at(static_cast<std::size_t>(test)),
                       valueText(value));
}

std::string SeedRule::inWords() const
{
    std::vector<std::string> parts;
    std::ranges::transform(conditions, std::back_inserter(parts), &SeedCondition::inWords);
    return join(parts, " and ");
}

std::string SeedRule::formula() const
{
    std::string terms = fmt::format("kind:{}", startKind);
    for (const SeedCondition& each : conditions) {
        const std::string value = valueText(each.value);
        terms += " " + (each.test == SeedCondition::Test::Is ? patternTerm(each.field, each.value)
                        : each.test == SeedCondition::Test::AtMost
                            ? fmt::format("{}:..{}", each.field, value)
                            : fmt::format("{}:{}..", each.field, value));
    }
    return fmt::format("count(\"{}\") > 0", terms);
}

int usualSeedsForWorst(const ModelDescription& model)
{
    constexpr int manySeeds = 2000;
    constexpr int fewSeeds = 100;
    return keepsEvents(model) ? std::max(model.defaultSeeds, fewSeeds) : manySeeds;
}

WorstSeeds findWorstSeeds(const Lab& lab, Question question)
{
    Scenario& scenario = question.scenario;
    if (scenario.seeds.areNamed()) {
        throw InputError(
            "Rules are confirmed on fresh seeds, so give a number of seeds, not a list.");
    }
    question.presets.resize(1);
    if (scenario.players.size() > 1) {
        scenario.players = {scenario.players.back()};
    }
    const Model& model = *question.model;
    WorstSeeds found{planInquiry({question}, limits::seedsForEvents)};
    found.metric = found.coverage.plan.headlineInfo();
    if (found.metric.kind == MetricKind::Category) {
        throw InputError(fmt::format("{0} is a category, so no run is worse by it. Write a measure "
                                     "such as {0} == \"VALUE\".",
                                     found.metric.id));
    }
    const ModelDescription seen = withEventsSeen(lab, model, found.coverage, 1);
    const EventType* start = findType(seen.events, startKind);
    if (start == nullptr || start->fields.empty()) {
        throw InputError(fmt::format("The {} does not say what a seed starts with. Give each run "
                                     "an event of the kind \"start\", with those facts as fields.",
                                     seen.name));
    }
    std::ranges::transform(start->fields, std::back_inserter(found.facts), &EventField::id);

    SeedCases seeds = casesOf(lab, model, found.coverage);
    const double badness = worstBadness(seeds);
    found.threshold = found.metric.better == Better::Lower ? badness : -badness;
    markWorst(seeds, badness);
    const std::vector<Conditions> candidates = candidateRules(std::move(seeds));
    found.rulesTried = static_cast<int>(candidates.size());
    if (!candidates.empty()) {
        Coverage fresh = found.coverage;
        fresh.plan.scenario.seeds.first += fresh.seedCount();
        seeds = casesOf(lab, model, fresh);
        markWorst(seeds, badness);
        found.rules = confirmedRules(candidates, seeds, fresh);
    }
    return found;
}

} // namespace soundcheck
