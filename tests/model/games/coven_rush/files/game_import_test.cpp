#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/text/json_writer.h"
#include "model/games/coven_rush/files/designer_notes.h"
#include "model/games/coven_rush/files/import_account.h"
#include "model/knobs/preset_warnings.h"
#include "model/report/text/text_renderer.h"
#include "tests/model/games/coven_rush/files/game_file_helpers.h"
#include "tests/support/checks.h"
#include "tests/support/game_folder.h"
#include "tests/support/test_list.h"

#include <algorithm>
#include <random>

using namespace soundcheck;
using namespace soundcheck::game_files;

class GameImportTest : public QObject {
    Q_OBJECT

private slots:
    void buffsAndMovesComeFromTheirFiles()
    {
        const KnobValues buffs =
            knobsIn(R"({"how": {"ring": {"letters": 20}, "momentum": {"speed": 1.35}},
            "limits": {"invites.range": [5, 90], "mods.fan": [0, 5]},
            "species": {"snake": {"scale": {"invites.speed": 2}}, "hare": {"mods": {"charges": 3}}}})",
                    "legend-buffs.json");
        QVERIFY(buffs == KnobValues({{"buffs.wolf.letters", 20.0},
                                     {"buffLimits.letterRange", 90.0},
                                     {"buffs.beetle.most", 5.0},
                                     {"buffs.snake.letterSpeed", 2.0},
                                     {"buffs.hare.gives", 3.0}}));
        const std::string movement = R"({"bodies": {"radius": {"bat": 1}},
            "profiles": {"boar": {"speed": 15, "move": {"to": 50}}, "toad": {"move": {"time": 1}}}})";
        QVERIFY(knobsIn(movement, "movement.json") == KnobValues({{"species.bat.body", 1.0},
                                                                  {"species.boar.speed", 15.0},
                                                                  {"charges.boar.to", 50.0},
                                                                  {"game.hop.flight", 1.0}}));
        QVERIFY_CONTAINS(parsed(movement, "movement.json").warnings.at(0),
                         "profiles is only partly modelled");
    }

    void locatesEachValue()
    {
        const std::string text = "{\"a\\u0062\": [1.5e3, \"x\\\"]\"], /* \"c\": 1 */ \"c\": null,}";
        const JsonNode root = locateValues(text);
        QCOMPARE(root.children.size(), 2U);
        const JsonNode& list = *root.member("AB");
        QVERIFY(valueIn(text, list.children[0]) == "1.5e3");
        QVERIFY(valueIn(text, list.children[1]) == "x\"]");
        QCOMPARE(root.member("c")->begin, text.find("null"));
    }

    /// Damaged at random, a text is JSON for us exactly when it is for the library.
    void locatorAgreesWithTheLibrary()
    {
        const std::string sound =
            "{\"a\":[1,-0.5e+2,true,null],\"b\":{\"c\":\"d\\n\\u00e9\"},\"e\":[]}";
        constexpr std::string_view letters = "{}[]\":\\ 01.e-tn";
        std::minstd_rand random(1);
        int accepted = 0;
        for (int trial = 0; trial < 5000; ++trial) {
            std::string text = sound;
            text[random() % text.size()] = letters[random() % letters.size()];
            const bool ours = errorOf([&] { locateValues(text); }).empty();
            const bool hasTrailingComma =
                text.find(",]") != std::string::npos || text.find(",}") != std::string::npos;
            QVERIFY2(hasTrailingComma || ours == Json::accept(text), text.c_str());
            accepted += ours ? 1 : 0;
        }
        QVERIFY(accepted > 200);
    }

    void noTwoKnobsShareAPlace()
    {
        const GameLayout layout(registry());
        for (const Knob& knob : registry().knobs()) {
            if (!knob.gameFile.empty()) {
                QVERIFY2(std::ranges::count(configFiles, knob.gameFile) == 1, knob.id.c_str());
                QVERIFY2(layout.find(knob.gameFile, plainKey(knob.gameKey))->knob == &knob,
                         knob.id.c_str());
                QVERIFY2(!layout.leadsToKnobs(knob.gameFile, plainKey(knob.gameKey)),
                         knob.id.c_str());
            }
        }
    }

    void importsAFolder()
    {
        const GameFolder game;
        const Import result = imported({game.path()});
        const KnobValues expected{
            {"party.interval", 280.0},      {"population.growth.weights.young", 2.0},
            {"levels.hp.young", 55.0},      {"strength.species.wolf", 1.25},
            {"invites.drain", 0.2},         {"legends.angryAfter", 90.0},
            {"legends.attack.range", 400.0}};
        QVERIFY(result.preset.knobs == expected);
        QVERIFY(result.preset.name == "config");
        QCOMPARE(result.preset.gameFiles.size(), 4U);
        QVERIFY2(result.preset.warnings.empty(), join(result.preset.warnings, "\n").c_str());
    }

    void takesTheKeysThatTheGameReads()
    {
        const GameFolder game;
        const std::string states = game.path("config/states.json");
        const auto number = [](const std::vector<std::string>& sources, const char* id) {
            return registry().numberIn(imported(sources).preset.knobs, id);
        };
        for (const auto& files :
             {std::vector{states, game.path(tuning)}, {game.path(tuning), states}}) {
            QCOMPARE(number(files, "invites.drain"), 0.2);
            QCOMPARE(number(files, "invites.hits.young"), 9.0);
            QCOMPARE(number(files, "invites.perAnimalHitGap"), 0.0);
        }
        QCOMPARE(number({game.path(tuning)}, "invites.drain"), 0.08);
        QCOMPARE(number({states, "invites.drain=0.1"}, "invites.drain"), 0.1);

        game.write(tuning, R"({"leash": {"runeRadius": 3.5, "pickRadius": 1}})");
        QCOMPARE(number({game.path(tuning)}, "leash.runeRadius"), 3.5);
        QCOMPARE(number({game.path(tuning)}, "leash.pickRadius"), 1.0);
        QCOMPARE(number({game.path(tuning), "leash.pickRadius=5"}, "leash.runeRadius"), 3.5);
        game.write(tuning, R"({"leash": {"pickRadius": 1}, "invites": {"perAnimalHitGap": 0.5}})");
        QCOMPARE(number({game.path(tuning)}, "leash.runeRadius"), 1.0);
        QCOMPARE(number({game.path(tuning)}, "invites.perAnimalHitGap"), 0.5);
    }

    void aSwitchTurnsOffTheThrowAndStagger()
    {
        const GameFolder game;
        game.write(tuning, R"({"witch": {"knock": {"on": false, "max": 9}}})");
        const KnobValues off{{"witch.knock.max", 0.0}, {"witch.knock.stunMax", 0.0}};
        QVERIFY(imported({game.path(tuning)}).preset.knobs == off);
        const Import on = imported({game.path(tuning), "witch.knock.on=true"});
        QVERIFY((on.preset.knobs == KnobValues{{"witch.knock.max", 9.0}}));
        QVERIFY_CONTAINS(renderText(importReport(on, registry(), WarningsShown::Yes)),
                         "witch.knock.max");
    }

    void accountsForEveryKey()
    {
        const GameFolder game;
        const Import result = imported({game.path(tuning)});
        const std::vector<std::string> unmodelled{"map.fringe",      "glow",
                                                  "party.sparkles",  "party.route",
                                                  "invites.hits[3]", "invites.drain"};
        QVERIFY2(result.files.front().unmodelled == unmodelled,
                 join(result.files.front().unmodelled, " ").c_str());
        const std::string account =
            renderText(importReport(result, registry(), WarningsShown::Yes));
        QVERIFY_CONTAINS(account, "Took 21 values, with 2 different");
        QVERIFY_CONTAINS(account, "invites.drain (the game reads affection.drain");
        QVERIFY_CONTAINS(account, "party.startDelay");
        QVERIFY_CONTAINS(account, "combat.json was not given");
    }

    void overlaysGoOnTop()
    {
        const GameFolder game;
        const Import result =
            imported({"boot.time=20", game.path("quick-waves.json"), game.path("config")});
        const KnobValues& knobs = result.preset.knobs;
        for (const auto& [id, value] : KnobValues{{"party.interval", 120.0},
                                                  {"boot.time", 20.0},
                                                  {"levels.dps.young", 5.0},
                                                  {"levels.hp.young", 55.0},
                                                  {"bot.guards", 5.0},
                                                  {"bot.keep", 4.0},
                                                  {"bot.questMax", 2.0},
                                                  {"bot.strategy", "custom"}}) {
            QVERIFY2(registry().valueIn(knobs, id) == value, id.c_str());
        }
        QVERIFY(!result.preset.imported.contains("boot.time"));
        QVERIFY_CONTAINS(join(result.preset.warnings, "\n"),
                         "quick-waves.json: clear is not modelled");
        QVERIFY_CONTAINS(join(result.files.at(4).unmodelled, " "), "botOptions.champion");
    }

    void aBotsLimitNeedsItsSwitch()
    {
        const auto questMax = [](const std::string& options) {
            const std::string text =
                R"({"tuning": {}, "botOptions": {"skilled": )" + options + "}}";
            return registry().numberIn(knobsIn(text, "b.json"), "bot.questMax");
        };
        QCOMPARE(questMax(R"({"quests": false, "questMax": 3})"), 0.0);
        QCOMPARE(questMax(R"({"questMax": 3})"), 0.0);
        QCOMPARE(questMax(R"({"quests": true})"), registry().require("bot.questMax").highLimit);
    }

    void knowsARenamedFileByItsKeys()
    {
        const GameFolder game;
        QVERIFY(parsed(game.read(tuning), "a.json").layout == "tuning.json");
        QVERIFY(parsed(game.read("config/combat.json"), "a.json").layout == "combat.json");
        QVERIFY(
            knobsIn(R"({"combat": {"homeHealth": 9}})", "a.json").contains("combat.homeHealth"));
        QVERIFY(knobsIn(R"({"combat": {"levels": {"hp": [30, 9]}}})", "a.json")
                    .contains("levels.hp.young"));
    }

    void readsOverrides()
    {
        const KnobValues expected{{"party.interval", 60.0},        {"map.shape", "square"},
                                  {"invites.hits.young", 7.0},     {"levels.hp.young", 45.0},
                                  {"population.start.young", 0.0}, {"population.growth.on", false}};
        const std::string text = "party.interval=60; map.shape = square;invites.hits.1=7;\r\n"
                                 "levels.hp=[30,45];label=\"a;b\";population.start={\"young\":0}\n"
                                 "population.growth.on=false;";
        QVERIFY(knobsIn(text, "") == expected);
        QVERIFY(knobsIn(text, "flags.txt") == expected);
        QVERIFY_CONTAINS(parsed("party.intervl=3", "").warnings.at(0),
                         "Did you mean party.interval?");
        QVERIFY_CONTAINS(errorOf([] { parsed("boot.time=3;party.interval", ""); }),
                         "line 1, column 13: \"party.interval\" is not an override");
    }

    void warnsOfRulesThatWeLack_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("warning");
        QTest::newRow("pulse off") << "tuning.json" << R"({"leyLines": {"pulseSpeed": 0.0}})" << "";
        QTest::newRow("mode off") << "tuning.json" << R"({"clear": {"on": false, "size": 2}})"
                                  << "";
        QTest::newRow("dotted") << "" << "clear.on=true" << "clear is not modelled";
        QTest::newRow("option") << "tuning.json" << R"({"party": {"picker": "ring"}})"
                                << "\"ring\"";
        QTest::newRow("baby") << "combat.json" << R"({"levels": {"dps": [1, 4]}})" << "babies";
        QTest::newRow("trait") << "combat.json" << R"({"traits": {"swarm": ["bat"]}})"
                               << "traits.swarm";
        QTest::newRow("attack") << "combat.json" << R"({"attacks": {"nip": {"modifier": "slow"}}})"
                                << "attacks.nip.modifier";
        QTest::newRow("same attack")
            << "combat.json" << R"({"attacks": {"barb": {"delivery": "shot", "modifier": "slow"}}})"
            << "";
        QTest::newRow("shape") << "tuning.json" << R"({"invites": {"hits": 4}})" << "several";
    }

    void warnsOfRulesThatWeLack()
    {
        QFETCH(QString, name);
        QFETCH(QString, text);
        QFETCH(QString, warning);
        const std::string warnings =
            join(parsed(text.toStdString(), name.toStdString()).warnings, "\n");
        QCOMPARE(warnings.empty(), warning.isEmpty());
        QVERIFY_CONTAINS(warnings, warning.toStdString());
    }

    void refusesBadFiles_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const QByteArray& bytes, const char* message) {
            QTest::newRow(name) << bytes << message;
        };
        row("empty", " ", "the file is empty");
        row("cut", "{\"boot\": {\"time\": 3", "ends too soon");
        row("comma", "{\"é\": 1\r\n \"b\": 2}", "line 2, column 2");
        row("merge", "{\n<<<<<<< HEAD\n}", "line 2, column 1: a merge");
        row("deep", "{\"a\":" + QByteArray(100'000, '['), "limit of 64");
        row("latin", "{\"_\": \"caf\xE9\"}", "line 1, column 11: this is not UTF-8");
        row("word", "{\"boot\":\n {\"time\": \"soon\"}}", "line 2, column 11: boot.time: \"soon\"");
        row("huge", "{\"boot\": {\"time\": 1e999}}", "boot.time");
        row("limit", "{\"boot\": {\"time\": -1}}", "past its limit");
        row("list", "{\"boot\": {\"time\": [1]}}", "should hold one value");
        row("twice", "{\"boot\": {},\n\"boot\": {}}", "line 2, column 1: boot is given twice");
        row("pulse", R"({"leyLines": {"pulseSpeed": 4}})", "as leyLines.pulseSpeed shows");
        row("later, with a bad value", R"({"boot": {"time": -1, "speed": 4}})", "later rules");
        row("later overlay", R"({"tuning": {"population": {"byRoute": {"babies": 2}}}})",
            "later rules");
        row("no species", R"({"combat": {"ranged": [], "bySpecies": {}}, "tuning": {}})",
            "the empty ranged and the empty bySpecies");
        row("pointer", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n",
            "LFS pointer");
        row("log", "[]", "one JSON object");
        row("preset", "{\"knobs\": {}}", "Soundcheck's own");
        row("profiles", "{\"default\": [1, 1, 1]}", "not an overlay");
    }

    void refusesBadFiles()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        QVERIFY_CONTAINS(errorOf([&] { parsed(bytes.toStdString()); }), message.toStdString());
    }

    void refusesLaterRules()
    {
        const GameFolder game;
        game.write("later.json", sample("later-tuning.json"));
        const std::string error = errorOf([&] { imported({game.path("later.json")}); });
        QVERIFY_CONTAINS(
            error,
            "later.json: these are later rules than ours, as population.byRoute, population.swarm");
        QVERIFY_CONTAINS(error, "--external");
        QVERIFY_CONTAINS(errorOf([] { imported({"difficulty.adultStrength=2"}); }), "later rules");
        // It is still known as the game's, so nothing is written over it.
        QCOMPARE(kindOfFile(game.path("later.json"), dataFilesOf(covenRush())), FileKind::GameFile);
    }

    void namesAFileOfAnotherKind()
    {
        const GameFolder game;
        game.write("preset.json", R"({"knobs": {}})");
        game.write("game.json", R"({"command": ["./play"]})");
        for (const auto& [name, kind] : {std::pair{"presets.csv", "this is a spreadsheet"},
                                         {"preset.json", "this is a preset"},
                                         {"game.json", "this is a game's manifest"}}) {
            const std::string path = game.path(name);
            QVERIFY_CONTAINS(errorOf([&] { imported({path}); }), kind);
        }
    }

    void aWarningStaysUntilItsFileIsMended()
    {
        const GameFolder game;
        const std::string overlay = game.path("quick-waves.json");
        Preset preset = imported({overlay, "party.route=ring"}).preset;
        preset.name = "Mine";
        QCOMPARE(preset.warnings.size(), 2U);
        QVERIFY(importWarnings(std::vector{preset, preset}) == preset.warnings);
        QVERIFY(importWarnings(std::vector{Preset(), preset}).at(0) ==
                "Mine: " + preset.warnings[0]);

        game.edit("quick-waves.json", "\"on\": true", "\"on\": false");
        preset = withFreshFiles(preset, imported({overlay}).preset, registry());
        QCOMPARE(preset.warnings.size(), 1U);
        QVERIFY_CONTAINS(preset.warnings[0], "party.route");
    }

    void refusesWhatIsTooLargeOrCannotRun()
    {
        const GameFolder game;
        game.write("big.json", std::string(limits::presetBytes + 1, ' '));
        QVERIFY_CONTAINS(errorOf([&] { imported({game.path("big.json")}); }), "limit of 16 MiB");
        QVERIFY_CONTAINS(errorOf([] { imported({"berries.perArea=[9,3]"}); }), "is above");
    }

    void findsTheNoteForEachKnob()
    {
        const GameFolder game;
        const auto notes = imported({game.path(tuning)}).preset.knobNotes;
        QVERIFY_CONTAINS(notes.at("areaScale"), "How big the forest is");
        QVERIFY_CONTAINS(notes.at("party.interval"), "The wave clock 🎉. We once had \"interval\"");
        QVERIFY_CONTAINS(notes.at("population.growth.perWave"), "Creatures gained");
        QVERIFY_CONTAINS(notes.at("population.start.young"), "Far below");
        QVERIFY(!notes.contains("boot.time"));
    }

    void shortensALongNote()
    {
        std::string note = "It opens so. ";
        for (int sentence = 0; sentence < 60; ++sentence) {
            note += sentence == 40 ? "The drain is slow. " : "Nothing is drained here. ";
        }
        QVERIFY(excerptOf(note, "drain") == "It opens so. … The drain is slow. …");
        QVERIFY(excerptOf(note, "other").size() < 620);
    }
};

SOUNDCHECK_TEST(GameImportTest)
#include "game_import_test.moc"
