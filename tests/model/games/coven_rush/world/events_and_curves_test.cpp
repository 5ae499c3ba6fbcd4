#include "model/api/replay.h"
#include "model/games/coven_rush/playtest/playtest_pacing.h"
#include "model/knobs/curve.h"
#include "model/lab/questions/blame.h"
#include "model/lab/questions/pacing.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <fmt/format.h>
#include <rapidcheck.h>

using namespace soundcheck;

namespace {

constexpr const char* growth = "population.growth.perWave";

/// Short runs in which much happens.
KnobValues busyRules(const Model& model, const std::string& player)
{
    return overlaid(model.describe().player(player).knobs,
                    {{"party.interval", 45.0},
                     {"combat.soundsystemHealth", 400.0},
                     {"combat.homeHealth", 600.0},
                     {"sim.maxMinutes", model.describe().confirms ? 9.0 : 40.0}});
}

double valueIn(const RunResult& run, const Model& model, const std::string& formula)
{
    return Formula(formula, model.describe()).valueIn(run);
}

bool same(double a, double b)
{
    return std::abs(a - b) < 1e-6 || (std::isnan(a) && std::isnan(b));
}

std::vector<double> timesOfWaves(const RunResult& run, const Model& model, int last)
{
    std::vector<double> seconds;
    for (int wave = 1; wave <= last; ++wave) {
        seconds.push_back(
            std::round(60 * valueIn(run, model, fmt::format(R"(first("wave wave:{}"))", wave))));
    }
    return seconds;
}

} // namespace

class EventsAndCurvesTest : public QObject {
    Q_OBJECT

    static void addModels()
    {
        QTest::addColumn<int>("seeds");
        QTest::newRow("siege") << 40;
        QTest::newRow("states") << 12;
        QTest::newRow("game") << 2;
    }

    static const Model& modelOfRow() { return covenRush().model(QTest::currentDataTag()); }

private slots:
    void eventsAgreeWithTheModelsOwnMetrics_data() { addModels(); }

    void eventsAgreeWithTheModelsOwnMetrics()
    {
        QFETCH(const int, seeds);
        const Model& model = modelOfRow();
        const std::map<std::string, std::string> twins{
            {"falls", R"(count("fall"))"},
            {"firstLoss", R"(first("fall"))"},
            {"minutes", R"(sum("seconds", "waveEnd") / 60)"},
            {"knockouts", R"(count("knockout"))"},
            {"firstKnockout", R"(first("knockout"))"},
            {"hits", R"(count("hit"))"},
            {"befriended", R"(count("befriended"))"},
            {"invites", R"(count("befriended"))"},
            {"partyLost", R"(count("partyLoss"))"}};
        double falls = 0;
        for (const Player& player : model.describe().players) {
            const Runner play = model.prepare(model.specFor(busyRules(model, player.id)));
            for (int index = 0; index < seeds; ++index) {
                const RunResult run = play({.seed = nthSeed(index), .withEvents = true});
                for (const auto& [id, formula] : twins) {
                    const std::optional<int> metric = model.describe().findMetric(id);
                    QVERIFY2(!metric || same(valueIn(run, model, formula), run.metrics[*metric]),
                             qPrintable(QString::fromStdString(id + " of " + player.id)));
                }
                // Recording them changes nothing, and a fall takes at least its whole health.
                QVERIFY(std::ranges::equal(play({nthSeed(index)}).metrics, run.metrics, same));
                QVERIFY(valueIn(run, model,
                                R"(sum("healthLost", "waveEnd") - 400 * count("fall"))") > -1e-3);
                QCOMPARE(valueIn(run, model, R"(count("start") + count("end"))"), 2.0);
                falls += valueIn(run, model, R"(count("fall"))");
            }
        }
        QVERIFY(falls > 0);
    }

    void theEventListHasWhatABatchCounts_data() { addModels(); }

