#include "views/charts/chart_export.h"

#include "model/report/chart_table.h"
#include "model/report/text/text_renderer.h"
#include "views/charts/chart_layout.h"
#include "views/charts/chart_painter.h"
#include "views/report/svg_canvas.h"

#include <QApplication>
#include <QBuffer>
#include <QClipboard>
#include <QMimeData>
#include <QPainter>
#include <QPdfWriter>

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

void writePng(QIODevice& file, const Chart& chart, const ChartExport& options)
{
    QImage image(options.size * options.density, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    image.setDevicePixelRatio(options.density);
    QPainter painter(&image);
    paintPage(painter, chart, options);
    painter.end();
    image.save(&file, "PNG");
}

void writeSvg(QIODevice& file, const Chart& chart, const ChartExport& options)
{
    const std::string svg = drawSvg({options.size, chart.title, "chart"},
                                    [&](QPainter& painter) { paintPage(painter, chart, options); });
    file.write(QByteArray::fromStdString(svg));
}

void writePdf(QIODevice& file, const Chart& chart, const ChartExport& options)
{
    QPdfWriter pdf(&file);
    pdf.setResolution(dotsPerInch);
    pdf.setTitle(QString::fromStdString(chart.title));
    const QSizeF inches = QSizeF(options.size) / dotsPerInch;
    pdf.setPageSize(QPageSize(inches, QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    QPainter painter(&pdf);
    paintPage(painter, chart, options);
}

} // namespace

QByteArray exportChart(const Chart& chart, const ChartExport& options)
{
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    switch (options.format) {
    case ChartFormat::Png:
        writePng(file, chart, options);
        break;
    case ChartFormat::Svg:
        writeSvg(file, chart, options);
        break;
    case ChartFormat::Pdf:
        writePdf(file, chart, options);
        break;
    case ChartFormat::Csv:
        file.write(QByteArray::fromStdString(renderCsv(chartTable(chart))));
        break;
    }
    return file.data();
}

void copyChart(const Chart& chart, const ChartExport& options)
{
    const QByteArray bytes = exportChart(chart, options);
    auto* data = new QMimeData;
    data->setData(chartFormats.at(static_cast<std::size_t>(options.format)).mimeType, bytes);
    if (options.format == ChartFormat::Png) {
        data->setImageData(QImage::fromData(bytes));
    } else if (options.format != ChartFormat::Pdf) {
        data->setText(QString::fromUtf8(bytes));
    }
    QApplication::clipboard()->setMimeData(data);
}

} // namespace soundcheck
