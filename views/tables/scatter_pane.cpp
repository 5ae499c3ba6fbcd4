#include "views/tables/scatter_pane.h"

#include "model/base/lists.h"
#include "model/lab/outliers.h"
#include "views/parts/small_parts.h"
#include "views/tables/entry_table_model.h"
#include "views/tables/named_scatter.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

constexpr std::size_t mostMarkers = 200;
constexpr std::size_t mostOutliersListed = 8;

/// It spans the numbers, with a margin for the names of the outermost.
Axis axisRound(const EntryTable::Field& field, std::vector<double> numbers)
{
    constexpr double margin = 0.06;
    Axis axis{field.id, field.unit};
    std::erase_if(numbers, [](double number) { return !std::isfinite(number); });
    if (!numbers.empty()) {
        const auto [least, most] = std::ranges::minmax(numbers);
        const double room = margin * (most > least ? most - least : std::max(1.0, std::abs(most)));
        axis.min = least - room;
        axis.max = most + room;
    }
    return axis;
}

/// Its first series is the crowd, and its second the outliers, the farthest first.
Chart scatterOf(const TableContents& contents, const std::vector<int>& entries, int across, int up)
{
    std::vector<ChartPoint> points;
    std::vector<double> xs;
    std::vector<double> ys;
    std::vector<double> heights;
    for (const int entry : entries) {
        const double x = contents.numberAt(entry, across).value;
        const MeasuredValue y = contents.numberAt(entry, up);
        if (std::isfinite(x) && std::isfinite(y.value)) {
            points.push_back({x, y.value, y.low, y.high, contents.table.rows[entry].title, entry});
            xs.push_back(x);
            ys.push_back(y.value);
            heights.insert(heights.end(), {y.low, y.value, y.high});
        }
    }
    ChartSeries apart{.name = "Stands apart",
                      .mark = Mark::Markers,
                      .colour = contents.preset.colour,
                      .inLegend = false};
    for (const int point : outliersAmong(xs, ys)) {
        apart.points.push_back(points[point]);
        points[point].y = missing;
    }
    std::erase_if(points, [](const ChartPoint& point) { return std::isnan(point.y); });
    const ChartSeries crowd{.name = contents.table.name,
                            .mark = points.size() > mostMarkers ? Mark::Dots : Mark::Markers,
                            .inLegend = false,
                            .points = points};
    return {.x = axisRound(contents.heading(across), xs),
            .y = axisRound(contents.heading(up), heights),
            .series = {crowd, apart}};
}

QString outliersSentence(const Chart& chart)
{
    std::vector<std::string> names;
    for (const ChartPoint& point : chart.series.back().points) {
        names.push_back(point.note);
    }
    if (!names.empty()) {
        return ScatterPane::tr("Far from the rest: %1.")
            .arg(QString::fromStdString(listInWords(cutShort(names, mostOutliersListed, "other"))));
    }
    return chart.series.front().points.empty()
               ? ScatterPane::tr("No row has a number in both columns.")
               : ScatterPane::tr("No row stands far from the rest.");
}

/// The first field after `other` whose numbers are not all the same, or failing that the last.
int firstThatVaries(const TableContents& contents, int other)
{
    for (int column = std::max(other + 1, contents.firstField()); column < contents.columnCount();
         ++column) {
        double first = missing;
        for (int entry = 0; entry < contents.entryCount(); ++entry) {
            const double number = contents.numberAt(entry, column).value;
            first = std::isnan(first) ? number : first;
            if (number < first || number > first) {
                return column;
            }
        }
    }
    return contents.columnCount() - 1;
}

QComboBox* columnChoice(const char* name, const QString& spoken, QWidget* parent)
{
    auto* box = new QComboBox(parent);
    box->setObjectName(name);
    box->setAccessibleName(spoken);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    return box;
}

} // namespace

ScatterPane::ScatterPane(const EntryTableModel& model, QWidget* parent)
    : QWidget(parent),
      m_model(model),
      m_up(columnChoice("scatterUp", tr("Column up the scatter"), this)),
      m_across(columnChoice("scatterAcross", tr("Column across the scatter"), this)),
      m_chart(new NamedScatter(this)),
      m_outliers(plainLabel({}, this))
{
    setObjectName("scatterPane");
    setAttribute(Qt::WA_StyledBackground);
    setProperty("card", true);
    m_outliers->setObjectName("scatterOutliers");

    auto* choices = new QHBoxLayout;
    choices->addWidget(m_up, 1);
    choices->addWidget(new QLabel(tr("against"), this));
    choices->addWidget(m_across, 1);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(choices);
    layout->addWidget(m_chart, 1);
    layout->addWidget(m_outliers);

    connect(m_up, &QComboBox::currentIndexChanged, this, &ScatterPane::redraw);
    connect(m_across, &QComboBox::currentIndexChanged, this, &ScatterPane::redraw);
    connect(m_chart, &ChartView::pointClicked, this,
            [this](int, qint64 tag) { emit entryClicked(static_cast<int>(tag)); });
    connect(&model, &EntryTableModel::columnsChanged, this, &ScatterPane::offerColumns);
    connect(&model, &EntryTableModel::modelReset, this, &ScatterPane::redraw);
    connect(&model, &EntryTableModel::dataChanged, this, &ScatterPane::redraw);
}

void ScatterPane::highlight(int entry)
{
    m_chart->setHighlightedTag(entry);
}

QWidgetList ScatterPane::tabStops() const
{
    return {m_up, m_across, m_chart};
}

void ScatterPane::showEvent(QShowEvent* /*event*/)
{
    redraw();
}

void ScatterPane::offerColumns()
{
    const TableContents& contents = m_model.contents();
    const int across = firstThatVaries(contents, -1);
    const int up = contents.measured.empty() ? firstThatVaries(contents, across) : 0;
    for (QComboBox* box : {m_across, m_up}) {
        const QSignalBlocker quiet(box);
        box->clear();
        for (int column = 0; column < contents.columnCount(); ++column) {
            box->addItem(QString::fromStdString(contents.heading(column).id));
        }
        box->setCurrentIndex(box == m_up ? up : across);
    }
    redraw();
}

void ScatterPane::redraw()
{
    const TableContents& contents = m_model.contents();
    const int across = m_across->currentIndex();
    const int up = m_up->currentIndex();
    if (!isVisible() || std::min(across, up) < 0 ||
        std::max(across, up) >= contents.columnCount()) {
        return;
    }
    const auto isStale = [&](int column) {
        return contents.isMeasured(column) && contents.measured[column].isStale;
    };
    m_chart->setChart(scatterOf(contents, m_model.entries(), across, up));
    m_chart->setStale(isStale(across) || isStale(up));
    m_outliers->setText(outliersSentence(m_chart->chart()));
}

} // namespace soundcheck
