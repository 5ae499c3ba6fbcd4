#include "model/games/coven_rush/arena/fights.h"

#include "model/base/text.h"
#include "model/games/coven_rush/full/arena_model.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck::arena {
namespace {

bool tellsPresetsApart(const std::vector<Outcome>& outcomes, int metric)
{
    return std::any_of(outcomes.begin() + 1, outcomes.end(), [metric](const Outcome& outcome) {
        const Difference& difference = outcome.differences[metric];
        return difference.pairs > 0 && difference.verdict != Verdict::Identical;
    });
}

/// A metric that is the same on every seed yields the headline, or it would hide a difference.
std::vector<int> metricsThatMatter(const Comparison& comparison)
{
    std::vector<int> metrics;
    for (int metric = 0; metric < metricCount; ++metric) {
        if (fightMetrics()[metric].matters(arenaOf(*comparison.scenario.start))) {
            metrics.push_back(metric);
        }
    }
    const auto headline = std::ranges::find_if(metrics, [&](int metric) {
        return metric != EndingCode && tellsPresetsApart(comparison.outcomes.front(), metric);
    });
    if (headline != metrics.end()) {
        std::rotate(metrics.begin(), headline, headline + 1);
    }
    return metrics;
}

BatchPtr withOnly(const Batch& batch, const std::vector<int>& metrics)
{
    auto narrowed = std::make_shared<Batch>(batch);
    narrowed->metricCount = static_cast<int>(metrics.size());
    narrowed->values.clear();
    for (int run = 0; run < batch.size(); ++run) {
        for (const int metric : metrics) {
            narrowed->values.push_back(batch.value(run, metric));
        }
    }
    return narrowed;
}

Fights fightsOf(Comparison comparison)
{
    const std::vector<int> metrics = metricsThatMatter(comparison);
    comparison.model.metrics.clear();
    for (const int metric : metrics) {
        comparison.model.metrics.push_back(fightMetrics()[metric].info);
    }
    std::vector<Prediction> predictions;
    for (Outcome& outcome : comparison.outcomes.front()) {
        outcome.batch = withOnly(*outcome.batch, metrics);
        predictions.push_back(
            predict(assembleRules(outcome.knobs), arenaOf(*comparison.scenario.start)));
    }
    analyse(comparison);
    std::ranges::move(warningsAbout(arenaOf(*comparison.scenario.start)),
                      std::back_inserter(comparison.warnings));
    return {std::move(comparison), std::move(predictions)};
}

std::string shareOf(const Fights& fights, int preset, Metric metric)
{
    return percentText(fights.summary(preset, metric).mean / 100);
}

std::string partyAccount(const Fights& fights, int preset)
{
    return fmt::format("the party wins {} of fights and ends {}, where Lanchester predicts {}",
                       shareOf(fights, preset, Won), leadText(fights.summary(preset, Margin).mean),
                       leadText(fights.predictions[preset].margin()));
}

std::string witchAccount(const Fights& fights, int preset)
{
    const ArenaSetup& setup = fights.setup();
    if (setup.firstMoveOnly) {
        return fights.summary(preset, Caught).count == 0
                   ? "no enemy charges or leaps before the fight ends"
                   : fmt::format("she is caught in {} of fights", shareOf(fights, preset, Caught));
    }
    std::vector<std::string> clauses;
    if (setup.invites) {
        clauses.push_back(fmt::format("invites {} of them", shareOf(fights, preset, Invited)));
    }
    if (setup.endlessHits) {
        clauses.push_back(fmt::format("takes {} hits a minute",
                                      roundedNumber(fights.summary(preset, HitRate).mean)));
    } else {
        clauses.push_back(fmt::format("is knocked out in {} of fights, which last {} s",
                                      shareOf(fights, preset, KnockedOut),
                                      meanText(fights.summary(preset, Seconds))));
    }
    return "she " + listInWords(clauses);
}

std::string leadInWords(const MetricInfo& headline, double change)
{
    const FightMetric& metric = *std::ranges::find(
        fightMetrics(), headline.id, [](const FightMetric& one) { return one.info.id; });
    return fmt::format(fmt::runtime(change > 0 ? metric.raises : metric.lowers),
                       roundedNumber(std::abs(change)));
}

} // namespace

