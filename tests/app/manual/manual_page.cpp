#include "tests/app/manual/manual_page.h"

#include <QDir>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextDocument>

#include <algorithm>

namespace soundcheck {
namespace {

QString anchorOf(const QString& heading)
{
    static const QRegularExpression punctuation("[^\\w -]",
                                                QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

/// Adds a paragraph's links and pictures to the page, and returns its inline code.
QStringList readParagraph(const QTextBlock& paragraph, WrittenPage& page)
{
    QStringList code;
    for (auto part = paragraph.begin(); !part.atEnd(); ++part) {
        const QTextCharFormat format = part.fragment().charFormat();
        if (format.isImageFormat()) {
            page.pictures << format.toImageFormat().name();
        }
        if (!format.anchorHref().isEmpty()) {
            page.links << format.anchorHref();
        }
        if (format.fontFixedPitch()) {
            code << part.fragment().text();
        }
    }
    return code;
}

WrittenPage readPage(const QString& path)
{
    QTextDocument document;
    document.setMarkdown(QString::fromUtf8(bytesOfFile(inRepository(path))),
                         {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});

    WrittenPage page;
    page.path = path;
    QStringList lastCode;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        const QTextBlockFormat format = block.blockFormat();
        const QVariant language = format.property(QTextFormat::BlockCodeLanguage);
        if (!language.isValid()) {
            lastCode = readParagraph(block, page);
            page.inlineCode << lastCode;
            if (format.headingLevel() > 0) {
                page.anchors << anchorOf(block.text());
            }
            continue;
        }
        if (block.previous().blockFormat().property(QTextFormat::BlockCodeLanguage) != language) {
            page.blocks.push_back({language.toString(), {}, lastCode});
        }
        page.blocks.back().lines << block.text();
    }
    return page;
}

QStringList commandsIn(const CodeBlock& block)
{
    static const QRegularExpression continuation("\\s*\\\\\n\\s*");
    static const QRegularExpression statement("^cat > .*<<'END'\n(?s:.*?)\nEND$|^.+$",
                                              QRegularExpression::MultilineOption);
    static const QRegularExpression comment("\\s+# .*$");
    static const QRegularExpression usesSoundcheck(
        "(^|\\s|bin/)soundcheck(\\s|$)|\\.soundcheck\\b|packaging/cluster/|^cat > ");

    QStringList commands;
    const QString script = block.lines.join('\n').replace(continuation, " ");
    for (const QRegularExpressionMatch& match : statement.globalMatch(script)) {
        const QString command = match.captured().remove(comment).trimmed();
        if (command.contains(usesSoundcheck)) {
            commands << command;
        }
    }
    return commands;
}

} // namespace

QString WrittenPage::resolve(const QString& target) const
{
    const QString file = target.section('#', 0, 0);
    return file.isEmpty() ? path : QDir::cleanPath(QFileInfo(path).path() + '/' + file);
}

QStringList WrittenPage::commands() const
{
    QStringList all;
    for (const CodeBlock& block : blocks) {
        if (block.language != "cpp") {
            all << commandsIn(block);
        }
    }
    return all;
}

const std::vector<WrittenPage>& manualPages()
{
    static const std::vector<WrittenPage> pages = [] {
        std::vector<WrittenPage> all{readPage("README.md")};
        for (const QString& name : QDir(inRepository("docs")).entryList({"*.md"})) {
            all.push_back(readPage("docs/" + name));
        }
        return all;
    }();
    return pages;
}

const WrittenPage* findManualPage(const QString& path)
{
    const auto found = std::ranges::find(manualPages(), path, &WrittenPage::path);
    return found == manualPages().end() ? nullptr : &*found;
}

QString inRepository(const QString& path)
{
    return SOUNDCHECK_SOURCE_DIR "/" + path;
}

QByteArray bytesOfFile(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace soundcheck
