#include "model/files/disk/file_io.h"
#include "model/files/presets/preset_file.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/game_folder.h"
#include "tests/support/test_list.h"

#include <QDir>
#include <QStringEncoder>
#include <QTemporaryDir>

#include <algorithm>

using namespace soundcheck;

namespace {

constexpr const char* growth = "population.growth.perWave";

const Registry& registry()
{
    return *covenRushKnobs();
}

} // namespace

class PresetFileTest : public QObject {
    Q_OBJECT

    std::string write(const char* name, std::string_view bytes) const
    {
        std::string path = m_folder.filePath(name).toStdString();
        putFile(path, bytes);
        return path;
    }

    QTemporaryDir m_folder;

private slots:
    void theBundleHoldsTheVersionsInOrderEachWithANote()
    {
        QCOMPARE(covenRush().versions().size(), 13);
        QVERIFY(loadPreset("v346", covenRush()).knobs.empty());
        QCOMPARE(covenRush().versions().front().name, "v59");
        QVERIFY(covenRush().versions().back().knobs.empty());
        for (const Preset& preset : covenRush().presets) {
            QVERIFY(!preset.notes.empty());
            QCOMPARE(errorOf([&] { assembleRules(preset.knobs); }), "");
        }
        const auto changed = registry().differing(
            {loadPreset("V129", covenRush()).knobs, loadPreset("v211", covenRush()).knobs});
        QVERIFY(std::ranges::count(changed, &registry().require(growth)) == 1);
        QCOMPARE(
            assembleRules(loadPreset("voidstar-challenge", covenRush()).knobs).world.enemyCount,
            3.0);
    }

    void extendsFollowsFilesFromTheirOwnFolder()
    {
        QDir(m_folder.path()).mkdir("inner");
        write("base.json", R"({"extends": "v129", "knobs": {"boot.time": 10}})");
        const Preset preset = loadPreset(
            write("inner/child.json",
                  R"({"extends": "../base.json", "knobs": {"population.growth.perWave": 0.5}})"),
            covenRush());
        QCOMPARE(preset.name, "child");
        QCOMPARE(registry().numberIn(preset.knobs, "boot.time"), 10.0);
        QCOMPARE(registry().numberIn(preset.knobs, "legends.share"), 1.0);
        QVERIFY(!preset.knobs.contains(growth));
    }

