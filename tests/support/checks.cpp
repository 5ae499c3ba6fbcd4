#include "tests/support/checks.h"

#include "model/base/error.h"

#include <QSaveFile>

namespace soundcheck {

std::string errorOf(const std::function<void()>& action)
{
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

void putFile(const std::string& path, std::string_view bytes)
{
    QSaveFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::WriteOnly) ||
        file.write(bytes.data(), static_cast<qint64>(bytes.size())) < 0 || !file.commit()) {
        throw std::runtime_error("The test could not write " + path);
    }
}

} // namespace soundcheck
