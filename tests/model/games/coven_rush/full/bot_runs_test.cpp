#include "model/games/coven_rush/full/bots/bot.h"
#include "model/games/coven_rush/full/engine/metrics.h"
#include "model/lab/surveys/skill_spread.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <algorithm>

using namespace soundcheck;

namespace {

const Model& model()
{
    return covenRush().model("game");
}

/// Waves come often, so that a few minutes hold every kind of play.
KnobValues brief(const std::string& kind, const KnobValues& more = {})
{
    return overlaid({{"bot.kind", kind},
                     {"sim.maxMinutes", 6.0},
                     {"boot.time", 0.0},
                     {"party.interval", 150.0}},
                    more);
}

RunResult play(const KnobValues& knobs)
{
    return model().run(model().specFor(knobs));
}

double metric(const RunResult& result, std::string_view id)
{
    return result.metrics[model().describe().metricIndex(id)];
}

bool areSame(const RunResult& one, const RunResult& other)
{
    return std::ranges::equal(one.metrics, other.metrics, [](double a, double b) {
        return a == b || (std::isnan(a) && std::isnan(b));
    });
}

} // namespace

class BotRunsTest : public QObject {
    Q_OBJECT

private slots:
    void noBotIsStuckOrDithers_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("knob");
        QTest::addColumn<QString>("value");
        for (const char* kind : {"crude", "novice", "top"}) {
            QTest::newRow(kind) << kind << "bot.strategy" << "default";
        }
        for (const char* name : {"default", "invite", "feed", "quest", "sigil", "mixed", "game"}) {
            QTest::newRow(name) << "skilled" << "bot.strategy" << name;
        }
        for (const char* way : {"all", "careful", "park"}) {
            QTest::newRow(way) << "opening" << "bot.recruiting" << way;
        }
    }

    void noBotIsStuckOrDithers()
    {
        QFETCH(const QString, kind);
        QFETCH(const QString, knob);
        QFETCH(const QString, value);
        const KnobValues knobs =
            brief(kind.toStdString(), {{knob.toStdString(), value.toStdString()}});
        const BatchPtr batch = Lab{}.run({{&model(), knobs, {12}}}).front();
        const ModelDescription& description = model().describe();
        for (const char* id : {"stuck", "dithers"}) {
            QCOMPARE(batch->column(description.metricIndex(id)), std::vector(12, 0.0));
        }
        QVERIFY(summarise(batch->column(description.metricIndex("befriended"))).mean > 2);
    }

    void theDialRunsFromTheNoviceToTheSkilledBot()
    {
        const RunResult novice = play(brief("novice"));
        const RunResult skilled = play(brief("skilled"));
        QVERIFY(!areSame(novice, skilled));
        QVERIFY(areSame(play(brief("dial", {{"bot.skill", 0.0}})), novice));
        QVERIFY(areSame(play(brief("dial", {{"bot.skill", 1.0}})), skilled));
    }

    void knockoutsFallAlongTheDial()
    {
        const SkillSpread spread = measureSkillSpread(
            {}, {&model(), {Preset{.name = "brief", .knobs = brief("idle")}}, {"game", {}, {4}}});
        const int knockouts = spread.model.metricIndex("knockouts");
        QVERIFY(spread.summary(0, 0, knockouts).mean > spread.summary(0, 2, knockouts).mean);
        QVERIFY(spread.summary(0, 2, knockouts).mean >= spread.summary(0, 4, knockouts).mean);
    }

    void theRecordsAddUp()
    {
        const RunResult result = play(brief("skilled", {{"bot.strategy", std::string("game")}}));
        const auto of = [&](std::string_view id) { return metric(result, id); };
        QVERIFY(of("party") > 0);
        QCOMPARE(of("carried") + of("parked"), of("party"));
        QCOMPARE(of("partyBabies") + of("partyYoung") + of("partyAdults"), of("party"));
        QCOMPARE(of("buffs"), of("allQuests") + of("relics"));
        QCOMPARE(of("peakStanding"), 3.0);
        double time = 0;
        for (int pursuit = 0; pursuit < full::pursuitCount; ++pursuit) {
            time += of(full::pursuitMetric(pursuit));
        }
        QVERIFY_NEAR(time, 100, 1e-6);
    }

    void eachWaveIsLogged()
    {
        const RunResult result = play(brief("idle", {{"legendCircle.baby", false}}));
        const auto series = [&](std::string_view id) {
            return result.detail.series[model().describe().seriesIndex(id)].values;
        };
        QCOMPARE(series("waveMinute"), (std::vector{2.5F, 5.0F}));
        QCOMPARE(series("waveShare"), (std::vector{0.0F, 0.0F}));
        // A baby and a young at the start, and one more by the second wave.
        QCOMPARE(series("waveWild").back(), 3.0F);
    }

    void aKnobThatTheBotIgnoresSaysWhy()
    {
        const auto why = [](const KnobValues& knobs, const KnobValues& change) {
            const KnobValues changed = overlaid(knobs, change);
            return areSame(play(knobs), play(changed)) ? model().whyIdentical(knobs, changed)
                                                       : "the runs differ";
        };
        QVERIFY_CONTAINS(why(brief("skilled"), {{"bot.guards", 9.0}}), "bot.strategy custom");
        QVERIFY_CONTAINS(why(brief("crude"), {{"bot.kiteWithin", 20.0}}), "never backs off");
        QVERIFY_CONTAINS(why(brief("skilled"), {{"bot.skill", 0.1}}), "not dial");
    }
};

SOUNDCHECK_TEST(BotRunsTest)
#include "bot_runs_test.moc"
