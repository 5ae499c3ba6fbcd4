#include "model/base/limits.h"
#include "model/files/disk/file_io.h"
#include "model/files/workspace/finished_experiment.h"
#include "model/files/workspace/workspace_archive.h"
#include "model/files/workspace/workspace_container.h"
#include "model/files/workspace/workspace_file.h"
#include "model/files/workspace/workspace_numbers.h"
#include "model/files/workspace/workspace_paths.h"
#include "tests/model/files/sample_workspace.h"
#include "tests/support/checks.h"
#include "tests/support/test_games.h"
#include "tests/support/test_list.h"

#include <QTemporaryDir>

#include <rapidcheck.h>

#include <algorithm>
#include <bit>
#include <locale>

using namespace soundcheck;

namespace {

bool sameNumber(double a, double b)
{
    return a == b || (std::isnan(a) && std::isnan(b));
}

bool sameDetail(const RunDetail& a, const RunDetail& b)
{
    const auto sameSeries = [](const Series& x, const Series& y) {
        return x.start == y.start && x.step == y.step &&
               std::ranges::equal(x.values, y.values, sameNumber);
    };
    const auto sameFall = [](const Fall& x, const Fall& y) {
        return x.position == y.position && x.minute == y.minute;
    };
    return std::ranges::equal(a.series, b.series, sameSeries) &&
           std::ranges::equal(a.falls, b.falls, sameFall);
}

bool sameOutcome(const Outcome& a, const Outcome& b)
{
    return a.knobs == b.knobs && a.spec == b.spec && a.whyIdentical == b.whyIdentical &&
           a.batch->seeds == b.batch->seeds && a.batch->capped == b.batch->capped &&
           std::ranges::equal(a.batch->values, b.batch->values, sameNumber) &&
           std::ranges::equal(a.batch->details, b.batch->details, sameDetail) &&
           std::ranges::equal(a.summaries, b.summaries, sameNumber, &Summary::low, &Summary::low) &&
           std::ranges::equal(a.differences, b.differences, sameNumber, &Difference::high,
                              &Difference::high);
}

/// Writes 1234.5 as 1.234,5.
class GermanNumbers : public std::numpunct<char> {
protected:
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
};

} // namespace

class WorkspaceFileTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    std::string m_path = m_folder.filePath("très bien.soundcheck").toStdString();
    Workspace m_sample = placed(sampleWorkspace(20));

    /// With its paths as they are in memory, were its files beside m_path.
    Workspace placed(const Workspace& workspace) const
    {
        StoredWorkspace stored = storedForm(workspace);
        makePathsAbsolute(stored, m_path);
        return restoredForm(stored, testGames());
    }

    /// What formats 2 and 3 held as inherited by an imported preset is what its files gave.
    Workspace full() const
    {
        Workspace workspace = fullWorkspace();
        std::swap(workspace.setup.presets[0].imported, workspace.setup.presets[0].inherited);
        return placed(workspace);
    }

    std::string bytes() const { return readFile(m_path, limits::workspaceBytes); }

    /// Opens the sample as another build might have saved it.
    Workspace reopened(const std::function<void(StoredWorkspace&)>& alter) const
    {
        StoredWorkspace stored = storedForm(m_sample);
        alter(stored);
        putFile(m_path, packWorkspace(archiveText(stored)));
        return loadWorkspace(m_path, testGames());
    }

