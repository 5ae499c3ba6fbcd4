#include "model/studies/verify.h"

#include "model/api/game.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/lab/statistics.h"
#include "model/studies/study.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace soundcheck {
namespace {

/// 99% of a normal distribution lies within this many standard deviations.
constexpr double deviationsAllowed = 2.576;
constexpr int resamples = 2000;

/// The standard deviation of the estimate over draws of the published number of our seeds.
double publishedError(const Figure& figure, const Estimator& estimator)
{
    std::mt19937_64 random; // The standard fixes its sequence, so a tolerance never varies.
    std::vector<int> runs(figure.publishedSeeds);
    std::vector<double> estimates(resamples);
    for (double& estimate : estimates) {
        std::ranges::generate(runs, [&] { return static_cast<int>(random() % figure.seeds); });
        estimate = estimator(runs);
    }
    return summarise(estimates).sd;
}

/// Whether a value that is a third off the published one would pass by chance alone.
bool isTooWide(const Figure& figure, double chanceGap)
{
    return chanceGap > std::max(std::abs(figure.published) / 3, figure.rounding);
}

Estimator estimatorFor(const Figure& figure, const MeasureContext& context)
{
    if (figure.measure.empty()) {
        const int metric = context.model->describe().metricIndex(figure.metric);
        std::vector<double> values = context.run({KnobValues{}}).front()->column(metric);
        return figure.statistic == Statistic::Median ? medianOver(std::move(values))
                                                     : meanOver(std::move(values));
    }
    const std::vector<Measure>& measures = studiesOf(context.model->game()).measures;
    const auto measure = std::ranges::find(measures, figure.measure, &Measure::name);
    if (measure == measures.end()) {
        throw InputError(
            fmt::format("no study provides the measure {}.", inQuotes(figure.measure)));
    }
    return measure->prepare(context);
}

FigureCheck checkFigure(const Lab& lab, const Game& game, const Figure& figure)
{
    try {
        const MeasureContext context{lab,
                                     &game.model(figure.model),
                                     overlaid(game.preset(figure.preset).knobs, figure.set),
                                     figure.arguments,
                                     {figure.seeds}};
        return judgeFigure(figure, estimatorFor(figure, context));
    } catch (const InputError& error) {
        throw error.at("figure " + figure.name);
    }
}

} // namespace

std::string_view nameOf(FigureStatus status)
{
    constexpr std::array names{"match", "differs", "known-difference", "inconclusive"};
    return names[static_cast<int>(status)];
}

std::vector<Figure> selectFigures(const std::vector<Figure>& figures,
                                  const std::optional<std::string>& model,
                                  const std::vector<std::string>& names)
{
    std::vector<std::string> known;
    std::vector<Figure> selected;
    const auto isAmong = [](const std::vector<std::string>& words, const std::string& word) {
        return std::ranges::any_of(
            words, [&](const std::string& other) { return equalIgnoringCase(word, other); });
    };
    for (const Figure& figure : figures) {
        if (!model || figure.model == *model) {
            known.push_back(figure.name);
            if (names.empty() || isAmong(names, figure.name)) {
                selected.push_back(figure);
            }
        }
    }
    const std::string scope = model ? " for the model " + *model : "";
    for (const std::string& name : names) {
        if (!isAmong(known, name)) {
            throw InputError(fmt::format("There is no figure {}{}.{} Name none to run them all.",
                                         inQuotes(name), scope, didYouMean(name, known)));
        }
    }
    if (selected.empty()) {
        throw InputError(fmt::format("No figures were published{}. Choose another.", scope));
    }
    return selected;
}

FigureCheck judgeFigure(const Figure& figure, const Estimator& estimator)
{
    std::vector<int> everyRun(figure.seeds);
    std::iota(everyRun.begin(), everyRun.end(), 0);
    // Our own error is the published one scaled to our seeds, and the two add in quadrature.
    const double gapError =
        publishedError(figure, estimator) *
        std::sqrt(1 + static_cast<double>(figure.publishedSeeds) / figure.seeds);

    const double chanceGap = deviationsAllowed * gapError;
    FigureCheck check{figure, estimator(everyRun), chanceGap + figure.rounding / 2};
    const double shortfall = figure.published - check.ours;
    if ((figure.atLeast ? shortfall : std::abs(shortfall)) <= check.tolerance) {
        check.status =
            isTooWide(figure, chanceGap) ? FigureStatus::Inconclusive : FigureStatus::Match;
    } else if (!figure.knownDifference.empty() && !std::isnan(check.ours)) {
        check.status = FigureStatus::KnownDifference;
    }
    return check;
}

std::vector<FigureCheck> checkFigures(Lab lab, const Game& game, const std::vector<Figure>& figures)
{
    if (!lab.cache) {
        lab.cache = makeBatchCache();
    }
    std::vector<FigureCheck> checks;
    checks.reserve(figures.size());
    for (const Figure& figure : figures) {
        checks.push_back(checkFigure(lab, game, figure));
    }
    return checks;
}

} // namespace soundcheck
