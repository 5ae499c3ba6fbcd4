#include "model/report/text/plain_text.h"
#include "model/report/text/text_renderer.h"
#include "tests/support/awkward_report.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

#include <rapidcheck.h>

using namespace soundcheck;

namespace {

using Records = std::vector<std::vector<std::string>>;

/// RFC 4180, written apart from the renderer.
Records readCsv(std::string_view text)
{
    Records records{{""}};
    bool quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (quoted && text.substr(at, 2) == "\"\"") {
            records.back().back() += text[at++];
        } else if (text[at] == '"') {
            quoted = !quoted;
        } else if (!quoted && text[at] == ',') {
            records.back().emplace_back();
        } else if (!quoted && text[at] == '\n') {
            records.push_back({""});
        } else {
            records.back().back() += text[at];
        }
    }
    records.pop_back();
    return records;
}

QString markdownOf(const Block& block)
{
    return QString::fromStdString(renderMarkdown({"T", {}, {{"", {block}}}})).mid(6).trimmed();
}

} // namespace

class TextRendererTest : public QObject {
    Q_OBJECT

private slots:
    void alignsByDisplayWidth()
    {
        const Table table{"Lengths",
                          {"Preset", "Mean"},
                          {{"魔女🧙", Cell("48.2", 48.2)}, {"cafe\u0301", "−1 to 2"}, {"short"}}};
        QCOMPARE(renderText(table), std::string("Lengths\n"
                                                "Preset     Mean\n"
                                                "------  -------\n"
                                                "魔女🧙     48.2\n"
                                                "cafe\u0301    −1 to 2\n"
                                                "short\n"));
    }

    void neutralisesControlCharacters()
    {
        QCOMPARE(oneLine("a\x1b[2Jb\r\nc\td\xc2\x9b"), std::string("a [2Jb c d "));
        QCOMPARE(oneLine("a\xe2\x80\xaez"), std::string("a z"));
        QCOMPARE(printable("a\r\nb\xff\xc0\x80"), std::string("a\nb\uFFFD\uFFFD\uFFFD"));
        QVERIFY(rc::check([](const std::string& bytes) {
            const std::string text = printable(bytes);
            RC_ASSERT(QString::fromStdString(text).toStdString() == text);
            RC_ASSERT(printable(text) == text);
        }));
    }

    void wrapsProseAndDropsPictures()
    {
        const std::string word(60, 'w');
        const Report report{"Title",
                            {"It lasts."},
                            {{"Charts", {Chart{}}}, {"Caveats", {Bullets{{word + " " + word}}}}}};
        QCOMPARE(renderText(report),
                 "Title\n=====\n\nIt lasts.\n\nCaveats\n-------\n- " + word + "\n  " + word + "\n");
    }

    void csvKeepsNamesAsTextAndNumbersWhole()
    {
        const Records records = readCsv(renderCsv(awkwardReport()));
        QCOMPARE(records.size(), awkwardNames().size() + 1);
        QCOMPARE(records[0], (std::vector<std::string>{"preset", "minutes"}));
        QCOMPARE(records[1], (std::vector<std::string>{"'=cmd|x", "0.125"}));
        for (std::size_t name = 1; name + 1 < awkwardNames().size(); ++name) {
            QCOMPARE(records[name + 1][0], awkwardNames()[name]);
        }
        QCOMPARE(records.back()[0], "'" + awkwardNames().back());
    }

    void csvLeavesMissingFiguresEmpty()
    {
        const Table table{"", {"a", "b", "c"}, {{Cell("–", missing), Cell("−2", -2), "\t=1+1"}}};
        QCOMPARE(renderCsv(table), std::string("a,b,c\n,-2,' =1+1\n"));
    }

    void csvKeepsItsShapeForAnyText()
    {
        QVERIFY(rc::check([](const std::string& name) {
            const Records records = readCsv(renderCsv(Table{"", {name, "b"}, {{name, "end"}}}));
            RC_ASSERT(records.size() == 2U);
            RC_ASSERT(records[1].size() == 2U);
            RC_ASSERT(records[1][1] == "end");
            RC_ASSERT(!records[1][0].starts_with('='));
        }));
    }

    void csvNeedsATable()
    {
        QVERIFY_CONTAINS(errorOf([] { renderCsv(Report{"Words alone"}); }), "no table");
    }

    void markdownKeepsTextAsText_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("markdown");
        QTest::newRow("tags") << "<b>x</b> &amp;" << R"(\<b\>x\</b\> \&amp;)";
        QTest::newRow("emphasis") << "*a* _b_ `c` $d$" << R"(\*a\* \_b\_ \`c\` \$d\$)";
        QTest::newRow("image") << "![a](b)" << R"(!\[a\](b))";
        QTest::newRow("mention") << "ask @lead" << "ask @&#8288;lead";
        QTest::newRow("reference") << "see #12" << R"(see \#&#8288;12)";
        QTest::newRow("emoji") << "a :tada: b" << "a :&#8288;tada: b";
        QTest::newRow("address") << "www.a.b" << "www&#8288;.a.b";
        QTest::newRow("clock") << "At 84:50, 1.5 times" << "At 84:50, 1.5 times";
        QTest::newRow("list") << "1. a\n- b" << R"(1\. a<br>\- b)";
        QTest::newRow("figure") << "1.5 minutes" << "1.5 minutes";
        QTest::newRow("indent") << "a\n\n    # b" << R"(a<br><br>\# b)";
    }

    void markdownKeepsTextAsText()
    {
        QFETCH(QString, text);
        QFETCH(QString, markdown);
        QCOMPARE(markdownOf(Paragraph{text.toStdString()}), markdown);
    }

    void markdownTablesKeepTheirColumns()
    {
        QCOMPARE(markdownOf(Table{"", {"a|b", "n"}, {{"x\ny \\|", Cell("1", 1)}}}),
                 "| a\\|b | n |\n| --- | ---: |\n| x y \\\\\\| | 1 |");
    }

    void markdownFencesOutgrowTheCommand()
    {
        QCOMPARE(markdownOf(Command{"echo '```'"}), "````sh\necho '```'\n````");
    }

    void aVerdictIsTheFirstLineOrSentence()
    {
        QCOMPARE(partsOfFinding("Mk. 2 wins\nBy 3.").verdict, std::string_view("Mk. 2 wins"));
        QCOMPARE(partsOfFinding("Up 1.5. By far.").verdict, std::string_view("Up 1.5."));
        QCOMPARE(partsOfFinding("Up 1.5. By far.").smallPrint, std::string_view("By far."));
        QVERIFY(partsOfFinding("Up.").smallPrint.empty());
    }

    void markdownLinksToNoPicture()
    {
        const Report report{"T", {"Longer.\nBy 2."}, {{"Charts", {Chart{}, MapPicture{}}}}};
        QCOMPARE(renderMarkdown(report), std::string("## T\n\n**Longer.**<br>By 2.\n"));
    }
};

SOUNDCHECK_TEST(TextRendererTest)
#include "text_renderer_test.moc"
