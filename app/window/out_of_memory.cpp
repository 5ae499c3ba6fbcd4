#include "app/window/out_of_memory.h"

#include "app/commands/command.h"

#include <QMessageBox>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <utility>

namespace soundcheck {
namespace {

/// Not every compiler keeps the exception that led here, and a failed allocation also sets errno.
[[noreturn]] void endForUncaughtError()
{
    bool lacksMemory = errno == ENOMEM;
    const char* reason = "an error could not be handled";
    try {
        if (const std::exception_ptr error = std::current_exception()) {
            std::rethrow_exception(error);
        }
    } catch (const std::bad_alloc&) {
        lacksMemory = true;
    } catch (const std::exception& error) {
        reason = error.what();
    } catch (...) {
        reason = "an error of no known kind";
    }
    if (lacksMemory) {
        std::fputs("soundcheck: There is not enough memory to go on.\n", stderr);
        std::_Exit(BadInput);
    }
    std::fprintf(stderr, "soundcheck: internal error: %s\n", reason);
    std::abort();
}

} // namespace

void explainFatalLackOfMemory()
{
    std::set_terminate(endForUncaughtError);
}

bool Application::notify(QObject* receiver, QEvent* event)
{
    try {
        return QApplication::notify(receiver, event);
    } catch (const std::bad_alloc&) {
        // Later, since this may be the middle of a repaint, or another thread.
        QMetaObject::invokeMethod(this, [this] { explainLackOfMemory(); }, Qt::QueuedConnection);
        return true;
    }
}

void Application::explainLackOfMemory()
{
    if (!std::exchange(m_isExplaining, true)) {
        QMessageBox::warning(activeWindow(), "Soundcheck",
                             tr("There was not enough memory for that. Save your work, then try "
                                "fewer seeds or presets, or a smaller file."));
        m_isExplaining = false;
    }
}

} // namespace soundcheck
