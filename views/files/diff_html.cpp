#include "views/files/diff_html.h"

#include "model/base/text.h"
#include "views/parts/html_text.h"
#include "views/theme/theme.h"

#include <cmath>

namespace soundcheck {
namespace {

/// The old line or the new, with its values picked out. The sign tells them apart without colour.
QString diffRow(const ChangedLine& line, bool isNew)
{
    const Theme& theme = Theme::current();
    const QColor ink = isNew ? theme.friendly : theme.enemy;
    // Mixed beforehand, since Qt paints a row's background again behind its text.
    const auto wash = [&](float share) {
        const auto mix = [&](float (QColor::*part)() const) {
            return std::lerp((theme.field.*part)(), (ink.*part)(), share);
        };
        return QColor::fromRgbF(mix(&QColor::redF), mix(&QColor::greenF), mix(&QColor::blueF))
            .name();
    };
    QString text;
    for (const ChangedLine::Piece& piece : line.pieces) {
        text += QString("%1<b style='background-color: %2'>%3</b>")
                    .arg(htmlText(piece.same), wash(0.4F),
                         htmlText(isNew ? piece.after : piece.before));
    }
    return QString("<tr style='background-color: %1'><td align='right' width='56' "
                   "style='color: %2; white-space: pre'>%3</td><td style=\"%4\">%5</td></tr>")
        .arg(wash(0.1F), theme.mutedText.name(), isNew ? "+" : QString::number(line.number) + "  −",
             codeStyle, text);
}

} // namespace

QString headingHtml(const std::string& text, const QColor& colour)
{
    return QString("<p style='margin: 12px 0 4px; font-weight: 600; color: %1'>%2</p>")
        .arg(colour.name(), htmlText(text));
}

QString listHtml(const std::string& title, const std::vector<std::string>& lines,
                 const QColor& colour)
{
    if (lines.empty()) {
        return {};
    }
    return headingHtml(title, colour) + "<p style='margin: 0'>" +
           htmlText(join(lines, "\n")).replace('\n', "<br>") + "</p>";
}

QString diffHtml(const std::string& path, const std::vector<ChangedLine>& lines)
{
    const Theme& theme = Theme::current();
    if (lines.empty()) {
        return headingHtml(path + " stays as it is", theme.mutedText);
    }
    QString html =
        headingHtml(path, theme.text) + "<table width='100%' cellspacing='0' cellpadding='3'>";
    for (const ChangedLine& line : lines) {
        html += diffRow(line, false) + diffRow(line, true);
    }
    return html + "</table>";
}

} // namespace soundcheck
