#include "model/files/presets/goals_file.h"
#include "model/files/presets/preset_file.h"
#include "model/knobs/knob_settings.h"
#include "model/lab/experiments/sweep.h"
#include "model/lab/experiments/varied_knobs.h"
#include "model/lab/goals/judge.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <QTemporaryDir>

using namespace soundcheck;
using namespace std::string_literals;

namespace {

const Registry& registry()
{
    return *covenRush().registry;
}

double numberOf(const KnobValues& values, const char* id)
{
    return registry().numberIn(values, id);
}

/// A share, a count and a per cent that may be negative.
const Registry& oddKnobs()
{
    static const Registry knobs(
        {{.id = "a.share", .defaultValue = 0.5, .max = 1, .highLimit = 1},
         {.id = "a.count", .defaultValue = 5.0, .max = 9, .highLimit = 9, .whole = true},
         {.id = "b.resist",
          .defaultValue = 50.0,
          .max = 100,
          .lowLimit = -100,
          .highLimit = 100,
          .unit = "%"}});
    return knobs;
}

KnobValues fromSheet(const std::string& rows)
{
    return readSheet("knob,A\n" + rows, oddKnobs()).columns.at(0).valuesOver({}, oddKnobs());
}

} // namespace

/// Wildcards and relative values, wherever a knob is set.
class KnobSettingsTest : public QObject {
    Q_OBJECT

    std::string write(const char* name, std::string_view bytes) const
    {
        std::string path = m_folder.filePath(name).toStdString();
        putFile(path, bytes);
        return path;
    }

    QTemporaryDir m_folder;

private slots:
    void aWildcardIsOneWholePart()
    {
        QCOMPARE(findKnobs(registry(), "Species.*.speed").size(), 32U);
        QCOMPARE(findKnobs(registry(), "species.bat.*").size(), 3U);
        for (const char* id : {"attacks.*", "species.b*.speed", "*.*.*.*.*.*"}) {
            QVERIFY_CONTAINS(errorOf([&] { requireKnobs(registry(), id); }), "matches no knob");
        }
    }

    void theMoreExactIdWinsAndATieIsRefused()
    {
        KnobSettings settings{{"species.*.speed", "+10%"s}, {"species.bat.speed", "-50%"s}};
        const KnobValues values =
            resolvedSettings(registry(), settings, {{"species.fox.speed", 3.0}});
        QCOMPARE(valueText(values.at("species.fox.speed")), "3.3");
        QCOMPARE(numberOf(values, "species.bat.speed"), 9.5);
        settings["species.owl.*"] = 1.0;
        QVERIFY_CONTAINS(errorOf([&] { resolvedSettings(registry(), settings, {}); }),
                         "both set species.owl.speed");
    }

    void countsAreRoundedAndLimitsHold()
    {
        const auto changed = [](const char* id, const char* by) {
            return valueText(resolvedSettings(oddKnobs(), {{id, std::string(by)}}, {}).at(id));
        };
        QCOMPARE(changed("a.count", "+10%"), "6");
        QCOMPARE(changed("a.count", "-5%"), "5");
        QCOMPARE(changed("b.resist", "+10%"), "55");
        QVERIFY_CONTAINS(errorOf([&] { changed("a.share", "+120%"); }),
                         "0.5 +120% is 1.1, which is past");
        QVERIFY_CONTAINS(errorOf([&] { changed("a.share", "10%"); }), "is not a number");
    }

    void aPresetStartsFromWhatItExtends()
    {
        write("base.json", R"({"knobs": {"species.bat.speed": 10}})");
        const Preset preset = loadPreset(
            write("fast.json",
                  R"({"extends": "base.json", "knobs": {"species": {"*": {"speed": "+10%"}}}})"),
            covenRush());
        QCOMPARE(numberOf(preset.knobs, "species.bat.speed"), 11.0);
        QCOMPARE(preset.knobs.size(), 32U);
        QVERIFY_CONTAINS(errorOf([&] {
                             loadPreset(write("no.json", R"({"knobs": {"spcies.*.speed": 1}})"),
                                        covenRush());
                         }),
                         "no.json: \"spcies.*.speed\" matches no knob");
    }

    void savingKeepsWildcardsAndStatesTheExceptions()
    {
        const std::string text = "{\"knobs\": {\n  \"species.*.speed\": \"+10%\", // All.\n  "
                                 "\"boot.time\": \"-10%\"\n}}";
        const std::string path = write("kept.json", text);
        Preset preset = savePreset(loadPreset(path, covenRush()), path, covenRush());
        QCOMPARE(readFile(path, 9999), text);

        preset.knobs.erase("species.bat.speed");
        preset.knobs["boot.time"] = 100.0;
        savePreset(preset, path, covenRush());
        QVERIFY(loadPreset(path, covenRush()).knobs == preset.knobs);
        QVERIFY_CONTAINS(readFile(path, 9999), "\"+10%\", // All.");
        QVERIFY(readFile(path, 9999).find("fox") == std::string::npos);

        savePreset({.name = "Other"}, path, covenRush());
        QVERIFY(loadPreset(path, covenRush()).knobs.empty());
    }

