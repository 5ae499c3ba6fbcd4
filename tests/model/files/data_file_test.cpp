#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/data/data_file.h"
#include "model/files/disk/file_io.h"
#include "model/files/text/text_encoding.h"
#include "tests/support/checks.h"
#include "tests/support/game_folder.h"
#include "tests/support/test_list.h"

#include <algorithm>

using namespace soundcheck;

namespace {

/// The samples are also the fuzzer's seeds. Each holds a grunt that costs 12.
std::string sample(const std::string& extension)
{
    return readFile(SOUNDCHECK_SOURCE_DIR "/tests/fixtures/fuzz/data/units." + extension,
                    limits::mebibyte);
}

QString listed(const std::string& name, const std::string& bytes, const DataReading& reading = {})
{
    std::vector<std::string> values;
    for (const DataValue& value : readDataFile(name, bytes, reading).values) {
        values.push_back(join(value.path, ".") + '=' + valueText(value.value));
    }
    return QString::fromStdString(join(values, " "));
}

const DataValue& valueAt(const DataFile& file, const std::string& path)
{
    return file.values.at(std::ranges::find(file.values, split(path, '.'), &DataValue::path) -
                          file.values.begin());
}

std::string changed(const std::string& name, const std::string& bytes, const std::string& path,
                    const KnobValue& value)
{
    const DataFile file = readDataFile(name, bytes);
    return bytesWith(file, {{&valueAt(file, path), value}});
}

std::string asWindowsSavesIt(const std::string& text, TextEncoding::Form form)
{
    return encodeText(QString::fromStdString(text).replace("\n", "\r\n").toStdString(),
                      {form, true});
}

} // namespace

class DataFileTest : public QObject {
    Q_OBJECT

private slots:
    void readsAndChangesEachFormat_data()
    {
        QTest::addColumn<QString>("extension");
        QTest::addColumn<QString>("cost");
        QTest::addColumn<QString>("values");
        const QString usual = "grunt.cost=12 grunt.speed=1.5 grunt.flies=false bat.cost=7";
        for (const char* extension : {"json", "csv", "tsv", "yaml", "xml", "ini", "cfg"}) {
            QTest::newRow(extension) << extension << "grunt.cost" << usual;
        }
        QTest::newRow("toml") << "toml" << "grunt.cost" << usual + " bat.hp=1000";
        QTest::newRow("tres")
            << "tres" << "resource.cost"
            << "resource.cost=12 resource.reach.0=1.5 resource.reach.1=2 resource.drops.gold=7";
        QTest::newRow("asset") << "asset" << "MonoBehaviour.cost"
                               << "MonoBehaviour.cost=12 MonoBehaviour.speed=1.5";
        QTest::newRow("source") << "gd" << "GRUNT_COST" << "GRUNT_COST=12 speed=1.5 flies=false";
    }

    void readsAndChangesEachFormat()
    {
        QFETCH(const QString, extension);
        QFETCH(const QString, cost);
        QFETCH(const QString, values);
        const std::string name = "units." + extension.toStdString();
        const std::string text = sample(extension.toStdString());
        const std::string dearer = replacedOnce(text, "12", "1500");
        QCOMPARE(listed(name, text), values);
        QCOMPARE(changed(name, text, cost.toStdString(), 1500.0), dearer);
        for (const auto form : {TextEncoding::Form::Utf8, TextEncoding::Form::Utf16LE}) {
            QCOMPARE(listed(name, asWindowsSavesIt(text, form)), values);
            QCOMPARE(changed(name, asWindowsSavesIt(text, form), cost.toStdString(), 1500.0),
                     asWindowsSavesIt(dearer, form));
        }
        const DataFile file = readDataFile(name, text);
        QVERIFY(valueAt(file, cost.toStdString()).isWhole);
        QCOMPARE(valueAt(file, cost.toStdString()).comment, "Gold to hire");
    }

