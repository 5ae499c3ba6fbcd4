#include "model/base/text.h"
#include "model/games/coven_rush/files/playtest_file.h"
#include "model/games/coven_rush/files/playtest_output.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/playtest/playtest_report.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/sample_logs.h"
#include "tests/support/test_list.h"

#include <QTemporaryDir>

#include <fmt/format.h>

#include <random>

using namespace soundcheck;

namespace {

PlaytestRun runOf(const SampleRun& sample)
{
    return parsePlaytestLog(sample.log()).front();
}

PlaytestRules rulesFor(const SampleRun& sample)
{
    return rulesOf(runOf(sample), *covenRushKnobs());
}

/// zlib's stream with gzip's header and trailer in place of its own.
std::string gzipped(const std::string& text)
{
    std::uint32_t crc = ~0U;
    for (const unsigned char byte : text) {
        crc ^= byte;
        for (int bit = 0; bit < 8; ++bit) {
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
        }
    }
    std::string packed("\x1f\x8b\x08\0\0\0\0\0\0\x03", 10);
    packed += qCompress(QByteArray::fromStdString(text)).mid(6).chopped(4).toStdString();
    for (const std::uint32_t word : {~crc, static_cast<std::uint32_t>(text.size())}) {
        for (int shift = 0; shift < 32; shift += 8) {
            packed += static_cast<char>(word >> shift);
        }
    }
    return packed;
}

std::string envelopeOf(const std::string& text, std::size_t rawBytes)
{
    return fmt::format(
        R"({{"format": "witch-json/v1", "encoding": "gzip", "rawBytes": {}, "data": "{}"}})",
        rawBytes, QByteArray::fromStdString(gzipped(text)).toBase64().toStdString());
}

/// Samples a minute apart, each with her party's F and the number of her creatures.
PlaytestRun runWith(const std::vector<std::pair<double, int>>& parties)
{
    PlaytestRun run;
    for (const auto& [value, creatures] : parties) {
        run.samples.push_back({.time = 60.0 * static_cast<double>(run.samples.size()),
                               .party = value,
                               .counts = {0, creatures}});
    }
    return run;
}

PlaytestAnalysis analysisOf(std::vector<PlaytestRun> runs)
{
    return analysePlaytests({.jobs = 1}, {.runs = std::move(runs),
                                          .models = {&covenRush().model("siege")},
                                          .preset = {"current"},
                                          .seeds = SeedPlan{6}});
}

} // namespace

class PlaytestTest : public QObject {
    Q_OBJECT

private slots:
    void readsTheEarlyForm()
    {
        const PlaytestRun run = runOf({});
        QCOMPARE(run.seed, 77);
        QCOMPARE(run.samples.size(), 121);
        QVERIFY((run.samples[89] == PlaytestRun::Sample{900, 2, 3, 70, 60, {0, 15, 0, 0}}));
        QVERIFY(!run.laterForm);
        QCOMPARE(runOf({.started = "2026-10-05T23:30:00+05:30"}).started, run.started);
    }

    void everyFormGivesTheSameSamples()
    {
        const std::string log = SampleRun().log();
        const std::string plainEnvelope =
            R"({"format": "witch-json/v1", "encoding": "json", "data": )" + log + "}";
        for (const std::string& form :
             {gzipped(log), envelopeOf(log, log.size()), plainEnvelope, gzipped(plainEnvelope),
              "\xEF\xBB\xBF// Monday\r\n" + log, SampleRun().json()}) {
            QVERIFY(parsePlaytestLog(form).at(0).samples == runOf({}).samples);
        }
        QVERIFY(parsePlaytestLog(plainEnvelope).at(0).laterForm);
    }

