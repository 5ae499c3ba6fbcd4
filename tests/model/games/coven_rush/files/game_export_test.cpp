#include "model/base/text.h"
#include "model/files/presets/preset_file.h"
#include "model/files/text/json_writer.h"
#include "model/games/coven_rush/files/game_export.h"
#include "model/games/coven_rush/files/overlay_export.h"
#include "tests/model/games/coven_rush/files/game_file_helpers.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/game_folder.h"
#include "tests/support/test_list.h"

#include <algorithm>
#include <cmath>
#include <random>

using namespace soundcheck;
using namespace soundcheck::game_files;

namespace {

/// The file after the preset that it gives has been changed and exported.
std::string exported(const std::string& bytes, const KnobValues& changes)
{
    const Preset preset{.knobs = knobsIn(bytes)};
    return planExport(preset, {parsed(bytes)}, {}, covenRush(), changes).files.front().after;
}

/// What tuning.json would become under the preset in this file, or of this name.
std::string tuningUnder(const GameFolder& game, const std::string& preset,
                        const KnobValues& set = {})
{
    const std::string name = preset.ends_with(".json") ? game.path(preset) : preset;
    return planExport(loadPreset(name, covenRush()), {game.path(tuning)}, covenRush(), set)
        .files[0]
        .after;
}

OverlayExport overlayOf(const Preset& preset, const KnobValues& set = {},
                        const std::string& path = {})
{
    return planOverlay(preset, preset.gameFiles, path, covenRush(), set);
}

std::string compact(const OverlayExport& overlay)
{
    return nlohmann::json::parse(overlay.bytes).dump();
}

std::string withLineEnds(const std::string& text, const char* end)
{
    return QByteArray::fromStdString(text).replace("\n", end).toStdString();
}

} // namespace

class GameExportTest : public QObject {
    Q_OBJECT

private slots:
    void exportChangesOnlyTheValue_data()
    {
        QTest::addColumn<int>("form");
        QTest::addColumn<bool>("marked");
        QTest::addColumn<QByteArray>("lineEnd");
        QTest::newRow("plain") << 0 << false << QByteArray("\n");
        QTest::newRow("Windows") << 0 << true << QByteArray("\r\n");
        QTest::newRow("old Mac") << 0 << false << QByteArray("\r");
        QTest::newRow("UTF-16") << int{QStringConverter::Utf16LE} << true << QByteArray("\r\n");
        QTest::newRow("UTF-16, big") << int{QStringConverter::Utf16BE} << true << QByteArray("\n");
    }

    void exportChangesOnlyTheValue()
    {
        QFETCH(int, form);
        QFETCH(bool, marked);
        QFETCH(QByteArray, lineEnd);
        const TextEncoding encoding{static_cast<TextEncoding::Form>(form), marked};
        const std::string text = withLineEnds(GameFolder().read(tuning), lineEnd.constData());
        const std::string bytes = encodeText(text, encoding);
        QVERIFY(exported(bytes, {}) == bytes);

        const Preset preset{.knobs = overlaid(knobsIn(bytes), {{"party.interval", 45.5}})};
        const ExportPlan plan = planExport(preset, {parsed(bytes)}, {}, covenRush());
        QVERIFY(plan.files[0].after == encodeText(replacedOnce(text, "280", "45.5"), encoding));
        QCOMPARE(plan.files[0].lines.size(), 1U);
        QVERIFY_CONTAINS(diffText(plan), "@@ -10 +10 @@\n-  \"party\"");
    }

    void exportKeepsTheMannerOfAValue()
    {
        const std::string text =
            "{\"Boot\": {\"time\": \"300\"}, // \"time\": 300\n"
            "\"population\": {\"growth\": {\"on\": 1}}, \"party\": {\"picker\": \"ring\"},}";
        QVERIFY(exported(text, {}) == text);
        const std::string expected =
            "{\"Boot\": {\"time\": \"5\"}, // \"time\": 300\n"
            "\"population\": {\"growth\": {\"on\": 0}}, \"party\": {\"picker\": \"noisy\"},}";
        QVERIFY(exported(text, {{"boot.time", 5.0},
                                {"population.growth.on", false},
                                {"party.picker", "noisy"}}) == expected);
    }

    void anOptionIsExportedInQuotes()
    {
        QVERIFY(exported(R"({"map": {"shape": 3}})", {{"map.shape", "square"}}) ==
                R"({"map": {"shape": "square"}})");
    }

