#include "tests/support/checks.h"
#include "tests/support/test_list.h"
#include "views/svg/svg_canvas.h"

#include <QPainter>

using namespace soundcheck;

namespace {

std::string svgOf(const std::function<void(QPainter&)>& paint)
{
    return drawSvg({QSize(100, 80), "A \"picture\"", "one"}, paint);
}

} // namespace

class SvgCanvasTest : public QObject {
    Q_OBJECT

private slots:
    void shapesAndPensFollowTheTransform()
    {
        const std::string svg = svgOf([](QPainter& painter) {
            painter.translate(10, 20);
            painter.scale(2, 2);
            painter.setPen(QPen(Qt::red, 1.5));
            painter.setBrush(QColor(0, 0, 255, 51));
            painter.drawEllipse(QPointF(5, 5), 3, 3);
        });
        QVERIFY_CONTAINS(svg, R"(<circle cx="20" cy="30" r="6"/>)");
        QVERIFY_CONTAINS(svg,
                         R"(fill="#0000ff" fill-opacity="0.2" stroke="#ff0000" stroke-width="3")");
    }

    void clipsUntilTheClipIsLifted()
    {
        const std::string svg = svgOf([](QPainter& painter) {
            painter.save();
            painter.setClipRect(QRectF(10, 10, 20, 20));
            painter.drawLine(QLineF(0, 0, 50, 50));
            painter.restore();
            painter.drawLine(QLineF(1, 2, 3, 4));
        });
        QVERIFY_CONTAINS(svg,
                         R"(<clipPath id="one-1"><path d="M10 10L30 10L30 30L10 30L10 10Z"/>)");
        const std::size_t start = svg.find("<g clip-path=\"url(#one-1)\">");
        const std::string clipped = svg.substr(start, svg.find("</g></g>", start) - start);
        QVERIFY_CONTAINS(clipped, "M0 0L50 50");
        QVERIFY_CONTAINS(svg.substr(start + clipped.size()), "M1 2L3 4");
    }

    void leavesOutWhatIsOffThePicture()
    {
        const std::string svg = svgOf([](QPainter& painter) { painter.drawLine(500, 0, 600, 9); });
        QVERIFY(svg.find("<path") == std::string::npos);
    }

    void textStaysText()
    {
        const std::string svg = svgOf([](QPainter& painter) { painter.drawText(5, 20, "<b>&"); });
        QVERIFY_CONTAINS(svg, ">&lt;b&gt;&amp;</text>");
        QVERIFY_CONTAINS(svg, R"(aria-label="A &quot;picture&quot;")");
    }
};

SOUNDCHECK_TEST(SvgCanvasTest)
#include "svg_canvas_test.moc"
