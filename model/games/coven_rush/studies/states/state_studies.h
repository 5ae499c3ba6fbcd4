#pragma once

#include "model/studies/figure.h"
#include "model/studies/study.h"

namespace soundcheck {

Study policiesStudy();
Study relicsStudy();
Study berryCostStudy();
Study noReturnStudy();
Study lossPenaltyStudy();
Study throughputStudy();

// Over the loss-penalty study's players.
/// How many of the published 36 runs would be lost.
Measure runsLostMeasure();
/// The median minutes from the point of no return to the loss.
Measure tailMeasure();

// Over the point-of-no-return study's players, for the quarter-of-peak signal.
/// The percentage of lost runs in which it fired.
Measure signalHitsMeasure();
/// How many of the published 64 runs would be false alarms.
Measure falseAlarmsMeasure();
/// The median minutes from its firing to the loss.
Measure signalTailMeasure();

/// The percentage of local fights won where the share invited was above "from" and at most "to".
Measure localFightsMeasure();
/// The berries that take a creature to the level given as "level": 1 young, 2 adult.
Measure berryCostMeasure();
/// The seconds that her letters take to fill a crowd of "adults", "young" and "babies".
Measure fillTimeMeasure();

} // namespace soundcheck
