#pragma once

#include <QTest>

#include <cmath>
#include <functional>
#include <string>

namespace soundcheck {

/// The message of the InputError that `action` throws, or nothing if it throws none.
std::string errorOf(const std::function<void()>& action);

/// Saves any bytes over any file, by renaming as many editors do.
void putFile(const std::string& path, std::string_view bytes);

} // namespace soundcheck

#ifdef Q_OS_WIN
#define SKIP_ON_WINDOWS(lack) QSKIP("Windows has no " lack ".")
#else
#define SKIP_ON_WINDOWS(lack)
#endif

#define QVERIFY_NEAR(actual, expected, tolerance)                                                  \
    do {                                                                                           \
        const auto checkedValue = static_cast<double>(actual);                                     \
        QVERIFY2(std::abs(checkedValue - (expected)) <= (tolerance),                               \
                 qPrintable(QString("got %1").arg(checkedValue, 0, 'g', 12)));                     \
    } while (false)

#define QVERIFY_CONTAINS(text, part)                                                               \
    do {                                                                                           \
        const auto checkedText = std::string(text);                                                \
        QVERIFY2(checkedText.find(part) != std::string::npos, checkedText.c_str());                \
    } while (false)
