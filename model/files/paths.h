#pragma once

#include <QFileInfo>

#include <string>

// Paths are UTF-8.
namespace soundcheck {

inline QFileInfo infoOf(const std::string& path)
{
    return QFileInfo(QString::fromStdString(path));
}

/// However each is spelt, and whether or not the file exists yet.
inline bool isSameFile(const std::string& first, const std::string& second)
{
    const QFileInfo one = infoOf(first);
    const QFileInfo other = infoOf(second);
    return one.exists() ? one == other : one.absoluteFilePath() == other.absoluteFilePath();
}

} // namespace soundcheck
