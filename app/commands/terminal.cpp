#include "app/commands/terminal.h"

#include "model/base/text.h"
#include "model/lab/running/time_left.h"
#include "model/report/text/plain_text.h"
#include "model/system/system.h"
#include "views/theme/theme.h"

#include <QApplication>
#include <QLocale>

#include <fmt/format.h>

#include <cstdio>

namespace soundcheck {
namespace {

constexpr const char* wipeLine = "\r\x1b[K";
bool progressShowing = false;

void printLine(std::string_view label, const std::string& message)
{
    clearProgress();
    std::fputs(fmt::format("{}: {}\n", label, printable(message)).c_str(), stderr);
}

/// Qt complains of a missing desktop session, which a command neither has nor needs.
void passOnQtMessage(QtMsgType /*type*/, const QMessageLogContext& /*context*/,
                     const QString& message)
{
    if (!message.startsWith("QStandardPaths:")) {
        warn(message.toStdString());
    }
}

} // namespace

void inform(const std::string& message)
{
    printLine("note", message);
}

void warn(const std::string& message)
{
    printLine("warning", message);
}

void complain(const std::string& message)
{
    printLine("soundcheck", message);
}

void showProgress(Progress progress)
{
    static const bool onTerminal = os::errorsGoToTerminal();
    if (!onTerminal || progress.total == 0) {
        return;
    }
    static TimeLeft timeLeft;
    timeLeft.note(progress);
    const std::string left = timeLeft.text();
    const std::string line =
        fmt::format("{}{}% of {}{}{}", wipeLine, 100 * progress.done / progress.total,
                    counted(progress.total, "run"), left.empty() ? "" : ", ", left);
    std::fputs(line.c_str(), stderr);
    progressShowing = true;
}

void clearProgress()
{
    if (progressShowing) {
        std::fputs(wipeLine, stderr);
        progressShowing = false;
    }
}

void withOffscreenApplication(const std::function<void()>& paint)
{
    // Even where there is a display, so that its scale and theme cannot change a file.
    // Windows's own platform needs no display, and unlike the offscreen one it sees the fonts.
    qputenv("QT_QPA_PLATFORM",
            os::isWindows ? "windows:fontengine=freetype,dpiawareness=0,darkmode=0" : "offscreen");
    for (const char* name : {"QT_QPA_PLATFORMTHEME", "QT_STYLE_OVERRIDE", "QT_SCALE_FACTOR",
                             "QT_SCREEN_SCALE_FACTORS", "QT_FONT_DPI", "LANGUAGE"}) {
        qunsetenv(name);
    }
    qputenv("LC_ALL", "C.UTF-8");
    QLocale::setDefault(QLocale::c());
    qInstallMessageHandler(passOnQtMessage);

    std::string name = "soundcheck";
    char* arguments = name.data();
    int count = 1;
    const QApplication application(count, &arguments);
    applyTheme(ThemeChoice::Light);
    paint();
}

} // namespace soundcheck
