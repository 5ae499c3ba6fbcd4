#pragma once

#include "app/session/document.h"
#include "app/session/job.h"

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

#include <map>

namespace soundcheck {

/// Reads a linked preset's files again whenever one is saved. Each reading is one undo step.
class LinkedFiles : public QObject {
    Q_OBJECT

public:
    LinkedFiles(Document& document, JobBoard& board, QObject* parent = nullptr);

    /// Also for the presets that are not linked, as after writing into their files.
    void readAgain(const std::vector<int>& ids);

signals:
    void remarked(const QString& text);
    /// Why a linked preset is not following its files, or nothing once all are.
    void problemChanged(const QString& problem);

private:
    /// Enough to tell that a file has been saved, whether in place or by renaming another over it.
    struct Stamp {
        QDateTime modified;
        QDateTime renamed;
        qint64 size = 0;

        bool operator==(const Stamp&) const = default;
    };

    struct Reading {
        int id = 0;
        std::vector<std::string> files;
        Preset fresh;
        QString problem;
    };

    void followDocument();
    void watch();
    void check();
    void announceProblem();
    void take(const std::vector<Reading>& readings);

    Document& m_document;
    Job m_job;
    QFileSystemWatcher m_watcher;
    QTimer m_settle;
    /// By preset's id, its files as they were when last read.
    std::map<int, std::map<std::string, Stamp>> m_stamps;
    std::map<int, QString> m_problems; ///< By id.
    std::vector<int> m_wanted;         ///< The ids that the job is reading.
};

} // namespace soundcheck
