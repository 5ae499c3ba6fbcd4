#pragma once

#include "model/studies/figure.h"
#include "model/studies/study.h"

// The studies of single fights and of quests, and the measures behind their published figures.
namespace soundcheck {

Study fightDangerStudy();
Study chargesStudy();
Study loneYoungStudy();
Study matchupsStudy();
Study swarmsStudy();
Study questDistancesStudy();
Study fightBotStudy();

/// The mean of a fight's "metric". Its other arguments are the options of the `arena` command.
Measure arenaMeasure();
Measure hitIntervalMeasure();
Measure fightBotMeasure();
Measure questMeasure();

} // namespace soundcheck
