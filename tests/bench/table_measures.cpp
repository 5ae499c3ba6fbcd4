#include "app/window/tables/table_window.h"
#include "tests/app/window/unit_game.h"
#include "tests/app/window/window_rig.h"
#include "tests/bench/bench.h"

#include <QScrollBar>
#include <QTableView>
#include <QTest>

namespace soundcheck {
namespace {

constexpr int tableRows = 500;
constexpr int tableColumns = 20;

/// From the menu's command until the table and its scatter are painted.
TableWindow* openTables(const WindowRig& rig)
{
    rig.trigger("showTables");
    auto* window = rig.find<TableWindow>();
    if (!QTest::qWaitForWindowExposed(window)) {
        throw std::runtime_error("the table window did not open");
    }
    window->repaint();
    return window;
}

double openingMilliseconds()
{
    const UnitGame units(tableRows, tableColumns);
    WindowRig rig({1600, 960}, units.game());
    rig.settle();
    return medianOf(5, [&] {
        TableWindow* window = nullptr;
        const double milliseconds = millisecondsFor([&] { window = openTables(rig); });
        delete window;
        return milliseconds;
    });
}

/// A page at a time, with the table alone in a large window, so that every cell is painted afresh.
double framesPerSecond()
{
    const UnitGame units(tableRows, tableColumns);
    WindowRig rig({1600, 960}, units.game());
    rig.settle();
    openTables(rig)->resize(1600, 960);
    rig.find<QWidget>("scatterPane")->hide();
    QCoreApplication::processEvents();
    auto* table = rig.find<QTableView>("entryTable");
    if (table->model()->rowCount() * table->model()->columnCount() != tableRows * tableColumns) {
        throw std::runtime_error("the table does not have 10,000 cells");
    }
    QScrollBar* bar = table->verticalScrollBar();
    return 1000 / medianOf(61, [&] {
               return millisecondsFor([&] {
                   bar->setValue((bar->value() + bar->pageStep() + 1) % bar->maximum());
                   table->repaint();
               });
           });
}

} // namespace

std::vector<Benchmark> tableMeasures()
{
    return {{"table-open", "Open a table of 10,000 cells, with its scatter", "ms", Better::Lower,
             200, openingMilliseconds},
            {"table-scroll", "Scroll that table a page at a time, frames drawn", "a second",
             Better::Higher, 60, framesPerSecond}};
}

} // namespace soundcheck
