#include "model/lab/experiments/explain.h"

#include "model/base/text.h"
#include "model/lab/experiments/shuffle.h"
#include "model/lab/intervals.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

using Mixture = Explanation::Mixture;
using Outputs = std::vector<std::vector<double>>; ///< By variation, then by seed.

constexpr int usualOrders = 16;
constexpr int ordersIfSlow = 8;

std::string whyInert(const Testbed& testbed, const Knob& knob)
{
    const auto setsIt = [&](const Player& player) { return player.knobs.contains(knob.id); };
    if (knob.role == Role::Display) {
        return "it only changes the picture";
    }
    if (!knob.isReadBy(testbed.description().id)) {
        return fmt::format("the {} does not read it", testbed.description().name);
    }
    if (testbed.scenario().overrides.contains(knob.id)) {
        return "the scenario sets it for both";
    }
    return std::ranges::all_of(testbed.players(), setsIt) ? "the player sets it for both" : "";
}

void findGroups(Explanation& plan)
{
    const Registry& registry = plan.testbed.registry();
    const KnobValues& before = plan.testbed.presets().front().knobs;
    const KnobValues& after = plan.testbed.presets().back().knobs;
    std::map<std::string, std::size_t> groupOfBundle;
    for (const Knob* knob : registry.differing({before, after})) {
        const KnobValues value{{knob->id, valueOf(*knob, after)}};
        const std::string change =
            registry.describeChanges(before, overlaid(before, value)).front();
        if (const std::string reason = whyInert(plan.testbed, *knob); !reason.empty()) {
            plan.inertChanges.push_back(fmt::format("{}: {}.", change, reason));
            continue;
        }
        const auto known = groupOfBundle.find(knob->bundle);
        if (known != groupOfBundle.end()) {
            ChangeGroup& group = plan.groups[known->second];
            group.name = capitalised(knob->bundle);
            group.set.insert(value.begin(), value.end());
            group.changes.push_back(change);
            continue;
        }
        if (!knob->bundle.empty()) {
            groupOfBundle[knob->bundle] = plan.groups.size();
        }
        plan.groups.push_back({knob->label, value, {change}});
    }
}

KnobValues valuesOf(const Explanation& plan, const Mixture& mixture)
{
    KnobValues set;
    for (std::size_t group = 0; group < mixture.size(); ++group) {
        if (mixture[group]) {
            set.insert(plan.groups[group].set.begin(), plan.groups[group].set.end());
        }
    }
    return set;
}

/// An odd one is the reverse of the one before, which cancels what pairs of groups do together.
std::vector<int> nthOrder(int index, std::size_t groups)
{
    std::vector<int> order =
        shuffledIndices(static_cast<int>(groups), Draw(index / 2, LabPurpose::Experiment));
    if (index % 2 == 1) {
        std::ranges::reverse(order);
    }
    return order;
}

Mixture onlyGroup(std::size_t group, std::size_t groups)
{
    Mixture mixture(groups);
    mixture[group] = true;
    return mixture;
}

void chooseMixtures(Explanation& plan)
{
    const std::size_t groups = plan.groups.size();
    const auto add = [&](const Mixture& mixture) {
        plan.mixtures.try_emplace(mixture, static_cast<int>(plan.mixtures.size()));
    };
    plan.mixtures.clear();
    add(Mixture(groups));
    plan.exact = std::pow(2, groups) <= (plan.orders + 1) * static_cast<double>(groups) + 1;
    for (std::size_t bits = 0; plan.exact && bits < std::size_t{1} << groups; ++bits) {
        Mixture mixture(groups);
        for (std::size_t group = 0; group < groups; ++group) {
            mixture[group] = ((bits >> group) & 1) != 0;
        }
        add(mixture);
    }
    for (int index = 0; !plan.exact && index < plan.orders; ++index) {
        Mixture mixture(groups);
        for (const int group : nthOrder(index, groups)) {
            mixture[group] = true;
            add(mixture);
            add(onlyGroup(group, groups));
        }
    }
}

/// Turns the groups that are `from` the other way, one by one, and names the one with which the
/// mixture can be played. There is one, since both presets can be.
std::size_t groupThatMends(const Explanation& plan, Mixture mixture, bool from)
{
    std::size_t last = 0;
    for (std::size_t group = 0; group < mixture.size(); ++group) {
        if (mixture[group] == from) {
            mixture[group] = !from;
            last = group;
            if (plan.testbed.refusalOf(valuesOf(plan, mixture)).empty()) {
                break;
            }
        }
    }
    return last;
}

