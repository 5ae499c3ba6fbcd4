#pragma once

#include "model/files/disk/file_kind.h"

#include <QStringList>

#include <map>

class QWidget;

// Wherever a file comes in, it is opened as what it holds.
namespace soundcheck {

/// A window that opens files of any kind.
class FileOpener {
public:
    virtual ~FileOpener() = default;

    virtual FileKind kindOf(const QString& path) const = 0;
    virtual void openFiles(const QStringList& files) = 0;
};

/// Each kind's paths, in their order.
std::map<FileKind, QStringList> sortedByKind(const QStringList& paths, const Game& game);

/// For a dialog that asks for one kind of file. The main window opens any file of another kind that
/// Soundcheck knows, and the rest are returned.
QStringList passOnOtherKinds(const QStringList& paths, FileKind wanted, QWidget* asker);

} // namespace soundcheck
