#include "model/base/error.h"
#include "model/files/output/json_output.h"
#include "model/lab/finding.h"
#include "model/lab/running/pause_gate.h"
#include "model/lab/running/time_left.h"
#include "model/report/comparison_charts.h"
#include "model/report/comparison_report.h"
#include "model/report/failure_section.h"
#include "model/report/text/text_renderer.h"
#include "tests/support/checks.h"
#include "tests/support/formula_model.h"
#include "tests/support/test_list.h"

#include <nlohmann/json.hpp>

#include <atomic>
#include <future>

using namespace soundcheck;
using namespace std::chrono_literals;

namespace {

/// A run lasts a tenth of the interval, plus its place. At 600 s, runs 1 and 3 fail. At 900 s, all.
double brittle(double /*skill*/, double interval, int run)
{
    if (interval == 900 || (interval == 600 && (run == 1 || run == 3))) {
        throw std::runtime_error("Too many wolves.");
    }
    return interval / 10 + run;
}

BatchRequest requestAt(const Model& model, double interval, int seeds)
{
    return {&model, {{"party.interval", interval}}, {seeds}, true};
}

} // namespace

class FailingRunsTest : public QObject {
    Q_OBJECT

    FormulaModel m_model{brittle};

    Comparison againstUsual(double interval) const
    {
        return m_model.compared(
            {presetWithInterval("usual", 300), presetWithInterval("slow", interval, 1)},
            {.seeds = {6}});
    }

private slots:
    void aFailureIsRecordedAndTheRestGoOn()
    {
        const BatchPtr batch = Lab{.jobs = 3}.run({requestAt(m_model, 600, 6)}).front();
        const std::vector<RunFailure> expected{{1, "Too many wolves."}, {3, "Too many wolves."}};
        QVERIFY(batch->failures == expected);
        QVERIFY(std::isnan(batch->value(1, 0)) && std::isnan(batch->value(3, 2)));
        QCOMPARE(batch->details.at(1).series.size(), 1U);
        QCOMPARE(summarise(batch->column(0)).mean, (60 + 62 + 64 + 65) / 4.0);
    }

    void theCacheKeepsFailuresWithTheirRuns()
    {
        Lab lab{.cache = makeBatchCache()};
        const auto log = watchFailures(lab);
        QCOMPARE(lab.run({requestAt(m_model, 600, 3)}).front()->failures.size(), 1U);
        QCOMPARE(lab.run({requestAt(m_model, 600, 8)}).front()->failures.size(), 2U);
        QCOMPARE(lab.run({requestAt(m_model, 600, 2)}).front()->failures.size(), 1U);
        QCOMPARE(log->failures().sentence(), "2 of 8 runs failed and are left out of the figures. "
                                             "The first, on seed 8919: Too many wolves.");
    }

    void workInWhichNothingRunsIsGivenUpEarly()
    {
        std::atomic<int> tries = 0;
        const FormulaModel model([&](double skill, double interval, int run) {
            ++tries;
            return brittle(skill, interval, run);
        });
        QCOMPARE(errorOf([&] { Lab{.jobs = 1}.run({requestAt(model, 900, 100'000)}); }),
                 "Every run that was tried failed. The first, on seed 1000: Too many wolves.");
        QCOMPARE(tries.load(), 24);
    }

    void aHopelessBatchDoesNotEndTheOthers()
    {
        Lab lab{.jobs = 1};
        watchFailures(lab);
        const auto batches = lab.run({requestAt(m_model, 900, 50), requestAt(m_model, 300, 50)});
        QCOMPARE(batches[0]->failures.size(), 50U);
        QVERIFY(batches[1]->failures.empty());
        QCOMPARE(lab.run({requestAt(m_model, 900, 60)}).front()->failures.size(), 60U);
    }

    void aComparisonPairsTheSeedsThatBothHave()
    {
        const Comparison comparison = againstUsual(600);
        const Difference& difference = comparison.outcomes[0][1].differences[0];
        QCOMPARE(difference.pairs, 4);
        QCOMPARE(difference.mean, 30.0);
        QVERIFY_CONTAINS(findingFor(comparison, 1).notes.at(0), "In slow, 2 of 6 runs failed");
        QVERIFY_CONTAINS(findingFor(comparison, 1).detail, "4 paired seeds");
        for (const ChartSeries& series : seedChart(comparison).series) {
            QVERIFY(std::ranges::none_of(series.points,
                                         [](const ChartPoint& at) { return std::isnan(at.x); }));
        }
    }

    void noPairsGiveNoVerdict()
    {
        const Comparison comparison = againstUsual(900);
        QCOMPARE(comparison.outcomes[0][1].differences[0].verdict, Verdict::Unclear);
        QVERIFY(findingFor(comparison, 1).headlineText().starts_with("No verdict: "));
        QVERIFY(findingFor(comparison, 1).headlineText().ends_with(" runs failed for slow"));
    }

    void reportsAndJsonGiveTheCommandThatRunsItAgain()
    {
        const std::string command =
            "soundcheck run --model siege --seed 24757 --set party.interval=600";
        const Comparison comparison = againstUsual(600);
        QVERIFY_CONTAINS(renderText(briefReport(comparison)), command);
        QVERIFY_CONTAINS(renderText(comparisonReport(m_model, comparison, {})), command);

        std::string text;
        writeComparisonJson(comparison, [&](std::string_view part) { text += part; });
        const nlohmann::json slow = nlohmann::json::parse(text).at("candidates").at(0);
        QVERIFY(slow.at("failed") == 2);
        QVERIFY(slow.at("runs").at(3).at("minutes").is_null());
        QVERIFY(slow.at("runs").at(3).at("lost") == false);
        QVERIFY_CONTAINS(slow.at("failures").at(1).at("command").get<std::string>(), command);
    }

    void aPauseHoldsRunsUntilItEndsOrTheWorkIsStopped()
    {
        std::atomic<int> runs = 0;
        const FormulaModel model([&](double, double, int) { return ++runs; });
        const std::stop_source stop;
        const Lab lab{.stop = stop.get_token(), .pause = std::make_shared<PauseGate>()};
        const auto startPaused = [&] {
            lab.pause->setShut(true);
            return std::async(std::launch::async, [&] { lab.run({requestAt(model, 300, 5)}); });
        };
        auto work = startPaused();
        QVERIFY(work.wait_for(50ms) == std::future_status::timeout);
        QCOMPARE(runs.load(), 0);
        lab.pause->setShut(false);
        work.get();
        QCOMPARE(runs.load(), 5);

        work = startPaused();
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, work.get());
        QCOMPARE(runs.load(), 5);
    }

    void timeLeftFollowsThePaceSinceTheFirstReport()
    {
        const TimeLeft::Clock::time_point start;
        TimeLeft left;
        left.note({500, 1000}, start);
        QCOMPARE(left.text(), "");
        left.note({520, 1000}, start + 10s);
        QCOMPARE(left.text(), "about 4 minutes left");
        left.note({3, 70}, start + 11s);
        QVERIFY(!left.seconds());
        QCOMPARE(roughDuration(43), "45 seconds");
        QCOMPARE(roughDuration(9100), "2.5 hours");
    }
};

SOUNDCHECK_TEST(FailingRunsTest)
#include "failing_runs_test.moc"