/// Joins two groups that cannot be played apart, if there are any.
bool joinInseparable(Explanation& plan)
{
    for (const auto& [mixture, variation] : plan.mixtures) {
        const bool isMixed =
            std::ranges::adjacent_find(mixture, std::not_equal_to()) != mixture.end();
        if (isMixed && !plan.testbed.refusalOf(valuesOf(plan, mixture)).empty()) {
            const std::size_t taken = groupThatMends(plan, mixture, true);
            const std::size_t left = groupThatMends(plan, mixture, false);
            ChangeGroup& kept = plan.groups[std::min(taken, left)];
            const auto joined = plan.groups.begin() + static_cast<int>(std::max(taken, left));
            kept.name += " with " + joined->name;
            kept.set.insert(joined->set.begin(), joined->set.end());
            kept.changes.insert(kept.changes.end(), joined->changes.begin(), joined->changes.end());
            plan.groups.erase(joined);
            return true;
        }
    }
    return false;
}

std::vector<Variation> variationsOf(const Explanation& plan)
{
    std::vector<Variation> variations(plan.mixtures.size());
    for (const auto& [mixture, variation] : plan.mixtures) {
        variations[variation] = {valuesOf(plan, mixture), plan.testbed.scenario().seeds};
    }
    return variations;
}

/// A seed that lacks a value anywhere is dropped everywhere, or the shares would not add up.
Outputs outputsOf(const Readout& readout, const std::vector<VariationRuns>& runs)
{
    Outputs outputs;
    outputs.reserve(runs.size());
    for (const VariationRuns& variation : runs) {
        outputs.push_back(readout.valuesIn(variation));
    }
    for (std::size_t seed = 0; seed < outputs.front().size(); ++seed) {
        if (std::ranges::any_of(outputs,
                                [seed](auto& values) { return std::isnan(values[seed]); })) {
            std::ranges::for_each(outputs, [seed](auto& values) { values[seed] = missing; });
        }
    }
    return outputs;
}

/// Adds what the group does to a mixture that lacks it, seed by seed.
void addMargin(std::vector<double>& sums, const Explanation& plan, const Outputs& outputs,
               Mixture mixture, std::size_t group, double weight)
{
    const std::vector<double>& without = outputs[plan.mixtures.at(mixture)];
    mixture[group] = true;
    const std::vector<double>& with = outputs[plan.mixtures.at(mixture)];
    for (std::size_t seed = 0; seed < sums.size(); ++seed) {
        sums[seed] += weight * (with[seed] - without[seed]);
    }
}

/// A share is judged as the change that it would make to the baseline's runs, so that a run not yet
/// seen may differ by as much as those do.
Difference asChange(const std::vector<double>& share, const Outputs& outputs)
{
    std::vector<double> after = outputs.front();
    std::ranges::transform(after, share, after.begin(), std::plus());
    return pairedDifference(outputs.front(), after);
}

Difference exactShare(const Explanation& plan, const Outputs& outputs, std::size_t group)
{
    const auto groups = static_cast<double>(plan.groups.size());
    std::vector<double> share(outputs.front().size());
    for (const auto& [mixture, variation] : plan.mixtures) {
        if (!mixture[group]) {
            // The part of all orders in which just these come before the group.
            const auto before = static_cast<double>(std::ranges::count(mixture, true));
            const double weight =
                std::tgamma(before + 1) * std::tgamma(groups - before) / std::tgamma(groups + 1);
            addMargin(share, plan, outputs, mixture, group, weight);
        }
    }
    return asChange(share, outputs);
}

