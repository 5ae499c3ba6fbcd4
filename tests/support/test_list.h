#pragma once

#include <QFileInfo>
#include <QTest>

#include <functional>
#include <map>

namespace soundcheck {

/// Takes the arguments that follow its name, with the program's first. Returns an exit code.
using TestEntry = std::function<int(const QStringList& arguments)>;

/// What this program can run, by the name that its first argument gives.
inline std::map<QString, TestEntry>& testList()
{
    static std::map<QString, TestEntry> entries;
    return entries;
}

/// Adds an entry as the program starts. A test that needs a second process lists that here too.
struct ListedEntry {
    ListedEntry(const QString& name, TestEntry entry) { testList()[name] = std::move(entry); }
};

template <typename Test>
int runTests(const QStringList& arguments)
{
    Test test;
    return QTest::qExec(&test, arguments);
}

} // namespace soundcheck

/// Lists a file's class of tests under the file's name.
#define SOUNDCHECK_TEST(Class)                                                                     \
    static const soundcheck::ListedEntry listedTests(QFileInfo(__FILE__).baseName(),               \
                                                     soundcheck::runTests<Class>);