    void anUntidyPresetReadsLikeACleanOne_data()
    {
        const QString clean =
            R"({"name": "Dürer", "knobs": {"boot.time": 30, "map.shape": "square", "director.on": true}})";
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("clean") << clean.toUtf8();
        QTest::newRow("BOM and CRLF")
            << "\xEF\xBB\xBF" + QString(clean).replace(", ", ",\r\n").toUtf8();
        QTest::newRow("UTF-16") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(clean));
        QTest::newRow("comments") << QByteArray("// it's \"mine\" {\n/* a, } */") + clean.toUtf8() +
                                         "// end";
        QTest::newRow("trailing commas")
            << QString(clean).replace("}}", ", /* last */ },}").toUtf8();
        QTest::newRow("quotes and case") << QByteArray(
            R"({"Format": "1", "NAME": "Dürer", "Knobs": {"Boot.Time": " 30.0 ", "map.shape": "Square", "director.on": "TRUE"}})");
        QTest::newRow("nested, with notes") << QByteArray(
            R"({"_why": "x", "author": "y", "date": "z", "team": "t", "version": "2", "from": "Q", "_was": {"boot.time": 9}, "name": "Dürer", "knobs": {"_a": "z", "boot": {"time": 3e1}, "map": {"shape": "square"}, "director.on": 1}})");
    }

    void anUntidyPresetReadsLikeACleanOne()
    {
        QFETCH(QByteArray, bytes);
        const Preset preset = loadPreset(write("untidy.json", bytes.toStdString()), covenRush());
        QCOMPARE(preset.name, "Dürer");
        QVERIFY((preset.knobs ==
                 KnobValues{{"boot.time", 30.0}, {"map.shape", "square"}, {"director.on", true}}));
    }

    void aBadPresetNamesThePlaceAndTheWayOut_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("advice");
        const auto row = [](const char* name, const QByteArray& bytes, const char* advice) {
            QTest::newRow(name) << bytes << advice;
        };
        row("empty", " \n", "is empty");
        row("cut off", "{\n \"knobs\": {\"boot.time\": 3",
            "line 2, column 26: the file ends too soon");
        row("over-deep", QByteArray(100000, '['), "limit of 64");
        row("too large", QByteArray(17 * 1024 * 1024, ' '), "16 MiB");
        row("circular", R"({"extends": "bad.json", "knobs": {}})", "circular");
        row("no parent", R"({"extends": "v219", "knobs": {}})", "Did you mean v");
        row("no knobs", "[]", "needs an object of \"knobs\"");
        row("slip", R"({"extend": "v59", "knobs": {}})", "Did you mean extends?");
        row("stray knob", R"({"boot.time": 3, "knobs": {}})", "Move it inside");
        row("nested stray knob", R"({"knobs": {}, "party": {"interval": 60}})",
            "\"party.interval\" is a knob");
        row("knob under a heading", R"({"knobs": {}, "overrides": {"boot.time": 60}})",
            "\"boot.time\" is a knob");
        row("mistyped stray knob", R"({"knobs": {}, "boot.tme": 60})", "looks like a knob");
        row("base", R"({"base": "v129", "knobs": {}})", "Did you mean extends?");
        row("version", R"({"version": "v129", "knobs": {}})", "Did you mean extends?");
        row("note", R"({"note": "x", "knobs": {}})", "Did you mean notes?");
        row("scenario", R"({"model": "game", "knobs": {}})", "--model");
        row("goals", R"({"goals": [{"metric": "minutes"}]})", "a goals file, not a preset");
        row("manifest", R"({"command": ["x"]})", "--external");
        row("the game's", R"({"party": {"interval": 60}})", "soundcheck import");
        row("workspace", "SNDCHECK\xFF", "a workspace, not a preset");
        row("unknown knob", R"({"knobs": {"boot.tme": 3}})", "Did you mean boot.time?");
        row("no number", R"({"knobs": {"boot.time": null}})", "is not a number");
        row("decimal comma", R"({"knobs": {"boot.time": "0,5"}})", "with a point");
        row("past its limit", R"({"knobs": {"sim.marchOn": 2}})", "from 0 to 1");
        row("overflow", R"({"knobs": {"boot.time": 1e999}})", "too large");
        row("fraction", R"({"knobs": {"mapAreas": 4.5}})", "whole number");
        row("twice", R"({"knobs": {"boot.time": 1, "BOOT.time": 2}})", "twice");
        row("newer", R"({"format": 2, "knobs": {}})", "newer Soundcheck");
        row("curly quotes", "{“knobs”: {}}", "plain double quotes");
        row("Latin-1", "{\"name\": \"D\xFCrer\", \"knobs\": {}}", "Save the file as UTF-8");
    }

    void aBadPresetNamesThePlaceAndTheWayOut()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, advice);
        const std::string path = write("bad.json", bytes.toStdString());
        const std::string message = errorOf([&] { loadPreset(path, covenRush()); });
        QVERIFY_CONTAINS(message, path);
        QVERIFY_CONTAINS(message, advice.toStdString());
    }

    void savingWritesOnlyWhatDiffersFromTheParent()
    {
        Preset preset = loadPreset("v129", covenRush());
        preset.name = "Mine \"1\"";
        preset.extends = "v129";
        preset.notes.clear();
        preset.knobs.erase(growth);
        preset.knobs["boot.time"] = 45.0;
        const std::string path = m_folder.filePath("mine.json").toStdString();
        const Preset saved = savePreset(preset, path, covenRush());
        QCOMPARE(readFile(path, 1000),
                 "{\n  \"format\": 1,\n  \"name\": \"Mine \\\"1\\\"\",\n  \"extends\": \"v129\",\n"
                 "  \"knobs\": {\n    \"boot.time\": 45,\n    \"population.growth.perWave\": 0.5\n "
                 " }\n}\n");
        QVERIFY(loadPreset(path, covenRush()) == saved);
    }

    void savingChangesOnlyTheValuesThatDiffer()
    {
        const std::string before =
            readFile(SOUNDCHECK_SOURCE_DIR "/tests/fixtures/presets/commented.json", 1000);
        const std::string path = write("commented.json", before);
        Preset preset = savePreset(loadPreset(path, covenRush()), path, covenRush());
        QCOMPARE(readFile(path, 1000), before);

        preset.knobs["party.interval"] = 200.0;
        preset = savePreset(preset, path, covenRush());
        QCOMPARE(readFile(path, 1000), replacedOnce(before, "240", "200"));

        preset.knobs = {{"mapAreas", 5.0}};
        savePreset(preset, path, covenRush());
        QCOMPARE(readFile(path, 1000),
                 replacedOnce(replacedOnce(before, "300}", "300, \"mapAreas\": 5}"), "240", "300"));
    }

    void savingOverAnotherPresetKeepsItsCommentsAndNoneOfItsKnobs()
    {
        const std::string path =
            write("other.json", R"({"extends": "v59", /* ours */ "knobs": {"boot.time": 10}})");
        savePreset({.name = "other", .knobs = {{"mapAreas", 5.0}}}, path, covenRush());
        QCOMPARE(readFile(path, 1000), R"({/* ours */ "knobs": {"mapAreas": 5}})");
    }

    void aFileThatChangedSinceItWasReadIsNotOverwritten()
    {
        const std::string path = write("shared.json", R"({"knobs": {"boot.time": 10}})");
        Preset preset = loadPreset(path, covenRush());
        write("shared.json", R"({"knobs": {"boot.time": 20}})");
        QVERIFY_THROWS_EXCEPTION(FileChanged, savePreset(preset, path, covenRush()));
        QVERIFY_CONTAINS(readFile(path, 1000), "20");
        preset.fileDigest.clear();
        savePreset(preset, path, covenRush());
        QVERIFY_CONTAINS(readFile(path, 1000), "10");
    }

    void savingDoesNotPinWhatAParentHasSinceChanged()
    {
        write("team.json", R"({"knobs": {"boot.time": 10}})");
        const std::string text = R"({"extends": "./team.json", "knobs": {}})";
        const std::string path = write("own.json", text);
        const Preset preset = loadPreset(path, covenRush());
        write("team.json", R"({"knobs": {"boot.time": 20}})");
        QCOMPARE(registry().numberIn(savePreset(preset, path, covenRush()).knobs, "boot.time"),
                 20.0);
        QCOMPARE(readFile(path, 1000), text);
    }

    void anImportReachesThePresetsThatExtendIt()
    {
        write("today.json", R"({"knobs": {"boot.time": 10}, "warnings": ["Mind it."],
                 "imported": {"files": ["tuning.json"], "knobs": {"boot.time": 10}}})");
        const std::string text = R"({"extends": "today.json", "knobs": {"party.interval": 300}})";
        const Preset preset = loadPreset(write("idea.json", text), covenRush());
        QCOMPARE(preset.gameFiles.at(0), m_folder.filePath("tuning.json").toStdString());
        QVERIFY((preset.imported == KnobValues{{"boot.time", 10.0}}));
        QCOMPARE(preset.warnings, std::vector<std::string>{"Mind it."});
        QCOMPARE(preset.stated, (std::vector<std::string>{"boot.time", "party.interval"}));
        QVERIFY(savePreset(preset, preset.file, covenRush()) == preset);
        QCOMPARE(readFile(preset.file, 1000), text);
    }

    void anImportAddsToTheImportThatItExtends()
    {
        write("base.json", R"({"knobs": {"boot.time": 10},
                 "imported": {"files": ["tuning.json"], "knobs": {"boot.time": 10}}})");
        const std::string text = R"({"extends": "base.json", "knobs": {"party.interval": 200},
                 "imported": {"files": ["overlay.json"], "knobs": {"party.interval": 200}}})";
        const Preset preset = loadPreset(write("both.json", text), covenRush());
        QCOMPARE(preset.gameFiles.size(), 2);
        QVERIFY((preset.imported == KnobValues{{"boot.time", 10.0}, {"party.interval", 200.0}}));
        savePreset(preset, preset.file, covenRush());
        QCOMPARE(readFile(preset.file, 1000), text);
    }

    void savingOverItsOwnParentLosesNothing()
    {
        const std::string parent = write("parent.json", R"({"knobs": {"boot.time": 10}})");
        const Preset child = loadPreset(
            write("child.json", R"({"extends": "parent.json", "knobs": {"mapAreas": 5}})"),
            covenRush());
        savePreset(child, parent, covenRush());
        QVERIFY(loadPreset(parent, covenRush()).knobs == child.knobs);
    }
};

SOUNDCHECK_TEST(PresetFileTest)
#include "preset_file_test.moc"