/// Its interval allows for the luck of the orders as well as that of the seeds.
Difference sampledShare(const Explanation& plan, const Outputs& outputs, std::size_t group)
{
    const std::size_t seeds = outputs.front().size();
    std::vector<double> share(seeds);
    std::vector<double> ofPair(seeds);
    std::vector<double> pairMeans;
    for (int index = 0; index < plan.orders; ++index) {
        const std::vector<int> order = nthOrder(index, plan.groups.size());
        Mixture before(order.size());
        for (auto earlier = order.begin(); std::cmp_not_equal(*earlier, group); ++earlier) {
            before[*earlier] = true;
        }
        addMargin(share, plan, outputs, before, group, 1.0 / plan.orders);
        addMargin(ofPair, plan, outputs, before, group, 0.5);
        if (index % 2 == 1) {
            pairMeans.push_back(summarise(ofPair).mean);
            ofPair.assign(seeds, 0);
        }
    }
    Difference result = asChange(share, outputs);
    if (result.verdict != Verdict::Identical) {
        // Orders that all agree prove little, since one not yet drawn may give the group nothing.
        const Moments drawn = momentsOf(pairMeans);
        const double unseen = unseenShare(drawn.count, 0.05) * std::abs(drawn.mean);
        const double luck = std::max(meanInterval(drawn, 0.05).high - drawn.mean, unseen);
        const double half = std::hypot((result.high - result.low) / 2, luck);
        result.low = result.mean - half;
        result.high = result.mean + half;
        result.verdict = result.low > 0 || result.high < 0 ? result.verdict : Verdict::Unclear;
        result.seedsToSettle.reset();
    }
    return result;
}

Attribution attribute(const Explanation& plan, const Readout& readout,
                      const std::vector<VariationRuns>& runs)
{
    const std::size_t groups = plan.groups.size();
    const Outputs outputs = outputsOf(readout, runs);
    const int last = plan.mixtures.at(Mixture(groups, true));
    Attribution result{readout, summarise(outputs.front()), summarise(outputs[last]),
                       pairedDifference(outputs.front(), outputs[last])};
    result.baseline.atLeast = plan.testbed.summaryOf(readout, runs.front()).atLeast;
    result.candidate.atLeast = plan.testbed.summaryOf(readout, runs[last]).atLeast;
    const Difference whole = differenceBetween(plan.testbed.observed(readout, runs.front()),
                                               plan.testbed.observed(readout, runs[last]));
    if (whole.pairs == result.total.pairs) {
        result.total = whole;
        result.total.toPercent = 0; // Its shares are in the metric's own terms.
    }
    result.total.withinCap = whole.withinCap;
    const bool anyCapped = std::ranges::any_of(runs, [&](const VariationRuns& variation) {
        return plan.testbed.cappedIn(readout, variation) > 0;
    });
    for (std::size_t group = 0; group < groups; ++group) {
        Difference& share = result.shares.emplace_back(
            plan.exact ? exactShare(plan, outputs, group) : sampledShare(plan, outputs, group));
        share.withinCap = anyCapped;
        // Seeds that failed somewhere are left out, and may be the ones that matter.
        const bool restsOnSurvivors = whole.failed > 0 && !isClear(whole);
        if (restsOnSurvivors || (result.total.allCapped && share.verdict == Verdict::Identical)) {
            share.verdict = Verdict::Unclear;
        }
        const int alone = plan.mixtures.at(onlyGroup(group, groups));
        result.alone.push_back(pairedDifference(outputs.front(), outputs[alone]).mean);
    }
    return result;
}

} // namespace

Workload Explanation::workload() const
{
    return testbed.workloadOf(variationsOf(*this));
}

Explanation planExplanation(const ExplainRequest& request)
{
    const int usual = isSlow(request.question.model->describe()) ? ordersIfSlow : usualOrders;
    Explanation plan{Testbed(request.question), request.metric,
                     request.orders > 0 ? request.orders + request.orders % 2 : usual};
    plan.testbed.shareCapAmongPresets();
    findGroups(plan);
    do {
        chooseMixtures(plan);
        checkRunCount(std::ssize(plan.mixtures) * request.question.scenario.seeds.size() *
                      std::ssize(plan.testbed.players()));
    } while (joinInseparable(plan));
    return plan;
}

Explanation runExplanation(const Lab& lab, Explanation plan)
{
    Lab watched = lab;
    const auto log = watchFailures(watched);
    const std::vector<VariationRuns> runs = plan.testbed.play(watched, variationsOf(plan));
    plan.testbed.warnOfLateChanges(runs);
    for (const Readout& readout : plan.testbed.readouts(plan.metric)) {
        plan.attributions.push_back(attribute(plan, readout, runs));
    }
    plan.failures = log->failures();
    return plan;
}

} // namespace soundcheck
