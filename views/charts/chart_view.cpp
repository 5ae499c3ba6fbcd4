#include "views/charts/chart_view.h"

#include "views/charts/chart_export_dialog.h"
#include "views/charts/chart_painter.h"
#include "views/help/glossary.h"
#include "views/parts/small_parts.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>
#include <QToolButton>

namespace soundcheck {
namespace {

constexpr int buttonHeight = 20;
constexpr int menuButtonWidth = 24;

bool sameAxis(const Axis& a, const Axis& b)
{
    return a.name == b.name && a.unit == b.unit && a.categories == b.categories;
}

bool overlap(Range a, Range b)
{
    return a.low < b.high && b.low < a.high;
}

ChartKeeper* keeperAbove(QWidget* widget)
{
    while (widget != nullptr && dynamic_cast<ChartKeeper*>(widget) == nullptr) {
        widget = widget->parentWidget();
    }
    return dynamic_cast<ChartKeeper*>(widget);
}

QToolButton* makeButton(QWidget* parent, const char* name, const QString& text, const QString& help)
{
    auto* button = new QToolButton(parent);
    button->setObjectName(name);
    button->setText(text);
    button->setAccessibleName(help);
    button->setToolTip(help);
    button->setFocusPolicy(Qt::TabFocus);
    button->setProperty("onChart", true);
    return button;
}

} // namespace

ChartView::ChartView(QWidget* parent)
    : QWidget(parent),
      m_menu(new QMenu(this)),
      m_menuButton(makeButton(this, "chartMenu", "•••", "Copy, save or zoom this chart")),
      m_resetButton(makeButton(this, "chartResetZoom", "Reset zoom", "Show the whole chart"))
{
    // A click must not take the arrow keys away from the timeline.
    setFocusPolicy(Qt::TabFocus);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName("Chart");
    makeMenu();
    m_menuButton->setMenu(m_menu);
    m_menuButton->setPopupMode(QToolButton::InstantPopup);
    m_resetButton->hide();
    connect(m_resetButton, &QToolButton::clicked, this, &ChartView::resetZoom);
}

void ChartView::setChart(Chart chart)
{
    if (m_zoom) {
        const Viewport whole = wholeView(chart);
        if (!sameAxis(chart.x, m_chart.x) || !sameAxis(chart.y, m_chart.y) ||
            !overlap(whole.x, m_zoom->x) || !overlap(whole.y, m_zoom->y)) {
            resetZoom();
        }
    }
    hover(std::nullopt, {});
    m_chart = std::move(chart);
    m_highlighted = pickByTag(m_chart, m_highlightedTag);
    const QString title = QString::fromStdString(m_chart.title);
    if (title != accessibleName()) {
        setAccessibleName(title.isEmpty() ? "Chart" : title);
        setAccessibleDescription(
            "Arrow keys walk the points and Enter picks one. Plus and minus zoom. " +
            termsDescription(title, this));
    }
    invalidate();
}

const ChartLayout& ChartView::chartLayout() const
{
    if (!m_layout || m_layout->area != rect()) {
        m_layout = layOut(
            m_chart, rect(), font(),
            {m_zoom, menuButtonWidth + 4, m_namesPresets, m_titleButton != nullptr ? " ▾" : ""});
    }
    return *m_layout;
}

void ChartView::leavePresetsOutOfLegend()
{
    m_namesPresets = false;
    invalidate();
}

void ChartView::offerChoices(const QString& name, const std::function<void(QMenu*)>& fill)
{
    m_titleButton = makeButton(this, "chartChoice", {}, name);
    m_titleButton->setStyleSheet("background: transparent");
    m_titleButton->setCursor(Qt::PointingHandCursor);
    m_titleButton->setPopupMode(QToolButton::InstantPopup);
    m_titleButton->setMenu(new QMenu(m_titleButton));
    fillWhenShown(m_titleButton->menu(), fill);
    setTabOrder(this, m_titleButton);
    invalidate();
}

void ChartView::setCursorX(std::optional<double> x)
{
    const QRect before = isVisible() ? cursorStrip() : QRect();
    m_cursorX = x;
    if (const QRect after = isVisible() ? cursorStrip() : QRect(); after != before) {
        update(QRegion(before) + after);
    }
}

void ChartView::setHighlightedTag(std::int64_t tag)
{
    m_highlightedTag = tag;
    m_highlighted = pickByTag(m_chart, tag);
    update();
}

void ChartView::setStale(bool stale)
{
    if (std::exchange(m_stale, stale) != stale) {
        update();
    }
}

void ChartView::resetZoom()
{
    m_zoom.reset();
    m_resetButton->hide();
    invalidate();
}

bool ChartView::event(QEvent* event)
{
    switch (event->type()) {
    case QEvent::PaletteChange:
    case QEvent::FontChange:
        invalidate();
        break;
    case QEvent::Leave:
    case QEvent::FocusOut:
        hover(std::nullopt, {});
        break;
    case QEvent::ToolTip:
        explainLabels(*static_cast<QHelpEvent*>(event));
        return true;
    case QEvent::ShortcutOverride:
        if (actionFor(*static_cast<QKeyEvent*>(event))) {
            event->accept();
            return true;
        }
        break;
    default:
        break;
    }
    return QWidget::event(event);
}

void ChartView::paintEvent(QPaintEvent*)
{
    if (m_picture.size() != size() * devicePixelRatioF()) {
        redraw();
    }
    QPainter painter(this);
    painter.setOpacity(m_stale ? staleOpacity : 1);
    painter.drawPixmap(0, 0, m_picture);
    painter.setOpacity(1);
    paintOverlay(painter);
}

void ChartView::resizeEvent(QResizeEvent*)
{
    placeButtons();
}

void ChartView::contextMenuEvent(QContextMenuEvent* event)
{
    m_menu->popup(event->globalPos());
}

void ChartView::makeMenu()
{
    const auto add = [this](const char* name, const QString& text, auto act) {
        QAction* action = m_menu->addAction(text, this, act);
        action->setObjectName(name);
        return action;
    };
    add("copyPicture", "&Copy picture\tCtrl+C", [this] { copyChart(m_chart, exportOptions()); });
    add("copyData", "Copy &data", [this] { copyChart(m_chart, {.format = ChartFormat::Csv}); });
    add("exportChart", "Copy or &save as PNG, SVG, PDF or CSV…", [this] { openExportDialog(); });
    QAction* keep = add("keepChart", "&Add to the report", [this] {
        if (ChartKeeper* keeper = keeperAbove(this)) {
            keeper->keepChart(m_chart);
        }
    });
    m_menu->addSeparator();
    add("zoomIn", "Zoom &in\t+", [this] { zoomByKey(0.5); });
    QAction* out = add("zoomOut", "Zoom &out\t−", [this] { zoomByKey(2); });
    QAction* reset = add("resetZoom", "&Reset zoom\t0", [this] { resetZoom(); });
    connect(m_menu, &QMenu::aboutToShow, this, [this, out, reset, keep] {
        keep->setVisible(keeperAbove(this) != nullptr);
        out->setEnabled(isZoomed());
        reset->setEnabled(isZoomed());
    });
}

void ChartView::placeButtons()
{
    const int resetWidth = m_resetButton->sizeHint().width();
    m_menuButton->setGeometry(width() - menuButtonWidth, 0, menuButtonWidth, buttonHeight);
    m_resetButton->setGeometry(width() - resetWidth, height() - buttonHeight + 4, resetWidth,
                               buttonHeight - 4);
}

void ChartView::invalidate()
{
    m_layout.reset();
    m_picture = {};
    update();
}

void ChartView::redraw()
{
    m_picture = QPixmap(size() * devicePixelRatioF());
    m_picture.setDevicePixelRatio(devicePixelRatioF());
    m_picture.fill(Qt::transparent);
    QPainter painter(&m_picture);
    const ChartLayout& layout = chartLayout();
    paintChart(painter, layout, m_chart, Theme::current());
    if (m_titleButton != nullptr) {
        m_titleButton->setGeometry(
            QFontMetricsF(layout.titleFont)
                .boundingRect(layout.title, Qt::AlignVCenter, layout.titleText)
                .toAlignedRect());
    }
}

void ChartView::paintOverlay(QPainter& painter) const
{
    const Theme& theme = Theme::current();
    if (const QRect strip = cursorStrip(); !strip.isNull()) {
        painter.setPen(QPen(theme.text, 1, Qt::DashLine));
        painter.drawLine(strip.center().x(), strip.top(), strip.center().x(), strip.bottom() - 1);
    }
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(theme.accent);
        painter.drawRect(chartLayout().canvas());
    }
    painter.setRenderHint(QPainter::Antialiasing);
    const auto ring = [&](std::optional<Pick> pick, const QColor& fill) {
        const QPointF at = pick ? pixelOf(m_chart, chartLayout(), *pick) : QPointF();
        if (pick && QRectF(chartLayout().canvas()).contains(at)) {
            painter.setPen(QPen(theme.card, 4));
            painter.setBrush(Qt::NoBrush);
            painter.drawEllipse(at, 4.5, 4.5);
            painter.setPen(QPen(theme.accent, 2));
            painter.setBrush(fill);
            painter.drawEllipse(at, 4.5, 4.5);
        }
    };
    ring(m_highlighted, theme.text);
    ring(m_chart.heatMap && !hasFocus() ? std::nullopt : m_hovered, Qt::transparent);
    if (m_drag && m_drag->moved && !m_drag->pans && m_dragging != Dragging::Draws) {
        QColor wash = theme.accent;
        wash.setAlphaF(0.15F);
        painter.setPen(theme.accent);
        painter.setBrush(wash);
        painter.drawRect(QRectF(m_drag->start, m_drag->now).normalized() & chartLayout().plot);
    }
}

/// Null where there is no cursor in view.
QRect ChartView::cursorStrip() const
{
    if (!m_cursorX || !chartLayout().view.x.contains(*m_cursorX)) {
        return {};
    }
    const QRect plot = chartLayout().plot.toRect();
    return {qRound(chartLayout().toPixel(*m_cursorX, 0).x()) - 2, plot.top(), 5, plot.height() + 1};
}

ChartExport ChartView::exportOptions() const
{
    ChartExport options = m_export;
    options.format = ChartFormat::Png;
    options.zoom = m_zoom;
    return options;
}

void ChartView::openExportDialog()
{
    m_export.zoom = m_zoom;
    auto* dialog = new ChartExportDialog(m_chart, m_export, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { m_export = dialog->options(); });
    dialog->open();
}

} // namespace soundcheck
