#include "model/lab/goals/judge.h"
#include "model/lab/roster/equilibrium.h"
#include "model/lab/roster/evening.h"
#include "model/lab/roster/tournament.h"
#include "model/report/roster/evening_report.h"
#include "model/report/roster/tournament_report.h"
#include "model/report/text/text_renderer.h"
#include "tests/model/lab/roster_game.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"
#include <array>
#include <numeric>

using namespace soundcheck;

namespace {

using Side = RosterGame::Side;
using Odds = RosterGame::Odds;

enum Hand { Rock, Paper, Scissors, Dud };
const std::vector<std::string> hands{"rock", "paper", "scissors", "dud"};

/// Paper beats rock 80%, scissors paper 70% and rock scissors 90%, and all beat the dud 85%. Each
/// share of the equilibrium goes by the edge between the other two: 2, 4 and 3 ninths.
const RateMatrix handRates{
    {0.5, 0.2, 0.9, 0.85}, {0.8, 0.5, 0.3, 0.85}, {0.1, 0.7, 0.5, 0.85}, {0.15, 0.15, 0.15, 0.5}};
constexpr double sideEdge = 0.05;

Odds playHands(Side first, Side second)
{
    return {handRates[first.entry][second.entry] + sideEdge};
}

double trueRate(int entry)
{
    const std::vector<double>& row = handRates[entry];
    return (row[0] + row[1] + row[2] + row[3] - 0.5) / 3;
}

/// The first three go round in a circle, and each entry has a strength that its knobs add to.
RosterGame::Rule byStrength(const std::vector<double>& strengths)
{
    return [=](Side first, Side second) {
        const bool inCircle = first.entry < 3 && second.entry < 3;
        const double counter = !inCircle ? 0 : first.entry == (second.entry + 1) % 3 ? 1.5 : -1.5;
        return Odds{RosterGame::logistic(
            strengths[first.entry] - strengths[second.entry] + counter +
            2 * std::log(first.power * first.count / second.power / second.count))};
    };
}

double trueRateUnder(const RosterGame::Rule& rule, const Evening& evening, int entry)
{
    const auto side = [&](int one) { return Side{one, evening.entries[one].to}; };
    double sum = 0;
    for (int other = 0; other < std::ssize(evening.entries); ++other) {
        sum += other == entry ? 0 : rule(side(entry), side(other)).win;
    }
    return sum / static_cast<double>(evening.entries.size() - 1);
}

Tournament played(const RosterGame& game, std::optional<SeedPlan> seeds,
                  std::vector<Preset> presets = {{.name = "now"}})
{
    return playTournament({}, {game.roster(), std::move(presets), {}, std::move(seeds)});
}

bool covers(const Summary& rate, double truth)
{
    return rate.low <= truth && truth <= rate.high;
}

GoalVerdict judged(const RosterGame& game, double least, double most,
                   std::optional<SeedPlan> seeds = {})
{
    const Goal goal{.of = "every entry", .min = least, .max = most};
    return judgeGoals({}, {game.game.models.front(), {goal}, {}, std::move(seeds)}, {}).front();
}

} // namespace

