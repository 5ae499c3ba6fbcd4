#include "model/games/coven_rush/studies/study_list.h"

#include "model/games/coven_rush/studies/arena/arena_studies.h"
#include "model/games/coven_rush/studies/bots/bot_studies.h"
#include "model/games/coven_rush/studies/questions.h"
#include "model/games/coven_rush/studies/siege/siege_studies.h"
#include "model/games/coven_rush/studies/states/state_studies.h"
#include "model/studies/figure.h"
#include "model/studies/study.h"

namespace soundcheck {

namespace {

std::vector<Study> allStudies()
{
    return {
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
        buffsStudy(),
        bombardmentStudy(),
        inviteDrainStudy(),
        lettersStudy(),
        relicHuntStudy(),
        botVersionsStudy(),
        partyAndSiegesStudy(),
        forecastStudy(),

        // The full rules: single fights, and quests.
        fightDangerStudy(),
        chargesStudy(),
        loneYoungStudy(),
        matchupsStudy(),
        swarmsStudy(),
        fightBotStudy(),
        questDistancesStudy(),
    };
}

std::vector<Measure> allMeasures()
{
    return {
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
}

} // namespace

Studies covenRushStudies(std::vector<Figure> figures)
{
    Studies all{
        allStudies(), allMeasures(), std::move(figures),
        "Two values are calibrated to the published figures, so a match is not independent "
        "evidence for them: the stall chance (sim.stallChance 0.5) and the early reach of v59 and "
        "v71. Nothing else is fitted to them."};
    for (Study& study : all.studies) {
        study.model = study.model.empty() ? "siege" : study.model;
    }
    return all;
}

} // namespace soundcheck
