#include "views/help/page_view.h"

#include "views/help/page_style.h"
#include "views/theme/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QEvent>
#include <QImageReader>
#include <QScrollBar>
#include <QTextBlock>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int settleMs = 80;
constexpr int leastPictureWidth = 100;
constexpr int mostMarksOfAWord = 200;

} // namespace

PageView::PageView(QString folder, QWidget* parent)
    : QTextBrowser(parent),
      m_folder(std::move(folder))
{
    setObjectName("manualPage");
    setAccessibleName("Page of the manual");
    setOpenLinks(false);
    // So that the room for pictures does not depend on the page.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    m_rewriteSoon.setSingleShot(true);
    m_rewriteSoon.setInterval(settleMs);
    connect(&m_rewriteSoon, &QTimer::timeout, this, &PageView::rewriteInPlace);
}

void PageView::setPage(const QString& markdown, const QString& marked)
{
    m_markdown = markdown;
    m_marked = marked;
    rewrite();
    setScrolled(0);
}

void PageView::scrollToSection(const QString& anchor)
{
    scrollToAnchor(anchor);
    const int top = cursorForPosition({0, 0}).position();
    std::optional<QTextCursor> first;
    for (const ExtraSelection& mark : extraSelections()) {
        if (mark.cursor.position() >= top && (!first || mark.cursor < *first)) {
            first = mark.cursor;
        }
    }
    if (first && cursorRect(*first).bottom() > viewport()->height()) {
        setScrolled(scrolled() + cursorRect(*first).top() - viewport()->height() / 2);
    }
}

int PageView::scrolled() const
{
    return verticalScrollBar()->value();
}

void PageView::setScrolled(int pixels)
{
    // The bar's range grows only as the page is laid out, a little at a time.
    if (pixels > verticalScrollBar()->maximum()) {
        verticalScrollBar()->setMaximum(document()->size().toSize().height() -
                                        viewport()->height());
    }
    verticalScrollBar()->setValue(pixels);
}

/// A picture is read only when it is first painted, and is smoothed to the width in its query.
QVariant PageView::loadResource(int /*type*/, const QUrl& name)
{
    const QImage picture(m_folder + '/' + name.path());
    if (picture.isNull()) {
        return {};
    }
    return QPixmap::fromImage(picture.scaledToWidth(
        qRound(name.query().toInt() * devicePixelRatioF()), Qt::SmoothTransformation));
}

void PageView::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && m_page != nullptr) {
        m_rewriteSoon.start();
    }
}

void PageView::resizeEvent(QResizeEvent* event)
{
    QTextBrowser::resizeEvent(event);
    if (m_picturesFitted != 0 && m_picturesFitted != roomForPictures()) {
        m_rewriteSoon.start();
    }
}

void PageView::rewrite()
{
    m_rewriteSoon.stop();
    // It is written before it is shown, or each change of style would lay it out again.
    auto* page = new QTextDocument(this);
    page->setDefaultFont(font());
    writePage(*page, m_markdown, Theme::current());
    fitPictures(*page);
    setExtraSelections({});
    setDocument(page);
    if (QTextDocument* old = std::exchange(m_page, page)) {
        // Later, since a click on one of its links may still be on its way up.
        old->deleteLater();
    }
    markWords();
}

void PageView::rewriteInPlace()
{
    const int top = cursorForPosition({0, 0}).position();
    const bool atTop = scrolled() == 0;
    rewrite();
    const QRectF block = m_page->documentLayout()->blockBoundingRect(m_page->findBlock(top));
    setScrolled(atTop ? 0 : qRound(block.top()));
}

void PageView::fitPictures(QTextDocument& page)
{
    m_picturesFitted = 0;
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            QTextImageFormat picture = range.format.toImageFormat();
            const QSize size =
                picture.isValid() ? QImageReader(m_folder + '/' + picture.name()).size() : QSize();
            if (size.isEmpty()) {
                continue;
            }
            m_picturesFitted = roomForPictures();
            const int indent = block.textList() != nullptr ? qRound(page.indentWidth()) : 0;
            const int width = std::min(size.width(), m_picturesFitted - indent);
            picture.setName(QString("%1?%2").arg(picture.name()).arg(width));
            picture.setWidth(width);
            picture.setHeight(qRound(1.0 * width * size.height() / size.width()));
            QTextCursor cursor(&page);
            cursor.setPosition(block.position() + range.start);
            cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
            cursor.setCharFormat(picture);
        }
    }
}

void PageView::markWords()
{
    QColor wash = Theme::current().warning;
    wash.setAlphaF(0.3F);
    QTextCharFormat format;
    format.setBackground(wash);
    QList<ExtraSelection> marks;
    for (const QString& word : m_marked.split(' ', Qt::SkipEmptyParts)) {
        // One letter would be found in most words.
        const auto flags =
            QTextDocument::FindFlags().setFlag(QTextDocument::FindWholeWords, word.size() == 1);
        QTextCursor found = m_page->find(word, 0, flags);
        for (int count = 0; !found.isNull() && count < mostMarksOfAWord; ++count) {
            marks.append({found, format});
            found = m_page->find(word, found, flags);
        }
    }
    setExtraSelections(marks);
}

int PageView::roomForPictures() const
{
    constexpr int margins = 46;
    return std::max(leastPictureWidth, viewport()->width() - margins);
}

} // namespace soundcheck