    void theEventListHasWhatABatchCounts()
    {
        const Model& model = modelOfRow();
        const RunSpec spec = model.specFor(busyRules(model, model.describe().showcasePlayer));
        const std::shared_ptr<const EventLog> log = model.run(spec).detail.events;
        const std::shared_ptr<const Replay> replay = model.open(spec);
        QCOMPARE(replay->allEvents().size(), log->size());
        std::vector<EventType> seen;
        learnTypes(seen, *log);
        for (std::size_t index = 0; index < log->size(); ++index) {
            const Event& event = replay->allEvents()[index];
            QVERIFY(event.kind.id == log->kind(index) && event.fields == log->fields(index));
            QVERIFY(index == 0 || log->wave(index) >= log->wave(index - 1));
            QVERIFY(!event.text.empty());
        }
        for (const EventType& type : seen) {
            const EventType* listed = findType(model.describe().events, type.kind.id);
            QVERIFY2(listed != nullptr, type.kind.id.c_str());
            for (const EventField& field : type.fields) {
                QVERIFY2(std::ranges::count(listed->fields, field.id, &EventField::id) == 1,
                         (type.kind.id + " " + field.id).c_str());
            }
        }
    }

    void blameAddsUp()
    {
        QVERIFY(rc::check([] {
            const Model& model = siegeModel();
            const std::string player = (*rc::gen::elementOf(model.describe().players)).id;
            const auto by = *rc::gen::elementOf(
                std::vector<std::vector<std::string>>{{"species"},
                                                      {"wave"},
                                                      {"value"},
                                                      std::vector<std::string>{"place", "count"},
                                                      {"t"}});
            const Question question{&model,
                                    {{.knobs = busyRules(model, player)}},
                                    {.seeds = {3, {}, *rc::gen::inRange(0, 1000)}}};
            const Blame blame = measureBlame({.jobs = 1}, {question}, {"fall", by});
            double total = 0;
            for (const BlameRow& row : blame.rows) {
                total += row.figures[0].perRun.mean;
            }
            const Summary falls = compare({.jobs = 1}, question)
                                      .outcomes[0][0]
                                      .summaries[model.describe().metricIndex("falls")];
            RC_ASSERT(same(total, falls.mean) &&
                      same(blame.total.figures[0].perRun.mean, falls.mean));
        }));
    }

    void everyBlowOnHerBelongsToAnEncounter()
    {
        const Model& model = fullModel();
        const Blame blame =
            measureBlame({}, {{&model, {{.knobs = busyRules(model, "novice")}}, {.seeds = {3}}}},
                         {"hit", {"species"}});
        QVERIFY(!blame.rows.empty());
        for (const BlameRow& row : blame.rows) {
            QVERIFY2(row.figures[0].perChance.count > 0, row.value.c_str());
        }
    }

    void aCurveIsReadAndWrittenInOneForm()
    {
        const Knob& knob = covenRush().registry->require(curveIdOf(growth));
        QCOMPARE(valueText(checkedValue(knob, std::string("9..:2, 5..6:1.50 4:1.5"))),
                 "4..6:1.5 9..:2");
        const Curve curve = parseCurve(knob, "4..6:1.5");
        QCOMPARE(curveText(withValueInWave(curve, 5, std::nullopt)), "4:1.5 6:1.5");
        QCOMPARE(curveText(withValueInWave(curve, 7, 1.5)), "4..7:1.5");
        QCOMPARE(valueWithUnit(knob, std::string("4..6:1.5")).substr(0, 3), "1.5");
        QVERIFY_CONTAINS(errorOf([&] { parseCurve(knob, "4..6:1 6:2"); }), "wave 6 is given two");
        QVERIFY_CONTAINS(errorOf([&] { parseCurve(knob, "4-6:1"); }), "FROM..TO:VALUE");
        QVERIFY_CONTAINS(errorOf([&] { parseCurve(knob, "4:-1"); }), "past its limit");
        QVERIFY_CONTAINS(errorOf([] { covenRush().registry->require("map.radius@waves"); }),
                         "cannot follow a curve");
    }

    void aFlatCurveEqualsThePlainValue_data() { addModels(); }

