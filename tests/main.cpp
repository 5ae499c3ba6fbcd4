#include "tests/support/test_list.h"

#include <QTemporaryDir>

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using TestApplication = QApplication;
#else
using TestApplication = QCoreApplication;
#endif

int main(int argc, char** argv)
{
    // No test may find the runs of another, or of the user.
    const QTemporaryDir cache;
    qputenv("XDG_CACHE_HOME", cache.path().toUtf8());
    const TestApplication application(argc, argv);
    QCoreApplication::setAttribute(Qt::AA_Use96Dpi);
    QStringList arguments = QCoreApplication::arguments();
    const auto entry = soundcheck::testList().find(arguments.value(1));
    if (entry == soundcheck::testList().end()) {
        qInfo("Name one of these first, and then any of Qt Test's arguments:");
        for (const auto& [name, run] : soundcheck::testList()) {
            qInfo("  %s", qPrintable(name));
        }
        return 2;
    }
    arguments.removeAt(1);
    return entry->second(arguments);
}