private slots:
    void everythingComesBack()
    {
        saveWorkspace(m_sample, m_path);
        const Workspace opened = loadWorkspace(m_path, testGames());
        QVERIFY(opened.setup == m_sample.setup);
        QVERIFY(opened.history == m_sample.history);
        QCOMPARE(opened.selected, 1);

        const Comparison& before = *m_sample.results;
        const Comparison& after = *opened.results;
        QVERIFY(!resultsAreStale(after));
        QVERIFY(after.model.registry == before.model.registry);
        QVERIFY(after.presets == before.presets && after.scenario == before.scenario);
        QVERIFY(after.players == before.players);
        QVERIFY(!after.outcomes[0][0].batch->details.empty());
        QVERIFY(std::ranges::equal(after.outcomes.at(0), before.outcomes.at(0), sameOutcome));
        QVERIFY(std::ranges::equal(after.outcomes.at(1), before.outcomes.at(1), sameOutcome));
        QVERIFY(after.idleBatches.at(1) == after.outcomes[0][1].batch);
        QCOMPARE(after.findGap(1, 1)->change.mean, before.findGap(1, 1)->change.mean);
    }

    void savingWhatWasOpenedGivesTheSameBytes()
    {
        saveWorkspace(m_sample, m_path);
        const std::string first = bytes();
        saveWorkspace(loadWorkspace(m_path, testGames()), m_path);
        QVERIFY(bytes() == first);
    }

    void resultsAreOptionalAndKeepTheirRemarks()
    {
        QVERIFY(reopened([](StoredWorkspace& stored) { stored.results.reset(); }).results ==
                nullptr);
        const ComparisonPtr results = reopened([](StoredWorkspace& stored) {
                                          stored.results->timeCap = 90.5;
                                          stored.results->warnings = {"Mind the cap."};
                                          stored.results->final = false;
                                      }).results;
        QCOMPARE(results->timeCap, 90.5);
        QCOMPARE(results->warnings.at(0), "Mind the cap.");
        QVERIFY(!results->final);
    }

    void theLocaleChangesNothing()
    {
        saveWorkspace(m_sample, m_path);
        const std::string plain = bytes();
        const std::locale previous =
            std::locale::global({std::locale::classic(), new GermanNumbers});
        const auto restore = qScopeGuard([&] { std::locale::global(previous); });
        QVERIFY(loadWorkspace(m_path, testGames()).setup == m_sample.setup);
        saveWorkspace(m_sample, m_path);
        QVERIFY(bytes() == plain);
    }

    void itIsATextArchiveWithKnobsByIdAndMissingValuesAsFlags()
    {
        Workspace workspace = m_sample;
        workspace.history[0].headline = missing;
        saveWorkspace(workspace, m_path);
        const QByteArray text = QByteArray::fromStdString(unpackWorkspace(bytes()));
        QVERIFY(text.startsWith("22 serialization::archive"));
        QVERIFY(text.contains(" boot.time ")); // At its default in every preset.
        QVERIFY(text.contains(" ? ") && !text.contains(" nan") && !text.contains("-nan"));
        QVERIFY(std::isnan(*loadWorkspace(m_path, testGames()).history[0].headline));
    }

    void anyNumbersSurvive()
    {
        QCOMPARE(numbersToText(std::vector{48.5, missing, 7.0}), "48.5 ? 7");
        QVERIFY(rc::check([](const std::vector<std::uint32_t>& patterns) {
            std::vector<float> numbers;
            for (const std::uint32_t bits : patterns) {
                const auto number = std::bit_cast<float>(bits * 0x9E3779B9U);
                numbers.push_back(std::isinf(number) ? 0 : number);
            }
            RC_ASSERT(std::ranges::equal(numbersFromText<float>(numbersToText(numbers)), numbers,
                                         sameNumber));
        }));
        for (const char* text : {"1 x", "1  2", "1 ", "nan", "?1", "1,5"}) {
            QVERIFY_CONTAINS(errorOf([&] { numbersFromText<double>(text); }), "not a number");
        }
    }

    void anotherRevisionOpensStaleWithItsOwnMetrics()
    {
        const ComparisonPtr results = reopened([](StoredWorkspace& stored) {
                                          ++stored.results->revision;
                                          stored.results->metrics.back().id = "retired";
                                          stored.results->series.back().label = "Old series";
                                      }).results;
        QVERIFY(resultsAreStale(*results));
        QCOMPARE(results->model.metrics.back().id, "retired");
        QCOMPARE(results->model.series.back().label, "Old series");
        QCOMPARE(results->outcomes[0][0].summaries[0].mean,
                 m_sample.results->outcomes[0][0].summaries[0].mean);
    }

    void resultsKeepTheValuesThatTheyRanWith()
    {
        const ComparisonPtr results = reopened([](StoredWorkspace& stored) {
                                          stored.results->defaults["boot.time"] = 120.0;
                                          stored.results->defaults["added.later"] = 1.0;
                                      }).results;
        QVERIFY(results->outcomes[1][1].spec.knobs.at("boot.time") == KnobValue(120.0));
        QVERIFY(!results->outcomes[1][1].knobs.contains("added.later"));
    }

    void whatThisBuildDoesNotKnowIsNamed()
    {
        const auto refusal = [this](const std::function<void(StoredWorkspace&)>& alter) {
            return errorOf([&] { reopened(alter); });
        };
        QVERIFY_CONTAINS(
            refusal([](auto& stored) { stored.setup.presets[1].knobs["moon.phase"] = 1.0; }),
            "the preset \"current\". There is no knob \"moon.phase\"");
        QVERIFY_CONTAINS(refusal([](auto& stored) {
                             stored.history[0].preset.knobs["world.planet"] = std::string("mars");
                         }),
                         "\"mars\" is not an option");
        QVERIFY_CONTAINS(refusal([](auto& stored) { stored.setup.scenario.model = "chess"; }),
                         "chess");
        QVERIFY_CONTAINS(refusal([](auto& stored) { stored.setup.scenario.players = {"wizard"}; }),
                         "wizard");
        QVERIFY_CONTAINS(refusal([](auto& stored) {
                             stored.setup.bookmarks[0].runs[0].spec.branch[0].value = true;
                         }),
                         "the bookmark \"The sieges merge\"");
        QVERIFY_CONTAINS(refusal([](auto& stored) { stored.results->model = "chess"; }),
                         "the results");
    }

    void partsThatDoNotFitAreRefused()
    {
        const std::vector<std::function<void(StoredWorkspace&)>> misfits{
            [](auto& stored) { stored.setup.presets.clear(); },
            [](auto& stored) { stored.setup.baseline = 2; },
            [](auto& stored) { stored.viewpoint.time = missing; },
            [](auto& stored) { stored.results->metrics.pop_back(); },
            [](auto& stored) { stored.results->series.pop_back(); },
            [](auto& stored) { stored.results->players.pop_back(); },
            [](auto& stored) { stored.results->outcomes[1].pop_back(); },
            [](auto& stored) { stored.results->idleBatches.pop_back(); },
            [](auto& stored) { stored.results->outcomes[0][0].batch = 99; },
            [](auto& stored) {
                Batch batch = *stored.results->batches[0];
                batch.failures = {{batch.size(), "Past the last run."}};
                stored.results->batches[0] = std::make_shared<Batch>(batch);
            },
            [](auto& stored) { stored.results->batches[1] = std::make_shared<Batch>(); }};
        for (const auto& misfit : misfits) {
            QVERIFY_CONTAINS(errorOf([&] { reopened(misfit); }), "damaged");
        }
    }

    void whatFormat2AddedComesBack_data()
    {
        QTest::addColumn<QString>("path");
        saveWorkspace(full(), m_path);
        QTest::newRow("just saved") << QString::fromStdString(m_path);
        QTest::newRow("fixture") << SOUNDCHECK_SOURCE_DIR "/tests/fixtures/format-2.soundcheck";
    }

    void whatFormat2AddedComesBack()
    {
        QFETCH(QString, path);
        const Workspace opened = placed(loadWorkspace(path.toStdString(), testGames()));
        const Workspace expected = full();
        QVERIFY(opened.setup == expected.setup);
        QVERIFY(opened.history == expected.history);
        const Outcome& outcome = opened.results->outcomes.at(1).at(1);
        QVERIFY(outcome.batch->failures == expected.results->outcomes[1][1].batch->failures);
        QCOMPARE(outcome.summaries.at(0).count, 3);
    }

    void whatFormat3AddedComesBack_data()
    {
        QTest::addColumn<QString>("path");
        Workspace workspace = full();
        workspace.botResults = std::exchange(workspace.results, nullptr);
        workspace.viewpoint = {16838, "good", 2592.5, "This run"};
        saveWorkspace(workspace, m_path);
        QTest::newRow("just saved") << QString::fromStdString(m_path);
        QTest::newRow("fixture") << SOUNDCHECK_SOURCE_DIR "/tests/fixtures/format-3.soundcheck";
    }

    void whatFormat3AddedComesBack()
    {
        QFETCH(QString, path);
        const Workspace opened = loadWorkspace(path.toStdString(), testGames());
        QVERIFY(placed(opened).setup == full().setup);
        QVERIFY((opened.viewpoint == Viewpoint{16838, "good", 2592.5, "This run"}));
        QVERIFY(!opened.results);
        QCOMPARE(opened.botResults->outcomes.at(1).at(1).summaries.at(0).count, 3);
    }

    void whatFormat4AddedComesBack_data()
    {
        QTest::addColumn<QString>("path");
        saveWorkspace(placed(format4Workspace()), m_path);
        QTest::newRow("just saved") << QString::fromStdString(m_path);
        QTest::newRow("fixture") << SOUNDCHECK_SOURCE_DIR "/tests/fixtures/format-4.soundcheck";
    }

    void whatFormat4AddedComesBack()
    {
        QFETCH(QString, path);
        const Workspace opened = loadWorkspace(path.toStdString(), testGames());
        const Workspace saved = format4Workspace();
        QVERIFY(opened.setup.bookmarks.at(0).framing == saved.setup.bookmarks[0].framing);
        const Preset& preset = opened.setup.presets.at(0);
        QVERIFY(preset.imported == saved.setup.presets[0].imported);
        QCOMPARE(preset.warnings, saved.setup.presets[0].warnings);
        QCOMPARE(preset.stated, saved.setup.presets[0].stated);
        QCOMPARE(preset.fileDigest, saved.setup.presets[0].fileDigest);

        const Recovery& recovery = opened.recovery.value();
        QCOMPARE(recovery.undo.at(0).text, "Add a bookmark");
        QCOMPARE(recovery.redo.at(0).setup->notes, saved.setup.notes);
        QCOMPARE(recovery.originDigest, preset.fileDigest);
        const Report& report = recovery.experiments.at(0)->report;
        QCOMPARE(std::get<Chart>(report.sections.at(0).blocks.at(3)).series.at(0).points.at(0).y,
                 61.25);
    }

    void anExternalGameIsArchivedWithItsPresets()
    {
        StoredWorkspace stored = storedForm(m_sample);
        stored.setup.scenario.external = "games/duel.json";
        stored.setup.presets[0].game = "Duel";
        stored.setup.game = &unknownGame(); // An archive holds only its name.
        QVERIFY(readArchive(archiveText(stored)).setup == stored.setup);
    }

    void aFormat1FileStillOpens()
    {
        const Workspace opened =
            loadWorkspace(SOUNDCHECK_SOURCE_DIR "/tests/fixtures/format-1.soundcheck", testGames());
        const Preset& candidate = opened.setup.presets.at(0);
        QCOMPARE(candidate.name, "Slower growth ✓");
        QVERIFY(candidate.knobs.at("population.growth.perWave") == KnobValue(0.1 + 0.2));
        QCOMPARE(valueText(candidate.knobs.at("world.rarity")), "epic");
        QCOMPARE(opened.setup.baseline, 1);
        QCOMPARE(opened.setup.notes, "  For the lead: 1,5 is not 1.5.\n");
        QCOMPARE(opened.setup.bookmarks.at(0).runs.at(0).spec.branch.at(0).time, 600.5);
        QCOMPARE(opened.history.at(0).difference, -2.5);
        QCOMPARE(opened.history.at(1).scenario.seeds.only, 16838U);

        const Comparison& results = *opened.results;
        QCOMPARE(results.model.revision, 1);
        QCOMPARE(results.seedCount(), 4);
        QCOMPARE(results.players.at(1).id, "good");
        const Outcome& idle = results.outcomes.at(0).at(0);
        QCOMPARE(idle.batch->column(results.model.metricIndex("waves")),
                 (std::vector<double>{9, 8, 6, 7}));
        QCOMPARE(idle.summaries.at(results.model.metricIndex("waves")).mean, 7.5);
        QCOMPARE(idle.batch->details.size(), 4U);
        QCOMPARE(results.outcomes.at(1).at(0).batch->cappedCount(), 4);
    }
};

SOUNDCHECK_TEST(WorkspaceFileTest)
#include "workspace_file_test.moc"
