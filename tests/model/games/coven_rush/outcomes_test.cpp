#include "model/base/text.h"
#include "model/files/presets/preset_file.h"
#include "model/games/coven_rush/full/bouts/setup.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <QCryptographicHash>

#include <algorithm>
#include <map>

using namespace soundcheck;

namespace {

/// What each model gives at each of its revisions. A change of outcome needs a new revision, and a
/// new row here. A row that has been released never changes.
const std::map<std::pair<std::string, int>, QByteArray> pinnedHashes{
    {{"siege", 1}, "e79c1170f782f2f6"},         {{"states", 1}, "7a7409e120d0ba55"},
    {{"game", 1}, "b4b5cedc8563f148"},          {{"arena", 1}, "2d386951438c8409"},
    {{"siege skilled", 1}, "bda2b69138406929"}, {{"game", 2}, "e0bdb602e88517ad"},
    {{"arena", 2}, "332a087adc1b1303"},         {{"game", 3}, "83fe8545bdfa2789"},
    {{"arena", 3}, "332a087adc1b1303"},
};

/// Every bit of each run's metrics, series and falls.
class OutcomeHash {
public:
    void play(const Model& model, RunSpec spec, int seeds)
    {
        for (int index = 0; index < seeds; ++index) {
            spec.seed = nthSeed(index);
            const RunResult result = model.run(spec);
            add(result.capped ? 1 : 0);
            std::ranges::for_each(result.metrics, [this](double value) { add(value); });
            for (const Series& series : result.detail.series) {
                std::ranges::for_each(series.values, [this](double value) { add(value); });
            }
            for (const Fall& fall : result.detail.falls) {
                add(fall.position.x);
                add(fall.position.z);
                add(fall.minute);
            }
        }
    }

    void check(const std::string& name, const Model& model) const
    {
        const auto pinned = pinnedHashes.find({name, model.describe().revision});
        QCOMPARE(m_hash.result().left(8).toHex(),
                 pinned == pinnedHashes.end() ? "a new row" : pinned->second);
    }

private:
    void add(double value)
    {
        m_hash.addData(std::isnan(value) ? "missing " : QByteArray::number(value, 'g', 17) + ' ');
    }

    QCryptographicHash m_hash{QCryptographicHash::Sha256};
};

KnobValues knobsOf(const Model& model, const std::string& preset, const std::string& player)
{
    const ModelDescription& description = model.describe();
    return description.effectiveKnobs(
        overlaid(loadPreset(preset, covenRush()).knobs, description.player(player).knobs));
}

} // namespace

class OutcomesTest : public QObject {
    Q_OBJECT

private slots:
    void aQuickModelKeepsItsOutcomes_data()
    {
        QTest::addColumn<QString>("modelId");
        QTest::addColumn<QStringList>("players");
        QTest::addColumn<int>("seeds");
        QTest::newRow("siege") << "siege" << QStringList{"idle", "fair", "good", "expert"} << 12;
        QTest::newRow("siege skilled") << "siege" << QStringList{"skilled"} << 12;
        QTest::newRow("states") << "states" << QStringList{"idle", "poor", "fair", "good", "expert"}
                                << 3;
    }

    void aQuickModelKeepsItsOutcomes()
    {
        QFETCH(const QString, modelId);
        QFETCH(const QStringList, players);
        QFETCH(int, seeds);
        const Model& model = covenRush().model(modelId.toStdString());
        OutcomeHash hash;
        for (const char* preset : {"current", "v59", "v129", "v259", "attrition", "director",
                                   "level-gap", "voidstar-challenge"}) {
            for (const QString& player : players) {
                hash.play(model, model.specFor(knobsOf(model, preset, player.toStdString())),
                          seeds);
            }
        }
        hash.check(QTest::currentDataTag(), model);
    }

    void theFullRulesKeepTheirOutcomes()
    {
        const Model& model = covenRush().model("game");
        OutcomeHash hash;
        for (const Player& player : model.describe().players) {
            hash.play(model, model.specFor(knobsOf(model, "current", player.id)), 1);
            for (const char* preset : {"v211", "v290", "voidstar-challenge"}) {
                const KnobValues shortRun{{"sim.maxWaves", 3.0}};
                hash.play(model,
                          model.specFor(overlaid(knobsOf(model, preset, player.id), shortRun)), 2);
            }
        }
        hash.check("game", model);
    }

    void theArenaKeepsItsOutcomes()
    {
        const Model& model = arenaModel();
        OutcomeHash hash;
        for (const char* preset : {"current", "v290"}) {
            RunSpec spec = model.specFor(loadPreset(preset, covenRush()).knobs);
            for (const ArenaSetup& setup : arena::examples()) {
                spec.start = startOf(setup);
                hash.play(model, spec, 4);
            }
        }
        hash.check("arena", model);
    }
};

SOUNDCHECK_TEST(OutcomesTest)
#include "outcomes_test.moc"