    void aSheetStartsFromItsFirstColumnOrWhatAColumnExtends()
    {
        const std::vector<Preset> presets = loadSheet(
            write("ideas.csv", "knob,A,B,C\nextends,,,current\nspecies.bat.speed,10,+50%,+50%\n"
                               "species.*.speed (m/s),,-50%,7\n"),
            covenRush());
        QCOMPARE(numberOf(presets.at(1).knobs, "species.bat.speed"), 15.0);
        QCOMPARE(numberOf(presets.at(1).knobs, "species.fox.speed"), 9.0);
        QCOMPARE(numberOf(presets.at(2).knobs, "species.bat.speed"), 28.5);
        QCOMPARE(numberOf(presets.at(2).knobs, "species.fox.speed"), 7.0);
    }

    void onlyASignMakesACellRelative()
    {
        QVERIFY(fromSheet("a.share,+50%\nb.resist,+10%") ==
                KnobValues({{"a.share", 0.75}, {"b.resist", 55.0}}));
        QVERIFY(fromSheet("a.share,20%\nb.resist,10%") ==
                KnobValues({{"a.share", 0.2}, {"b.resist", 10.0}}));
        QVERIFY(fromSheet("b.resist (%),-10") == KnobValues({{"b.resist", -10.0}}));
        QVERIFY_CONTAINS(errorOf([] { fromSheet("b.resist,-10%"); }),
                         "cell B2: b.resist: \"-10%\" may be a value or a change");
        QVERIFY_CONTAINS(errorOf([] { fromSheet("a.count,1\na.share,+200%"); }),
                         "cell B3: a.share");
        QVERIFY_CONTAINS(errorOf([] { fromSheet("a.count,1\nc.*,2"); }),
                         "cell A3: \"c.*\" matches no knob");
    }

    void aGoalStartsFromThePresetThatItJudges()
    {
        const Model& model = covenRush().model("siege");
        const std::vector<Goal> goals = loadGoals(
            write("goals.json", R"({"goals": [{"set": {"levels.dps.*": "+50%"}, "min": 1}]})"),
            model);
        QVERIFY_CONTAINS(goalsText(goals), "levels.dps.*");
        const PlannedGoal plan = planGoals({&model, goals, {{"levels.dps.adult", 10.0}}}).at(0);
        const KnobValues played = batchesFor(plan, {{"levels.dps.young", 2.0}}).at(0).knobs;
        QCOMPARE(numberOf(played, "levels.dps.young"), 3.0);
        QCOMPARE(numberOf(played, "levels.dps.adult"), 15.0);
        QCOMPARE(numberOf(played, "levels.dps.legend"), 18.0);
    }

    void aSearchGivesEachMatchItsOwnRange()
    {
        const auto varied = [](const std::vector<std::string>& texts) {
            std::string all;
            for (const KnobRange& range :
                 parseVariedKnobs(oddKnobs(), texts, {{"a.share", 0.4}}, Matches::EachAlone)) {
                all += rangeText(range) + " ";
            }
            return all;
        };
        QCOMPARE(varied({"a.*=-20%:+20%"}), "a.share=0.32:0.48 a.count=4:6 ");
        QCOMPARE(varied({"a.*=-20%:+20%:10%", "a.share=0,1"}), "a.count=4,5,6 a.share=0,1 ");
        QVERIFY_CONTAINS(errorOf([&] { varied({"a.count=-1%:+1%"}); }), "nothing room to move");
        QVERIFY_CONTAINS(errorOf([&] { varied({"a.count=3:+20%"}); }), "\"3\" is not a change");
        QVERIFY_CONTAINS(errorOf([&] { varied({"a.*", "*.count"}); }), "a.count is varied twice");
    }

    void aSweepMovesTheMatchesTogether()
    {
        const Question question{&covenRush().model("siege"),
                                {{.name = "p", .knobs = {{"levels.dps.young", 10.0}}}},
                                {.model = "siege", .seeds = {2}}};
        const Sweep sweep =
            planSweep({question, parseVariedKnobs(registry(), {"levels.dps.*=-50%:+50%:50%"}, {},
                                                  Matches::Together)});
        QCOMPARE(sweep.cells.size(), 3U);
        QCOMPARE(sweep.nameOf(2), "levels.dps.* +50%");
        QCOMPARE(numberOf(sweep.cells[2].set, "levels.dps.young"), 15.0);
        QCOMPARE(numberOf(sweep.cells[0].set, "levels.dps.adult"), 3.5);
    }
};

SOUNDCHECK_TEST(KnobSettingsTest)
#include "knob_settings_test.moc"
