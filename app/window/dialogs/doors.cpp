#include "app/window/dialogs/doors.h"

#include "model/files/presets/preset_sheet.h"

#include <QTimer>
#include <QWidget>

namespace soundcheck {

std::map<FileKind, QStringList> sortedByKind(const QStringList& paths, const Game& game)
{
    std::map<FileKind, QStringList> sorted;
    for (const QString& path : paths) {
        FileKind kind = kindOfFile(path.toStdString(), dataFilesOf(game));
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
    QWidget* window = asker;
    while (window != nullptr && dynamic_cast<FileOpener*>(window) == nullptr) {
        window = window->parentWidget();
    }
    auto* opener = dynamic_cast<FileOpener*>(window);
    QStringList kept;
    QStringList others;
    for (const QString& path : paths) {
        const FileKind kind = opener != nullptr ? opener->kindOf(path) : wanted;
        (kind == wanted || kind == FileKind::Unknown ? kept : others) << path;
    }
    if (!others.isEmpty()) {
        QTimer::singleShot(0, window, [opener, others] { opener->openFiles(others); });
    }
    return kept;
}

} // namespace soundcheck
