#include "views/charts/chart_export.h"

#include "model/report/chart_table.h"
#include "model/report/text/text_renderer.h"
#include "views/charts/chart_layout.h"
#include "views/charts/chart_painter.h"
#include "views/svg/svg_canvas.h"

#include <QApplication>
#include <QBuffer>
#include <QClipboard>
#include <QMimeData>
#include <QPainter>
#include <QPdfWriter>
#include <QPicture>

namespace soundcheck {
namespace {

constexpr int dotsPerInch = 96;
constexpr int margin = 12;

void paintPage(QPainter& painter, const Chart& chart, const ChartExport& options)
{
    const Theme& theme = options.dark ? Theme::night() : Theme::light();
    const QRect page({}, options.size);
    const QRect area = page.adjusted(margin, margin, -margin, -margin);
    const ChartLayout layout = layOut(chart, area, QApplication::font(), {.zoom = options.zoom});
    painter.fillRect(page, theme.card);
    paintChart(painter, layout, chart, theme);
}

QPicture pictureOf(const Chart& chart, const ChartExport& options)
{
    QPicture picture;
    QPainter painter(&picture);
    paintPage(painter, chart, options);
    painter.end();
    return picture;
}

QImage bitmapOf(const QPicture& picture, const ChartExport& options)
{
    QImage image(options.size * options.density, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    // A picture scales itself by the device's resolution.
    painter.scale(1.0 * options.density * picture.logicalDpiX() / image.logicalDpiX(),
                  1.0 * options.density * picture.logicalDpiY() / image.logicalDpiY());
    painter.drawPicture(0, 0, picture);
    painter.end();
    return image;
}

QByteArray pngOf(const QImage& image)
{
    QBuffer file;
    image.save(&file, "PNG");
    return file.data();
}

QByteArray svgOf(const Chart& chart, const ChartExport& options)
{
    return QByteArray::fromStdString(
        drawSvg({options.size, chart.title, "chart"},
                [&](QPainter& painter) { paintPage(painter, chart, options); }));
}

QByteArray pdfOf(const Chart& chart, const ChartExport& options)
{
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&file);
    pdf.setResolution(dotsPerInch);
    pdf.setTitle(QString::fromStdString(chart.title));
    const QSizeF inches = QSizeF(options.size) / dotsPerInch;
    pdf.setPageSize(QPageSize(inches, QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    QPainter painter(&pdf);
    paintPage(painter, chart, options);
    painter.end();
    return file.data();
}

} // namespace

std::function<QByteArray()> beginChartExport(const Chart& chart, const ChartExport& options)
{
    QByteArray bytes;
    switch (options.format) {
    case ChartFormat::Png:
        return [picture = pictureOf(chart, options), options] {
            return pngOf(bitmapOf(picture, options));
        };
    case ChartFormat::Svg:
        bytes = svgOf(chart, options);
        break;
    case ChartFormat::Pdf:
        bytes = pdfOf(chart, options);
        break;
    case ChartFormat::Csv:
        bytes = QByteArray::fromStdString(renderCsv(chartTable(chart)));
        bytes.prepend(QByteArrayView(csvFileMark(bytes.toStdString())));
        break;
    }
    return [bytes] { return bytes; };
}

QByteArray exportChart(const Chart& chart, const ChartExport& options)
{
    return beginChartExport(chart, options)();
}

void copyChart(const Chart& chart, const ChartExport& options)
{
    if (options.format == ChartFormat::Png) {
        // The clipboard packs it only when it is pasted.
        QApplication::clipboard()->setImage(bitmapOf(pictureOf(chart, options), options));
        return;
    }
    const QByteArray bytes = exportChart(chart, options);
    auto* data = new QMimeData;
    data->setData(chartFormats.at(static_cast<std::size_t>(options.format)).mimeType, bytes);
    if (options.format != ChartFormat::Pdf) {
        data->setText(QString::fromUtf8(bytes));
    }
    QApplication::clipboard()->setMimeData(data);
}

} // namespace soundcheck