/// Matchups, evening out and goals over a roster, on games whose truth is known.
class RosterTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheRatesTheEdgeAndTheEquilibrium()
    {
        const RosterGame game(hands, playHands);
        const Tournament tournament = played(game, SeedPlan{2000});
        const PresetMatchups& now = tournament.presets.front();
        QCOMPARE(now.table.counts().fights, 12 * 2000);
        QVERIFY_NEAR(now.standings.firstSide.mean, 0.5 + sideEdge, 0.01);
        QVERIFY(now.standings.firstSide.low > 0.5);
        QVERIFY_NEAR(pairRate(now.table, Paper, Rock).mean, 0.8, 0.02);
        const std::vector<double> mix{2.0 / 9, 4.0 / 9, 3.0 / 9, 0};
        for (const int hand : {Rock, Paper, Scissors, Dud}) {
            const EntryStanding& entry = now.standings.entries[hand];
            QVERIFY_NEAR(entry.winRate.mean, trueRate(hand), 0.012);
            QVERIFY_NEAR(entry.mix, mix[hand], 0.025);
            QCOMPARE(entry.pick, hand == Dud ? PickAdvice::Never : PickAdvice::Must);
            QVERIFY(entry.ratingRange.low < entry.rating && entry.rating < entry.ratingRange.high);
        }
        QCOMPARE(now.standings.order.back(), Dud);
        QCOMPARE(now.standings.circles.size(), 1);
        QCOMPARE(now.standings.circles.front().size(), 3);
        const std::string text = renderText(tournamentReport(tournament));
        QVERIFY_CONTAINS(text, "rock beats scissors");
        QVERIFY_CONTAINS(text, "Never worth picking: dud.");
        QVERIFY_CONTAINS(text, "The first side has an edge");
    }

    void nothingBeatsTheEquilibriumOfAnyMatrix()
    {
        for (int size = 2; size <= 40; ++size) {
            RateMatrix rates(size, std::vector<double>(size, 0.5));
            for (int one = 0; one < size; ++one) {
                for (int other = 0; other < one; ++other) {
                    // Every other matrix is full of ties, which make the simplex method stall.
                    const Draw draw = Draw(size, LabPurpose::Experiment).of(one).of(other);
                    rates[one][other] = size % 2 == 0 ? draw.unit() : draw.below(3) / 2.0;
                    rates[other][one] = 1 - rates[one][other];
                }
            }
            const std::vector<double> mix = equilibriumOf(rates);
            QVERIFY_NEAR(std::accumulate(mix.begin(), mix.end(), 0.0), 1, 1e-9);
            for (const std::vector<double>& row : rates) {
                QVERIFY(std::inner_product(row.begin(), row.end(), mix.begin(), 0.0) < 0.5 + 1e-7);
            }
        }
    }

    void ratingsAreEloPoints()
    {
        const std::vector<double> elo{200, 0, -50, -150};
        const RosterGame game(hands, [&](Side first, Side second) {
            return Odds{1 / (1 + std::pow(10, (elo[second.entry] - elo[first.entry]) / 400))};
        });
        const Standings standings = played(game, SeedPlan{2000}).presets.front().standings;
        for (int entry = 0; entry < 4; ++entry) {
            QVERIFY_NEAR(standings.entries[entry].rating, elo[entry], 10);
        }
        QVERIFY(standings.circles.empty());
        QCOMPARE(standings.entries[0].pick, PickAdvice::Must);
    }

    void intervalsCoverTheTruthOnFewSeeds()
    {
        const RosterGame game(hands, playHands);
        constexpr int repeats = 300;
        for (const int seeds : {1, 4, 30}) {
            std::array<int, 3> covered{};
            for (int repeat = 0; repeat < repeats; ++repeat) {
                const FightTable table =
                    playTables({.jobs = 1}, game.roster(),
                               {{{}, {.count = seeds, .first = repeat * seeds}}})
                        .front();
                covered[0] += covers(entryRate(table, Dud), trueRate(Dud)) ? 1 : 0;
                covered[1] += covers(pairRate(table, Paper, Rock), 0.8) ? 1 : 0;
                covered[2] += covers(firstSideRate(table), 0.5 + sideEdge) ? 1 : 0;
            }
            QVERIFY2(std::ranges::min(covered) >= 0.925 * repeats,
                     qPrintable(QString::number(seeds)));
        }
    }

    void anEvenRosterDrawsNoClaims()
    {
        const RosterGame game(hands, [](Side, Side) { return Odds{}; });
        int claims = 0;
        for (int repeat = 0; repeat < 60; ++repeat) {
            const Standings standings =
                played(game, SeedPlan{.count = 20, .first = 20 * repeat}).presets.front().standings;
            const auto unclear =
                std::ranges::count(standings.entries, PickAdvice::Unclear, &EntryStanding::pick);
            claims += unclear < 4 || !standings.circles.empty() ? 1 : 0;
        }
        QVERIFY2(claims <= 3, qPrintable(QString::number(claims)));
    }

    void eitherOfTwoTwinsWillDo()
    {
        // The last is a second rock.
        const RosterGame game(hands, [](Side first, Side second) {
            return Odds{handRates[first.entry % 3][second.entry % 3]};
        });
        const Standings standings = played(game, SeedPlan{500}).presets.front().standings;
        QCOMPARE(standings.entries[Rock].pick, PickAdvice::Unclear);
        QCOMPARE(standings.entries[Dud].pick, PickAdvice::Unclear);
        QCOMPARE(standings.entries[Paper].pick, PickAdvice::Must);
    }

    void seedsGoToThePairsInDoubt()
    {
        const RosterGame game({"giant", "a", "b"}, [](Side first, Side second) {
            return Odds{first.entry == 0 ? 1 : second.entry == 0 ? 0 : 0.5};
        });
        int looks = 0;
        const Tournament tournament =
            playTournament({}, {game.roster(), {{.name = "now"}}},
                           [&](const Tournament& look) { looks += look.isFirstLook ? 1 : 0; });
        QCOMPARE(looks, 1);
        const FightTable& table = tournament.presets.front().table;
        QVERIFY(table.counts(1, 2).fights > 5 * table.counts(0, 1).fights);
        const Summary giant = entryRate(table, 0);
        QCOMPARE(giant.mean, 1);
        QVERIFY(giant.low < 0.99 && giant.low > 0.9);
        // The pair with more fights weighs no more.
        QVERIFY_NEAR(entryRate(table, 1).mean, 0.25, 0.04);
        QCOMPARE(winRatesOf({}, game.roster(), {})[1].mean, entryRate(table, 1).mean);

        const PickedFight fight = typicalFight(game.roster(), tournament.presets.front(), 1, 0);
        QCOMPARE(std::get<std::string>(fight.spec.knobs.at("side1")), "a");
        QCOMPARE(game.roster().model->run(fight.spec).metrics.front(), fight.score);
    }

    void drawsStalematesAndFailuresAreCounted()
    {
        const RosterGame game({"a", "b"}, [](Side first, Side) {
            return Odds{first.entry == 0 ? 0.6 : 0, 0.2, 0.1, 0.1};
        });
        const Tournament tournament = played(game, SeedPlan{1000});
        const FightTable& table = tournament.presets.front().table;
        QVERIFY_NEAR(table.counts().draws, 400, 60);
        QVERIFY_NEAR(table.counts().stalemates, 200, 45);
        QVERIFY_NEAR(table.counts().failed, 200, 45);
        QCOMPARE(tournament.failures.count, table.counts().failed);
        // The failed fights may all have gone either way.
        for (const Summary& rate : {entryRate(table, 0), pairRate(table, 0, 1)}) {
            QVERIFY_NEAR(rate.mean, 0.75 / 0.9, 0.02);
            QVERIFY(rate.low < 0.755 && rate.high > 0.845);
        }
        const std::string text = renderText(tournamentReport(tournament));
        QVERIFY_CONTAINS(text, "stalemates");
        QVERIFY_CONTAINS(text, "it crashed");
    }

    void aWeakenedEntryFalls()
    {
        const RosterGame game(hands, byStrength({1, 0, 0, 0}));
        const Tournament tournament = played(game, {},
                                             {{.name = "now"},
                                              {.name = "weaker", .knobs = {{"power.rock", 0.6}}},
                                              {.name = "same"}});
        const Difference& rock = tournament.presets[1].changes[Rock];
        QCOMPARE(rock.verdict, Verdict::Lower);
        QVERIFY_NEAR(rock.mean, -0.18, 0.04);
        QCOMPARE(tournament.presets[2].changes[Rock].verdict, Verdict::Identical);
        QVERIFY_CONTAINS(tournamentReport(tournament).findings.front(),
                         "From now to weaker, rock falls from");
    }

    void evensOutAndKeepsTheCounters()
    {
        const RosterGame::Rule rule = byStrength({1.2, 0, 0, -0.8});
        const RosterGame game(hands, rule);
        const EveningRequest request{game.roster(), {.name = "now"}, "power.{entry}", {0.4, 0.6}};
        const Evening evening = evenOut({}, request);
        QCOMPARE(evening.outcome, EveningOutcome::Found);
        for (int entry = 0; entry < 4; ++entry) {
            QVERIFY_NEAR(trueRateUnder(rule, evening, entry), 0.5, 0.1);
        }
        // Neither is taken as far as a perfect balance would need, and the others barely move.
        QVERIFY(evening.entries[Rock].to < 0.8 && evening.entries[Rock].to > std::exp(-0.6));
        QVERIFY(evening.entries[Dud].to > 1.15 && evening.entries[Dud].to < 1.6);
        QVERIFY_NEAR(evening.entries[Paper].to, 1, 0.08);
        QVERIFY(!evening.counters.empty());
        QVERIFY(std::ranges::all_of(evening.counters, &RosterCounter::stays));
        QCOMPARE(evening.preset.knobs, evening.changes);
        QVERIFY(evening.after.at(0, 1).seeds.first > evening.before.at(3, 2).seeds.first);
        QCOMPARE(evenOut({.jobs = 1}, request).changes, evening.changes);
    }

    void movesWholeKnobsAndKnobsThatWeaken()
    {
        const RosterGame whole(hands, byStrength({1.2, 0, 0, 0}));
        const Evening counted = evenOut({}, {whole.roster(), {}, "count.{entry}", {0.4, 0.6}});
        QCOMPARE(counted.outcome, EveningOutcome::Found);
        QVERIFY(counted.entries[Rock].to == 6 || counted.entries[Rock].to == 7);

        const RosterGame cost({"a", "b"}, [](Side first, Side second) {
            return Odds{RosterGame::logistic(second.entry - first.entry -
                                             2 * std::log(first.power / second.power))};
        });
        const Evening priced = evenOut({}, {cost.roster(), {}, "power.{entry}", {0.45, 0.55}});
        QCOMPARE(priced.outcome, EveningOutcome::Found);
        QVERIFY_NEAR(2 * std::log(priced.entries[0].to / priced.entries[1].to), 1, 0.2);
    }

    void anEvenRosterIsLeftAlone()
    {
        const RosterGame game(hands, byStrength({0, 0, 0, 0}));
        const Evening evening = evenOut({}, {game.roster(), {}, "power.{entry}", {0.4, 0.6}});
        QCOMPARE(evening.outcome, EveningOutcome::AlreadyMet);
        QVERIFY(evening.changes.empty());
    }

    void namesWhatTheKnobCannotBringIn()
    {
        const RosterGame deaf(hands, [](Side first, Side second) {
            return first.entry == Dud || second.entry == Dud ? Odds{first.entry == Dud ? 0.1 : 0.9}
                                                             : byStrength({0, 0, 0})(first, second);
        });
        const EveningRequest request{deaf.roster(), {}, "power.{entry}", {0.4, 0.6}};
        const Evening evening = evenOut({}, request);
        QCOMPARE(evening.outcome, EveningOutcome::Unreachable);
        QCOMPARE(evening.entries[Dud].obstacle, EveningObstacle::NoEffect);
        QCOMPARE(eveningHeadline(request, evening), "This knob cannot bring dud to 40 to 60%.");
        QVERIFY_NEAR(evening.entries[Rock].to, 1, 0.1); // It is not dragged down after the dud.

        const RosterGame weak(hands, byStrength({0, 0, 0, -1.8}));
        const Evening narrow =
            evenOut({}, {weak.roster(), {}, "power.{entry}=0.85:1.2", {0.4, 0.6}});
        QCOMPARE(narrow.entries[Dud].obstacle, EveningObstacle::EndOfRange);
        QCOMPARE(narrow.entries[Dud].tried, 1.2);
        QCOMPARE(narrow.entries[Rock].obstacle, EveningObstacle::None);
    }

    void aGoalRangesOverTheRoster()
    {
        const RosterGame even(hands, byStrength({0, 0, 0, 0}));
        const GoalVerdict met = judged(even, 0.45, 0.55);
        QCOMPARE(met.status, GoalStatus::Met);
        QCOMPARE(met.plan.goal.name, "Every entry wins 45 to 55%");
        QCOMPARE(judged(even, 0.45, 0.55, SeedPlan{5}).status, GoalStatus::Unclear);

        const GoalVerdict missed = judged(RosterGame(hands, playHands), 0.3, 0.7);
        QCOMPARE(missed.status, GoalStatus::Missed);
        QVERIFY_NEAR(missed.estimate.value, 0.15, 0.06);
        QVERIFY_CONTAINS(missed.note, "Outside: dud (");
    }

    void badInputIsRefused()
    {
        const RosterGame game(hands, playHands);
        const auto evening = [&](const char* vary, Band band = {}) {
            return errorOf([&] { evenOut({}, {game.roster(), {}, vary, band}); });
        };
        QVERIFY_CONTAINS(evening("power.rock"), "as in power.{entry}");
        QVERIFY_CONTAINS(evening("powr.{entry}"), "Did you mean power.rock?");
        QVERIFY_CONTAINS(evening("power.{entry}=1,2"), "FROM:TO");
        QVERIFY_CONTAINS(evening("power.{entry}=2:3"), "power.rock is 1 now");
        QVERIFY_CONTAINS(evening("power.{entry}", {0.55, 0.65}), "average 50%");
        QVERIFY_CONTAINS(evening("power.{entry}", {45, 55}), "Write 0.45");
        QVERIFY_CONTAINS(errorOf([&] { narrowed(game.roster(), {"rock"}); }), "roster of one");
        QVERIFY_CONTAINS(errorOf([&] { narrowed(game.roster(), {"rock", "papr"}); }), "paper?");
        QVERIFY_CONTAINS(errorOf([&] { narrowed(game.roster(), {"rock", "ROCK"}); }), "twice");
        QVERIFY_CONTAINS(errorOf([] { rosterOf(unknownGame()); }), "has no roster");
    }
};

SOUNDCHECK_TEST(RosterTest)
#include "roster_test.moc"
