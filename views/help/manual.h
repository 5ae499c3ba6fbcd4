#pragma once

#include <QStringList>
#include <QUrl>

#include <optional>
#include <vector>

namespace soundcheck {

/// From one heading, of any level, to the next.
struct ManualSection {
    QString heading;
    QString anchor;
    QString markdown; ///< With its heading.
};

struct ManualPage {
    QString file; ///< "window.md"
    QString title;
    QString group; ///< The heading that the contents list it under.
    std::vector<ManualSection> sections;
    bool isLong = false; ///< Too slow to lay out whole, so it is shown a section at a time.
};

/// The Markdown pages of a folder, in the order of its README.md.
///
/// A place in it is a relative URL, as the pages' own links are: "window.md#keys". A query holds
/// words that were searched for, and with no path it is the list of what they found.
class Manual {
public:
    static constexpr const char* contents = "README.md";
    static constexpr const char* licence = "../LICENSE";

    explicit Manual(QString folder = ":/docs");

    const QString& folder() const { return m_folder; }
    const std::vector<ManualPage>& pages() const { return m_pages; }
    const ManualPage* page(const QString& file) const;

    /// What to show for a place. None if there is no such page.
    std::optional<QString> markdownAt(const QUrl& place) const;
    /// The sections that hold all the words, the best first.
    std::vector<QUrl> search(const QString& words) const;

private:
    void add(const QString& file, const QString& title, const QString& group);
    QString listOfHits(const QString& words) const;

    QString m_folder;
    std::vector<ManualPage> m_pages;
};

QUrl manualPlace(const QString& file, const QString& anchor = {}, const QString& words = {});
/// The words that were searched for, if any.
QString wordsAt(const QUrl& place);
/// What links call the headings of one page, by GitHub's rules.
QStringList anchorsOf(const QStringList& headings);

} // namespace soundcheck
