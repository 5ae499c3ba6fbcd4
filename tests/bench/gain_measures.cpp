#include "tests/bench/bench.h"

#include <QStringList>
#include <QTemporaryDir>

#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// How many times faster this build is than release 1.0.
namespace soundcheck {
namespace {

using Words = std::vector<std::string>;

Words wordsOf(const char* program, const QString& line)
{
    Words words{program};
    for (const QString& word : line.split(' ')) {
        words.push_back(word.toStdString());
    }
    return words;
}

pid_t startOn(int core, Words words)
{
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    const pid_t child = fork();
    if (child == 0) {
        cpu_set_t cores;
        CPU_ZERO(&cores);
        CPU_SET(core, &cores);
        sched_setaffinity(0, sizeof cores, &cores);
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        execv(arguments[0], arguments.data());
        _exit(1);
    }
    return child;
}

double cpuSecondsOf(pid_t child)
{
    int status = 0;
    rusage usage{};
    if (wait4(child, &status, 0, &usage) != child || status != 0) {
        throw std::runtime_error("a command failed");
    }
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/// The release's CPU time and this build's. They take turns on one core, so a machine whose speed
/// wanders slows both alike.
std::pair<double, double> secondsOfBoth(const QString& line)
{
    const QByteArray release = qgetenv("SOUNDCHECK_RELEASE");
    const int core = sched_getcpu();
    const pid_t older = startOn(core, wordsOf(release.constData(), line.arg("old") + " --jobs 1"));
    const pid_t newer =
        startOn(core, wordsOf(SOUNDCHECK_PROGRAM, line.arg("new") + " --jobs 1 --no-store"));
    return {cpuSecondsOf(older), cpuSecondsOf(newer)};
}

double gainOn(const QString& options)
{
    const QTemporaryDir folder;
    const auto [before, after] =
        secondsOfBoth("run " + options + " --out " + folder.filePath("%1.json"));
    return before / after;
}

/// Over the same report as Markdown, which takes as long to play.
double workbookGain()
{
    const QTemporaryDir folder;
    const QString report = "report current --model siege --seeds 100000 --set sim.maxWaves=3 --set "
                           "map.radius=2 --out " +
                           folder.filePath("%1");
    const auto [oldPage, newPage] = secondsOfBoth(report + ".md");
    const auto [oldBook, newBook] = secondsOfBoth(report + ".xlsx");
    return (oldBook - oldPage) / (newBook - newPage);
}

double repeatedShare()
{
    const Words compare =
        wordsOf(SOUNDCHECK_PROGRAM,
                "compare current slow-drain --model game --players idle,skilled --seeds 12");
    const double first = cpuSecondsOf(startOn(sched_getcpu(), compare));
    return 100 * cpuSecondsOf(startOn(sched_getcpu(), compare)) / first;
}

} // namespace

std::vector<Benchmark> gainMeasures()
{
    return {
        {"skilled-gain", "200 skilled runs on one core, against release 1.0", "×", Better::Higher,
         3, [] { return gainOn("--model game --players skilled --seeds 200"); }},
        {"idle-gain", "The same for 96 idle runs", "×", Better::Higher, 2,
         [] { return gainOn("--model game --players idle --seeds 96"); }},
        {"siege-gain", "The same for 50,000 siege runs at 60 s waves", "×", Better::Higher, 1.5,
         [] { return gainOn("--model siege --set party.interval=60 --seeds 50000"); }},
        {"workbook-gain", "The same for a workbook of 100,000 runs", "×", Better::Higher, 10.0 / 3,
         workbookGain},
        {"repeat", "CPU time of a repeated comparison, against its first", "%", Better::Lower, 5,
         repeatedShare},
    };
}

} // namespace soundcheck
