#include "tests/support/test_list.h"
#include "views/charts/chart_painter.h"

#include "tests/support/checks.h"
#include "tests/views/charts/sample_charts.h"
#include "views/charts/chart_export.h"
#include "views/charts/chart_layout.h"
#include "views/charts/chart_pick.h"
#include "views/charts/chart_style.h"

#include <QApplication>
#include <QPainter>
#include <QXmlStreamReader>

#include <rapidcheck.h>

using namespace soundcheck;

namespace {

constexpr QRect area(30, 20, 600, 280);

struct Drawing {
    explicit Drawing(Chart drawn, int dotsPerInch = 96)
        : chart(std::move(drawn)),
          layout(layOut(chart, area, QApplication::font())),
          image(660, 320, QImage::Format_RGB32)
    {
        image.setDotsPerMeterX(qRound(dotsPerInch / 0.0254));
        image.setDotsPerMeterY(qRound(dotsPerInch / 0.0254));
        image.fill(Qt::white);
        QPainter painter(&image);
        paintChart(painter, area, chart, Theme::light());
    }

    bool has(int colour, double x, double y) const
    {
        return isInk(image, layout.toPixel(x, y), Theme::light().colour(colour));
    }

    Chart chart;
    ChartLayout layout;
    QImage image;
};

/// The text of an SVG, or nothing if it is not well formed.
QStringList textsIn(const QByteArray& svg)
{
    QStringList texts;
    QXmlStreamReader reader(svg);
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text") {
            texts << reader.readElementText();
        }
    }
    return reader.hasError() ? QStringList() : texts;
}

Chart heatMap()
{
    return {.title = "Heat",
            .x = {"Size", "m", {"112", "168"}},
            .y = {"Speed", "m/s", {"24", "48"}},
            .heatMap = HeatMap{{"Saved", "%"}, {{missing, 17}, {54, 92}}}};
}

Chart randomChart()
{
    const auto number = [] {
        return *rc::gen::element(0.0, 1.0, 2.0, -3.5, 1e-9, 1e12, 1e300, missing, HUGE_VAL);
    };
    Chart chart;
    chart.x.categories.assign(*rc::gen::element(0, 0, 1, 30), std::string(40, 'x'));
    chart.y.categories.assign(*rc::gen::element(0, 0, 3), "row");
    chart.series.resize(*rc::gen::inRange(0, 4));
    for (ChartSeries& series : chart.series) {
        series.name = std::string(*rc::gen::inRange(0, 200), 'n');
        series.mark = static_cast<Mark>(*rc::gen::inRange(0, 5));
        series.dash = static_cast<Dash>(*rc::gen::inRange(0, 4));
        series.points.resize(*rc::gen::inRange(0, 5));
        for (ChartPoint& point : series.points) {
            point = {number(), number(), number(), number()};
        }
    }
    return chart;
}

} // namespace

class ChartPainterTest : public QObject {
    Q_OBJECT

private slots:
    void aShortAxisStillHasTwoNumbers()
    {
        for (const Range range : {Range{-40, 45}, Range{110, 390}, Range{-0.09, 0.09}}) {
            for (const int room : {1, 2, 3}) {
                QVERIFY(ticksFor({}, range, room, false).size() >= 2);
            }
        }
    }

    void bothLibrariesPutALineWhereTheAxesSayAndLeaveItsGaps_data()
    {
        QTest::addColumn<bool>("categories");
        QTest::addColumn<int>("dotsPerInch");
        QTest::newRow("numbers") << false << 96;
        QTest::newRow("categories") << true << 96;
        QTest::newRow("a finer device") << false << 300;
    }

    void bothLibrariesPutALineWhereTheAxesSayAndLeaveItsGaps()
    {
        QFETCH(const bool, categories);
        QFETCH(const int, dotsPerInch);
        Chart chart{.series = {{.colour = 0,
                                .points = {{0, 10}, {1, 30}, {2, missing}, {3, 30}, {4, 30}}}}};
        chart.x.categories.resize(categories ? 5 : 0, "name");
        const Drawing drawing(chart, dotsPerInch);
        QVERIFY(drawing.has(0, 0.5, 20));
        QVERIFY(drawing.has(0, 3.5, 30));
        QVERIFY(!drawing.has(0, 2, 30));
    }

    void barsStandSideBySideEitherWayUp()
    {
        const Drawing upright({.x = {"", "", {"a", "b"}},
                               .series = {{"one", Mark::Bars, 0, {}, false, true, {{1, 10}}},
                                          {"two", Mark::Bars, 1, {}, false, true, {{1, -5}}}}});
        QVERIFY(upright.has(0, 0.8, 9) && upright.has(1, 1.2, -4) && !upright.has(0, 1.2, 9));

        const Drawing lying({.y = {"", "", {"a", "b"}},
                             .series = {{"one", Mark::Bars, 0, {}, false, true, {{10, 1}}},
                                        {"two", Mark::Bars, 1, {}, false, true, {{-5, 1}}}}});
        QVERIFY(lying.has(0, 9, 0.8) && lying.has(1, -4, 1.2) && !lying.has(0, 9, 1.2));
    }

    void aLonePointIsVisible()
    {
        for (const Mark mark : {Mark::Line, Mark::Steps}) {
            QVERIFY(Drawing({.series = {{.mark = mark, .colour = 0, .points = {{7, 7}}}}})
                        .has(0, 7, 7));
        }
    }

