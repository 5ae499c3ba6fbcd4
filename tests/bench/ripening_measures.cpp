#include "model/files/batch/disk_archive.h"
#include "tests/app/window/window_rig.h"
#include "tests/bench/bench.h"

#include <QElapsedTimer>

namespace soundcheck {
namespace {

struct Waits {
    double firstFigure = 0;
    double verdict = 0;
};

/// Seconds from halving growth, in a window that has been idle for a while.
Waits waitsForTheRealRules()
{
    const QTemporaryDir folder;
    WindowRig rig({1600, 960});
    Session& session = rig.session;
    session.board.setArchive(std::make_shared<DiskArchive>(folder.path(), 100'000'000, ""));
    session.document.edit("", [](Setup& setup) {
        setup.isModelByHand = false;
        setup.presets[1].knobs = setup.presets[0].knobs;
    });
    rig.settle();
    rig.waitUntil([&] { return !session.baselinePlayer.isAtWork(); });

    QElapsedTimer clock;
    clock.start();
    const auto secondsUntil = [&](const std::function<bool()>& done) {
        rig.waitUntil(done);
        return static_cast<double>(clock.elapsed()) / 1000;
    };
    session.document.setKnob(1, "population.growth.perWave", 0.25);
    return {secondsUntil([&] { return session.ripener.confirmation() != nullptr; }),
            secondsUntil([&] { return session.ripener.confirmation()->runs->final; })};
}

} // namespace

std::vector<Benchmark> ripeningMeasures()
{
    return {
        {"first-figure", "Growth halved to a first figure from the full rules", "s", Better::Lower,
         1, [] { return medianOf(3, [] { return waitsForTheRealRules().firstFigure; }); }},
        {"ripened", "The same to their verdict, for idle and skilled", "s", Better::Lower, 3,
         [] { return medianOf(3, [] { return waitsForTheRealRules().verdict; }); }},
    };
}

} // namespace soundcheck
