#include "views/map/map_view.h"

#include "model/base/text.h"
#include "views/help/glossary.h"
#include "views/map/drawing.h"
#include "views/map/overlay_painter.h"
#include "views/map/shared_camera.h"
#include "views/parts/html_text.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>
#include <QToolTip>

namespace soundcheck {
namespace {

constexpr double cornerRadius = 8;
constexpr double dragThreshold = 4;
constexpr double keyPanPixels = 48;
constexpr double zoomPerNotch = 1.25;
constexpr double wheelNotch = 120;

QString toolTipOf(const Inspection& inspection)
{
    QString rows;
    for (const auto& [label, value] : inspection.facts) {
        rows += QString("<tr><td style='color:%1'>%2&nbsp;&nbsp;</td><td>%3</td></tr>")
                    .arg(Theme::current().mutedText.name(), htmlText(label), htmlText(value));
    }
    return QString("<nobr><b>%1</b></nobr><table style='white-space:pre'>%2</table>")
        .arg(htmlText(inspection.title), rows);
}

} // namespace

MapView::MapView(SharedCamera* camera, QWidget* parent) : QWidget(parent), m_camera(camera)
{
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleDescription("The arrow keys pan. Enter selects the next thing, and Escape none.");
    connect(camera, &SharedCamera::changed, this, qOverload<>(&QWidget::update));
    connect(camera, &SharedCamera::trackingBegan, this, [this] {
        m_follower = {};
        keepUp();
    });
}

void MapView::setName(const std::string& name, int colour)
{
    m_panel.name = name;
    m_panel.colour = colour;
    setAccessibleName("Map of " + QString::fromStdString(name));
    update();
}

void MapView::setLook(const Look& look)
{
    if (std::exchange(m_panel.look, look) != look) {
        m_painter = makeMapPainter(look, Caching::On);
        update();
    }
}

void MapView::setFrame(Frame frame)
{
    m_panel.frame = std::move(frame);
    keepUp();
    update();
}

void MapView::keepUp()
{
    if (const std::optional<Subject>& subject = m_camera->tracked()) {
        m_follower.see(frame(), *subject);
    }
}

void MapView::setInspect(std::function<Inspection(const Subject&)> inspect)
{
    m_inspect = std::move(inspect);
}

void MapView::setFallLayer(std::optional<FallLayer> layer)
{
    m_falls = std::move(layer);
    update();
}

void MapView::setStale(bool stale)
{
    m_stale = stale;
    update();
}

void MapView::setSelection(std::optional<Subject> subject)
{
    m_selection = subject;
    update();
}

Camera MapView::camera() const
{
    return m_follower.focus() ? m_camera->cameraOn(*m_follower.focus()) : m_camera->camera();
}

Projection MapView::projection() const
{
    return {camera(), rect()};
}

MapScene MapView::scene() const
{
    return {m_panel.frame, projection(), Theme::current()};
}

bool MapView::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), toolTipAt(help->pos()), this,
                           squareAround(help->pos(), 4).toRect());
        return true;
    }
    if (event->type() == QEvent::NativeGesture) {
        const auto* gesture = static_cast<QNativeGestureEvent*>(event);
        if (gesture->gestureType() == Qt::ZoomNativeGesture) {
            zoomAbout(gesture->position(), 1 + gesture->value());
            return true;
        }
    }
    return QWidget::event(event);
}

QString MapView::toolTipAt(QPointF pixel) const
{
    constexpr double headerBottom = 36;
    if (pixel.y() < headerBottom && !m_falls && !frame().readings.empty()) {
        return termsToolTip(QString::fromStdString(join(frame().readings, "\n")), this);
    }
    if (m_falls) {
        return QString::fromStdString(m_falls->describe(projection().toGround(pixel)));
    }
    const auto subject = frame().terrain ? m_painter->subjectAt(scene(), pixel) : std::nullopt;
    return subject && m_inspect ? toolTipOf(m_inspect(*subject)) : QString();
}

void MapView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    if (frame().terrain) {
        paintRun(painter);
    } else {
        painter.fillRect(rect(), Theme::current().card);
    }
    if (m_stale) {
        painter.fillRect(rect(), faded(Theme::current().window, 0.4));
    }
    paintEdge(painter);
}

