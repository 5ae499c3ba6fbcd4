#include "model/studies/figure.h"
#include "model/studies/siege/siege_studies.h"
#include "model/studies/states/state_studies.h"
#include "model/studies/study.h"

namespace soundcheck {

const std::vector<Study>& allStudies()
{
    static const std::vector<Study> studies{
        // The siege model.
        idleLossStudy(),
        enemyFStudy(),
        soundsystemLifeStudy(),
        skillSpreadStudy(),
        catchUpStudy(),
        attritionStudy(),
        directorStudy(),
        happyLegendsStudy(),
        startingPopulationsStudy(),
        distancePopulationsStudy(),
        speciesStrengthStudy(),
        versionsStudy(),
        logisticsStudy(),

        // The creature-state model.
        policiesStudy(),
        relicsStudy(),
        berryCostStudy(),
        noReturnStudy(),
        lossPenaltyStudy(),
        throughputStudy(),
    };
    return studies;
}

const std::vector<Measure>& allMeasures()
{
    static const std::vector<Measure> measures{
        // The siege model.
        lossWaveMeasure(),
        soundsystemLifeMeasure(),
        strengthSpreadMeasure(),
        posseSavingMeasure(),
        visitsMeasure(),

        // The creature-state model.
        runsLostMeasure(),
        tailMeasure(),
        signalHitsMeasure(),
        falseAlarmsMeasure(),
        signalTailMeasure(),
        localFightsMeasure(),
        berryCostMeasure(),
        fillTimeMeasure(),
    };
    return measures;
}

} // namespace soundcheck
