#include "model/base/error.h"
#include "model/files/output/history_output.h"
#include "model/games/coven_rush/files/git_history.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/report/history_report.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/game_folder.h"
#include "tests/support/test_list.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>

using namespace soundcheck;

namespace {

const std::string tuning = "config/tuning.json";

RuleHistory historyOf(const HistorySource& source)
{
    return readHistory(source, *covenRushKnobs());
}

std::vector<std::string> subjectsOf(const RuleHistory& history)
{
    std::vector<std::string> subjects;
    std::ranges::transform(history.commits, std::back_inserter(subjects), &Commit::subject);
    return subjects;
}

} // namespace

class GitHistoryTest : public QObject {
    Q_OBJECT

    HistoryCurve curve() const
    {
        const Scenario scenario{.seeds = {20}};
        return measureHistory(m_lab, historyOf({m_game.path()}),
                              {&covenRush().model("siege"), {}, scenario});
    }

    QString url() const { return QString::fromStdString("file://" + m_game.path()); }

    GameFolder m_game;
    Lab m_lab{.jobs = 1, .cache = makeBatchCache()};
    std::string m_hurry;

private slots:
    void initTestCase()
    {
        m_game.commit("Start");
        m_game.edit(tuning, "How big", "How large");
        m_game.edit(tuning, "6.0", "6");
        m_game.commit("Reword a note");
        m_game.edit("config/legends.json", "400", "410");
        m_game.commit("Reach further; $(touch x) ✨");
        m_game.edit(tuning, "280,", "90");
        m_game.commit("Drop a comma");
        m_game.edit(tuning, ": 90", ": 90,");
        m_hurry = m_game.commit("Hurry");
        m_game.edit(tuning, ": 90,", ": 280,");
        m_game.commit("Calm down");
        m_game.edit(tuning, "[1, 2, 1]", "[0, 0, 0]");
        m_game.commit("No weights");
    }

    void aVersionIsACommitThatChangedAValue()
    {
        const RuleHistory history = historyOf({m_game.path()});
        const std::vector<std::string> expected{"Start",        "Reach further; $(touch x) ✨",
                                                "Drop a comma", "Hurry",
                                                "Calm down",    "No weights"};
        QVERIFY(subjectsOf(history) == expected);
        QCOMPARE(history.commitsRead, 7);
        QVERIFY(history.commits[3].id == m_hurry && history.commits[3].date == "2026-10-05");
        QVERIFY(history.commits[3].knobs.at("party.interval") == KnobValue(90.0));
        QVERIFY(history.commits[3].knobs.at("levels.hp.young") == KnobValue(55.0));
        QVERIFY_CONTAINS(history.commits[2].problem, "config/tuning.json: line 10, column");
    }

    void followsTheFilesAndRangeNamed()
    {
        for (const std::string& name : {tuning, m_game.path(tuning), std::string("tuning.json")}) {
            const RuleHistory history = historyOf({m_game.path("config"), {name}});
            QVERIFY(history.files == std::vector{tuning});
            QCOMPARE(history.commits.size(), 5U);
        }
    }

    void aRangeKeepsItsBase()
    {
        const RuleHistory history = historyOf({m_game.path(), {"config"}, "HEAD~2..main"});
        QVERIFY(
            (subjectsOf(history) == std::vector<std::string>{"Hurry", "Calm down", "No weights"}));
        QCOMPARE(history.commitsRead, 2);
    }

