#include "views/report/report_dialog.h"

#include "model/base/error.h"
#include "model/report/text/plain_text.h"
#include "model/report/text/text_renderer.h"
#include "views/charts/chart_view.h"
#include "views/parts/save_chooser.h"
#include "views/parts/small_parts.h"
#include "views/parts/tool_window.h"
#include "views/report/export_job.h"
#include "views/report/report_preview.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QGraphicsOpacityEffect>
#include <QLabel>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>

#include <fmt/format.h>

namespace soundcheck {
namespace {

constexpr QSize roomySize(960, 900);
constexpr int notesHeight = 62;
constexpr int longestFileStem = 60;

QLabel* mutedLabel(const QString& name)
{
    QLabel* label = plainLabel({}, nullptr);
    label->setObjectName(name);
    label->setMinimumWidth(1);
    setTone(label, "muted");
    return label;
}

QString fileStemFor(const std::string& title)
{
    static const QRegularExpression gaps(R"([^\p{L}\p{N}]+)");
    const QString words = QString::fromStdString(title).left(longestFileStem).toLower();
    const QString stem = words.split(gaps, Qt::SkipEmptyParts).join('-');
    return stem.isEmpty() ? "report" : stem;
}

} // namespace

ReportDialog::ReportDialog(Background background, QWidget* parent)
    : QDialog(parent),
      m_background(std::move(background)),
      m_body(new QHBoxLayout(this)),
      m_preview(new ReportPreview),
      m_message(mutedLabel("reportMessage")),
      m_notes(new QPlainTextEdit),
      m_status(mutedLabel("reportStatus")),
      m_copyButton(plainButton("Copy as &Markdown", "copyMarkdown")),
      m_exportButton(plainButton("&Export", "exportReport"))
{
    setObjectName("reportDialog");
    setWindowFlag(Qt::WindowMaximizeButtonHint);
    resizeWithinScreen(*this, roomySize);
    m_message->setAlignment(Qt::AlignCenter);

    m_notes->setObjectName("reportNotes");
    m_notes->setAccessibleName("Your notes for the report");
    m_notes->setPlaceholderText("Your notes for the report: what you tried, and what you propose.");
    m_notes->setTabChangesFocus(true);
    m_notes->setFixedHeight(notesHeight);
    connect(m_notes, &QPlainTextEdit::textChanged, this, [this] {
        showTypedNotes();
        emit notesChanged(m_notes->toPlainText());
    });

    connect(m_preview, &ReportPreview::chartClicked, this, &ReportDialog::chartClicked);

    auto* column = new QVBoxLayout;
    m_body->addLayout(column, 1);
    column->addWidget(m_preview, 1);
    column->addWidget(m_message, 1);
    column->addWidget(m_notes);
    column->addLayout(makeButtons());
    m_notes->hide();
    setWindowTitle("Report");
    setMessage("Writing the report…");
}

QLayout* ReportDialog::makeButtons()
{
    auto* menu = new QMenu(m_exportButton);
    for (const ReportFormatInfo& format : reportFormats()) {
        QAction* action = menu->addAction(
            QString::fromStdString(fmt::format("&{} (.{})…", format.name, format.extension)));
        action->setObjectName(QString::fromStdString(fmt::format("export.{}", format.extension)));
        connect(action, &QAction::triggered, this,
                [this, &format] { chooseFile(format, Pictures::LeftOut); });
        if (format.format == ReportFormat::Markdown) {
            menu->addAction(tr("Markdown, with p&ictures beside it…"), this,
                            [this, &format] { chooseFile(format, Pictures::Beside); })
                ->setObjectName("export.pictures");
        }
    }
    m_exportButton->setMenu(menu);
    m_exportButton->setProperty("dropdown", true);
    connect(m_copyButton, &QPushButton::clicked, this, &ReportDialog::copyAsMarkdown);
    QPushButton* closeButton = plainButton("&Close", "closeReport");
    connect(closeButton, &QPushButton::clicked, this, &QWidget::close);

    auto* row = new QHBoxLayout;
    row->addWidget(m_status, 1);
    row->addWidget(m_copyButton);
    row->addWidget(m_exportButton);
    row->addWidget(closeButton);
    return row;
}

void ReportDialog::setReport(Report report)
{
    const bool waiting = !m_report;
    setWindowTitle(QString::fromStdString(oneLine(report.title)));
    m_preview->setReport({report.title, report.findings, report.sections});
    m_report = std::make_shared<const Report>(std::move(report));
    showTypedNotes();
    m_message->hide();
    m_preview->show();
    m_copyButton->setEnabled(true);
    m_exportButton->setEnabled(true);
    if (waiting && !m_notes->document()->isModified()) {
        m_preview->setFocus();
    }
}

void ReportDialog::setMessage(const QString& text)
{
    m_report.reset();
    m_message->setText(text);
    m_message->show();
    m_preview->hide();
    m_copyButton->setEnabled(false);
    m_exportButton->setEnabled(false);
}

void ReportDialog::setStale(bool stale)
{
    QGraphicsOpacityEffect* effect = nullptr;
    if (stale) {
        effect = new QGraphicsOpacityEffect(m_preview);
        effect->setOpacity(ChartView::staleOpacity);
    }
    m_preview->setGraphicsEffect(effect);
}

void ReportDialog::setOutOfDate()
{
    setStale(true);
    m_copyButton->setEnabled(false);
    m_exportButton->setEnabled(false);
}

void ReportDialog::setSidePanel(QWidget* panel)
{
    m_body->insertWidget(0, panel);
}

void ReportDialog::setNotes(const QString& notes)
{
    m_notes->show();
    // An echo of what she typed must not move her cursor.
    if (notes != m_notes->toPlainText()) {
        const QSignalBlocker quiet(m_notes);
        m_notes->setPlainText(notes);
    }
    showTypedNotes();
}

void ReportDialog::hideNotes()
{
    m_notes->hide();
}

bool ReportDialog::isPreviewComplete() const
{
    return m_report && m_preview->isComplete();
}

std::optional<std::string> ReportDialog::typedNotes() const
{
    return m_notes->isHidden() ? std::nullopt : std::optional(m_notes->toPlainText().toStdString());
}

void ReportDialog::showTypedNotes()
{
    if (const auto notes = typedNotes(); notes && m_report) {
        m_preview->setNotes(*notes);
    }
}

void ReportDialog::copyAsMarkdown()
{
    if (m_report) {
        QApplication::clipboard()->setText(
            QString::fromStdString(renderMarkdown(m_preview->report())));
        say("Copied, ready to paste into a pull request.");
    }
}

void ReportDialog::chooseFile(const ReportFormatInfo& format, Pictures pictures)
{
    const QString extension = QString::fromStdString(std::string(format.extension));
    auto* chooser = new SaveChooser(
        this, "Export the report", m_folder,
        QString::fromStdString(fmt::format("{} (*.{})", format.name, format.extension)),
        fileStemFor(m_preview->report().title) + '.' + extension, extension);
    chooser->askLater([this, pictures](const QString& path) { exportTo(path, pictures); });
}

void ReportDialog::exportTo(const QString& path, Pictures pictures)
{
    try {
        if (!m_report) {
            throw InputError("There is no report to export yet. Try again once it is showing.");
        }
        const auto* job =
            new ExportJob(m_report, typedNotes(), path.toStdString(), m_background, pictures);
        connect(job, &ExportJob::finished, this,
                [this, path](const QString& error) { finishExport(path, error); });
        say("Writing " + QFileInfo(path).fileName() + "…");
    } catch (const InputError& error) {
        finishExport(path, QString::fromUtf8(error.what()));
    }
}

void ReportDialog::finishExport(const QString& path, const QString& error)
{
    if (error.isEmpty()) {
        m_folder = QFileInfo(path).absolutePath();
        say("Saved " + QDir::toNativeSeparators(path));
        emit exported(path);
        return;
    }
    say(error, "warning");
    show(); // She may have closed the dialog, believing the file written.
    emit exportFailed(error);
}

void ReportDialog::say(const QString& text, const char* tone)
{
    m_status->setText(text);
    setTone(m_status, tone);
}

} // namespace soundcheck
