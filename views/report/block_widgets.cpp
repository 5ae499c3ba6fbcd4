#include "views/report/block_widgets.h"

#include "model/report/text/plain_text.h"
#include "views/charts/chart_view.h"
#include "views/map/map_picture.h"
#include "views/report/figures.h"
#include "views/report/table_block.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QWheelEvent>

#include <map>

namespace soundcheck {
namespace {

constexpr int usualWidth = 820;

/// Every change to the page asks each label for its size again, and QLabel answers by setting its
/// whole text several times over. This one remembers.
class TextLabel : public QLabel {
public:
    QSize minimumSizeHint() const override { return {1, fontMetrics().height()}; }
    QSize sizeHint() const override { return {usualWidth, fontMetrics().height()}; }

    int heightForWidth(int width) const override
    {
        const auto [entry, isNew] = m_heights.try_emplace(width);
        if (isNew) {
            entry->second = QLabel::heightForWidth(width);
        }
        return entry->second;
    }

protected:
    void changeEvent(QEvent* event) override
    {
        if (event->type() == QEvent::FontChange) {
            m_heights.clear();
        }
        QLabel::changeEvent(event);
    }

private:
    mutable std::map<int, int> m_heights;
};

QLabel* textLabel(std::string_view text, const char* tone = "")
{
    auto* label = new TextLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(QString::fromStdString(printable(text)));
    label->setProperty("tone", tone);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QLabel* headingLabel(std::string_view text, int pixels)
{
    QLabel* label = textLabel(oneLine(text), "heading");
    QFont font = label->font();
    font.setPixelSize(pixels);
    label->setFont(font);
    return label;
}

QVBoxLayout* columnIn(QWidget* widget, int spacing)
{
    auto* column = new QVBoxLayout(widget);
    column->setContentsMargins({});
    column->setSpacing(spacing);
    return column;
}

/// A tinted box with a bar down its left side.
class Callout : public QWidget {
public:
    explicit Callout(QColor Theme::* bar) : m_bar(bar) { setContentsMargins(16, 10, 12, 10); }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        painter.fillRect(rect(), Theme::current().field);
        painter.fillRect(0, 0, 3, height(), Theme::current().*m_bar);
    }

private:
    QColor Theme::* m_bar;
};

/// Leaves the wheel to the page until the chart has been clicked or Ctrl is held.
class PageChart : public ChartView {
protected:
    void wheelEvent(QWheelEvent* event) override
    {
        if (hasFocus() || event->modifiers().testFlag(Qt::ControlModifier)) {
            ChartView::wheelEvent(event);
        } else {
            event->ignore();
        }
    }
};

class MapBlock : public QWidget {
public:
    explicit MapBlock(MapPicture picture) : m_picture(std::move(picture))
    {
        setObjectName("reportMap");
        setAccessibleName("Map. " + QString::fromStdString(m_picture.caption));
    }

    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override { return mapHeight(m_picture, width); }
    QSize sizeHint() const override { return {usualWidth, heightForWidth(usualWidth)}; }

protected:
    void changeEvent(QEvent*) override { m_drawn = {}; }

    void paintEvent(QPaintEvent*) override
    {
        if (const QSize pixels = size() * devicePixelRatioF(); m_drawn.size() != pixels) {
            m_drawn = QPixmap(pixels);
            m_drawn.setDevicePixelRatio(devicePixelRatioF());
            m_drawn.fill(Qt::transparent);
            QPainter painter(&m_drawn);
            painter.setFont(font());
            paintMapPicture(painter, rect(), m_picture, Theme::current(), m_picture.framing);
        }
        QPainter(this).drawPixmap(0, 0, m_drawn);
    }

private:
    MapPicture m_picture;
    QPixmap m_drawn; ///< So that scrolling does not draw the maps again.
};

struct BlockAdder {
    QVBoxLayout* column;

    void operator()(const Paragraph& paragraph) const
    {
        column->addWidget(textLabel(paragraph.text));
    }

    void operator()(const Bullets& bullets) const
    {
        for (const std::string& item : bullets.items) {
            auto* row = new QHBoxLayout;
            row->addWidget(new QLabel("•"), 0, Qt::AlignTop);
            row->addWidget(textLabel(item), 1);
            column->addLayout(row);
        }
    }

    void operator()(const Table& table) const
    {
        if (!table.title.empty()) {
            column->addWidget(textLabel(table.title, "heading"));
        }
        column->addWidget(new TableBlock(table));
    }

    void operator()(const Chart& chart) const
    {
        auto* view = new PageChart;
        view->setObjectName("reportChart");
        view->setFocusPolicy(Qt::StrongFocus);
        view->setFixedHeight(chartHeight(chart, usualWidth));
        view->setChart(chart);
        column->addWidget(view);
    }

    void operator()(const MapPicture& picture) const
    {
        column->addWidget(new MapBlock(picture));
        column->addWidget(textLabel(picture.caption, "muted"));
    }

    void operator()(const Command& command) const
    {
        QLabel* lines = textLabel(command.text);
        QFont font = lines->font();
        font.setFamilies({"DejaVu Sans Mono", "monospace"});
        font.setPixelSize(12);
        lines->setFont(font);

        auto* copy = new QPushButton("Copy");
        copy->setObjectName("copyCommand");
        copy->setAccessibleName("Copy the command");
        copy->setAutoDefault(false);
        QObject::connect(copy, &QPushButton::clicked, lines,
                         [lines] { QApplication::clipboard()->setText(lines->text() + '\n'); });

        auto* box = new Callout(&Theme::border);
        auto* row = new QHBoxLayout(box);
        row->setContentsMargins({});
        row->addWidget(lines, 1);
        row->addWidget(copy, 0, Qt::AlignTop);
        column->addWidget(box);
    }
};

} // namespace

QWidget* titleWidget(const std::string& title)
{
    QLabel* label = headingLabel(title, 22);
    label->setObjectName("reportTitle");
    return label;
}

QWidget* findingWidget(const std::string& finding)
{
    const auto [verdict, smallPrint] = partsOfFinding(finding);
    auto* box = new Callout(&Theme::accent);
    QVBoxLayout* column = columnIn(box, 4);
    column->addWidget(headingLabel(verdict, 15));
    if (!smallPrint.empty()) {
        column->addWidget(textLabel(smallPrint, "muted"));
    }
    return box;
}

QWidget* blockWidget(const Section& section, std::size_t block)
{
    auto* widget = new QWidget;
    QVBoxLayout* column = columnIn(widget, 6);
    if (block == 0 && !section.heading.empty()) {
        column->addSpacing(14);
        column->addWidget(headingLabel(section.heading, 17));
    }
    std::visit(BlockAdder{column}, section.blocks.at(block));
    return widget;
}

} // namespace soundcheck
