#pragma once

#include <QTextBrowser>
#include <QTimer>

namespace soundcheck {

/// Shows one Markdown page, with its pictures shrunk to fit. It follows no link itself.
class PageView : public QTextBrowser {
public:
    /// Pictures are looked for in `folder`.
    PageView(QString folder, QWidget* parent);

    /// Shows its top. Wherever it has any of the `marked` words, they are highlighted.
    void setPage(const QString& markdown, const QString& marked);
    /// To a heading, or as much further as brings the first marked word after it into view.
    void scrollToSection(const QString& anchor);
    int scrolled() const;
    void setScrolled(int pixels);

    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void rewrite();
    void rewriteInPlace();
    void fitPictures(QTextDocument& page);
    void markWords();
    int roomForPictures() const;

    QString m_folder;
    QString m_markdown;
    QString m_marked;
    QTextDocument* m_page = nullptr;
    int m_picturesFitted = 0; ///< The room that they were fitted to, or 0 if there are none.
    QTimer m_rewriteSoon;
};

} // namespace soundcheck