    void whatCannotBePlayedIsAGap_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("problem");
        QTest::newRow("later") << R"({"population": {"byRoute": {"babies": 2}}})" << "later rules";
        QTest::newRow("LFS") << "version https://git-lfs.github.com/spec/v1\n" << "LFS pointer";
        QTest::newRow("deleted") << "" << "no tuning.json";
    }

    void whatCannotBePlayedIsAGap()
    {
        QFETCH(QString, text);
        QFETCH(QString, problem);
        GameFolder game;
        game.commit("Start");
        game.write(tuning, text.toStdString());
        if (text.isEmpty()) {
            std::filesystem::remove(game.path(tuning));
        }
        game.commit("Move on");
        const RuleHistory history = historyOf({game.path()});
        QCOMPARE(history.commits.size(), 2U);
        QVERIFY_CONTAINS(historyDoubts(history).at(0), problem.toStdString());
    }

    void aPartialCloneIsRefusedUntilItIsFetched()
    {
        m_game.git({"config", "uploadpack.allowFilter", "true"});
        for (const char* filter : {"--filter=blob:none", "--filter=tree:0"}) {
            const GameFolder elsewhere;
            elsewhere.git({"clone", "--quiet", filter, url(), "clone"});
            QVERIFY_CONTAINS(errorOf([&] { historyOf({elsewhere.path("clone")}); }),
                             "This is a partial clone");
            elsewhere.git({"-C", "clone", "fetch", "--refetch", "--no-filter"});
            QCOMPARE(historyOf({elsewhere.path("clone")}).commits.size(), 6U);
        }
    }

    /// Every git calls this blob "missing", as newer ones do a blob that was not fetched.
    void aMissingBlobIsNotAnAbsentFile()
    {
        GameFolder game;
        game.commit("Start");
        const std::string blob = game.git({"rev-parse", "HEAD:config/tuning.json"});
        game.edit(tuning, "280", "270");
        game.commit("Hurry");
        std::filesystem::remove(
            game.path(".git/objects/" + blob.substr(0, 2) + "/" + blob.substr(2)));
        QVERIFY_CONTAINS(errorOf([&] { historyOf({game.path()}); }), "lacks 1 version");
    }

    void aShallowCloneIsCalledOne()
    {
        const GameFolder elsewhere;
        elsewhere.git({"clone", "--quiet", "--depth=2", url(), "clone"});
        const std::string clone = elsewhere.path("clone");
        QVERIFY_CONTAINS(historyDoubts(historyOf({clone})).at(0), "shallow clone");
        QVERIFY_CONTAINS(errorOf([&] { historyOf({clone, {}, "HEAD~4..HEAD"}); }), "shallow clone");
        QVERIFY(historyDoubts(historyOf({m_game.path()})).empty());
    }

    void passesOnTheRemedyForAnothersRepository()
    {
        const std::array<std::pair<const char*, const char*>, 3> settings{
            {{"GIT_TEST_ASSUME_DIFFERENT_OWNER", "1"},
             {"GIT_CONFIG_NOSYSTEM", "1"},
             {"GIT_CONFIG_GLOBAL", "/dev/null"}}};
        for (const auto& [name, value] : settings) {
            qputenv(name, value);
        }
        const std::string error = errorOf([&] { historyOf({m_game.path()}); });
        for (const auto& [name, value] : settings) {
            qunsetenv(name);
        }
        QVERIFY_CONTAINS(error, "git config --global --add safe.directory " + m_game.path() + "\n");
    }

    void leavesTheWorkTreeAlone()
    {
        const std::string committed = m_game.read(tuning);
        const std::string index = m_game.read(".git/index");
        m_game.write(tuning, "half typed");
        QCOMPARE(historyOf({m_game.path()}).commits.size(), 6U);
        QVERIFY(m_game.read(tuning) == "half typed" && m_game.read(".git/index") == index);
        m_game.write(tuning, committed);
        QVERIFY(m_game.git({"status", "--porcelain"}).empty());
    }

    void followsARenameAndCountsAMergeOnce()
    {
        GameFolder game;
        game.commit("Start");
        game.git({"checkout", "--quiet", "-b", "idea"});
        game.edit(tuning, "280", "270");
        game.commit("Try");
        game.edit(tuning, "270", "260");
        game.commit("Try more");
        game.git({"checkout", "--quiet", "main"});
        game.git({"merge", "--no-ff", "--message", "Take the idea", "idea"});
        std::filesystem::rename(game.path("config"), game.path("my rules"));
        game.commit("Move");
        game.edit("my rules/tuning.json", "260", "250");
        game.commit("After the move");
        QVERIFY((subjectsOf(historyOf({game.path()})) ==
                 std::vector<std::string>{"Start", "Take the idea", "After the move"}));
    }

    void saysWhatIsWrong()
    {
        const auto error = [](const HistorySource& source) {
            return errorOf([&] { historyOf(source); });
        };
        const GameFolder plain;
        QVERIFY_CONTAINS(error({plain.path()}), "Name a folder that is in a git repository");
        QVERIFY_CONTAINS(error({plain.path("none")}), "no such folder");
        plain.git({"init", "--quiet"});
        QVERIFY_CONTAINS(error({plain.path()}), "has a commit");
        QVERIFY_CONTAINS(error({m_game.path(), {"config/tunin.json"}}),
                         "Did you mean config/tuning.json?");
        QVERIFY_CONTAINS(error({m_game.path(), {plain.path(tuning)}}), "outside the repository");
        QVERIFY_CONTAINS(error({m_game.path(), {}, "--all"}), "not a range");
    }

    void stopsWhenAsked()
    {
        const std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 readHistory({m_game.path()}, *covenRushKnobs(), stop.get_token()));
    }

    void marksStepsAndGaps()
    {
        const HistoryCurve measured = curve();
        QVERIFY((measured.commitOf == std::vector{0, 1, 3, 4}));
        QVERIFY_CONTAINS(measured.history.commits[5].problem, "all three are 0");
        QCOMPARE(measured.step(0, 1, 0).verdict, Verdict::Identical);
        QCOMPARE(measured.step(0, 2, 0).verdict, Verdict::Lower);
        QVERIFY(historySummary(measured, 0) ==
                "4 versions and 2 gaps. 2 steps are more than noise.");

        const Chart chart = historyChart(measured, 0);
        QVERIFY(chart.x.categories.at(3) == "5 Oct");
        QVERIFY(presetAt(measured, 2) == 2 && presetAt(measured, 3.4) == 2 &&
                presetAt(measured, 9) == 3);
        QVERIFY(std::isnan(chart.series[0].points.at(2).y));
        const std::vector<ChartPoint>& rings = chart.series[1].points;
        QVERIFY(rings.size() == 2 && rings[0].x == 3 && rings[0].tag == 2);
        QVERIFY_CONTAINS(rings[0].note, "Time between waves 280 s → 90 s");
        QVERIFY_CONTAINS(chart.series.back().points.at(0).note, "line 10");
    }

    /// The goal holds again at the end, so a bisection would find nothing.
    void findsTheCommitThatFirstBrokeAGoal()
    {
        HistoryCurve measured = curve();
        const double between =
            (measured.versions->summary(0, 0, 0).mean + measured.versions->summary(0, 2, 0).mean) /
            2;
        const GoalRuns minutes{"minutes"};
        const std::vector<Goal> goals{{.name = "Long", .runs = minutes, .min = between},
                                      {.name = "Easy", .runs = minutes, .min = 1},
                                      {.name = "Hopeless", .runs = minutes, .max = 1}};
        measured.goals =
            traceGoals(m_lab, measured, {&covenRush().model("siege"), goals, {}, SeedPlan{20}});
        QVERIFY(measured.commit(measured.goals[0].broke.value()).id == m_hurry);
        QCOMPARE(measured.goals[0].newest.status, GoalStatus::Met);
        QVERIFY_CONTAINS(goalHistoryText(measured, measured.goals[1]), "is not known");
        QVERIFY_CONTAINS(goalHistoryText(measured, measured.goals[2]), "missed by every version");
        QVERIFY_CONTAINS(historyReport(measured, 0).findings.at(3), "unclear or cannot be read");
        QVERIFY(historyJson(measured, 0)["goals"][0]["brokenBy"] == m_hurry);
        measured.history.commits.pop_back();
        QVERIFY(goalHistoryText(measured, measured.goals[1]) == "No commit broke \"Easy\".");
    }
};

SOUNDCHECK_TEST(GitHistoryTest)
#include "git_history_test.moc"