    void aHeatMapColoursItsCellsAndWritesTheirValues()
    {
        const Drawing drawing(heatMap());
        const auto shade = [&](double x, double y) {
            return drawing.image.pixelColor(drawing.layout.toPixel(x + 0.3, y + 0.3).toPoint());
        };
        QCOMPARE(shade(0, 0), QColor(Qt::white));
        QCOMPARE(shade(1, 0), heatColour(0, Theme::light()));
        QCOMPARE(shade(1, 1), heatColour(1, Theme::light()));

        const QByteArray svg = exportChart(heatMap(), {ChartFormat::Svg});
        QVERIFY(textsIn(svg).contains("54"));
        QVERIFY(!svg.contains("<image"));
    }

    void aHeatMapWithACentreRunsFromOrangeToBlue()
    {
        Chart chart = heatMap();
        chart.heatMap = HeatMap{{"Error", "%"}, {{-10, 0}, {10, 40}}, 0, {{"", "As predicted"}}};
        QCOMPARE(rangeOf(*chart.heatMap), (Range{-40, 40}));
        const Drawing drawing(chart);
        const auto blueness = [&](double x, double y) {
            const QColor shade =
                drawing.image.pixelColor(drawing.layout.toPixel(x + 0.3, y + 0.3).toPoint());
            return shade.blue() - shade.red();
        };
        QVERIFY(blueness(0, 0) < -20);
        QVERIFY(std::abs(blueness(1, 0)) < 5);
        QVERIFY(blueness(0, 1) > 20);
        QVERIFY(blueness(1, 1) > 3 * blueness(0, 1));
        QCOMPARE(describe(chart, {0, 1}).last(), "As predicted");
        QCOMPARE(describe(chart, {1, 1}).size(), 3);
    }

    void aCrowdedHeatMapNamesEveryRowAndColumn()
    {
        Chart chart{.title = "Crowded", .heatMap = HeatMap{}};
        for (int index = 0; index < 32; ++index) {
            chart.x.categories.push_back("salamander " + std::to_string(index));
            chart.heatMap->rows.emplace_back(32, index);
        }
        chart.y = chart.x;
        const ChartLayout layout = layOut(chart, {0, 0, 560, 560}, QApplication::font());
        QCOMPARE(layout.xTicks.size(), 32U);
        QCOMPARE(layout.yTicks.size(), 32U);
        QCOMPARE(layout.xTicks.back().label, "salamander 31");
    }

    void aNarrowChartNamesEveryCategoryAndItsAxis()
    {
        Chart chart = lineAndDots();
        chart.x = {"The kind that felled the soundsystem", "species"};
        chart.x.categories.assign(10, "dormouse");
        const ChartLayout layout = layOut(chart, {0, 0, 290, 170}, QApplication::font());
        QVERIFY(layout.plot.width() < 240);
        QCOMPARE(layout.xTicks.size(), 10U);
        QCOMPARE(layout.xTitle, "The kind that felled the soundsystem (species)");
    }

    void namesStayTextInAVectorFile()
    {
        for (const bool categories : {false, true}) {
            Chart chart = lineAndDots();
            chart.title = "</title><script>";
            chart.x.categories.resize(categories ? 2 : 0, "<i>a</i>");
            const QByteArray svg = exportChart(chart, {ChartFormat::Svg});
            const QStringList texts = textsIn(svg);
            for (const char* text :
                 {"</title><script>", "<b>line</b> & co", "Time (minutes)", "Power (F)"}) {
                QVERIFY2(texts.contains(text), text);
            }
            QCOMPARE(texts.contains("<i>a</i>"), categories);
            QVERIFY(!svg.contains("<image"));
        }
    }

    void filesAreDrawnAtTheChosenSize()
    {
        const QByteArray png = exportChart(lineAndDots(), {ChartFormat::Png, {500, 200}, 2});
        QCOMPARE(QImage::fromData(png).size(), QSize(1000, 400));

        const QByteArray pdf = exportChart(lineAndDots(), {ChartFormat::Pdf, {960, 480}});
        QVERIFY(pdf.contains("/MediaBox [0 0 720.000000 360.000000]"));
        QVERIFY(pdf.contains("/FontDescriptor") && !pdf.contains("/Subtype /Image"));
    }

    void anEmptyChartSaysSo()
    {
        QVERIFY(textsIn(exportChart({}, {ChartFormat::Svg})).contains("No values to show"));
    }

    void aCrowdedLegendKeepsOffThePlotAndCountsTheRest()
    {
        Chart chart = lineAndDots();
        chart.legend.assign(32, {"A preset with a very long name indeed"});
        const ChartLayout layout = layOut(chart, {0, 0, 310, 200}, QApplication::font());
        for (const ChartLegendItem& item : layout.legend.items) {
            QVERIFY(item.box.bottom() < layout.plot.top() && item.box.right() <= 311);
        }
        QCOMPARE(layout.legend.items.back().text,
                 QString("+%1 more").arg(33 - layout.legend.items.size()));
        QVERIFY(layout.plot.height() > 90);
    }

    void anyChartIsDrawnInsideItsRectangle()
    {
        QVERIFY(rc::check([] {
            Drawing drawing(randomChart());
            QPainter(&drawing.image).fillRect(area.adjusted(-1, -1, 1, 1), Qt::white);
            QImage blank = drawing.image;
            blank.fill(Qt::white);
            RC_ASSERT(drawing.image == blank);
        }));
    }
};

SOUNDCHECK_TEST(ChartPainterTest)
#include "chart_painter_test.moc"
