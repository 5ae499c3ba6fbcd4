#include "model/files/presets/goals_file.h"
#include "model/lab/goals/judge.h"
#include "model/lab/model_choice.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

using namespace soundcheck;

namespace {

constexpr const char* health = "combat.soundsystemHealth"; ///< Every model reads it.
constexpr const char* hits = "witchHealth.hits";           ///< Only the full rules do.

Preset own(const KnobValues& changes, const std::string& version = currentPreset)
{
    return {.name = "own",
            .knobs = overlaid(covenRush().preset(version).knobs, changes),
            .extends = version};
}

std::string modelFor(const std::vector<Preset>& presets, const Scenario& scenario = {},
                     const std::vector<std::string>& varied = {})
{
    return quickestModelFor(covenRush(), {knobsInPlay(covenRush(), presets, scenario, varied)})
        .describe()
        .id;
}

std::string judgeFor(const Preset& candidate)
{
    const Game& game = covenRush();
    return judgeOf({game.models.front(), {game.preset(currentPreset), candidate}}, 1).describe().id;
}

} // namespace

class ModelChoiceTest : public QObject {
    Q_OBJECT

private slots:
    void theQuickestModelThatReadsEveryKnobInPlayIsChosen()
    {
        const Preset& current = covenRush().preset(currentPreset);
        const Preset tough = own({{hits, 5.0}});
        QCOMPARE(modelFor({current, own({{health, 2000.0}})}), "siege");
        QCOMPARE(modelFor({current, tough}), "game");
        QCOMPARE(modelFor({tough}), "game");
        QCOMPARE(modelFor({current}, {.overrides = {{hits, 5.0}}}), "game");
        QCOMPARE(modelFor({current}, {}, {hits}), "game");
        QCOMPARE(modelFor({own({{"berries.cost.per", 5.0}})}), "states");
    }

    void whatComparedPresetsShareIsNotInPlay()
    {
        QCOMPARE(modelFor({own({{hits, 5.0}}), own({{hits, 5.0}, {health, 2000.0}})}), "siege");
    }

    void aBundledVersionsValuesAreNotInPlay()
    {
        QCOMPARE(modelFor({covenRush().preset("v59"), covenRush().preset(currentPreset)}), "siege");
        QCOMPARE(modelFor({own({{health, 2500.0}}, "v59")}), "siege");
    }

    void knobsThatNoOneModelReadsFallToTheFirst()
    {
        QCOMPARE(modelFor({own(overlaid(covenRush().preset("attrition").knobs, {{hits, 5.0}}))}),
                 "siege");
    }

    void theFullRulesHaveTheLastWordWhereTheyReadTheChange()
    {
        QCOMPARE(judgeFor(own({{health, 2000.0}})), "game");
        QCOMPARE(judgeFor(covenRush().preset("v129")), "game");
        QCOMPARE(judgeFor(covenRush().preset("attrition")), "siege");
        QCOMPARE(judgeFor(own({})), "siege");
    }

    void aGoalTakesTheModelThatHasItsMetric()
    {
        const Goal goal{.runs = {"knockouts", "good"}, .max = 10};
        const PlannedGoal plan = planOnQuickest(goal, covenRush());
        QCOMPARE(plan.model->describe().id, "game");
        QCOMPARE(plan.goal.runs.player, "skilled");
    }

    void aGoalPinnedToAModelThatIgnoresAChangedRuleIsUnclear()
    {
        const Preset tough = own({{hits, 5.0}});
        GoalRequest request{.model = covenRush().models.front(),
                            .goals = {{.model = "siege", .min = 1}},
                            .seeds = SeedPlan{10}};
        QCOMPARE(judgeGoals({}, request, tough.knobs).front().status, GoalStatus::Met);
        request.inPlay = knobsInPlay(covenRush(), std::span(&tough, 1), {});
        const GoalVerdict verdict = judgeGoals({}, request, tough.knobs).front();
        QCOMPARE(verdict.status, GoalStatus::Unclear);
        QVERIFY_CONTAINS(verdict.note, covenRush().registry->require(hits).label);
    }

    void theChaptersPlayersAreJudgedOnTheFullRulesWithSeedsEnoughToPass()
    {
        const Model& first = *covenRush().models.front();
        const std::vector<PlannedGoal> plans = planGoals({&first, loadGoals("chapter", first)});
        QCOMPARE(plans.at(1).model, covenRush().authority);
        QCOMPARE(plans.at(1).goal.runs.player, "novice");
        QCOMPARE(plans.at(2).model, covenRush().authority);
        QCOMPARE(plans.at(2).seeds.count, 36); // 36 lost of 36 is the fewest that shows 90%.
    }
};

SOUNDCHECK_TEST(ModelChoiceTest)
#include "model_choice_test.moc"
