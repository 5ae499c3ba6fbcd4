#pragma once

#include "model/lab/decisions/decision.h"
#include "model/lab/goals/judge.h"
#include "model/lab/observations.h"
#include "model/lab/surveys/confirmation.h"

namespace soundcheck {

/// A goal's verdict, and any other figure's change from the baseline.
enum class Grade {
    None, ///< The baseline's own figure, or none at all.
    Good,
    Bad,
    Unclear,
    Moved, ///< It clearly changed, and nobody has said which way is better.
    Same,
    Unread,  ///< It is the same because the model does not read what changed.
    Awaited, ///< Its runs are still to come.
};

/// One preset's figure in one row.
struct Score {
    double value = missing; ///< These three are in the row's unit.
    double low = missing;
    double high = missing;
    /// The higher the better. Inside a goal's band, all are alike.
    double merit = missing;
    Grade grade = Grade::None;
    std::string figure;   ///< "105", "≥ 48" or "31%".
    std::string interval; ///< "98 to 112"
    std::optional<Difference> change;
    std::string evidence; ///< All of it in sentences, or why there is no figure.
    std::string model;    ///< The name of the one that it rests on.
    int seeds = 0;
};

struct ScoreRow {
    std::string label;
    std::string unit;
    std::optional<ScoredMeasure> measure; ///< A goal has none.
    Better better = Better::Unstated;
    std::vector<Score> scores;  ///< By preset.
    std::vector<double> bounds; ///< A goal's, in its unit.

    /// With the unit of a measure.
    std::string title() const;
};

/// Presets side by side. The first is the baseline.
struct Scorecard {
    std::vector<Preset> presets;
    std::vector<ScoreRow> rows; ///< The goals, and then the measures.
    int goalCount = 0;
    bool isForecast = false;    ///< A more faithful model could judge some candidate.
    bool isAddingSeeds = false; ///< For goals that are unclear.
    /// How the candidates that meet every goal differ, in a sentence, if there are several.
    std::string separation;

    bool isFinal() const;
    bool meetsEveryGoal(int preset) const;
};

struct ScorecardRequest {
    std::vector<Goal> goals;
    std::vector<ScoredMeasure> measures; ///< With none, usualMeasures().
    /// Another model may answer what that of a preset's verdict cannot.
    bool choosesModels = false;
    /// Leaves awaited the goals that only another model can answer, since a verdict is on its way.
    bool isForecast = false;
    /// If set, it is given the card before each goal is played, with what is still to come awaited.
    std::function<void(const Scorecard&)> onUpdate;
};

/// The headline for each player, each skill gap, and the designer's own measures for the best
/// player.
std::vector<ScoredMeasure> usualMeasures(const Comparison& comparison);

/// Each preset is scored on the model that its verdict rests on. It plays what the comparison
/// lacks. A row that cannot be answered says why. `confirmation` may be null. Throws Cancelled.
Scorecard scorecardOf(const Lab& lab, const Comparison& quick, const Confirmation* confirmation,
                      const ScorecardRequest& request);

/// The presets that no other beats in both rows, going by their figures alone.
std::vector<int> unbeatenOn(const ScoreRow& first, const ScoreRow& second);

} // namespace soundcheck
