#include "views/help/page_style.h"

#include "views/help/manual.h"
#include "views/theme/theme.h"

#include <QFontDatabase>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextList>
#include <QTextTable>

#include <algorithm>
#include <array>

namespace soundcheck {
namespace {

constexpr int bodyPixels = 14;
constexpr int tablePixels = 13;
constexpr int codePixels = 12;
constexpr std::array headingPixels{24, 18, 15};
constexpr int bodyLineSpacing = 3;
constexpr int paragraphGap = 10;
constexpr int pageMargin = 22;

/// Qt joins an empty cell to the one before it, which would shift a table's columns.
QString withCellsFilled(const QString& markdown)
{
    static const QRegularExpression emptyCell(R"(\| *(?=\|))");
    QStringList lines = markdown.split('\n');
    for (QString& line : lines) {
        if (line.startsWith('|')) {
            line.replace(emptyCell, "| \u00a0 ");
        }
    }
    return lines.join('\n');
}

bool isCode(const QTextBlock& block)
{
    return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

QTextBlockFormat spacingOf(const QTextBlock& block, bool inTable, const Theme& theme)
{
    QTextBlockFormat format = block.blockFormat();
    const auto setGaps = [&format](int above, int below) {
        format.setTopMargin(above);
        format.setBottomMargin(below);
    };
    if (inTable) {
        setGaps(0, 0);
        if (!format.alignment().testFlag(Qt::AlignRight)) {
            format.setAlignment(Qt::AlignLeft);
        }
    } else if (format.headingLevel() > 0) {
        setGaps(2 * paragraphGap, paragraphGap);
    } else if (isCode(block)) {
        setGaps(isCode(block.previous()) ? 0 : paragraphGap,
                isCode(block.next()) ? 0 : paragraphGap);
        format.setNonBreakableLines(false);
        format.setLeftMargin(paragraphGap);
        format.setBackground(theme.window);
    } else {
        const int gap = block.textList() != nullptr ? paragraphGap / 2 : paragraphGap;
        setGaps(gap, gap);
        format.setLineHeight(bodyLineSpacing, QTextBlockFormat::LineDistanceHeight);
    }
    return format;
}

QTextCharFormat letteringOf(QTextCharFormat format, const QTextBlock& block, bool inTable,
                            const Theme& theme)
{
    static const QString codeFamily = QFontDatabase::systemFont(QFontDatabase::FixedFont).family();
    const int level = std::min<int>(block.blockFormat().headingLevel(), headingPixels.size());
    const bool code = isCode(block) || format.fontFixedPitch() ||
                      format.fontFamilies().toStringList().contains(codeFamily);
    int pixels = inTable ? tablePixels : bodyPixels;
    if (level > 0) {
        pixels = headingPixels.at(level - 1);
    } else if (code) {
        pixels = codePixels;
    }
    if (code) {
        format.setFontFamilies({codeFamily});
        format.setFontStyleHint(QFont::Monospace);
    }
    if (code && level == 0 && !isCode(block)) {
        format.setBackground(theme.window);
    }
    if (level > 0 || format.fontWeight() > QFont::Normal) {
        format.setFontWeight(QFont::DemiBold);
    }
    if (!format.anchorHref().isEmpty()) {
        format.setForeground(theme.accent);
        format.setFontUnderline(true);
    }
    format.clearProperty(QTextFormat::FontSizeAdjustment);
    format.clearProperty(QTextFormat::FontPointSize);
    format.setProperty(QTextFormat::FontPixelSize, pixels);
    return format;
}

void styleBlock(const QTextBlock& block, const Theme& theme)
{
    QTextCursor cursor(block);
    const bool inTable = cursor.currentTable() != nullptr;
    cursor.setBlockFormat(spacingOf(block, inTable, theme));
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        cursor.setPosition(block.position() + range.start);
        cursor.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
        cursor.setCharFormat(letteringOf(range.format, block, inTable, theme));
    }
}

QColor stripeOf(const Theme& theme)
{
    QColor stripe = theme.raised;
    stripe.setAlphaF(0.35F);
    return stripe;
}

void styleTable(QTextTable& table, const Theme& theme)
{
    QTextTableFormat format = table.format();
    format.setBorder(0);
    format.setCellSpacing(0);
    format.setCellPadding(5);
    format.setTopMargin(paragraphGap);
    format.setBottomMargin(paragraphGap);
    table.setFormat(format);
    // Stripes are far quicker to lay out and paint than ruled cells.
    for (int row = 0; row < table.rows(); row += 2) {
        for (int column = 0; column < table.columns(); ++column) {
            QTextTableCell cell = table.cellAt(row, column);
            QTextCharFormat stripe = cell.format();
            stripe.setBackground(row == 0 ? theme.raised : stripeOf(theme));
            cell.setFormat(stripe);
        }
    }
}

void anchorHeadings(const std::vector<QTextBlock>& headings)
{
    QStringList texts;
    for (const QTextBlock& heading : headings) {
        texts << heading.text();
    }
    const QStringList anchors = anchorsOf(texts);
    for (qsizetype index = 0; index < anchors.size(); ++index) {
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({anchors[index]});
        QTextCursor cursor(headings[index]);
        cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(anchor);
    }
}

} // namespace

void writePage(QTextDocument& document, const QString& markdown, const Theme& theme)
{
    document.setUndoRedoEnabled(false);
    document.setIndentWidth(pageMargin);
    document.setMarkdown(withCellsFilled(markdown),
                         {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    document.setDocumentMargin(pageMargin);

    std::vector<QTextBlock> headings;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        styleBlock(block, theme);
        if (block.blockFormat().headingLevel() > 0) {
            headings.push_back(block);
        }
    }
    anchorHeadings(headings);
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            styleTable(*table, theme);
        }
    }
}

} // namespace soundcheck
