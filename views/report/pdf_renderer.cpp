#include "views/report/pdf_renderer.h"

#include "model/report/text/plain_text.h"
#include "views/report/figures.h"
#include "views/report/report_strips.h"

#include <QBuffer>
#include <QHashFunctions>
#include <QPainter>
#include <QPdfWriter>
#include <array>

namespace soundcheck {
namespace {

constexpr int dotsPerInch = 96;
constexpr QPointF textOrigin(56, 56);
constexpr double footerBaseline = pageTextHeight + 36;
/// Leaves room for a heading and a caption.
constexpr int tallestFigure = pageTextHeight - 160;

void paintPicture(QPainter& painter, const QPicture& picture)
{
    // Playback scales from the screen's resolution, which a recording takes for its own.
    painter.scale(static_cast<double>(picture.logicalDpiX()) / dotsPerInch,
                  static_cast<double>(picture.logicalDpiY()) / dotsPerInch);
    painter.drawPicture(0, 0, picture);
}

void paintStrip(QPainter& painter, const PlacedStrip& placed)
{
    painter.save();
    painter.translate(textOrigin + QPointF(0, placed.top));
    for (const Strip::Fill& fill : placed.strip->fills) {
        painter.fillRect(fill.area, fill.colour);
    }
    for (const auto& [left, words, style] : placed.strip->texts) {
        painter.setFont(style.font);
        painter.setPen(style.colour);
        const double baseline = style.lineHeight / 2 + style.font.pixelSize() * 0.35;
        painter.drawText(QPointF(left, baseline), words);
    }
    if (placed.strip->picture) {
        paintPicture(painter, *placed.strip->picture);
    }
    painter.restore();
}

void paintFooter(QPainter& painter, const QString& title, std::size_t page, std::size_t pageCount)
{
    const QFont font = reportFont(10);
    const QString number = QString("Page %1 of %2").arg(page).arg(pageCount);
    const double numberLeft = pageTextWidth - lineWidth(number, font);
    painter.setFont(font);
    painter.setPen(Theme::light().mutedText);
    painter.drawText(textOrigin + QPointF(0, footerBaseline),
                     QFontMetricsF(font).elidedText(title, Qt::ElideRight, numberLeft - 24));
    painter.drawText(textOrigin + QPointF(numberLeft, footerBaseline), number);
}

/// Qt writes the time and, from 6.8, a random id. Spaces take their place, so that every offset in
/// the file still holds.
std::string withoutStamps(std::string pdf)
{
    constexpr std::array<std::pair<std::string_view, char>, 7> stamps{{
        {"\n/CreationDate (", ')'},
        {"\n/ModDate (", ')'},
        {"\n/ID [", ']'},
        {" xmp:CreateDate=\"", '"'},
        {" xmp:ModifyDate=\"", '"'},
        {" xmp:MetadataDate=\"", '"'},
        {" xmpMM:DocumentID=\"", '"'},
    }};
    for (const auto& [opening, closing] : stamps) {
        if (const std::size_t start = pdf.find(opening); start != std::string::npos) {
            const std::size_t length = pdf.find(closing, start + opening.size()) - start;
            pdf.replace(start + 1, length, length, ' ');
        }
    }
    return pdf;
}

} // namespace

QPicture drawPdfFigure(const Block& figure)
{
    const int height = std::min(figureHeight(figure, pageTextWidth), tallestFigure);
    const QRect area(0, 0, pageTextWidth, height);
    QPicture picture;
    QPainter painter(&picture);
    paintFigure(painter, area, figure, Theme::light());
    painter.end();
    picture.setBoundingRect(area);
    return picture;
}

std::string renderPdf(const Report& report, const std::vector<QPicture>& drawings)
{
    const Strips strips = reportStrips(report, drawings);
    const std::vector<Page> pages = paginate(strips, pageTextHeight);
    const QString title = QString::fromStdString(oneLine(report.title));

    // Qt writes its fonts in the order of a hash table, which it otherwise seeds at random.
    QHashSeed::setDeterministicGlobalSeed();
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    QPdfWriter writer(&file);
    writer.setResolution(dotsPerInch);
    writer.setPageSize(QPageSize(QPageSize::A4));
    writer.setPageMargins({});
    writer.setTitle(title);
    writer.setCreator("Soundcheck");

    QPainter painter(&writer);
    for (std::size_t page = 0; page < pages.size(); ++page) {
        if (page > 0) {
            writer.newPage();
        }
        for (const PlacedStrip& placed : pages[page]) {
            paintStrip(painter, placed);
        }
        paintFooter(painter, title, page + 1, pages.size());
    }
    painter.end();
    return withoutStamps(file.data().toStdString());
}

} // namespace soundcheck
