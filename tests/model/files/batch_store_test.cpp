#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/files/batch/batch_store.h"
#include "model/files/disk/file_io.h"
#include "model/lab/running/run_ledger.h"
#include "tests/support/checks.h"
#include "tests/support/formula_model.h"
#include "tests/support/test_list.h"

#include <QTemporaryDir>

#include <fmt/format.h>
#include <rapidcheck.h>

#include <algorithm>
#include <atomic>

using namespace soundcheck;

namespace {

/// Every bit that a batch holds.
std::string textOf(const std::vector<BatchPtr>& batches)
{
    std::string text;
    for (const BatchPtr& batch : batches) {
        text +=
            fmt::format("{} | {}\n", fmt::join(batch->values, " "), fmt::join(batch->capped, ""));
        for (const RunDetail& detail : batch->details) {
            text += fmt::format("{}\n", fmt::join(detail.series.at(0).values, " "));
        }
        for (const RunFailure& failure : batch->failures) {
            text += fmt::format("{} {}\n", failure.run, failure.message);
        }
    }
    return text;
}

} // namespace

class BatchStoreTest : public QObject {
    Q_OBJECT

    using Work = std::function<std::string(const Lab&)>;

    std::atomic<int> m_played = 0;
    int m_failingRun = -1;
    FormulaModel m_model{[this](double /*skill*/, double interval, int run) {
        ++m_played;
        if (run == m_failingRun) {
            throw InputError("Too many wolves.");
        }
        return interval / 70 + run / 3.0;
    }};
    std::optional<QTemporaryDir> m_folder;
    std::vector<std::string> m_warnings;

    std::string pathOf(const QString& name) const { return m_folder->filePath(name).toStdString(); }
    static std::string bytesOf(const std::string& path) { return readFile(path, limits::mebibyte); }

    BatchRequest at(double interval, int seeds, bool withDetail = false) const
    {
        return {&m_model, {{"party.interval", interval}}, {seeds}, withDetail};
    }

    /// Two rounds of `seeds` runs each, of which the second depends on the first.
    Work search(int seeds) const
    {
        return [this, seeds](const Lab& lab) {
            const auto first = lab.run({at(140, seeds)});
            const double next = 100 + std::round(summarise(first[0]->column(0)).mean * 10);
            return textOf(first) + textOf(lab.run({at(next, seeds, true)}));
        };
    }

    /// Starts the count of runs played afresh.
    std::string through(const BatchFiles& files, const Work& work, Shard shard = {})
    {
        m_played = 0;
        BatchSettings settings{.command = "search", .shard = shard};
        const auto store = std::make_shared<BatchStore>(
            settings, files, [this](const std::string& text) { m_warnings.push_back(text); });
        std::string result;
        try {
            result = work({.ledger = std::make_shared<RunLedger>(RunLedger{store})});
        } catch (const ShareFinished&) {
            result = "cut short";
        }
        if (!files.part.empty()) {
            store->finishPart();
        }
        return result;
    }

    std::vector<std::string> split(const Work& work, int count, bool oneRound = false)
    {
        std::vector<std::string> paths;
        for (int number = count; number > 0; --number) {
            paths.push_back(pathOf(QString::number(number)));
            through({.part = paths.back(), .oneRound = oneRound}, work, {number, count});
        }
        return paths;
    }

    static BatchFiles merging(const std::vector<std::string>& paths)
    {
        return {.parts = std::make_shared<const PartSet>(paths)};
    }

private slots:
    void init()
    {
        m_folder.emplace();
        m_warnings.clear();
        m_failingRun = -1;
    }

    void aResumeFileCutAtAnyByteGivesTheSameResult()
    {
        const std::string path = pathOf("kept");
        const std::string plain = search(2)({});
        QCOMPARE(through({.resume = path}, search(2)), plain);
        const std::string whole = bytesOf(path);
        int before = 4;
        for (std::size_t length = 0; length <= whole.size(); ++length) {
            QFile file(QString::fromStdString(path));
            QVERIFY(file.open(QIODevice::WriteOnly));
            file.write(whole.data(), static_cast<qint64>(length));
            file.close();
            QCOMPARE(through({.resume = path}, search(2)), plain);
            QVERIFY(m_played <= before);
            before = m_played;
        }
        QCOMPARE(before, 0);
        QVERIFY(m_warnings.empty());
    }

