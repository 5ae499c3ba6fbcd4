#include "model/api/game.h"
#include "model/files/batch/disk_archive.h"
#include "model/files/disk/file_io.h"
#include "tests/support/checks.h"
#include "tests/support/formula_model.h"
#include "tests/support/test_list.h"

#include <QDirIterator>
#include <QTemporaryDir>

#include <atomic>
#include <thread>

using namespace soundcheck;

namespace {

constexpr std::int64_t roomy = 50'000'000;

/// A game whose runs are counted. The one on its fourth seed fails.
struct CountedGame {
    std::atomic<int> plays = 0;
    Game game;
    FormulaModel model{[this](double, double interval, int run) {
        ++plays;
        return run == 3 ? throw std::runtime_error("broke") : interval / 10 + run;
    }};

    CountedGame()
    {
        game.provenance = "as it is";
        model.description.game = &game;
    }

    BatchPtr play(std::shared_ptr<DiskArchive> archive, SeedPlan seeds, bool withDetail = false,
                  double interval = 300) const
    {
        return Lab{.archive = std::move(archive)}
            .run({{&model, {{"party.interval", interval}}, std::move(seeds), withDetail}})
            .front();
    }
};

QStringList filesIn(const QTemporaryDir& folder)
{
    QStringList files;
    for (QDirIterator walk(folder.path(), QDir::Files, QDirIterator::Subdirectories);
         walk.hasNext();) {
        files << walk.next();
    }
    return files;
}

} // namespace

class DiskArchiveTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

    /// As a new process would have it.
    std::shared_ptr<DiskArchive> archive(std::int64_t limit = roomy,
                                         const char* build = "one") const
    {
        return std::make_shared<DiskArchive>(m_folder->path(), limit, build);
    }

private slots:
    void init() { m_folder.emplace(); }

    void playsOnlyWhatItHasNotKept()
    {
        CountedGame counted;
        counted.play(archive(), {3});
        QCOMPARE(counted.play(archive(), {.count = 2, .first = 1})->column(0),
                 std::vector({31.0, 32.0}));
        QCOMPARE(counted.plays, 3);
        QCOMPARE(counted.play(archive(), {5})->failures.size(), 1);
        QCOMPARE(counted.play(archive(), {5})->failures.size(), 1);
        QCOMPARE(counted.plays, 3 + 2 + 1); // The failure is tried again.
    }

    void addsDetailWhenItIsWantedAndThenKeepsIt()
    {
        CountedGame counted;
        counted.play(archive(), {2});
        const BatchPtr played = counted.play(archive(), {2}, true);
        QCOMPARE(counted.play(archive(), {2}, true)->details[1].series[0].values,
                 played->details[1].series[0].values);
        QVERIFY(counted.play(archive(), {2})->details.empty());
        QCOMPARE(counted.plays, 4);
    }

    void anythingElseThatMakesARunMakesAnother()
    {
        CountedGame counted;
        counted.play(archive(), {1});
        counted.play(archive(), {1}, false, 301);
        counted.play(archive(roomy, "another"), {1});
        counted.game.provenance = "edited";
        counted.play(archive(), {1});
        ++counted.model.description.revision;
        counted.play(archive(), {1});
        QCOMPARE(counted.plays, 5);
    }

    void keepsNothingOfAGameThatCannotVouchForItsRuns()
    {
        CountedGame restless;
        restless.model.description.deterministic = false;
        restless.play(archive(), {2});
        CountedGame unknown;
        unknown.game.provenance.clear();
        unknown.play(archive(), {2});
        QCOMPARE(archive()->usage().runs, 0);
    }

    void damageCostsOnlyTime()
    {
        CountedGame counted;
        const std::vector<double> truth = counted.play(archive(), {3})->column(0);
        const QStringList files = filesIn(*m_folder);
        const std::string first = readFile(files[0].toStdString(), 10'000);
        std::string flipped = readFile(files[1].toStdString(), 10'000);
        flipped.back() ^= 1;
        putFile(files[0].toStdString(), first.substr(0, first.size() / 2));
        putFile(files[1].toStdString(), flipped);
        putFile(files[2].toStdString(), first);
        QCOMPARE(counted.play(archive(), {3})->column(0), truth);
        counted.play(archive(), {3});
        QCOMPARE(counted.plays, 6);
    }

    void staysWithinItsLimitAndCanBeCleared()
    {
        constexpr std::int64_t limit = 1'000'000;
        const CountedGame counted;
        counted.play(archive(limit), {1500});
        QVERIFY(archive()->usage().bytes <= limit && archive()->usage().bytes > limit / 2);
        archive()->clear();
        QVERIFY(filesIn(*m_folder).isEmpty());
        counted.play(archive(0), {2});
        QVERIFY(filesIn(*m_folder).isEmpty());
    }

    void twoJobsAtOnceShareEachRun()
    {
        CountedGame counted;
        const std::shared_ptr<DiskArchive> shared = archive();
        const SeedPlan seeds{.count = 200, .first = 10};
        std::thread other([&] { counted.play(shared, seeds); });
        counted.play(shared, seeds);
        other.join();
        QCOMPARE(counted.plays, 200);
    }
};

SOUNDCHECK_TEST(DiskArchiveTest)
#include "disk_archive_test.moc"