    void aFlatCurveEqualsThePlainValue()
    {
        const Model& model = modelOfRow();
        const KnobValues rules = busyRules(model, model.describe().showcasePlayer);
        const auto metricsWith = [&](const KnobValues& more) {
            return model.run(model.specFor(overlaid(rules, more))).metrics;
        };
        const std::vector<double> plain = metricsWith({{growth, 2.0}});
        QVERIFY(!std::ranges::equal(plain, metricsWith({}), same));
        // Nothing grows before wave 1, and no run here gets to wave 900.
        for (const char* flat : {"0..:2", "1..:2", "1..899:2"}) {
            QVERIFY2(std::ranges::equal(
                         plain, metricsWith({{curveIdOf(growth), std::string(flat)}}), same),
                     flat);
        }
    }

    void aCurveActsInItsWavesAlone_data() { addModels(); }

    void aCurveActsInItsWavesAlone()
    {
        const Model& model = modelOfRow();
        const KnobValues calm{{"party.interval", 30.0},
                              {"party.lossPenalty", 0.0},
                              {"combat.homeHealth", 100'000.0},
                              {"sim.maxWaves", 5.0}};
        const auto runWith = [&](const char* id, const char* curve) {
            return model.run(model.specFor(overlaid(calm, {{curveIdOf(id), std::string(curve)}})));
        };
        // The interval of a wave is the wait after it.
        const std::vector<double> at =
            timesOfWaves(runWith("party.interval", "2:50 3:10"), model, 5);
        QCOMPARE((std::vector{at[1] - at[0], at[2] - at[1], at[3] - at[2], at[4] - at[3]}),
                 (std::vector{30.0, 50.0, 10.0, 30.0}));

        const RunResult plain = runWith(growth, "");
        const RunResult surged = runWith(growth, "3:12");
        const auto woken = [&](const RunResult& run, int wave) {
            return valueIn(run, model, fmt::format(R"(sum("count", "wave wave:{}"))", wave));
        };
        QCOMPARE(woken(surged, 2), woken(plain, 2));
        QVERIFY(woken(surged, 3) > woken(plain, 3));
    }

    void aRunWithACurveIsTheSameHoweverItIsReached_data() { addModels(); }

    void aRunWithACurveIsTheSameHoweverItIsReached()
    {
        const Model& model = modelOfRow();
        const RunSpec spec =
            model.specFor(overlaid(busyRules(model, model.describe().showcasePlayer),
                                   {{"party.interval@waves", std::string("2..3:20")},
                                    {curveIdOf(growth), std::string("3..4:4")}}));
        const std::shared_ptr<const Replay> replay = model.open(spec);
        QVERIFY(std::ranges::equal(replay->result().metrics,
                                   model.prepare(spec)({spec.seed}).metrics, same));
        for (const Event& event : replay->events()) {
            if (event.kind.role == EventRole::Round) {
                QCOMPARE(replay->frameAt(event.time).wave, event.wave);
            }
        }
    }

    void aPlaytestGivesWhatItsLogShows()
    {
        const Model& model = siegeModel();
        const Pacing pacing = measurePacing({}, {{{&model, {{}}, {.seeds = {2}}}}});
        const PlaytestRun logged{.samples = {{0, 0, 1, 10, 0},
                                             {60, 1, 2, 10, 30},
                                             {120, 1, 1, 10, 30},
                                             {180, 2, 2, 30, 10},
                                             {230, 2, 2, 30, 10}}};
        const auto values = paceOf(asModelRun(logged, model.describe()), pacing);
        const auto of = [&](const char* id) {
            return values[std::ranges::find(pacing.measures, id, &WaveMeasure::id) -
                          pacing.measures.begin()];
        };
        QCOMPARE(of("threat"), (std::vector{0.0, 75.0, 25.0}));
        QCOMPARE(of("falls"), (std::vector{0.0, 1.0, 0.0}));
        QVERIFY(std::isnan(of("healthLost")[1]));
    }
};

SOUNDCHECK_TEST(EventsAndCurvesTest)
#include "events_and_curves_test.moc"
