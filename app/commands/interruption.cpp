#include "app/commands/interruption.h"

#include "app/commands/terminal.h"
#include "model/system/system.h"

#include <atomic>
#include <csignal>
#include <cstdio>

namespace soundcheck {
namespace {

std::atomic<bool> interrupted = false;

void noteInterrupt(int /*signal*/)
{
    interrupted = true;
    std::signal(SIGINT, SIG_DFL); // So that a second press ends the program at once.
}

} // namespace

Interruption::Interruption(Lab& lab) : m_previous(std::signal(SIGINT, noteInterrupt))
{
    if (m_previous == SIG_IGN) {
        std::signal(SIGINT, SIG_IGN); // A shell's background job is not for Ctrl+C to stop.
    }
    lab.stop = m_stop.get_token();
    // Stopping is not safe in a signal handler, so it waits for the next report of progress.
    lab.onProgress = [this, report = lab.onProgress](Progress progress) {
        if (interrupted) {
            m_stop.request_stop();
        } else if (report) {
            report(progress);
        }
    };
}

Interruption::~Interruption()
{
    std::signal(SIGINT, m_previous);
    if (interrupted.exchange(false)) {
        clearProgress();
        std::fflush(stdout);
        os::endAsInterrupted();
    }
}

} // namespace soundcheck
