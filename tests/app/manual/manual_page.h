#pragma once

#include <QStringList>

#include <vector>

namespace soundcheck {

struct CodeBlock {
    QString language; ///< Empty for an indented block.
    QStringList lines;
    QStringList introduction; ///< The inline code of the paragraph before it.
};

/// A page of the manual, as Qt's Markdown reader sees it.
struct WrittenPage {
    QString path;        ///< From the repository's root: "docs/goals.md".
    QStringList anchors; ///< Of its headings, as GitHub spells them.
    QStringList links;
    QStringList pictures;
    QStringList inlineCode;
    std::vector<CodeBlock> blocks;

    /// What a link or a picture points to, from the repository's root and without its anchor.
    QString resolve(const QString& target) const;
    /// The lines of its code blocks that use Soundcheck, with continued lines joined and comments
    /// cut. A here-document is one command.
    QStringList commands() const;
};

/// README.md, then every page in docs.
const std::vector<WrittenPage>& manualPages();
/// Null if there is no such page.
const WrittenPage* findManualPage(const QString& path);

QString inRepository(const QString& path);
/// Empty if the file cannot be read.
QByteArray bytesOfFile(const QString& path);

} // namespace soundcheck
