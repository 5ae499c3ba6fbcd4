#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"
#include "views/help/glossary.h"
#include "views/help/help_window.h"
#include "views/help/page_view.h"
#include "views/theme/theme.h"

#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTemporaryDir>
#include <QTest>
#include <QTextBlock>
#include <QTextTable>

#include <algorithm>

using namespace soundcheck;

namespace {

void write(const QString& path, const QString& text)
{
    QFile file(path);
    file.open(QIODevice::WriteOnly);
    file.write(text.toUtf8());
}

QString namesIn(const QString& text)
{
    QStringList names;
    for (const Term& term : termsIn(text, covenRush())) {
        names << term.name;
    }
    return names.join(", ");
}

/// What docs/glossary.md must say.
QString glossaryPage()
{
    std::vector<Term> terms = glossary(covenRush());
    std::ranges::sort(terms, {}, [](const Term& term) { return QString(term.name); });
    QString page = "# Glossary\n\nIn the window, rest the mouse on one of these words to see its "
                   "meaning, or press Shift+F1.\n";
    for (const Term& term : terms) {
        page += QString("\n## %1\n\n%2 [More](%3)\n").arg(term.name, term.meaning, term.page);
    }
    return page;
}

} // namespace

class HelpWindowTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    std::unique_ptr<HelpWindow> m_window;
    PageView* m_page = nullptr;

    std::string text() const { return m_page->toPlainText().toStdString(); }
    QString topLine() const { return m_page->cursorForPosition({30, 8}).block().text(); }

    void clickLink(const QString& words)
    {
        QTextCursor link = m_page->document()->find(words);
        link.setPosition(link.selectionStart() + 1);
        QTest::mouseClick(m_page->viewport(), Qt::LeftButton, {},
                          m_page->cursorRect(link).center());
    }

    void click(const char* button)
    {
        QTest::mouseClick(m_window->findChild<QPushButton*>(button), Qt::LeftButton);
    }

