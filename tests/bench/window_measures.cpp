#include "app/session/setup_edits.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/world/forest_replay.h"
#include "tests/app/window/window_rig.h"
#include "tests/bench/bench.h"
#include "tests/support/coven_rush.h"
#include "views/map/map_view.h"
#include "views/report/report_dialog.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QSignalSpy>
#include <QTabWidget>
#include <QTest>
#include <QTimer>

#include <fmt/format.h>

namespace soundcheck {
namespace {

constexpr QSize windowSize{1600, 960};
constexpr const char* growth = "population.growth.perWave";

/// From an edit, to a value never used before, until `shown` holds and the window has repainted.
double knobToScreen(WindowRig& rig, const std::function<bool()>& shown)
{
    double value = 0.3;
    return medianOf(9, [&] {
        rig.settle();
        value += 0.01;
        return millisecondsFor([&] {
            rig.session.document.setKnob(1, growth, value);
            rig.waitUntil(shown);
            QCoreApplication::processEvents();
            QCoreApplication::processEvents();
        });
    });
}

double knobToVerdict()
{
    WindowRig rig(windowSize);
    return knobToScreen(
        rig, [&] { return rig.session.results.isFinal() && !rig.session.watcher.isOpening(); });
}

double knobToStatesEstimate()
{
    WindowRig rig(windowSize);
    rig.session.document.edit("states", [](Setup& setup) { switchModel(setup, "states"); });
    return knobToScreen(rig, [&] { return !rig.session.results.isStale(); });
}

/// Each frame is sought and drawn afresh, with the whole forest's creatures in view.
double drawBothMaps()
{
    constexpr std::size_t creatures = 5000;
    WindowRig rig(windowSize);
    const Model& model = covenRush().model("siege");
    const RunSpec spec = model.specFor({{growth, 2.0},
                                        {"party.interval", 60.0},
                                        {"combat.homeHealth", 1e6},
                                        {"map.radius", 5.0},
                                        {"population.start.young", 66.0}});
    const ShownRun run{{"crowded", 0, spec}, model.open(spec), defaultLook()};
    double time = 600;
    if (forestOf(run.replay->frameAt(time)).creatures.size() < creatures) {
        throw std::runtime_error("the crowded run does not hold 5,000 creatures");
    }
    rig.viewer()->setRuns({run, run});
    rig.viewer()->setTime(time);
    QTest::qWait(600);
    return medianOf(41, [&] {
        return millisecondsFor([&] {
            rig.viewer()->setTime(time += 0.5);
            rig.find<MapView>("map0")->repaint();
            rig.find<MapView>("map1")->repaint();
        });
    });
}

double versionsPane()
{
    return medianOf(3, [] {
        WindowRig rig(windowSize);
        return millisecondsFor([&] {
            rig.trigger("showVersions");
            rig.settle();
        });
    });
}

/// Notes the longest that the event loop goes without turning, and what was being done.
class StallWatch {
public:
    StallWatch()
    {
        QObject::connect(&m_pulse, &QTimer::timeout, [this] {
            const double gap = static_cast<double>(m_clock.nsecsElapsed()) / 1e6;
            m_clock.restart();
            if (gap > longest) {
                longest = gap;
                culprit = doing;
            }
        });
        m_pulse.setTimerType(Qt::PreciseTimer);
        m_pulse.start(1);
        m_clock.start();
    }

    double longest = 0;
    QString doing;
    QString culprit;

private:
    QTimer m_pulse;
    QElapsedTimer m_clock;
};

void exportEveryFormat(WindowRig& rig, const QTemporaryDir& folder, StallWatch& watch)
{
    auto* dialog = rig.find<ReportDialog>();
    rig.waitUntil([dialog] { return dialog->isPreviewComplete(); });
    for (const char* name : {"r.html", "r.pdf", "r.md", "r.xlsx", "r.csv"}) {
        watch.doing = name;
        const QSignalSpy exported(dialog, &ReportDialog::exported);
        dialog->exportTo(folder.filePath(name));
        rig.waitUntil([&] { return !exported.isEmpty(); });
    }
    dialog->close();
}

/// A working day in brief: four presets, a drag, every tab, playback, a report and a save.
double longestStall()
{
    WindowRig rig(windowSize);
    const QTemporaryDir folder;
    StallWatch watch;
    const auto act = [&](const QString& name, const std::function<void()>& action,
                         int pauseMs = 30) {
        watch.doing = name;
        action();
        rig.settle();
        const QDeadlineTimer pause(pauseMs);
        rig.waitUntil([&] { return pause.hasExpired(); });
    };
    for (const char* action :
         {"add-attrition", "add-director", "mostChangedSeed", "showFalls", "showFalls"}) {
        act(action, [&] { rig.trigger(action); });
    }
    act("drag", [&] { rig.dragSlider(growth, 0.25, 0.7); });
    act("play", [&] { rig.trigger("play"); }, 1000);
    act("pause", [&] { rig.trigger("play"); });
    auto* tabs = rig.find<QTabWidget>("panes");
    for (int tab = tabs->count() - 1; tab >= 0; --tab) {
        act(tabs->tabText(tab), [&] { tabs->setCurrentIndex(tab); });
    }
    act("report", [&] { rig.trigger("exportReport"); });
    act("preview", [&] { exportEveryFormat(rig, folder, watch); });
    act("save", [&] { rig.session.store.save(folder.filePath("day.soundcheck")); }, 300);
    fmt::print("{:<16} (the longest was during: {})\n", "", watch.culprit.toStdString());
    return watch.longest;
}

} // namespace

std::vector<Benchmark> windowMeasures()
{
    return {
        {"verdict", "Knob moved to the final verdict drawn, 200 seeds", "ms", Better::Lower, 150,
         knobToVerdict},
        {"states-estimate", "Knob moved to a first estimate drawn, state model", "ms",
         Better::Lower, 300, knobToStatesEstimate},
        {"maps", "Seek and draw both maps, 5,000 creatures each", "ms", Better::Lower, 16,
         drawBothMaps},
        {"versions", "The Versions pane, 13 versions × 2 players × 200 seeds", "ms", Better::Lower,
         1500, versionsPane},
        {"stall", "The window's longest stall in a scripted day", "ms", Better::Lower, 50,
         longestStall},
    };
}

} // namespace soundcheck