    void everyExportedValueReadsBack()
    {
        const std::string text = GameFolder().read(tuning);
        std::minstd_rand random(2);
        for (int trial = 0; trial < 20; ++trial) {
            KnobValues changes;
            for (const GameValue& held : parsed(text).values) {
                const Knob& knob = *held.knob;
                if (knob.control == Control::Slider && random() % 2 == 0) {
                    const double value = knob.min + (knob.max - knob.min) * (random() % 997) / 997;
                    changes[knob.id] = knob.whole ? std::ceil(value) : value;
                }
            }
            QVERIFY(knobsIn(exported(text, changes)) ==
                    registry().withoutDefaults(overlaid(knobsIn(text), changes)));
        }
    }

    void exportWritesWhereAValueWins()
    {
        const GameFolder game;
        const std::vector<std::string> sources{game.path("config"), game.path("quick-waves.json")};
        Preset preset = imported(sources).preset;
        preset.knobs = overlaid(preset.knobs, {{"party.interval", 99.0},
                                               {"invites.drain", 0.5},
                                               {"sim.stallChance", 0.0},
                                               {"party.startDelay", 5.0}});
        const ExportPlan plan = planExport(preset, sources, covenRush());
        const std::string states = game.read("config/states.json");
        const std::string before = game.read(tuning);
        std::vector<std::string> inPlace;
        std::ranges::transform(plan.files, std::back_inserter(inPlace), &FileExport::path);
        writeExport(plan, inPlace, registry());

        QVERIFY(game.read(tuning) == before);
        QVERIFY(game.read("config/states.json") == replacedOnce(states, "0.2", "0.5"));
        QVERIFY_CONTAINS(game.read("quick-waves.json"), "\"interval\": 99 }");
        const std::string unplaced = join(unplacedLines(plan.unplaced), "\n");
        QCOMPARE(plan.unplaced.size(), 2U);
        QVERIFY_CONTAINS(unplaced, "sim.stallChance = 0: the game's files have no key");
        QVERIFY_CONTAINS(unplaced, "tuning.json has no party.startDelay");
        QVERIFY(plan.needingConsent().empty());
    }

    void aFailedExportWritesNothing()
    {
        const GameFolder game;
        const std::vector<std::string> files{game.path(tuning), game.path("config/combat.json")};
        const ExportPlan plan = planExport(loadPreset("current", covenRush()), files, covenRush());
        QVERIFY_CONTAINS(
            errorOf([&] { writeExport(plan, {files[0], game.path("no/such.json")}, registry()); }),
            "no such folder");
        QVERIFY(game.read(tuning) == plan.files[0].before);

        game.edit("config/combat.json", "Health", "Hit points");
        QVERIFY_CONTAINS(errorOf([&] { writeExport(plan, files, registry()); }),
                         "has changed since it was read");
        QVERIFY(game.read(tuning) == plan.files[0].before);
    }

    void exportKeepsWhatChangedSinceTheImport()
    {
        const GameFolder game;
        Preset preset = imported({game.path(tuning)}).preset;
        preset.knobs["boot.time"] = 10.0;
        savePreset(preset, game.path("mine.json"), covenRush());
        QVERIFY_CONTAINS(game.read("mine.json"), "\"config/tuning.json\"");
        game.edit(tuning, "280", "200");
        game.edit(tuning, "\"time\":300", "\"time\":20");

        const ExportPlan plan = planExport(loadPreset(game.path("mine.json"), covenRush()),
                                           {game.path(tuning)}, covenRush());
        QVERIFY(plan.files[0].after ==
                replacedOnce(game.read(tuning), "\"time\":20", "\"time\":10"));
        QVERIFY(plan.kept ==
                std::vector<std::string>{"Time between waves stays 200 s (the preset has 280 s)"});
        QVERIFY(plan.conflicts == std::vector<std::string>{"Boot-up time 300 s → 20 s"});
    }

    void nothingUnchangedInTheChainIsWrittenBack()
    {
        const GameFolder game;
        savePreset(imported({game.path(tuning)}).preset, game.path("base.json"), covenRush());
        game.write("mine.json", R"({"extends": "base.json", "knobs": {"boot.time": 10}})");
        game.edit(tuning, "280", "200");
        const std::string expected = replacedOnce(game.read(tuning), "\"time\":300", "\"time\":10");
        QVERIFY(tuningUnder(game, "mine.json") == expected);

        // Nor into another copy of the game, whatever has become of the first.
        const GameFolder copy;
        copy.edit(tuning, "280", "200");
        game.write(tuning, "{");
        const Preset mine = loadPreset(game.path("mine.json"), covenRush());
        QVERIFY(planExport(mine, {copy.path(tuning)}, covenRush()).files[0].after == expected);
    }

