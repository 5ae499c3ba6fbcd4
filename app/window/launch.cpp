#include "app/window/launch.h"

#include "app/out_of_memory.h"
#include "app/window/main_window.h"
#include "app/window/menus.h"

#include <QApplication>
#include <QIcon>
#include <QThreadPool>
#include <QTimer>

#include <algorithm>

namespace soundcheck {

int launchWindow(int& argc, char** argv, const std::vector<std::string>& files,
                 const std::string& manifest)
{
    const Application application(argc, argv);
    QApplication::setOrganizationName("soundcheck");
    QApplication::setApplicationName("soundcheck");
    QApplication::setDesktopFileName("org.soundcheck.Soundcheck");
    QApplication::setWindowIcon(QIcon(":/resources/icons/soundcheck.svg"));
    applyTheme(savedThemeChoice());

    QStringList paths;
    std::ranges::transform(files, std::back_inserter(paths), &QString::fromStdString);
    int code = 0;
    {
        Session session;
        MainWindow window(session);
        window.resume();
        window.show();
        QTimer::singleShot(0, &window,
                           [&] { window.start(paths, QString::fromStdString(manifest)); });
        code = QApplication::exec();
    }
    // The jobs were cancelled as their owners went. They must end before the application does.
    QThreadPool::globalInstance()->waitForDone();
    return code;
}

} // namespace soundcheck
