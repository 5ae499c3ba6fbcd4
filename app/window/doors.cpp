#include "app/window/doors.h"

#include "app/window/main_window.h"
#include "model/files/sheets/preset_sheet.h"

#include <QTimer>

namespace soundcheck {

std::map<FileKind, QStringList> sortedByKind(const QStringList& paths)
{
    std::map<FileKind, QStringList> sorted;
    for (const QString& path : paths) {
        FileKind kind = kindOfFile(path.toStdString());
        // One that is missing or damaged is best explained by the reader that its name calls for.
        if (kind == FileKind::Unknown && path.endsWith(".soundcheck", Qt::CaseInsensitive)) {
            kind = FileKind::Workspace;
        }
        // A report's workbook holds its presets.
        if (kind == FileKind::Results && namesSheet(path.toStdString())) {
            kind = FileKind::Sheet;
        }
        sorted[kind] << path;
    }
    return sorted;
}

QStringList passOnOtherKinds(const QStringList& paths, FileKind wanted, QWidget* asker)
{
    QStringList kept;
    QStringList others;
    for (const QString& path : paths) {
        const FileKind kind = kindOfFile(path.toStdString());
        (kind == wanted || kind == FileKind::Unknown ? kept : others) << path;
    }
    for (QWidget* owner = asker; owner != nullptr && !others.isEmpty();
         owner = owner->parentWidget()) {
        if (auto* window = qobject_cast<MainWindow*>(owner)) {
            QTimer::singleShot(0, window, [window, others] { window->openFiles(others); });
        }
    }
    return kept;
}

} // namespace soundcheck
