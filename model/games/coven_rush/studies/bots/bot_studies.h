#pragma once

#include "model/studies/figure.h"
#include "model/studies/study.h"

namespace soundcheck {

/// The studies of whole runs of the full rules, in the order of the menu.
Study bracketStudy();
Study strategiesStudy();
Study balancePassStudy();
Study openingStudy();
Study fourKnobsStudy();
Study legendLayersStudy();
Study buffsStudy();
Study bombardmentStudy();
Study inviteDrainStudy();
Study lettersStudy();
Study relicHuntStudy();
Study botVersionsStudy();
Study forecastStudy();

// In these, an argument with a dot in its name is a knob, and together they make the baseline.

/// The mean of "metric" less the baseline's, or their medians if "of" is "median".
Measure botDifferenceMeasure();
/// The same as a percentage of the baseline's.
Measure botPercentMeasure();
/// The mean of "series" at the minute or wave "at".
Measure botSeriesMeasure();
/// 1 if "metric" is as "is" says against the baseline's, and otherwise 0. "higher" and "lower"
/// need a clear verdict, and "no higher" and "unchanged" need there to be none against them.
Measure botFindingMeasure();
/// As that, for the skill gap.
Measure gapFindingMeasure();
/// 1 if the figure's strategy has the longest runs of the five published, and otherwise 0.
Measure bestStrategyMeasure();

} // namespace soundcheck
