#pragma once

#include "model/lab/surveys/model_agreement.h"
#include "model/lab/surveys/skill_spread.h"
#include "model/lab/surveys/versions.h"
#include "model/report/document/chart.h"

namespace soundcheck {

/// A metric against the skill dial for each preset, with the line on which twice the skill lasts
/// twice as long.
Chart skillSpreadChart(const SkillSpread& spread, int metric = 0);

/// A metric across the versions for each player. A point's note names the knobs that changed.
/// Published points are drawn only under the scenario that produced them.
Chart versionsChart(const Versions& versions, int metric = 0);

/// Each candidate's headline difference from the baseline, by model and player.
Chart modelAgreementChart(const ModelAgreement& agreement);

} // namespace soundcheck
