#include "views/help/manual.h"

#include <QDir>
#include <QFile>
#include <QRegularExpression>

#include <algorithm>
#include <map>

namespace soundcheck {
namespace {

constexpr qsizetype longestWholePage = 30'000;
constexpr std::size_t mostHitsListed = 25;
constexpr qsizetype excerptLead = 50;
constexpr qsizetype excerptLength = 190;

QString textOfFile(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly | QIODevice::Text) ? QString::fromUtf8(file.readAll())
                                                            : QString();
}

/// Near enough for a heading or an excerpt.
QString withoutMarkup(QString markdown)
{
    static const QRegularExpression link(R"(!?\[([^\]]*)\]\([^)]*\))");
    static const QRegularExpression marks(R"(```\w*|[`*]|:?-{3,}:?)");
    return markdown.replace(link, "\\1").remove(marks).replace('|', ' ').simplified();
}

QString escaped(QString text)
{
    static const QRegularExpression punctuation(R"([!-/:-@\[-`{-~])");
    for (qsizetype at = text.indexOf(punctuation); at >= 0;
         at = text.indexOf(punctuation, at + 2)) {
        text.insert(at, '\\');
    }
    return text;
}

QString linkTo(const QString& text, const QUrl& place)
{
    return QString("[%1](<%2>)").arg(escaped(text), place.toString(QUrl::FullyEncoded));
}

std::vector<ManualSection> sectionsOf(QString markdown)
{
    static const QRegularExpression comment(R"(^<!--[\s\S]*?-->)",
                                            QRegularExpression::MultilineOption);
    static const QRegularExpression heading("^#{1,6} +(.*)");
    std::vector<ManualSection> sections;
    QStringList headings;
    bool inCode = false;
    for (const QString& line : markdown.remove(comment).trimmed().split('\n')) {
        inCode = inCode != line.trimmed().startsWith("```");
        const QRegularExpressionMatch match = heading.match(line);
        if (sections.empty() || (!inCode && match.hasMatch())) {
            headings << withoutMarkup(match.captured(1));
            sections.push_back({headings.back()});
        }
        sections.back().markdown.append(line).append('\n');
    }
    const QStringList anchors = anchorsOf(headings);
    for (qsizetype index = 0; index < anchors.size(); ++index) {
        sections[index].anchor = anchors[index];
    }
    return sections;
}

QString bodyOf(const ManualSection& section)
{
    return section.markdown.section('\n', 1);
}

/// One section between links to its neighbours. The first lists all the others.
QString partOf(const ManualPage& page, const QString& anchor)
{
    const auto link = [&](const ManualSection& section) {
        return linkTo(section.heading, manualPlace(page.file, section.anchor));
    };
    const auto& sections = page.sections;
    const auto shown = std::ranges::find(sections, anchor, &ManualSection::anchor);
    if (shown == sections.begin() || shown == sections.end()) {
        QString markdown = sections.front().markdown + '\n';
        for (auto section = sections.begin() + 1; section != sections.end(); ++section) {
            markdown += QString("- %1\n").arg(link(*section));
        }
        return markdown;
    }
    QString markdown = QString("%1\n\n%2\n").arg(link(sections.front()), shown->markdown);
    if (shown + 1 != sections.end()) {
        markdown += QString("Next: %1\n").arg(link(*(shown + 1)));
    }
    return markdown;
}

/// Zero unless the section has every word. A heading counts for most, and then the exact phrase.
int scoreOf(const ManualSection& section, const QString& phrase)
{
    constexpr qsizetype mostMentionsCounted = 5;
    const QStringList words = phrase.split(' ');
    const auto hasAll = [&](const QString& text) {
        return std::ranges::all_of(
            words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    if (phrase.isEmpty() || !hasAll(section.markdown)) {
        return 0;
    }
    const qsizetype mentions = section.markdown.count(phrase, Qt::CaseInsensitive);
    return 1 + static_cast<int>(std::min(mentions, mostMentionsCounted)) +
           (hasAll(section.heading) ? 10 : 0) +
           (section.heading.compare(phrase, Qt::CaseInsensitive) == 0 ? 10 : 0);
}

QString excerptOf(const ManualSection& section, const QString& phrase)
{
    const QString text = withoutMarkup(bodyOf(section));
    qsizetype at = text.indexOf(phrase, 0, Qt::CaseInsensitive);
    if (at < 0) {
        at = text.indexOf(phrase.section(' ', 0, 0), 0, Qt::CaseInsensitive);
    }
    const qsizetype from = at > excerptLead ? text.lastIndexOf(' ', at - excerptLead) + 1 : 0;
    const qsizetype to = text.indexOf(' ', from + excerptLength);
    return (from > 0 ? "… " : "") + (to < 0 ? text.mid(from) : text.mid(from, to - from) + " …");
}

} // namespace

Manual::Manual(QString folder) : m_folder(std::move(folder))
{
    static const QRegularExpression entry(R"(^\s*[-*] +\[([^\]]+)\]\(([^)#/]+\.md)\))",
                                          QRegularExpression::MultilineOption);
    add(contents, "Contents", {});
    for (const ManualSection& group : sectionsOf(textOfFile(m_folder + '/' + contents))) {
        for (const QRegularExpressionMatch& match : entry.globalMatch(group.markdown)) {
            add(match.captured(2), withoutMarkup(match.captured(1)), group.heading);
        }
    }
    for (const QString& file : QDir(m_folder).entryList({"*.md"}, QDir::Files, QDir::Name)) {
        add(file, {}, "More");
    }
}

void Manual::add(const QString& file, const QString& title, const QString& group)
{
    const QString markdown = page(file) == nullptr ? textOfFile(m_folder + '/' + file) : QString();
    if (!markdown.isEmpty()) {
        std::vector<ManualSection> sections = sectionsOf(markdown);
        const QString name = title.isEmpty() ? sections.front().heading : title;
        m_pages.push_back(
            {file, name, group, std::move(sections), markdown.size() > longestWholePage});
    }
}

const ManualPage* Manual::page(const QString& file) const
{
    const auto found = std::ranges::find(m_pages, file, &ManualPage::file);
    return found == m_pages.end() ? nullptr : &*found;
}

std::optional<QString> Manual::markdownAt(const QUrl& place) const
{
    if (place.path().isEmpty()) {
        return listOfHits(wordsAt(place));
    }
    if (place.path() == licence) {
        return "# Licence\n\n```\n" + textOfFile(QDir::cleanPath(m_folder + '/' + licence)) + "```";
    }
    const ManualPage* found = page(place.path());
    if (found == nullptr) {
        return std::nullopt;
    }
    if (found->isLong) {
        return partOf(*found, place.fragment());
    }
    QString markdown;
    for (const ManualSection& section : found->sections) {
        markdown += section.markdown;
    }
    return markdown;
}

std::vector<QUrl> Manual::search(const QString& words) const
{
    const QString phrase = words.simplified();
    std::multimap<int, QUrl, std::greater<>> byScore;
    for (const ManualPage& each : m_pages) {
        for (const ManualSection& section : each.sections) {
            if (const int score = scoreOf(section, phrase); score > 0 && each.file != contents) {
                byScore.emplace(score, manualPlace(each.file, section.anchor, phrase));
            }
        }
    }
    std::vector<QUrl> places;
    places.reserve(byScore.size());
    for (const auto& [score, place] : byScore) {
        places.push_back(place);
    }
    return places;
}

QString Manual::listOfHits(const QString& words) const
{
    std::vector<QUrl> hits = search(words);
    if (hits.empty()) {
        return QString("## Nothing found\n\nNo section has all of “%1”. Try fewer words.")
            .arg(escaped(words));
    }
    QString markdown =
        hits.size() > mostHitsListed
            ? QString("## The best %1 of %2 places").arg(mostHitsListed).arg(hits.size())
            : QString("## Found in %1 %2")
                  .arg(hits.size())
                  .arg(hits.size() == 1 ? "place" : "places");
    hits.resize(std::min(hits.size(), mostHitsListed));
    for (const QUrl& hit : hits) {
        const ManualPage& found = *page(hit.path());
        const auto section =
            std::ranges::find(found.sections, hit.fragment(), &ManualSection::anchor);
        const QString title = section == found.sections.begin()
                                  ? found.title
                                  : QString("%1 ▸ %2").arg(found.title, section->heading);
        markdown += QString("\n\n**%1**\\\n%2")
                        .arg(linkTo(title, hit), escaped(excerptOf(*section, words.simplified())));
    }
    return markdown;
}

QUrl manualPlace(const QString& file, const QString& anchor, const QString& words)
{
    QUrl place;
    place.setPath(file);
    if (!words.isEmpty()) {
        place.setQuery(QString::fromLatin1(QUrl::toPercentEncoding(words)));
    }
    if (!anchor.isEmpty()) {
        place.setFragment(anchor);
    }
    return place;
}

QString wordsAt(const QUrl& place)
{
    return place.query(QUrl::FullyDecoded);
}

QStringList anchorsOf(const QStringList& headings)
{
    static const QRegularExpression dropped(R"([^\p{L}\p{N} _-])");
    std::map<QString, int> uses;
    QStringList anchors;
    for (const QString& heading : headings) {
        const QString anchor = heading.toLower().remove(dropped).replace(' ', '-');
        const int earlier = uses[anchor]++;
        anchors << (earlier == 0 ? anchor : QString("%1-%2").arg(anchor).arg(earlier));
    }
    return anchors;
}

} // namespace soundcheck