    void aConflictIsSeenThoughAnotherFileIsBroken()
    {
        const GameFolder game;
        const Preset preset = imported({game.path("config")}).preset;
        game.write("config/combat.json", "{");
        game.edit(tuning, "280", "200");
        const ExportPlan plan =
            planExport(preset, {game.path(tuning)}, covenRush(), {{"party.interval", 280.0}});
        QVERIFY(plan.conflicts == std::vector<std::string>{"Time between waves 280 s → 200 s"});
    }

    void aPresetThatWasNotImportedWritesWhatItSets()
    {
        const GameFolder game;
        const std::string before = game.read(tuning);
        const std::string atDefault = replacedOnce(before, "280", "300");
        game.write("first.json", R"({"extends": "v59", "knobs": {"party.interval": 300}})");
        game.write("second.json", R"({"extends": "first.json", "knobs": {"boot.time": 10}})");
        QVERIFY(tuningUnder(game, "first.json") == atDefault);
        QVERIFY(tuningUnder(game, "second.json") ==
                replacedOnce(atDefault, "\"time\":300", "\"time\":10"));
        QVERIFY(tuningUnder(game, "slow-drain") == before);
        QVERIFY(tuningUnder(game, "slow-drain", {{"party.interval", 300.0}}) == atDefault);
        QVERIFY(knobsIn(tuningUnder(game, "current")).empty());
        const Preset typed = imported({"party.interval=300"}).preset;
        QVERIFY(planExport(typed, {game.path(tuning)}, covenRush()).files[0].after == atDefault);
    }

    void aRuleOfAFileThatWasNotGivenNeedsConsent()
    {
        const GameFolder game;
        Preset preset = imported({game.path("config")}).preset;
        const auto lost = [&] {
            return planExport(preset, {game.path(tuning)}, covenRush()).needingConsent();
        };
        QVERIFY(lost().empty());
        preset.knobs.erase("levels.hp.young");
        QVERIFY(
            lost() ==
            std::vector<std::string>{
                "levels.hp.young = 60: it is levels.hp[1] in combat.json, which was not given"});
    }

    void oneGameFileIsNotWrittenOverAnother()
    {
        const GameFolder game;
        game.write("renamed.json", game.read("config/combat.json"));
        game.write("later.json", sample("later-tuning.json"));
        const ExportPlan plan =
            planExport(Preset(), {game.path(tuning)}, covenRush(), {{"boot.time", 1.0}});
        const auto writeTo = [&](const std::string& name) {
            return errorOf([&] { writeExport(plan, {game.path(name)}, registry()); });
        };
        for (const char* name :
             {"config/combat.json", "renamed.json", "later.json", "quick-waves.json"}) {
            const std::string before = game.read(name);
            QVERIFY2(!writeTo(name).empty() && game.read(name) == before, name);
        }
        QVERIFY_CONTAINS(writeTo("travel.json"), "is the game's travel.json");
        QVERIFY(writeTo("copy.json").empty() && writeTo("copy.json").empty());
    }

    void exportUsesTheKeysThatTheGameReads()
    {
        QVERIFY(exported(R"({"leash": {"pickRadius": 2, "runeRadius": 3.5}})",
                         {{"leash.runeRadius", 5.0}}) ==
                R"({"leash": {"pickRadius": 2, "runeRadius": 5}})");
        const KnobValues reach{{"leash.pickRadius", 5.0}};
        QVERIFY(exported(R"({"leash": {"pickRadius": 2}})", reach) ==
                R"({"leash": {"pickRadius": 5}})");

        const GameFolder game;
        const ExportPlan plan = planExport(Preset(), {game.path("config")}, covenRush(),
                                           {{"invites.perAnimalHitGap", 1.0}});
        QVERIFY(plan.changes.empty() && plan.unplaced.size() == 1);

        game.write(tuning, R"({"leash": {"pickRadius": 2}})");
        QVERIFY(compact(overlayOf(imported({game.path(tuning)}).preset, reach)) ==
                R"({"tuning":{"leash":{"pickRadius":5}}})");
    }

    void throwingHerAgainTurnsOnItsSwitch()
    {
        const std::string off = R"({"witch": {"knock": {"on": false, "max": 14, "stunMax": 1}}})";
        const KnobValues thrown{{"witch.knock.max", 14.0}};
        QVERIFY(exported(off, {}) == off);
        QVERIFY(exported(off, thrown) ==
                R"({"witch": {"knock": {"on": true, "max": 14, "stunMax": 0}}})");

        const GameFolder game;
        game.write(tuning, off);
        QVERIFY(compact(overlayOf(imported({game.path(tuning)}).preset, thrown)) ==
                R"({"tuning":{"witch":{"knock":{"max":14,"on":true,"stunMax":0}}}})");
    }

