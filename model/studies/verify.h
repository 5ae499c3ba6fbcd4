#pragma once

#include "model/knobs/preset.h"
#include "model/report/document/report.h"
#include "model/studies/figure.h"

namespace soundcheck {

enum class FigureStatus {
    Match,
    Differs,
    KnownDifference,
    Inconclusive, ///< Within a tolerance that is too wide to show much.
};

/// Our value beside a published one.
struct FigureCheck {
    Figure figure;
    double ours = missing;
    double tolerance = missing;
    FigureStatus status = FigureStatus::Differs;
};

/// "match", "differs", "known-difference" or "inconclusive".
std::string_view nameOf(FigureStatus status);

/// The figures of one model, if it is given, and of those the ones named, if any are.
/// Throws an InputError with a suggestion for a name that is not among them.
std::vector<Figure> selectFigures(const std::vector<Figure>& figures,
                                  const std::optional<std::string>& model,
                                  const std::vector<std::string>& names);

/// The one rule for every figure. Its tolerance is the 99% range of the gap that chance leaves
/// between an estimate from the published number of seeds and one from ours, plus half the unit
/// that it was printed to. A published "60+" is met by anything from 60 less the tolerance upwards.
/// A figure within tolerance is inconclusive if the part that chance leaves is more than a third of
/// the figure, and more than that unit.
FigureCheck judgeFigure(const Figure& figure, const Estimator& estimator);

/// Runs and judges each figure. They share runs through the lab's cache, or else one of their own.
/// Throws InputError and Cancelled.
std::vector<FigureCheck> checkFigures(Lab lab, const Game& game,
                                      const std::vector<Figure>& figures);

Report verificationReport(const Game& game, const std::vector<FigureCheck>& checks);

} // namespace soundcheck
