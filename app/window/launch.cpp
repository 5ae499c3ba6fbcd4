#include "app/window/launch.h"

#include <QApplication>
#include <QMainWindow>

namespace soundcheck {

int launchWindow(int& argc, char** argv, const std::vector<std::string>& /*files*/)
{
    const QApplication application(argc, argv);
    QMainWindow window;
    window.show();
    return QApplication::exec();
}

} // namespace soundcheck