const Summary& Fights::summary(int preset, Metric metric) const
{
    return outcome(preset).summaries[comparison.model.metricIndex(fightMetrics()[metric].info.id)];
}

Result Fights::resultOf(int preset, int run) const
{
    const double code = outcome(preset).batch->value(run, measuredCount());
    return std::isnan(code) ? Result::None : static_cast<Result>(static_cast<int>(code));
}

int Fights::count(int preset, Result result) const
{
    int found = 0;
    for (int run = 0; run < comparison.seedCount(); ++run) {
        found += resultOf(preset, run) == result ? 1 : 0;
    }
    return found;
}

RunSpec specOf(const FightRequest& request, int preset, Seed seed)
{
    const Model& model = arenaModel(*request.game);
    RunSpec spec = model.specFor(model.describe().registry->withoutDefaults(
                                     overlaid(request.presets[preset].knobs, request.overrides)),
                                 seed);
    spec.start = startOf(checked(request.setup));
    return spec;
}

Fights fight(const Lab& lab, const FightRequest& request,
             const std::function<void(const Fights&)>& onEstimate)
{
    const Question question{&arenaModel(*request.game),
                            request.presets,
                            {.seeds = request.seeds,
                             .overrides = request.overrides,
                             .start = startOf(checked(request.setup))}};
    Sampling sampling;
    if (onEstimate) {
        sampling.onEstimate = [&](const Comparison& estimate) { onEstimate(fightsOf(estimate)); };
    }
    return fightsOf(compare(lab, question, sampling));
}

std::string accountOf(const Fights& fights, int preset)
{
    const ArenaSetup& setup = fights.setup();
    const int stalemates = fights.count(preset, Result::Stalemate);
    const std::string cap = fmt::format("at the cap of {} s", roundedNumber(setup.timeCap));
    if (stalemates == fights.comparison.seedCount() && !hasWitch(setup)) {
        return "every fight is a stalemate " + cap;
    }
    std::vector<std::string> parts;
    if (partyFights(setup)) {
        parts.push_back(partyAccount(fights, preset));
    }
    if (hasWitch(setup)) {
        parts.push_back(witchAccount(fights, preset));
    }
    if (stalemates > 0) {
        parts.push_back(
            fmt::format("{} in stalemate {}",
                        counted(stalemates, "fight") + (stalemates == 1 ? " ends" : " end"), cap));
    }
    return join(parts, "; ");
}

Finding findingFor(const Fights& fights, int preset)
{
    const Comparison& comparison = fights.comparison;
    const auto named = [&](int index) {
        return Phrase{comparison.presets[index].name, comparison.presets[index].colour};
    };
    Finding finding = soundcheck::findingFor(comparison, preset);
    if (preset == 0) {
        finding.headline = {{"Under "}, named(0), {", " + accountOf(fights, 0)}};
        finding.detail = fmt::format("{}{} · {}", counted(comparison.seedCount(), "seed"),
                                     comparison.final ? "" : " so far", comparison.model.name);
        finding.notes.clear();
        return finding;
    }
    const MetricInfo& headline = comparison.model.metrics.front();
    const Difference& change = fights.outcome(preset).differences.front();
    if (change.verdict == Verdict::Higher || change.verdict == Verdict::Lower) {
        finding.headline = {
            named(preset), {" " + leadInWords(headline, change.mean) + " than "}, named(0)};
    }
    finding.detail = headline.label + " · " + finding.detail;
    finding.rows.front().label = "Change";
    return finding;
}

std::string leadText(double margin)
{
    constexpr double least = 0.05;
    if (std::abs(margin) < least) {
        return "level";
    }
    return fmt::format("F {} {}", roundedNumber(std::abs(margin)), margin > 0 ? "ahead" : "behind");
}

} // namespace soundcheck::arena
