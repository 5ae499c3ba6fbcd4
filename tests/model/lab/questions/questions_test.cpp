#include "model/lab/questions/selection.h"
#include "model/report/questions/blame_report.h"
#include "model/report/questions/pacing_report.h"
#include "tests/model/lab/questions/story_game.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

using namespace soundcheck;

namespace {

/// Waves of a minute, with ten moves each but for none in waves 3 and 4. Each has a loss or two but
/// for those, and wave 7 has eight. Runs end in wave 10, 11, 12 or 13 in turn.
void tellUnevenStory(int number, double /*dial*/, RunResult& run, EventLog& log)
{
    const int lastWave = 10 + number % 4;
    for (int wave = 1; wave <= lastWave; ++wave) {
        const bool isDull = wave == 3 || wave == 4;
        const int losses = wave == 7 ? 8 : 1 + (StoryGame::luck(number, wave) < 0.5 ? 1 : 0);
        log.add(60.0 * wave, wave, "wave");
        for (int move = 0; !isDull && move < 10; ++move) {
            log.add(60.0 * wave + 6 * move + 1, wave, move < losses ? "loss" : "gain");
        }
    }
    run.detail.series[1] = {1, 1, std::vector<float>(lastWave, static_cast<float>(number))};
}

/// Rats are met twenty times and bite in two of them, and more by the dial. A dragon is met once
/// and always bites.
void tellBites(int number, double dial, RunResult& run, EventLog& log)
{
    run.metrics[0] = number;
    const auto add = [&](double time, const char* kind, const char* by) {
        log.add(time, 0, kind);
        log.set("by", by);
        log.set("damage", time);
    };
    for (int meeting = 0; meeting < 20; ++meeting) {
        add(meeting, "meeting", "rat");
        if (meeting < 1 + 2 * (number % 2) + dial) {
            add(meeting, "bite", "rat");
        }
    }
    add(30, "meeting", "dragon");
    add(30, "bite", "dragon");
    log.add(40, 0, "bite");
}

/// With the dial up, a swamp that has over 6 of 10 wolves scores far less. Nothing else matters.
StoryGame::Story seedStory(int salt)
{
    return [salt](int number, double dial, RunResult& run, EventLog& log) {
        const auto luck = [&](int purpose) { return StoryGame::luck(number, purpose, salt); };
        constexpr std::array lands{"swamp", "hills", "plain"};
        const int land = static_cast<int>(3 * luck(0));
        const double wolves = std::floor(10 * luck(1)) + 1;
        log.add(0, 0, startKind);
        log.set("land", lands.at(land));
        log.set("wolves", wolves);
        log.set("distance", 1000 * luck(2));
        log.set("rivers", std::floor(4 * luck(3)));
        run.metrics[0] = 50 + 20 * luck(4) - (land == 0 && wolves > 6 ? 30 * dial : 0);
    };
}

} // namespace

class QuestionsTest : public QObject {
    Q_OBJECT

private slots:
    void pacingFindsThePlantedDragSpikeAndEnd()
    {
        const StoryGame story(tellUnevenStory);
        const Pacing pacing = measurePacing({}, {{story.question(40)}});
        const PacingTrack& track = pacing.tracks.front();
        QCOMPARE(track.drags, (std::vector{3, 4}));
        QCOMPARE(track.spikes.size(), 1U);
        QCOMPARE(track.spikes.front().wave, 7);
        QCOMPARE(*track.decided, std::pair(11, 12));
        QCOMPARE(track.waves[12].runs, 20);
        QCOMPARE(track.waves[12].going.mean, 0.5);
        QCOMPARE(track.waves[5].typicalTime, 300.0);
        QCOMPARE(
            pacingClaims(pacing, 0),
            "waves 3 and 4 drag: over half of the time is quiet, with no setback. It spikes in "
            "wave 7 (loss events). The middle half of the runs end in waves 11 and 12.");

        // Late waves are over the runs that reached them: 3, 7, … 39 in the last.
        const auto gold = std::ranges::find(pacing.measures, "gold", &WaveMeasure::id);
        QCOMPARE(track.waves[13].figures[gold - pacing.measures.begin()].summary.mean, 21.0);
    }

    void pacingClaimsNothingFromFewSeedsOrFromNoise()
    {
        const PacingTrack few =
            measurePacing({}, {{StoryGame(tellUnevenStory).question(5)}}).tracks.front();
        QVERIFY(few.drags.empty() && few.spikes.empty() && !few.decided);

        int claims = 0;
        for (int salt = 0; salt < 40; ++salt) {
            const StoryGame noise([salt](int number, double, RunResult&, EventLog& log) {
                for (int second = 0; second < 600; ++second) {
                    if (second % 60 == 0 || StoryGame::luck(number, second, salt) < 0.03) {
                        log.add(second, second / 60 + 1, second % 60 == 0 ? "wave" : "loss");
                    }
                }
            });
            const PacingTrack track = measurePacing({}, {{noise.question(24)}}).tracks.front();
            claims += static_cast<int>(track.drags.size() + track.spikes.size());
        }
        QVERIFY2(claims <= 2, qPrintable(QString::number(claims)));
    }

