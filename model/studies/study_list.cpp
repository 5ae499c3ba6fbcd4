#include "model/studies/bots/bot_studies.h"
#include "model/studies/figure.h"
#include "model/studies/game/arena_studies.h"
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
        soundsystemHealthStudy(),
        voidstarStudy(),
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

        // Whole runs of the full rules.
        bracketStudy(),
        strategiesStudy(),
        balancePassStudy(),
        openingStudy(),
        graceStudy(),
        fourKnobsStudy(),
        legendLayersStudy(),
        bombardmentStudy(),
        inviteDrainStudy(),
        lettersStudy(),
        relicHuntStudy(),
        botVersionsStudy(),
        partyAndSiegesStudy(),

        // The full rules: single fights, and quests.
        fightDangerStudy(),
        chargesStudy(),
        loneYoungStudy(),
        matchupsStudy(),
        swarmsStudy(),
        fightBotStudy(),
        questDistancesStudy(),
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

        // Whole runs of the full rules.
        botDifferenceMeasure(),
        botPercentMeasure(),
        botSeriesMeasure(),
        botFindingMeasure(),
        gapFindingMeasure(),
        bestStrategyMeasure(),

        // The full rules: single fights, and quests.
        arenaMeasure(),
        hitIntervalMeasure(),
        fightBotMeasure(),
        questMeasure(),
    };
    return measures;
}

} // namespace soundcheck
