#include "model/base/text.h"
#include "model/files/game/overlay_export.h"
#include "model/files/json_input.h"
#include "model/files/preset_file.h"
#include "tests/model/files/game_file_helpers.h"
#include "tests/support/checks.h"
#include "tests/support/game_folder.h"

#include <algorithm>
#include <cmath>
#include <random>

using namespace soundcheck;
using namespace soundcheck::game_files;

namespace {

/// The file after the preset that it gives has been changed and exported.
std::string exported(const std::string& bytes, const KnobValues& changes)
{
    const Preset preset{.knobs = overlaid(knobsIn(bytes), changes)};
    return planExport(preset, {parsed(bytes)}, {}, registry()).files.front().after;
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
        QTest::newRow("UTF-16") << 1 << true << QByteArray("\r\n");
        QTest::newRow("UTF-16, big and bare") << 2 << false << QByteArray("\n");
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
        const ExportPlan plan = planExport(preset, {parsed(bytes)}, {}, registry());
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
        const ExportPlan plan = planExport(preset, sources, registry());
        const std::string states = game.read("config/states.json");
        const std::string before = game.read(tuning);
        std::vector<std::string> inPlace;
        std::ranges::transform(plan.files, std::back_inserter(inPlace), &FileExport::path);
        writeExport(plan, inPlace);

        QVERIFY(game.read(tuning) == replacedOnce(before, "0.05", "0.5"));
        QVERIFY(game.read("config/states.json") == states);
        QVERIFY_CONTAINS(game.read("quick-waves.json"), "\"interval\": 99 }");
        const std::string unplaced = join(unplacedLines(plan.unplaced), "\n");
        QCOMPARE(plan.unplaced.size(), 2U);
        QVERIFY_CONTAINS(unplaced, "sim.stallChance = 0: the game's files have no key");
        QVERIFY_CONTAINS(unplaced, "tuning.json has no party.startDelay");
    }

    void aFailedExportWritesNothing()
    {
        const GameFolder game;
        const std::vector<std::string> files{game.path(tuning), game.path("config/combat.json")};
        const ExportPlan plan = planExport(Preset(), files, registry());
        QVERIFY_CONTAINS(errorOf([&] { writeExport(plan, {files[0], game.path("no/such.json")}); }),
                         "cannot be written");
        QVERIFY(game.read(tuning) == plan.files[0].before);

        game.edit("config/combat.json", "Health", "Hit points");
        QVERIFY_CONTAINS(errorOf([&] { writeExport(plan, files); }),
                         "has changed since it was read");
        QVERIFY(game.read(tuning) == plan.files[0].before);
    }

    void exportKeepsWhatChangedSinceTheImport()
    {
        const GameFolder game;
        Preset preset = imported({game.path(tuning)}).preset;
        preset.knobs["boot.time"] = 10.0;
        savePreset(preset, game.path("mine.json"), registry());
        QVERIFY_CONTAINS(game.read("mine.json"), "\"config/tuning.json\"");
        game.edit(tuning, "280", "200");
        game.edit(tuning, "\"time\":300", "\"time\":20");

        const ExportPlan plan = planExport(loadPreset(game.path("mine.json"), registry()),
                                           {game.path(tuning)}, registry());
        QVERIFY(plan.files[0].after ==
                replacedOnce(game.read(tuning), "\"time\":20", "\"time\":10"));
        QVERIFY(plan.keptNewer == std::vector<std::string>{"Time between waves 280 s → 200 s"});
        QVERIFY(plan.conflicts == std::vector<std::string>{"Boot-up time 300 s → 20 s"});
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
        const OverlayExport overlay =
            overlayFor(preset, overlayBase(preset.gameFiles, registry()), registry());
        QVERIFY2(nlohmann::json::parse(overlay.text) ==
                     nlohmann::json::parse("{\n"
                                           "\"tuning\": {\"party\": {\"interval\": 300}, "
                                           "\"invites\": {\"hits\": [2, 9, 18, 40]}},\n"
                                           "\"combat\": {\"levels\": {\"dps\": [0, 4, 9, 12]}}}"),
                 overlay.text.c_str());
        QVERIFY_CONTAINS(unplacedLines(overlay.unplaced).at(0), "it belongs in legends.json");
    }

    /// Every knob that an overlay can hold is moved at once, with no file to fill an array from.
    void anOverlayReadsBack()
    {
        Preset preset{.knobs = {{"bot.strategy", "custom"}, {"bot.relicMax", 2.0}}};
        for (const Knob& knob : registry().knobs()) {
            if ((knob.gameFile == tuningFile || knob.gameFile == combatFile) &&
                knob.control == Control::Slider) {
                preset.knobs[knob.id] = knob.highLimit;
            }
        }
        const OverlayExport overlay = overlayFor(preset, {}, registry());
        QVERIFY(overlay.unplaced.empty());
        QVERIFY2(overlay.text.find("null") == std::string::npos, overlay.text.c_str());
        QVERIFY(knobsIn(overlay.text, "mine.json") == registry().withoutDefaults(preset.knobs));
    }
};

QTEST_GUILESS_MAIN(GameExportTest)
#include "game_export_test.moc"