    void namesTheFault()
    {
        const auto refusal = [](const std::string& text) {
            return errorOf([&] { parsePlaytestLog(text); });
        };
        const std::string packed = gzipped(SampleRun().log());
        QVERIFY_CONTAINS(refusal(R"([{"seed": 1, "interval": 60, "samples": [{"t": "soon"}]}])"),
                         "[0].samples[0].t is \"soon\"");
        QVERIFY_CONTAINS(refusal("[\n{\"seed\" 1}]"), "line 2, column 9");
        QVERIFY_CONTAINS(refusal(R"({"knobs": {}})"), "playtest log");
        QVERIFY_CONTAINS(refusal("[]"), "no runs");
        QVERIFY_CONTAINS(refusal(packed.substr(0, packed.size() / 2)), "ends too soon");
        QVERIFY_CONTAINS(refusal(packed.substr(0, packed.size() - 8) + "12345678"), "damaged");
        QVERIFY_CONTAINS(refusal(R"({"format": "witch-json/v2", "data": []})"), "witch-json/v1");
        QVERIFY_CONTAINS(refusal(std::string(65, '[')), "64 deep");
    }

    void keepsTheLimitOnTheUnpackedSize()
    {
        const std::string large = SampleRun().log() + std::string(limits::mebibyte, ' ');
        for (const std::string& form :
             {gzipped(large), envelopeOf(large, 10), envelopeOf("[]", large.size())}) {
            QVERIFY_CONTAINS(errorOf([&] { parsePlaytestLog(form, limits::mebibyte); }),
                             "limit of 1 MiB");
        }
    }

    void overlappingLogsGiveEachRunOnce()
    {
        const QTemporaryDir folder;
        const std::string first = folder.filePath("a.json").toStdString();
        const std::string second = folder.filePath("b.json").toStdString();
        putFile(first, SampleRun{.minutes = 5}.log());
        putFile(second, fmt::format("[{}, {}]", SampleRun().json(),
                                    SampleRun{.minutes = 0, .started = "2026-10-06"}.json()));
        const std::vector<PlaytestRun> runs = loadPlaytestLogs({first, second});
        QCOMPARE(runs.size(), 2);
        QCOMPARE(runs[0].samples.size(), 121);
        QVERIFY(runs[1].samples.empty());
    }

    void tellsAGapFromAPulseSpeed()
    {
        QCOMPARE(rulesFor({.gap = 60, .interval = 60}).knobs,
                 (KnobValues{{"party.interval", 60.0}}));
        const PlaytestRules later =
            rulesFor({.gap = 180, .interval = 12, .started = "2026-10-09T08:00:00Z"});
        QVERIFY(later.intervalIsSpeed && later.waveGap == 180.0);
        QVERIFY_CONTAINS(later.notes.at(0), "pulse speed (12 m/s)");
        const PlaytestRules brief =
            rulesFor({.minutes = 2, .interval = 0, .extraFields = R"("key": "k",)"});
        QVERIFY(brief.intervalIsSpeed && !brief.waveGap && brief.knobs.empty());
        QVERIFY(
            !rulesFor({.started = "2026-11-01T08:00:00Z"}).intervalIsSpeed); // Its waves say so.
    }

    void usesTheChangesThatALaterLogRecords()
    {
        const PlaytestRules rules =
            rulesFor({.extraFields = R"("changed": {"boot.time": 30, "bloom.size": 2},)"});
        QCOMPARE(rules.knobs.at("boot.time"), KnobValue(30.0));
        QVERIFY_CONTAINS(join(rules.notes, " "), "\"bloom.size\", which the models leave out");
    }

    void growthLeavesOutLossesAndHealing()
    {
        // 30 join, 12 is lost to wounds and healed, one dies, and 20 join.
        const Growth growth =
            *growthOf(runWith({{0, 0}, {30, 2}, {18, 2}, {30, 2}, {15, 1}, {35, 2}}));
        QCOMPARE(growth.mean, 10.0);
        QCOMPARE(growth.net, 7.0);
        QVERIFY(!growthOf(runWith({{5, 1}})));
    }

    void samplesThatBeginLateCountWhatSheHadByThen()
    {
        PlaytestRun run = runWith({{90, 6}, {100, 7}});
        run.samples[0].time = 540;
        run.samples[1].time = 600;
        QCOMPARE(growthOf(run)->mean, 10.0);
        QCOMPARE(growthOf(run)->minutes, 10.0);
    }

