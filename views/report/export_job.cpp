#include "views/report/export_job.h"

#include "model/report/comparison_report.h"

#include <QCoreApplication>
#include <QMessageBox>
#include <QMetaMethod>
#include <QPromise>

namespace soundcheck {
namespace {

QString tryToWrite(const ReportWriter& writer, const Report& report,
                   const std::optional<std::string>& notes)
{
    try {
        if (notes) {
            writer.write(withNotes(report, *notes));
        } else {
            writer.write(report);
        }
        return {};
    } catch (const std::exception& error) {
        return QString::fromUtf8(error.what());
    }
}

} // namespace

ExportJob::ExportJob(std::shared_ptr<const Report> report, std::optional<std::string> notes,
                     const std::string& path, std::function<void(std::function<void()>)> background,
                     Pictures pictures)
    : QObject(QCoreApplication::instance()),
      m_report(std::move(report)),
      m_notes(std::move(notes)),
      m_writer(std::make_shared<ReportWriter>(*m_report, path, pictures)),
      m_background(std::move(background))
{
    connect(&m_timer, &QTimer::timeout, this, &ExportJob::step);
    connect(&m_watcher, &QFutureWatcherBase::finished, this, &ExportJob::finish);
    m_timer.start();
}

void ExportJob::step()
{
    if (m_writer->drawNext()) {
        return;
    }
    m_timer.stop();
    const auto promise = std::make_shared<QPromise<QString>>();
    promise->start();
    m_watcher.setFuture(promise->future());
    m_background([promise, writer = m_writer, report = m_report, notes = m_notes] {
        promise->addResult(tryToWrite(*writer, *report, notes));
        promise->finish();
    });
}

void ExportJob::finish()
{
    const QString error = m_watcher.isCanceled() ? "The export was stopped." : m_watcher.result();
    if (!error.isEmpty() && !isSignalConnected(QMetaMethod::fromSignal(&ExportJob::finished))) {
        // The dialog has gone, and she believes that the file is there.
        auto* box = new QMessageBox(QMessageBox::Warning, "The report was not exported", error);
        box->setTextFormat(Qt::PlainText);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->show();
    }
    emit finished(error);
    deleteLater();
}

} // namespace soundcheck
