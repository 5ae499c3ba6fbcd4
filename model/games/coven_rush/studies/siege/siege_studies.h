#pragma once

#include "model/studies/figure.h"
#include "model/studies/study.h"

namespace soundcheck {

Study skillSpreadStudy();
Study catchUpStudy();
Study attritionStudy();
Study directorStudy();
Study happyLegendsStudy();
Study soundsystemHealthStudy();
Study voidstarStudy();
Study startingPopulationsStudy();
Study distancePopulationsStudy();
Study speciesStrengthStudy();
Study versionsStudy();
Study logisticsStudy();

/// The mean wave in which runs are lost, over those that are.
Measure lossWaveMeasure();
/// The mean life in seconds of the soundsystem that the wave given as "wave" wakes.
Measure soundsystemLifeMeasure();
/// The waves gained by spreading the species' strengths from "weakest" to "strongest".
Measure strengthSpreadMeasure();
/// The percentage of struck soundsystems that the posse reaches before they fall.
Measure posseSavingMeasure();
Measure visitsMeasure();

} // namespace soundcheck
