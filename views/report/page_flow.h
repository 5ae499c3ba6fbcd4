#pragma once

#include <QColor>
#include <QFont>
#include <QRectF>
#include <QStringList>

#include <memory>
#include <span>
#include <vector>

class QPicture;

// A document as a column of strips, which is all that pagination needs to know. QTextDocument
// would lay out pages too, but it cannot keep a heading with what follows, or a short table whole.
namespace soundcheck {

/// A4 less its margins, in pixels at 96 to the inch.
constexpr int pageTextWidth = 682;
constexpr int pageTextHeight = 995;

struct TextStyle {
    QFont font;
    QColor colour;
    double lineHeight = 0;
};

/// Something that is never cut: a line of text, a line of a table's row, a figure.
/// Places are measured from its top left corner.
struct Strip {
    struct Fill {
        QRectF area;
        QColor colour;
    };

    struct Text {
        double left = 0;
        QString words;
        TextStyle style;
    };

    double height = 0;
    double spaceAbove = 0; ///< Dropped at the top of a page.
    bool keepWithNext = false;
    std::vector<Fill> fills;
    std::vector<Text> texts;
    const QPicture* picture = nullptr;
    /// What goes above it if it starts a page: its table's header.
    std::shared_ptr<const std::vector<Strip>> runningHead;
};

using Strips = std::vector<Strip>;

struct PlacedStrip {
    const Strip* strip = nullptr;
    double top = 0;
};

using Page = std::vector<PlacedStrip>;

/// The text broken into lines no wider than `width`, inside a word if there is no other way.
QStringList brokenLines(std::string_view text, const QFont& font, double width);
double lineWidth(const QString& line, const QFont& font);

double heightOf(std::span<const Strip> strips);
/// A short run of strips stays on one page. A long one keeps its first and last few together.
void holdTogether(std::span<Strip> strips);

/// Strips kept together move to the next page as one, unless no page could hold them.
std::vector<Page> paginate(const Strips& strips, double pageHeight);

} // namespace soundcheck