    void blameSeparatesTheCommonFromTheDeadly()
    {
        const StoryGame story(tellBites);
        const Blame blame =
            measureBlame({}, {story.question(20, {0, 5})}, {"bite", {"BY"}, "", "meeting"});
        QCOMPARE(blame.rows.size(), 3U);
        const BlameRow& rat = blame.rows[0];
        const BlameRow& dragon = blame.rows[2];
        QCOMPARE(rat.value + blame.rows[1].value + dragon.value, "rat(none)dragon");
        QCOMPARE(rat.figures[0].perRun.mean, 2.0);
        QCOMPARE(rat.figures[0].share, 0.5);
        QCOMPARE(rat.figures[0].perChance.mean, 0.1);
        QCOMPARE(dragon.figures[0].perChance.mean, 1.0);
        QVERIFY(dragon.figures[0].perChance.low < 1);
        QCOMPARE(dragon.figures[0].example->second, 30.0);
        QCOMPARE(rat.figures[1].change->mean, 5.0);
        QCOMPARE(rat.figures[1].change->verdict, Verdict::Higher);
        QVERIFY(!isClear(*dragon.figures[1].change));
        QVERIFY_CONTAINS(blameClaims(blame, 0),
                         "rat has the most: 50%. For each meeting of its own, dragon has 1");

        const Blame damage = measureBlame({}, {story.question(20)}, {"bite", {"by"}, "damage"});
        QCOMPARE(damage.rows[0].value, "dragon");
        QCOMPARE(damage.total.figures[0].perRun.mean, 31.5);
    }

    void anEventThatAGameNeverGivesIsRefused()
    {
        const StoryGame story(tellBites);
        const auto refusalOf = [&](const BlameSubject& subject) {
            return errorOf([&] { measureBlame({}, {story.question(5)}, subject); });
        };
        QVERIFY_CONTAINS(refusalOf({"bites", {"by"}}), "Did you mean bite?");
        QVERIFY_CONTAINS(refusalOf({"bite", {"damag"}}), "Did you mean damage?");

        const StoryGame rare([](int number, double, RunResult&, EventLog& log) {
            log.add(0, 0, number == 50 ? "jackpot" : "spin");
        });
        QCOMPARE(measureBlame({}, {rare.question(100)}, {"jackpot", {"wave"}})
                     .total.figures[0]
                     .perRun.mean,
                 0.01);
    }

    void aFilterDescribesAndDoesNotJudge()
    {
        const StoryGame story(tellBites, 0.0001);
        const auto whole =
            std::make_shared<const Comparison>(compare({}, story.question(10, {0, 5})));
        const Selection selection =
            selectRuns({}, story.model(), whole, R"(score > 3 and count("bite") < 4)");
        QCOMPARE(selection.runs[0][0], (std::vector{4, 6, 8}));
        QVERIFY(selection.runs[0][1].empty());
        QCOMPARE(selection.part.outcomes[0][0].summaries[0].mean, 6.0);
        QCOMPARE(selection.part.outcomes[0][0].batch->seeds.at(1), nthSeed(6));
        QVERIFY(selection.part.outcomes[0][1].differences.empty());

        const Blame blame =
            measureBlame({}, {story.question(10, {0, 5}), "score > 3"}, {"bite", {"by"}});
        QCOMPARE(blame.total.figures[1].perRun.count, 6);
        QVERIFY(!blame.total.figures[1].change);
    }

    void aPlantedPatternIsFoundAndConfirmed()
    {
        const StoryGame story(seedStory(0));
        const WorstSeeds found = findWorstSeeds({}, story.question(300, {1}));
        QCOMPARE(found.rules.size(), 1U);
        const SeedRule& rule = found.rules.front();
        QCOMPARE(rule.conditions.size(), 2U);
        QVERIFY_CONTAINS(rule.inWords(), "land is swamp");
        QVERIFY_CONTAINS(rule.inWords(), "wolves is at least 7");
        QCOMPARE(rule.inside.worst.mean, 1.0);
        QVERIFY(rule.example.seed >= nthSeed(300));
        const Formula filter(rule.formula(), story.model().describe());
        QVERIFY(meets(filter, story.model().run(rule.example)));
    }

    void noPatternIsFoundInNoise()
    {
        int tried = 0;
        int kept = 0;
        for (int salt = 1; salt <= 60; ++salt) {
            const WorstSeeds found = findWorstSeeds({}, StoryGame(seedStory(salt)).question(100));
            tried += found.rulesTried;
            kept += static_cast<int>(found.rules.size());
        }
        QVERIFY(tried > 60);
        QVERIFY2(kept <= 1, qPrintable(QString::number(kept)));
    }
};

SOUNDCHECK_TEST(QuestionsTest)
#include "questions_test.moc"
