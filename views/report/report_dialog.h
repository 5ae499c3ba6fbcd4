#pragma once

#include "model/report/document/report.h"
#include "views/report/report_writer.h"

#include <QDialog>

#include <functional>
#include <memory>

class QHBoxLayout;
class QLabel;
class QPlainTextEdit;

namespace soundcheck {

class ReportPreview;

/// Shows any report as it will read, and exports it. Open it with show(): it is not modal.
class ReportDialog : public QDialog {
    Q_OBJECT

public:
    /// Runs a job away from the UI thread, as QThreadPool::start does. Jobs do not throw, and may
    /// outlive the dialog.
    using Background = std::function<void(std::function<void()>)>;

    explicit ReportDialog(Background background, QWidget* parent = nullptr);

    /// Keeps the place that the reader has scrolled to.
    void setReport(Report report);
    /// Shows a sentence in place of a report: that one is on its way, or why it failed.
    void setMessage(const QString& text);
    /// Shows the field for the designer's notes, which is hidden at first. Emits nothing.
    /// The dialog puts what she types into the report itself, so it needs no new one.
    void setNotes(const QString& notes);
    void hideNotes();

    /// Puts a panel to the left of the report.
    void setSidePanel(QWidget* panel);
    /// Dims the report, as one that no longer answers to its settings.
    void setStale(bool stale);
    /// The same, and it cannot be exported until the next report comes.
    void setOutOfDate();

    /// Whether every part of the report is on the page.
    bool isPreviewComplete() const;

    /// Returns at once. The extension gives the format. One of the two signals below follows.
    void exportTo(const QString& path, Pictures pictures = Pictures::LeftOut);
    void copyAsMarkdown();

signals:
    void notesChanged(const QString& notes);
    void exported(const QString& path);
    /// The dialog has shown the message already.
    void exportFailed(const QString& message);
    /// As ChartView::pointClicked(), for one of the report's charts.
    void chartClicked(const soundcheck::Chart& chart, int series, qint64 tag);

private:
    QLayout* makeButtons();
    std::optional<std::string> typedNotes() const;
    void showTypedNotes();
    void chooseFile(const ReportFormatInfo& format, Pictures pictures);
    void finishExport(const QString& path, const QString& error);
    void say(const QString& text, const char* tone = "muted");

    Background m_background;
    std::shared_ptr<const Report> m_report; ///< Null while a message is showing.
    QString m_folder;                       ///< Where the last export went.
    QHBoxLayout* m_body;
    ReportPreview* m_preview;
    QLabel* m_message;
    QPlainTextEdit* m_notes;
    QLabel* m_status;
    QPushButton* m_copyButton;
    QPushButton* m_exportButton;
};

} // namespace soundcheck