    void damageInAResumeFileCostsOnlyTheRunsAfterIt()
    {
        const std::string path = pathOf("kept");
        const std::string plain = through({.resume = path}, search(3));
        std::string bytes = bytesOf(path);
        bytes[bytes.size() - 10] ^= 1;
        putFile(path, bytes);
        QCOMPARE(through({.resume = path}, search(3)), plain);
        QVERIFY(m_played > 0 && m_played <= 3);
        QVERIFY_CONTAINS(m_warnings.at(0), "damaged part-way");
        through({.resume = path}, search(3));
        QCOMPARE(m_played.load(), 0);
    }

    void aResumeTriesFailedRunsAgain()
    {
        const Work work = [this](const Lab& lab) { return textOf(lab.run({at(70, 5)})); };
        m_failingRun = 2;
        QVERIFY_CONTAINS(through({.resume = pathOf("kept")}, work), "wolves");
        m_failingRun = -1;
        const std::string resumed = through({.resume = pathOf("kept")}, work);
        QCOMPARE(m_played.load(), 1);
        QCOMPARE(resumed, work({}));
    }

    void aResumeFileIsRefusedInUseOrForAnotherRevision()
    {
        const std::string path = pathOf("kept");
        {
            const ResumeFile first(path, {});
            QVERIFY_CONTAINS(errorOf([&] { ResumeFile(path, {}); }), "another Soundcheck is using");
        }
        through({.resume = path}, search(2));
        ++m_model.description.revision;
        QVERIFY_CONTAINS(errorOf([&] { through({.resume = path}, search(2)); }),
                         "another revision");
    }

    void aResumeFileThatNotedNoFilesOfItsGameStillServes()
    {
        const auto ofGame = [](const char* saved) {
            return BatchSettings{.inputs = {{InputKind::Game, "game.json", saved, "digest"}}};
        };
        {
            ResumeFile earlier(pathOf("kept"), ofGame("{}"));
            earlier.keep("key", {.run = 3});
            earlier.flush();
        }
        ResumeFile later(pathOf("kept"), ofGame(R"({"fingerprint": [["a.py", "12"]]})"));
        int recalled = 0;
        later.recall("key", [&](const RunRecord& record) { recalled = record.run; });
        QCOMPARE(recalled, 3);
        QVERIFY(later.isUnchecked());
    }

    void anySplitMergesToTheWholeWithNothingPlayedTwice()
    {
        m_failingRun = 1;
        QVERIFY(rc::check([this] {
            const int count = *rc::gen::inRange(1, 6);
            const int few = *rc::gen::inRange(1, 4);
            const int many = *rc::gen::inRange(4, 12);
            const Work work = [&](Lab lab) {
                lab.cache = makeBatchCache();
                const std::string first = textOf(lab.run({at(70, few, true), at(140, many)}));
                return first + textOf(lab.run({at(70, many, true), at(140, few)}));
            };
            int played = 0;
            const Work counted = [&](const Lab& lab) {
                work(lab);
                played += m_played;
                return std::string();
            };
            const std::string merged = through(merging(split(counted, count)), work);
            RC_ASSERT(m_played.load() == 0);
            RC_ASSERT(played == 2 * many);
            RC_ASSERT(merged == work({}));
        }));
    }

    void aMergePlaysTheRoundsThatDependOnTheParts()
    {
        BatchFiles files = merging(split(search(6), 3, true));
        QCOMPARE(m_played.load(), 2);
        const std::string merged = through(files, search(6));
        QCOMPARE(m_played.load(), 6);
        QCOMPARE(merged, search(6)({}));
        QVERIFY_CONTAINS(m_warnings.at(0), "played here");

        QVERIFY_CONTAINS(errorOf([&] { through(files, search(5)); }), "another revision");
        files.gameIsOutOfReach = true;
        QVERIFY_CONTAINS(errorOf([&] { through(files, search(6)); }), "--external");
    }

    void aPartThatIsCutOrChangedAnywhereIsRefusedByName()
    {
        const std::string path = split(search(1), 1).front();
        const std::string whole = bytesOf(path);
        const auto refusalOf = [&](const std::string& bytes) {
            QFile file(QString::fromStdString(path));
            file.open(QIODevice::WriteOnly);
            file.write(QByteArray::fromStdString(bytes));
            file.close();
            return errorOf([&] { merging({path}); });
        };
        QCOMPARE(refusalOf(whole), "");
        QVERIFY(refusalOf(whole + '\n').starts_with(path));
        for (std::size_t at = 0; at < whole.size(); ++at) {
            std::string changed = whole;
            changed[at] ^= 0x10;
            QVERIFY(refusalOf(changed).starts_with(path));
            QVERIFY(refusalOf(whole.substr(0, at)).starts_with(path));
        }
    }
};

SOUNDCHECK_TEST(BatchStoreTest)
#include "batch_store_test.moc"