    void aRunWithNoGainStillHasAnInterval()
    {
        const Growth growth = *growthOf(runWith({{50, 2}, {50, 2}, {50, 2}}));
        QCOMPARE(growth.low, 0.0);
        QVERIFY_NEAR(growth.high, -std::log(0.025) * 15 / 2, 1e-6);
    }

    void theIntervalCoversTheTrueGrowth()
    {
        // Each minute she has one chance in four of a creature worth 16 or 32: 6 F a minute.
        std::mt19937 dice(1);
        int covered = 0;
        double width = 0;
        for (int trial = 0; trial < 400; ++trial) {
            std::vector<std::pair<double, int>> parties{{0, 0}};
            for (int minute = 0; minute < 60; ++minute) {
                const auto throwOfEight = dice() % 8;
                const int joined = throwOfEight < 2 ? static_cast<int>(throwOfEight) + 1 : 0;
                parties.emplace_back(parties.back().first + 16 * joined,
                                     parties.back().second + joined);
            }
            const Growth growth = *growthOf(runWith(parties));
            covered += growth.low <= 6 && growth.high >= 6 ? 1 : 0;
            width += (growth.high - growth.low) / 400;
        }
        QVERIFY2(covered >= 380, qPrintable(QString::number(covered)));
        QVERIFY(width < 8);
    }

    void placesHerAmongThePlayers()
    {
        const PlaytestAnalysis analysis = analysisOf({runOf({.gap = 120, .interval = 120})});
        const PlaytestBands& bands = analysis.groups.at(0).bands.at(0);
        QCOMPARE(bands.comparison.outcomes[0][0].knobs.at("party.interval"), KnobValue(120.0));
        QVERIFY_CONTAINS(playtestFindings(analysis).at(0), "Run 1 gains 4 F a minute");
        QVERIFY_CONTAINS(playtestFindings(analysis).at(0),
                         "between fair play (2) and good play (5)");
        QVERIFY_CONTAINS(playtestCaveats(analysis).at(0), "unknown");

        const Chart chart = playtestChart(analysis, analysis.groups[0], bands, Gauge::Party);
        QCOMPARE(chart.series.size(), 5);
        QCOMPARE(chart.series.back().points.back().y, 90.0);
        QVERIFY(chart.series[2].points.back().x > 20 &&
                !std::isnan(chart.series[2].points.back().high));
    }

    void theSpreadIsOfPeopleAlone()
    {
        const PlaytestAnalysis analysis = analysisOf(
            {runOf({.gainPerMinute = 1}), runOf({.gainPerMinute = 3, .gap = 60, .interval = 60}),
             runOf({.gainPerMinute = 8}),
             runOf({.gainPerMinute = 50, .extraFields = R"("bot": "top",)"}),
             runOf({.minutes = 0})});
        QCOMPARE(analysis.groups.size(), 2);
        QCOMPARE(analysis.runs[3].name, "Run 4 (bot)");
        QVERIFY_CONTAINS(playtestReport(analysis).findings.at(0),
                         "3 runs by people gain 1 to 8 F a minute, with a median of 3");
    }

    void aBotsRunReadsBackAsALog()
    {
        const KnobValues rules{
            {"party.interval", 40.0}, {"boot.time", 20.0}, {"sim.maxMinutes", 2.0}};
        const PlaytestRun run =
            parsePlaytestLog(botLogText(covenRush(), {}, rules, "skilled", 5)).at(0);
        QCOMPARE(run.bot, "skilled");
        QCOMPARE(run.samples.front().time, 10.0);
        QVERIFY(run.samples.size() >= 11 && run.samples.back().wave >= 2);
        QCOMPARE(rulesOf(run, *covenRushKnobs()).knobs,
                 (KnobValues{{"party.interval", 40.0}, {"boot.time", 20.0}}));
    }
};

SOUNDCHECK_TEST(PlaytestTest)
#include "playtest_test.moc"