private slots:
    void initTestCase()
    {
        applyTheme(ThemeChoice::Light);
        const QString filler = QString("Some words.\n\n").repeated(60);
        write(m_folder.filePath("README.md"),
              "# Manual\n\n## First\n\n- [Zebras](z.md): stripes\n- [Gone](gone.md): absent\n\n"
              "## Second\n\n- [Apples](a.md): fruit\n");
        write(m_folder.filePath("z.md"),
              "# All about zebras\n\nSee [the pips](a.md#the-pips-of-it), [below](#end) and "
              "[a script](../run.sh).\n\n<!-- unseen -->\n![Wide](wide.png)\n\n"
              "| A | B | C |\n|---|---|---|\n| 1 | | a < b |\n\n```sh\n# no heading\n```\n\n" +
                  filler + "## End\n\nNo pips.\n\n" + filler);
        write(m_folder.filePath("a.md"), "# Apples\n\n" + filler + "## The `pips`, of it\n\n" +
                                             filler + "They cost 50% [more] *each*.\n");
        write(m_folder.filePath("long.md"), "# Long\n\n## One\n\n" + filler.repeated(25) +
                                                "## Two\n\nNeedle.\n\n" + filler.repeated(25));
        QImage wide(3000, 1000, QImage::Format_RGB32);
        wide.fill(Qt::red);
        wide.save(m_folder.filePath("wide.png"));
    }

    void init()
    {
        m_window = std::make_unique<HelpWindow>(Manual(m_folder.path()));
        m_page = static_cast<PageView*>(m_window->findChild<QTextBrowser*>());
        m_window->show();
        m_window->go(QUrl("z.md"));
    }

    void cleanup() { m_window.reset(); }

    void theContentsGiveThePagesAndTheirOrder()
    {
        auto* list = m_window->findChild<QListWidget*>();
        QStringList rows;
        for (int row = 0; row < list->count(); ++row) {
            rows << list->item(row)->text();
        }
        QCOMPARE(rows.join(' '), "Contents First Zebras Second Apples More Long");
        QCOMPARE(list->currentItem()->text(), "Zebras");
        QTest::keyClick(list, Qt::Key_Down);
        QCOMPARE(m_window->place(), QUrl("a.md"));
    }

    void linksLeadToHeadingsAndBackReturnsToThePlace()
    {
        clickLink("the pips");
        QCOMPARE(topLine(), "The pips, of it");
        const int scrolled = m_page->scrolled() + 200;
        m_page->setScrolled(scrolled);
        click("manualBack");
        QCOMPARE(m_window->place(), QUrl("z.md"));
        click("manualForward");
        QCOMPARE(m_page->scrolled(), scrolled);

        click("manualBack");
        clickLink("below");
        QCOMPARE(topLine(), "End");
        QVERIFY(!m_window->findChild<QPushButton*>("manualForward")->isEnabled());
    }

    void aLinkOutOfTheManualSaysSo()
    {
        clickLink("a script");
        QCOMPARE(m_window->place(), QUrl("z.md"));
        QVERIFY(m_window->findChild<QLabel*>("manualRemark")->text().startsWith("run.sh is"));
    }

    void tablesKeepTheirEmptyCellsAndCommentsAreHidden()
    {
        const QTextTable* table = m_page->document()->find("a < b").currentTable();
        QCOMPARE(table->cellAt(1, 0).columnSpan(), 1);
        QCOMPARE(table->cellAt(1, 2).firstCursorPosition().block().text(), "a < b");
        QVERIFY(text().find("unseen") == std::string::npos);
        QCOMPARE(Manual(m_folder.path()).page("z.md")->sections.size(), 2);
    }

    void picturesShrinkToFitInEitherTheme()
    {
        const auto redWidth = [this] {
            const QImage shown = m_page->viewport()->grab().toImage();
            int width = 0;
            for (int x = 0; x < shown.width(); ++x) {
                width += shown.pixelColor(x, 150) == Qt::red ? 1 : 0;
            }
            return width;
        };
        for (const int width : {700, 1000}) {
            m_window->resize(width, 600);
            QTRY_COMPARE(redWidth(), m_page->viewport()->width() - 46);
            QTRY_COMPARE(m_page->horizontalScrollBar()->maximum(), 0);
        }
        applyTheme(ThemeChoice::Dark);
        QTRY_COMPARE(m_page->document()->find("below").charFormat().foreground().color(),
                     Theme::night().accent);
    }

    void searchListsHeadingsFirstAndEscapeLeavesIt()
    {
        auto* search = m_window->findChild<QLineEdit*>();
        QTest::keyClicks(search, "PIPS");
        QVERIFY(text().starts_with("Found in 3 places\nApples ▸ The pips, of it"));
        QTest::keyClick(search, Qt::Key_Escape);
        QCOMPARE(m_window->place(), QUrl("z.md"));

        QTest::keyClicks(search, "50% [more]");
        QVERIFY_CONTAINS(text(), "They cost 50% [more] each.");
        clickLink("Apples");
        QCOMPARE(m_page->extraSelections().size(), 2);
        QVERIFY(m_page->viewport()->rect().contains(
            m_page->cursorRect(m_page->extraSelections().front().cursor)));

        QTest::keyClicks(search, " #?&(");
        QVERIFY_CONTAINS(text(), "No section has all of “50% [more] #?&(”");
    }

    void aLongPageIsShownASectionAtATime()
    {
        m_window->go(QUrl("long.md"));
        QCOMPARE(text(), "Long\nOne\nTwo");
        clickLink("Two");
        QVERIFY(text().starts_with("Long\nTwo\nNeedle."));
    }

    void theBuiltInManualHasEveryPageAndNoBrokenLink()
    {
        const Manual manual;
        QCOMPARE(std::ssize(manual.pages()),
                 QDir(SOUNDCHECK_SOURCE_DIR "/docs").entryList({"*.md"}).size());
        QVERIFY(manual.page("knobs.md")->isLong);
        QVERIFY(manual.markdownAt(QUrl(Manual::licence))->contains("GNU GENERAL PUBLIC LICENSE"));

        static const QRegularExpression link(R"(\]\((images/[^)]+|[\w-]+\.md|)(?:#([^)]+))?\))");
        QStringList broken;
        for (const ManualPage& page : manual.pages()) {
            for (const ManualSection& section : page.sections) {
                for (const QRegularExpressionMatch& match : link.globalMatch(section.markdown)) {
                    const QString file =
                        match.capturedLength(1) > 0 ? match.captured(1) : page.file;
                    const bool found =
                        QFile::exists(":/docs/" + file) &&
                        (match.capturedLength(2) == 0 ||
                         std::ranges::count(manual.page(file)->sections, match.captured(2),
                                            &ManualSection::anchor) == 1);
                    if (!found) {
                        broken << page.file + match.captured();
                    }
                }
            }
        }
        QVERIFY2(broken.isEmpty(), qPrintable(broken.join('\n')));
    }

    void termsAreFoundAsWholeWords()
    {
        QCOMPARE(namesIn("4 standing · player F 47"), "F, Soundsystem, Player");
        QCOMPARE(namesIn("(95%: 0.4 to 7.4) · 200 paired seeds · siege model"),
                 "Interval, Paired, Seed, Model");
        QCOMPARE(namesIn("at least 48"), "Cap");
        QCOMPARE(namesIn("Fog, f, PDF, caption, party.interval, microwave"), "");
        for (const Term& term : glossary(covenRush())) {
            QVERIFY2(QRegularExpression(term.mentions).isValid(), term.name);
        }
    }

    void theGlossaryPageIsTheTableInTheCode()
    {
        const QString expected = glossaryPage();
        if (Manual().markdownAt(QUrl("glossary.md")) != expected) {
            const QString fresh = QDir::current().filePath("glossary.md");
            write(fresh, expected);
            QFAIL(qPrintable("docs/glossary.md is out of date. Replace it with " + fresh));
        }
    }
};

SOUNDCHECK_TEST(HelpWindowTest)
#include "help_window_test.moc"