    void anOverlayKeepsItsOtherKeys()
    {
        const GameFolder game;
        const std::string before = "// Ours.\n" + sample("overlay-with-other-keys.json");
        const std::string path = game.path("friday.json");
        game.write("friday.json", before);
        const Preset preset = imported({path}).preset;
        QVERIFY(overlayOf(preset, {}, path).bytes == before);
        const OverlayExport overlay = overlayOf(preset, {{"party.interval", 300.0}}, path);
        writeFile(overlay.destination, overlay.bytes);
        QVERIFY(game.read("friday.json") == replacedOnce(before, "180", "300"));
        QVERIFY_THROWS_EXCEPTION(FileChanged, writeFile(overlay.destination, before));
    }

    void anOverlayChangesOnlyWhatThePresetSets()
    {
        const GameFolder game;
        const std::string path = game.path("quick-waves.json");
        const std::string before = game.read("quick-waves.json");
        const OverlayExport overlay =
            overlayOf({}, {{"levels.dps.adult", 9.0}, {"bot.keep", 2.0}}, path);
        QVERIFY2(overlay.bytes == replacedOnce(replacedOnce(before, "5, 7", "5, 9"), "\"keep\": 4",
                                               "\"keep\": 2"),
                 overlay.bytes.c_str());
        QVERIFY_CONTAINS(join(overlay.kept, "\n"), "Time between waves stays 120 s");

        for (const char* other : {R"({"tuning": {"boot": )", R"({"pixelSize": 5})"}) {
            game.write("quick-waves.json", other);
            QVERIFY_CONTAINS(errorOf([&] { overlayOf({}, {}, path); }), "is not changed");
        }
    }

    void aNewOverlayUndoesNothingNewer()
    {
        const GameFolder game;
        game.write("friday.json", sample("overlay-with-other-keys.json"));
        const Preset preset = imported({game.path("config"), game.path("friday.json")}).preset;
        game.edit("config/combat.json", "55", "50");
        QVERIFY(
            compact(overlayOf(preset, {{"levels.hp.baby", 20.0}})) ==
            R"({"combat":{"levels":{"hp":[20,50,120,480]}},"tuning":{"party":{"interval":180}}})");
    }

    void readingAgainKeepsTheDesignersChanges()
    {
        const GameFolder game;
        Preset preset = imported({game.path(tuning)}).preset;
        preset.knobs["boot.time"] = 10.0;
        game.edit(tuning, "280", "300");
        preset = withFreshFiles(preset, imported({game.path(tuning)}).preset, registry());
        QCOMPARE(registry().numberIn(preset.knobs, "boot.time"), 10.0);
        QVERIFY(!preset.knobs.contains("party.interval"));
    }

    void anOverlayHoldsWholeArrays()
    {
        const GameFolder game;
        Preset preset = imported({game.path("config")}).preset;
        preset.knobs = overlaid(preset.knobs, {{"invites.hits.baby", 2.0},
                                               {"levels.dps.adult", 9.0},
                                               {"party.interval", 300.0},
                                               {"legends.angryAfter", 5.0}});
        const OverlayExport overlay = overlayOf(preset);
        QVERIFY2(nlohmann::json::parse(overlay.bytes) ==
                     nlohmann::json::parse("{\n"
                                           "\"tuning\": {\"party\": {\"interval\": 300}, "
                                           "\"invites\": {\"hits\": [2, 9, 18, 40]}},\n"
                                           "\"combat\": {\"levels\": {\"dps\": [0, 4, 9, 12]}}}"),
                 overlay.bytes.c_str());
        QVERIFY_CONTAINS(overlay.needingConsent().at(0), "it belongs in legends.json");
    }

    /// Every knob that an overlay can hold is moved at once, with no file to fill an array from.
    void anOverlayReadsBack()
    {
        Preset preset{
            .knobs = {{"bot.strategy", "custom"}, {"bot.relicMax", 2.0}, {"invites.drain", 0.5}}};
        for (const Knob& knob : registry().knobs()) {
            if ((knob.gameFile == tuningFile || knob.gameFile == combatFile) &&
                knob.control == Control::Slider) {
                preset.knobs[knob.id] = knob.highLimit;
            }
        }
        const OverlayExport overlay = overlayOf(preset);
        QVERIFY(overlay.unplaced.empty());
        QVERIFY2(overlay.bytes.find("null") == std::string::npos, overlay.bytes.c_str());
        QVERIFY(knobsIn(overlay.bytes, "mine.json") == registry().withoutDefaults(preset.knobs));
    }
};

SOUNDCHECK_TEST(GameExportTest)
#include "game_export_test.moc"
