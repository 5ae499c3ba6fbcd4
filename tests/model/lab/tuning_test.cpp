#include "model/base/error.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/lab/tune/surface.h"
#include "model/report/tuning_report.h"
#include "tests/support/checks.h"
#include "tests/support/formula_model.h"
#include "tests/support/known_problems.h"
#include "tests/support/test_list.h"

#include <algorithm>

using namespace soundcheck;

namespace {

constexpr const char* health = "combat.soundsystemHealth";
constexpr const char* growth = "population.growth.perWave";
constexpr int searchSeeds = 40;

double numberOf(const KnobValues& knobs, const char* id)
{
    return covenRushKnobs()->numberIn(knobs, id);
}

/// A run lasts what a formula of any knobs says, give or take a minute by turns.
class KnobFormula : public FormulaModel {
public:
    using Minutes = std::function<double(const KnobValues&)>;

    explicit KnobFormula(Minutes minutes) : FormulaModel({}), m_minutes(std::move(minutes)) {}

    Runner prepare(const RunSpec& spec) const override
    {
        return [this, minutes = m_minutes(spec.knobs)](const RunRequest& request) {
            const Seed run = (request.seed - nthSeed(0)) / (nthSeed(1) - nthSeed(0));
            const double luck = run < luckySeeds ? luckyMinutes : 0;
            return RunResult{false, {minutes + luck + (run % 2 == 0 ? -1 : 1), 0, 0}};
        };
    }

    TuneRequest requestFor(std::vector<Goal> goals, const std::vector<std::string>& vary) const
    {
        return {{this, std::move(goals), {}, SeedPlan{searchSeeds}},
                {"start"},
                parseKnobRanges(*description.registry, vary)};
    }

    Tuning tuned(std::vector<Goal> goals, const std::vector<std::string>& vary) const
    {
        return tune({.jobs = 1}, requestFor(std::move(goals), vary));
    }

    Seed luckySeeds = 0; ///< The first runs, which last longer than the rest.
    double luckyMinutes = 0;

private:
    Minutes m_minutes;
};

double byHealth(const KnobValues& knobs)
{
    return numberOf(knobs, health) / 100;
}

} // namespace

class TuningTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheFirstSliderStepWithRoomAndConfirmsItAfresh()
    {
        const Tuning tuning = KnobFormula(byHealth).tuned({{.min = 60, .max = 70}}, {health});
        QCOMPARE(tuning.outcome, TuneOutcome::Found);
        QCOMPARE(numberOf(tuning.answers.at(0).preset.knobs, health), 6100.0);
        QVERIFY(tuning.answers[0].verdicts[0].plan.seeds.first >= searchSeeds);
    }

    void goesBetweenTheStepsOnlyWhenItMust()
    {
        const KnobFormula steep(
            [](const KnobValues& knobs) { return 400 * numberOf(knobs, growth); });
        const Tuning tuning = steep.tuned({{.min = 126, .max = 130}}, {growth});
        QVERIFY(tuning.answers.at(0).changes == KnobValues({{growth, 0.32}}));
    }

    void crossesAStaircaseToItsNearestGoodStep()
    {
        const KnobFormula stairs([](const KnobValues& knobs) {
            return 50 + 10 * std::floor(2 * numberOf(knobs, growth));
        });
        QVERIFY(stairs.tuned({{.min = 75}}, {growth}).answers.at(0).changes ==
                KnobValues({{growth, 1.5}}));
        QCOMPARE(stairs.tuned({{.min = 63, .max = 67}}, {growth}).outcome,
                 TuneOutcome::Unreachable);
    }

    void setsCountsTogglesAndDropdownsThatOnlyWorkTogether()
    {
        const KnobFormula gated([](const KnobValues& knobs) {
            const Rules rules = assembleRules(knobs);
            const bool open =
                rules.worldSettings.enabled && rules.worldSettings.rarity == Rarity::Rare;
            return open ? 50 + 4.0 * rules.population.start[2] : 40;
        });
        const Tuning tuning = gated.tuned(
            {{.min = 60}}, {"world.enabled", "world.rarity", "population.start.adults", health});
        QVERIFY(tuning.answers.at(0).changes == KnobValues({{"world.enabled", true},
                                                            {"world.rarity", std::string("rare")},
                                                            {"population.start.adults", 3.0}}));
    }

    void offersEachKnobThatWouldDoSmallestFirst()
    {
        const KnobFormula either(
            [](const KnobValues& knobs) { return byHealth(knobs) + 20 * numberOf(knobs, growth); });
        const Tuning tuning = either.tuned({{.min = 60}}, {growth, health, "boot.time"});
        QCOMPARE(tuning.answers.size(), 2);
        QVERIFY(tuning.answers[0].changes == KnobValues({{health, 5100.0}}));
        QVERIFY(tuning.answers[1].changes == KnobValues({{growth, 1.05}}));
    }

    void widensAGapWhileHoldingTheIdleLength()
    {
        const KnobFormula coupled([](const KnobValues& knobs) {
            const double slowness = 1 - numberOf(knobs, growth);
            return byHealth(knobs) + slowness * (20 + 10 * numberOf(knobs, "player.growth"));
        });
        const Goal gap{.runs = {.player = "good"}, .minus = GoalRuns{.player = "idle"}, .min = 39};
        const Tuning tuning = coupled.tuned({{.min = 49, .max = 51}, gap}, {growth, health});
        QVERIFY(tuning.answers.at(0).changes == KnobValues({{growth, 0.2}, {health, 3400.0}}));
    }

    void meetsNoisyGoalsInFewRuns_data()
    {
        QTest::addColumn<int>("problem");
        int place = 0;
        for (const TuningProblem& problem : tuningProblems()) {
            QTest::newRow(problem.name.c_str()) << place++;
        }
    }

    void meetsNoisyGoalsInFewRuns()
    {
        QFETCH(int, problem);
        const TuningAttempt found = attempt(tuningProblems().at(problem), 0);
        QVERIFY(found.isRight);
        QVERIFY2(found.runs <= 2000, qPrintable(QString::number(found.runs)));
    }

    void aSurfaceSeesThroughTheLuckThatSeedsShare()
    {
        const Knob& knob = covenRushKnobs()->require(health);
        const std::vector dials{Dial(knob, intervalRange(knob, knob.min, knob.max), knob.min)};
        // The first eight seeds are 3 too lucky wherever they play, as the first 800 show at one
        // place.
        std::vector<Sighting> sightings{{{0.55}, 0, 800, 10 + 20 * 0.55, 10}};
        for (int step = 0; step <= 10; ++step) {
            sightings.push_back({{step / 10.0}, 0, 8, 13.0 + 2 * step, 10});
        }
        Surface surface(dials);
        surface.fit(sightings, false);
        const Belief belief = surface.beliefAt({0.25});
        QVERIFY_NEAR(belief.value, 15, 0.7);
        QVERIFY_NEAR(belief.spread, 10, 1e-9);
        QVERIFY(belief.error > 0.3 && belief.error < 1.2);
    }

    void leavesAloneWhatIsAlreadyMet()
    {
        const Tuning tuning = KnobFormula(byHealth).tuned({{.min = 30}}, {health});
        QCOMPARE(tuning.outcome, TuneOutcome::AlreadyMet);
        QCOMPARE(tuning.trials.size(), 1);
        QVERIFY(tuning.answers.at(0).preset.knobs.empty());
    }

    void addsSeedsForBoundsNarrowerThanTheInterval()
    {
        const Tuning tuning = KnobFormula(byHealth).tuned({{.min = 59.8, .max = 60.2}}, {health});
        QCOMPARE(tuning.outcome, TuneOutcome::Found);
        QVERIFY(tuning.answers[0].changes == KnobValues({{health, 6000.0}}));
        QVERIFY(tuning.answers[0].searchSeeds > searchSeeds);
        QCOMPARE(KnobFormula(byHealth).tuned({{.min = 59.99, .max = 60.01}}, {health}).outcome,
                 TuneOutcome::Unconfirmed);
    }

    void movesFurtherInWhenItsOwnSeedsWereLucky()
    {
        KnobFormula lucky(byHealth);
        lucky.luckySeeds = searchSeeds;
        lucky.luckyMinutes = 2;
        const Tuning tuning = lucky.tuned({{.min = 60}}, {health});
        QCOMPARE(tuning.outcome, TuneOutcome::Found);
        QVERIFY(numberOf(tuning.answers[0].changes, health) > 6000);
        QVERIFY(std::ranges::any_of(tuning.steps, [](const std::string& step) {
            return step.starts_with("Moved further");
        }));
    }

    void namesTheConflictAndWhatIsOutOfReach()
    {
        const KnobFormula model(byHealth);
        const TuneRequest request = model.requestFor({{.name = "Easy", .min = 1},
                                                      {.name = "Long", .min = 80},
                                                      {.name = "Endless", .min = 500},
                                                      {.name = "Short", .max = 60}},
                                                     {health});
        const Tuning tuning = tune({.jobs = 1}, request);
        QCOMPARE(tuning.outcome, TuneOutcome::Unreachable);
        QCOMPARE(tuning.conflict, std::vector({1, 3}));
        QCOMPARE(tuning.outOfReach, std::vector({2}));
        QVERIFY_NEAR(numberOf(tuning.answers.at(0).changes, health), 7000, 1000);
        const Report report = tuningReport(request, tuning);
        QVERIFY_CONTAINS(report.findings.at(0), "to 160");
        QVERIFY_CONTAINS(report.findings.at(0), "conflicts with “Short”");
        QVERIFY_CONTAINS(report.findings.at(1), "“Long” and “Short” conflict");
    }

    void fewSeedsDoNotDriveItToWhereRunsVaryLeast()
    {
        // Growth changes only how much runs vary. At its own value, 12 seeds leave no room.
        class Steadied : public KnobFormula {
        public:
            Steadied() : KnobFormula(byHealth) {}

            Runner prepare(const RunSpec& spec) const override
            {
                const double spread = 9 * (1 - numberOf(spec.knobs, growth));
                return [minutes = byHealth(spec.knobs), spread](const RunRequest& request) {
                    const double way = request.seed % 2 == 0 ? -1 : 1;
                    return RunResult{false, {minutes + way * spread, 0, 0}};
                };
            }
        };
        const Steadied model;
        TuneRequest request =
            model.requestFor({{.min = 57, .max = 63}}, {health, std::string(growth) + "=0.5:1"});
        request.goals.seeds = SeedPlan{12};
        const Tuning tuning = tune({.jobs = 1}, request);
        QCOMPARE(tuning.outcome, TuneOutcome::Found);
        QVERIFY(!tuning.answers.at(0).changes.contains(growth));
        QVERIFY_NEAR(numberOf(tuning.answers.at(0).changes, health), 6000, 200);
        QCOMPARE(tuning.answers.at(0).searchSeeds, 48);
    }

    void aGoalThatIsOnlyGrazedIsNotCalledOutOfReach()
    {
        const KnobFormula model(byHealth);
        const TuneRequest request = model.requestFor({{.min = 170}}, {health});
        Tuning tuning = tune({.jobs = 1}, request);
        QVERIFY_CONTAINS(tuningReport(request, tuning).findings.at(0), "out of reach");
        // A lucky trial may come inside, though no setting can be confirmed there.
        tuning.trials.back().readings.at(0).estimate.value = 170.1;
        QVERIFY_CONTAINS(tuningReport(request, tuning).findings.at(0), "at the edge of");
    }

    void everyMomentOfAFailingSearchCanBeShown()
    {
        const KnobFormula model(byHealth);
        TuneRequest request = model.requestFor({{.min = 80}, {.max = 60}}, {health});
        std::size_t shown = 0;
        request.updateInterval = {};
        request.onUpdate = [&](const Tuning& sofar) {
            QCOMPARE(sofar.outcome, TuneOutcome::Searching);
            QVERIFY_CONTAINS(tuningReport(request, sofar).findings.at(0), "Searching");
            ++shown;
        };
        const Tuning tuning = tune({.jobs = 1}, request);
        QCOMPARE(tuning.outcome, TuneOutcome::Unreachable);
        QVERIFY(shown > tuning.steps.size());
    }

    void stepsRoundSettingsThatCannotRun()
    {
        const KnobFormula fussy([](const KnobValues& knobs) {
            return byHealth(knobs) > 55 && byHealth(knobs) < 90 ? throw InputError("no")
                                                                : byHealth(knobs);
        });
        QCOMPARE(numberOf(fussy.tuned({{.min = 60}}, {health}).answers.at(0).changes, health),
                 9000);
    }

    void warnsOfAKnobThatCannotMatter()
    {
        const Tuning tuning = KnobFormula(byHealth).tuned({{.runs = {.player = "good"}, .min = 60}},
                                                          {"player.growth", "player.skill"});
        QCOMPARE(tuning.warnings.size(), 2);
        QCOMPARE(tuning.outcome, TuneOutcome::Unreachable);
    }

    void stopsPartWay()
    {
        std::stop_source stop;
        int prepared = 0;
        const KnobFormula counting([&](const KnobValues& knobs) {
            if (knobs.size() == 2 && ++prepared == 10) {
                stop.request_stop();
            }
            return byHealth(knobs);
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 tune({.jobs = 1, .stop = stop.get_token()},
                                      counting.requestFor({{.min = 60}}, {health, growth})));
    }
};

SOUNDCHECK_TEST(TuningTest)
#include "tuning_test.moc"
