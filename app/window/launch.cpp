#include "app/window/launch.h"

#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "app/window/out_of_memory.h"
#include "model/files/batch/disk_archive.h"

#include <QApplication>
#include <QIcon>
#include <QThreadPool>
#include <QTimer>

#include <algorithm>

namespace soundcheck {

int launchWindow(int& argc, char** argv, const Program& program, const Opening& wanted)
{
    const std::string& manifest = wanted.manifest;
    const Workspace* opening = wanted.workspace;
    const Application application(argc, argv);
    QApplication::setOrganizationName("soundcheck");
    QApplication::setApplicationName("soundcheck");
    QApplication::setDesktopFileName("org.soundcheck.Soundcheck");
    QApplication::setWindowIcon(QIcon(":/resources/icons/soundcheck.svg"));
    applyTheme(savedThemeChoice());

    QStringList paths;
    std::ranges::transform(wanted.files, std::back_inserter(paths), &QString::fromStdString);
    int code = 0;
    {
        // With no game of its own, the window has nothing to show until one has been started.
        GameList& games = program.games();
        const bool startsFirst = games.firstIfAny().models.empty() && !manifest.empty();
        Session session(games, opening != nullptr ? *opening->setup.game
                               : startsFirst      ? games.start(manifest, Charts::Needed)
                                                  : games.first());
        session.board.setArchive(wanted.usesStore ? usersArchive() : nullptr);
        MainWindow window(session, program);
        window.resume();
        window.show();
        QTimer::singleShot(0, &window, [&] {
            if (opening != nullptr) {
                session.document.replace(*opening);
            } else {
                window.start(paths, QString::fromStdString(startsFirst ? "" : manifest));
            }
        });
        code = QApplication::exec();
    }
    // The jobs were cancelled as their owners went. They must end before the application does.
    QThreadPool::globalInstance()->waitForDone();
    return code;
}

} // namespace soundcheck
