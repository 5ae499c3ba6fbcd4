#pragma once

#include <QTest>

#include <cmath>
#include <functional>
#include <string>

namespace soundcheck {

/// The message of the InputError that `action` throws, or nothing if it throws none.
std::string errorOf(const std::function<void()>& action);

} // namespace soundcheck

#define QVERIFY_NEAR(actual, expected, tolerance)                                                  \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance),                                       \
             qPrintable(QString("got %1").arg(static_cast<double>(actual), 0, 'g', 12)))

#define QVERIFY_CONTAINS(text, part)                                                               \
    QVERIFY2(std::string(text).find(part) != std::string::npos, std::string(text).c_str())
