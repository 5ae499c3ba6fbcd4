#include "views/report/page_flow.h"

#include "model/report/text/plain_text.h"

#include <QFontMetricsF>
#include <QTextLayout>

namespace soundcheck {
namespace {

constexpr double tallestUnbroken = pageTextHeight / 3.0;
constexpr double leastAtABreak = 50;

class Paginator {
public:
    explicit Paginator(double pageHeight) : m_pageHeight(pageHeight) {}

    void addGroup(std::span<const Strip> group)
    {
        const double height = heightOf(group);
        if (m_used + height > m_pageHeight && height <= m_pageHeight) {
            turnPage(group.front());
        }
        for (const Strip& strip : group) {
            if (m_used + strip.spaceAbove + strip.height > m_pageHeight) {
                turnPage(strip);
            }
            place(strip);
        }
    }

    std::vector<Page> takePages() { return std::move(m_pages); }

private:
    void turnPage(const Strip& first)
    {
        if (m_pages.back().empty()) {
            return;
        }
        m_pages.emplace_back();
        m_used = 0;
        if (first.runningHead && heightOf(*first.runningHead) < m_pageHeight / 2) {
            for (const Strip& strip : *first.runningHead) {
                place(strip);
            }
        }
    }

    void place(const Strip& strip)
    {
        m_used += m_pages.back().empty() ? 0 : strip.spaceAbove;
        m_pages.back().push_back({&strip, m_used});
        m_used += strip.height;
    }

    double m_pageHeight;
    double m_used = 0;
    std::vector<Page> m_pages{Page()};
};

/// Counts strips from one end until they are too tall to look stranded.
template <typename Iterator>
Iterator pastLeastAtABreak(Iterator strip, const Iterator& end)
{
    for (double height = 0; strip != end && height < leastAtABreak; ++strip) {
        height += strip->height;
    }
    return strip;
}

} // namespace

QStringList brokenLines(std::string_view text, const QFont& font, double width)
{
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setUseDesignMetrics(true);
    QStringList lines;
    for (const std::string& paragraph : linesOf(text)) {
        QTextLayout layout(QString::fromStdString(paragraph), font);
        layout.setTextOption(option);
        layout.beginLayout();
        for (QTextLine line; (line = layout.createLine()).isValid();) {
            line.setLineWidth(width);
            QString words = layout.text().mid(line.textStart(), line.textLength());
            while (words.endsWith(' ')) {
                words.chop(1);
            }
            lines.push_back(words);
        }
        layout.endLayout();
    }
    return lines;
}

double lineWidth(const QString& line, const QFont& font)
{
    return QFontMetricsF(font).horizontalAdvance(line);
}

double heightOf(std::span<const Strip> strips)
{
    double height = 0;
    for (const Strip& strip : strips) {
        height += strip.spaceAbove + strip.height;
    }
    return height;
}

void holdTogether(std::span<Strip> strips)
{
    const bool whole = heightOf(strips) <= tallestUnbroken;
    const auto head = pastLeastAtABreak(strips.begin(), strips.end()) - strips.begin();
    const auto tail = pastLeastAtABreak(strips.rbegin(), strips.rend()) - strips.rbegin();
    for (std::ptrdiff_t next = 1; next < std::ssize(strips); ++next) {
        strips[next - 1].keepWithNext |= whole || next < head || next > std::ssize(strips) - tail;
    }
}

std::vector<Page> paginate(const Strips& strips, double pageHeight)
{
    Paginator paginator(pageHeight);
    auto first = strips.begin();
    for (auto strip = strips.begin(); strip != strips.end(); ++strip) {
        if (!strip->keepWithNext || strip + 1 == strips.end()) {
            paginator.addGroup({first, strip + 1});
            first = strip + 1;
        }
    }
    return paginator.takePages();
}

} // namespace soundcheck