void MapView::paintRun(QPainter& painter)
{
    const MapScene shown = scene();
    m_painter->paintGround(painter, shown);
    paintSmoothlyWithin(painter, rect());
    if (m_falls) {
        m_falls->paint(painter, shown, *m_painter);
    } else {
        m_painter->paintMarks(painter, shown, m_selection);
    }
    paintHeader(painter, shown,
                {m_panel.name, Theme::current().colour(m_panel.colour),
                 m_falls ? m_falls->readings() : frame().readings});
    paintScaleBar(painter, shown);
}

/// Rounds the corners by covering them, which is far cheaper than clipping to a path.
void MapView::paintEdge(QPainter& painter) const
{
    const Theme& theme = Theme::current();
    const QRectF whole = rect();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const QPointF corner :
         {whole.topLeft(), whole.topRight(), whole.bottomLeft(), whole.bottomRight()}) {
        const QPointF across(corner.x() > 0 ? -cornerRadius : cornerRadius, 0);
        const QPointF down(0, corner.y() > 0 ? -cornerRadius : cornerRadius);
        QPainterPath cover(corner);
        cover.lineTo(corner + across);
        cover.cubicTo(corner + across * 0.45, corner + down * 0.45, corner + down);
        painter.fillPath(cover, theme.window);
    }
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(QPen(theme.accent, 1));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(whole.adjusted(0.5, 0.5, -0.5, -0.5), cornerRadius, cornerRadius);
    }
}

void MapView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton || event->button() == Qt::MiddleButton) {
        m_heldAt = event->position();
    }
}

void MapView::mouseMoveEvent(QMouseEvent* event)
{
    if (m_heldAt && (m_dragging || pixelsBetween(*m_heldAt, event->position()) > dragThreshold)) {
        m_dragging = true;
        setCursor(Qt::ClosedHandCursor);
        pan(*m_heldAt - event->position());
        m_heldAt = event->position();
    }
}

void MapView::mouseReleaseEvent(QMouseEvent* event)
{
    const bool clicked = m_heldAt && !m_dragging && event->button() == Qt::LeftButton;
    m_heldAt.reset();
    m_dragging = false;
    unsetCursor();
    if (clicked && frame().terrain && !m_falls) {
        const std::optional<Subject> subject = m_painter->subjectAt(scene(), event->position());
        emit subjectChosen(subject == m_selection ? std::nullopt : subject);
    }
}

void MapView::mouseDoubleClickEvent(QMouseEvent* event)
{
    const auto subject = frame().terrain && !m_falls
                             ? m_painter->subjectAt(scene(), event->position())
                             : std::nullopt;
    if (subject && closeness() && placeOf(frame(), *subject)) {
        emit followRequested(*subject);
    } else {
        zoomAbout(event->position(), 2);
    }
}

void MapView::wheelEvent(QWheelEvent* event)
{
    if (const int turned = event->angleDelta().y(); turned != 0) {
        zoomAbout(event->position(), std::pow(zoomPerNotch, turned / wheelNotch));
    }
}

void MapView::keyPressEvent(QKeyEvent* event)
{
    switch (event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Right:
        pan({event->key() == Qt::Key_Left ? -keyPanPixels : keyPanPixels, 0});
        break;
    case Qt::Key_Up:
    case Qt::Key_Down:
        pan({0, event->key() == Qt::Key_Up ? -keyPanPixels : keyPanPixels});
        break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        chooseNextSubject(event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
        break;
    case Qt::Key_Escape:
        event->setAccepted(m_selection.has_value());
        emit subjectChosen(std::nullopt);
        break;
    default:
        QWidget::keyPressEvent(event);
    }
}

void MapView::pan(QPointF pixels)
{
    Camera moved = camera();
    moved.centre += Point{pixels.x(), pixels.y()} * (1 / projection().scale());
    m_camera->moveTo(moved);
}

void MapView::zoomAbout(QPointF pixel, double factor)
{
    if (m_camera->tracked()) {
        m_camera->zoom(factor);
    } else {
        m_camera->moveTo(camera().zoomed(factor, projection().toGround(pixel)));
    }
}

void MapView::chooseNextSubject(int step)
{
    const std::vector<Subject> subjects = m_painter->subjectsInTurn(scene());
    if (subjects.empty()) {
        return;
    }
    const auto count = std::ssize(subjects);
    const auto current = std::find(subjects.begin(), subjects.end(), m_selection);
    const auto from = current == subjects.end() && step > 0 ? -1 : current - subjects.begin();
    emit subjectChosen(subjects[(from + step + count) % count]);
}

} // namespace soundcheck