    void aValueKeepsItsSpelling()
    {
        QCOMPARE(changed("a.cfg", "a=Yes\nb=2.5\nc=40%", "a", false), "a=No\nb=2.5\nc=40%");
        QCOMPARE(changed("a.cfg", "b=2.5", "b", 3.0), "b=3.0");
        QCOMPARE(changed("a.ini", "b=\"2\"", "b", 3.0), "b=\"3\"");
        QCOMPARE(changed("a.cfg", "c=40%", "c", 55.0), "c=55%");
        QCOMPARE(changed("a.cs", "const float A = 2.5f;", "A", 1e-7),
                 "const float A = 0.0000001f;");
        QCOMPARE(changed("a.csv", "id;speed\nrat;1,5\n", "rat.speed", 2.25),
                 "id;speed\nrat;2,25\n");
    }

    void anIdOutlastsNewRows()
    {
        QCOMPARE(
            listed("a.json", R"([{"name": "bat", "hp": 1}, {"id": "rat", "hp": 2}, {"hp": 3}])"),
            "bat.hp=1 rat.hp=2 2.hp=3");
        QCOMPARE(listed("a.toml", "\"é~41\" = {\"è\" = 1, b = 2}"), "é~41.è=1 é~41.b=2");
        QCOMPARE(listed("a.csv", "Our units,,\n\nhp,Name,cost\n1,bat,4\n2,Giant rat,5\n"),
                 "bat.hp=1 bat.cost=4 Giant_rat.hp=2 Giant_rat.cost=5");
    }

    void aThousandsMarkIsNeverReadAsADecimalMark()
    {
        for (const char* text :
             {"id;cost;speed\nrat;1.200;1,5\n", "id;cost;speed\nrat;1,200;1.5\n"}) {
            QCOMPARE(listed("a.csv", text), "rat.speed=1.5");
            QVERIFY_CONTAINS(readDataFile("a.csv", text).warnings.at(0), "200\" under \"cost\"");
        }
    }

    void aTableIsReadAsPeopleLayItOut()
    {
        QCOMPARE(listed("a.tsv", "id,hp,cost\nstring,int,int\nrat,1,2\n"), "rat.hp=1 rat.cost=2");
        QCOMPARE(listed("a.csv", "level,xp\n1,10\n2,30\n"), "1.xp=10 2.xp=30");
        QCOMPARE(listed("a.csv", "cost,xp\n9,10\n2,30\n"), "0.cost=9 0.xp=10 1.cost=2 1.xp=30");
    }

    void aPatternFindsConstants()
    {
        const std::string code = "é; set('hp', 30); set('mp', 4.5)";
        QCOMPARE(listed("a.txt", code, {.pattern = R"(set\('(\w+)', ([\d.]+))"}), "hp=30 mp=4.5");
        QVERIFY_CONTAINS(errorOf([&] { listed("a.txt", code, {.pattern = "(hp)"}); }),
                         "two groups");
    }

    void aWorkbookIsChangedInItsCopy()
    {
        const std::string bytes = sample("xlsx");
        QCOMPARE(valueAt(readDataFile("a.xlsx", bytes), "grunt.cost").cell, "Units!B2");
        QCOMPARE(listed("a.xlsx", changed("a.xlsx", bytes, "grunt.cost", 15.0)),
                 "grunt.cost=15 grunt.speed=1.5 grunt.flies=false bat.cost=7");
    }

    void aBrokenFileNamesItsLine()
    {
        const std::map<std::string, std::string> broken{
            {"a.json", "{\n\"a\": 1 2}"},        {"a.yaml", "a: 1\nb: c: 2"},
            {"a.toml", "a = 1\nb = = 2"},        {"a.xml", "<a>\n<b></a>"},
            {"a.ini", "a=1\nsome words"},        {"a.cfg", "[a]\n[/b]"},
            {"a.tres", "[gd_resource]\na = [1,"}};
        for (const auto& [name, text] : broken) {
            QVERIFY_CONTAINS(errorOf([&] { readDataFile(name, text); }), "line 2");
        }
        QVERIFY_CONTAINS(errorOf([] { readDataFile("a.dat", "a=1"); }), "\"format\"");
        QVERIFY_CONTAINS(errorOf([] { readDataFile("a.yaml", std::string(5000, '[')); }),
                         "64 deep");
    }
};

SOUNDCHECK_TEST(DataFileTest)
#include "data_file_test.moc"
