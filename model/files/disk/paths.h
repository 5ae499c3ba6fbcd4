#pragma once

#include "model/system/system.h"

#include <QDir>
#include <QFileInfo>

#include <filesystem>
#include <string>

// Paths are UTF-8.
namespace soundcheck {

inline QFileInfo infoOf(const std::string& path)
{
    return QFileInfo(QString::fromStdString(path));
}

/// However each is spelt or linked, and whether or not the file exists yet.
inline bool isSameFile(const std::string& first, const std::string& second)
{
    const QFileInfo one = infoOf(first);
    const QFileInfo other = infoOf(second);
    std::error_code unreadable;
    return one.absoluteFilePath().compare(other.absoluteFilePath(), os::isWindows
                                                                        ? Qt::CaseInsensitive
                                                                        : Qt::CaseSensitive) == 0 ||
           std::filesystem::equivalent(one.filesystemFilePath(), other.filesystemFilePath(),
                                       unreadable);
}

/// A path from `folder`, or from the working folder, made absolute.
inline std::string absolutePath(const std::string& path, const QDir& folder = QDir())
{
    return QDir::cleanPath(folder.absoluteFilePath(QString::fromStdString(path))).toStdString();
}

/// The way to a file from `folder`.
inline std::string relativePath(const std::string& path, const QDir& folder)
{
    return folder.relativeFilePath(QString::fromStdString(absolutePath(path))).toStdString();
}

} // namespace soundcheck
