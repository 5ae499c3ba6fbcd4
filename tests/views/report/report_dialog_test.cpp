#include "model/files/disk/file_io.h"
#include "model/report/text/text_renderer.h"
#include "tests/support/awkward_report.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"
#include "views/charts/chart_view.h"
#include "views/report/report_dialog.h"
#include "views/report/report_writer.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPointer>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QSignalSpy>
#include <QTableView>
#include <QTemporaryDir>
#include <QThreadPool>

#include <fmt/format.h>

using namespace soundcheck;

namespace {

std::string bytesOf(const QString& path)
{
    return readFile(path.toStdString(), 50'000'000);
}

QStringList labelsOf(const QWidget& widget)
{
    QStringList texts;
    for (const QLabel* label : widget.findChildren<QLabel*>()) {
        if (label->isVisible() && label->textFormat() == Qt::PlainText) {
            texts.push_back(label->text());
        }
    }
    return texts;
}

} // namespace

class ReportDialogTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    std::unique_ptr<ReportDialog> m_dialog;

    template <typename Widget>
    Widget* child(const char* name) const
    {
        return m_dialog->findChild<Widget*>(name);
    }

private slots:
    void init()
    {
        m_dialog = std::make_unique<ReportDialog>([](std::function<void()> job) {
            QThreadPool::globalInstance()->start(std::move(job));
        });
        m_dialog->resize(800, 500);
        m_dialog->show();
        m_dialog->setReport(awkwardReport());
        QVERIFY(!child<ChartView>("reportChart")); // It is made on a later turn.
        QTRY_VERIFY(m_dialog->isPreviewComplete());
    }

    void cleanup() { m_dialog.reset(); }

    void showsNamesAsPlainText()
    {
        for (const std::string& name : awkwardNames()) {
            QVERIFY2(labelsOf(*m_dialog).contains(QString::fromStdString(name)), name.c_str());
        }
        QCOMPARE(child<ChartView>("reportChart")->chart().series.size(), awkwardNames().size());
        QVERIFY(!child<QPlainTextEdit>("reportNotes")->isVisible());
    }

    void aNewReportReplacesTheOldAndKeepsThePlace()
    {
        QScrollBar* bar = child<QScrollArea>("reportPreview")->verticalScrollBar();
        QTRY_VERIFY(bar->maximum() > 300);
        bar->setValue(300);
        m_dialog->setReport(awkwardReport());
        QTRY_VERIFY(m_dialog->isPreviewComplete());
        QCOMPARE(bar->value(), 300);

        m_dialog->setReport({"Short"});
        QTRY_VERIFY(m_dialog->isPreviewComplete());
        QCOMPARE(labelsOf(*child<QScrollArea>("reportPreview")), QStringList{"Short"});
    }

    void typedNotesReachThePageAndTheFile()
    {
        const QSignalSpy changes(m_dialog.get(), &ReportDialog::notesChanged);
        const QPointer<ChartView> chart = child<ChartView>("reportChart");
        m_dialog->setNotes("");
        QTRY_VERIFY(m_dialog->isPreviewComplete());
        QCOMPARE(changes.size(), 0);
        QTest::keyClicks(child<QPlainTextEdit>("reportNotes"), "Ship it");
        QCOMPARE(changes.last().at(0).toString(), "Ship it");
        QVERIFY(labelsOf(*m_dialog).contains("Ship it"));
        QVERIFY(chart);

        QSignalSpy done(m_dialog.get(), &ReportDialog::exported);
        m_dialog->exportTo(m_folder.filePath("notes.md"));
        QVERIFY(done.wait());
        QVERIFY_CONTAINS(bytesOf(m_folder.filePath("notes.md")), "Ship it");
    }

    void tabWalksThePageAndThenTheButtons()
    {
        QVERIFY(QTest::qWaitForWindowActive(m_dialog.get()));
        QStringList visited;
        for (int press = 0; press < 12 && !visited.contains("closeReport"); ++press) {
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
            visited.push_back(QApplication::focusWidget()->objectName());
        }
        const QStringList expected{"reportTable",  "reportChart",  "copyCommand",
                                   "copyMarkdown", "exportReport", "closeReport"};
        visited.removeIf([&](const QString& name) { return !expected.contains(name); });
        QCOMPARE(visited, expected);
    }

    void theWheelScrollsThePageOverAChart()
    {
        QScrollBar* bar = child<QScrollArea>("reportPreview")->verticalScrollBar();
        auto* chart = child<ChartView>("reportChart");
        child<QScrollArea>("reportPreview")->ensureWidgetVisible(chart);
        const int before = bar->value();
        const QPoint at = chart->rect().center();
        QWheelEvent turn(at, chart->mapToGlobal(at), {}, {0, 120}, Qt::NoButton, Qt::NoModifier,
                         Qt::NoScrollPhase, false);
        QSpontaneKeyEvent::setSpontaneous(&turn); // Only a real one passes to the parent.
        QApplication::instance()->notify(chart, &turn);
        QTRY_VERIFY(bar->value() < before);
        QVERIFY(!chart->isZoomed());
    }

    void copiesMarkdownAndCells()
    {
        QTest::mouseClick(child<QPushButton>("copyMarkdown"), Qt::LeftButton);
        QCOMPARE(QApplication::clipboard()->text().toStdString(), renderMarkdown(awkwardReport()));

        auto* table = child<QTableView>("reportTable");
        table->selectRow(0);
        QTest::keyClick(table, Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), "preset\tminutes\n'=cmd|x\t0.125\n");
    }

    void exportsWhatTheCommandLineWrites()
    {
        for (const ReportFormatInfo& format : reportFormats()) {
            const QString name = QString::fromStdString(fmt::format(".{}", format.extension));
            QSignalSpy done(m_dialog.get(), &ReportDialog::exported);
            m_dialog->exportTo(m_folder.filePath("window" + name));
            QVERIFY(done.wait());
            writeReport(awkwardReport(), m_folder.filePath("direct" + name).toStdString());
            QVERIFY2(bytesOf(m_folder.filePath("window" + name)) ==
                         bytesOf(m_folder.filePath("direct" + name)),
                     qPrintable(name));
        }
    }

    void theMenuAsksForAFile()
    {
        QSignalSpy done(m_dialog.get(), &ReportDialog::exported);
        child<QAction>("export.csv")->trigger();
        auto* chooser = m_dialog->findChild<QFileDialog*>();
        chooser->setDirectory(m_folder.path());
        static_cast<QDialog*>(chooser)->accept();
        QVERIFY(done.wait());
        QCOMPARE(done.at(0).at(0).toString(), m_folder.filePath("b-bold-b-amp.csv"));
    }

    void showsWhyAnExportFailed()
    {
        QSignalSpy failed(m_dialog.get(), &ReportDialog::exportFailed);
        m_dialog->exportTo(m_folder.filePath("a.docx"));
        QVERIFY(child<QLabel>("reportStatus")->text().contains("not a report format"));

        m_dialog->setReport({"No tables"});
        m_dialog->exportTo(m_folder.filePath("a.xlsx"));
        QTRY_COMPARE(failed.size(), 2);
        QVERIFY(child<QLabel>("reportStatus")->text().contains("no table"));
        QVERIFY(!QFile::exists(m_folder.filePath("a.xlsx")));
    }

    void anExportOutlivesTheDialog()
    {
        m_dialog->exportTo(m_folder.filePath("late.pdf"));
        m_dialog.reset();
        QTRY_VERIFY(QFile::exists(m_folder.filePath("late.pdf")));
    }

    void aMessageLeavesNothingToExport()
    {
        m_dialog->setMessage("The study was stopped.");
        QVERIFY(labelsOf(*m_dialog).contains("The study was stopped."));
        QVERIFY(!child<QPushButton>("exportReport")->isEnabled());
    }
};

SOUNDCHECK_TEST(ReportDialogTest)
#include "report_dialog_test.moc"
