#pragma once

#include "views/report/report_writer.h"

#include <QFutureWatcher>
#include <QTimer>

#include <functional>
#include <memory>

namespace soundcheck {

/// Writes one report without stalling the window: a picture a turn of the event loop, then the rest
/// in the background. It belongs to the application, so closing a dialog does not lose the file,
/// and it deletes itself when done.
class ExportJob : public QObject {
    Q_OBJECT

public:
    /// `notes`, if given, replace the report's own. Throws an InputError for a bad path.
    ExportJob(std::shared_ptr<const Report> report, std::optional<std::string> notes,
              const std::string& path, std::function<void(std::function<void()>)> background,
              Pictures pictures);

signals:
    /// The error is empty if the file was written.
    void finished(const QString& error);

private:
    void step();
    void finish();

    std::shared_ptr<const Report> m_report;
    std::optional<std::string> m_notes;
    std::shared_ptr<ReportWriter> m_writer;
    std::function<void(std::function<void()>)> m_background;
    QTimer m_timer;
    QFutureWatcher<QString> m_watcher;
};

} // namespace soundcheck
