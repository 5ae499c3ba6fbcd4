#include "app/window/experiments/slider_curve.h"

#include "views/knobs/knob_panel.h"
#include "views/knobs/knob_row.h"
#include "views/knobs/response_strip.h"

#include <QApplication>
#include <QThread>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int idleMs = 350;

template <typename Widget>
Widget* enclosing(QWidget* widget)
{
    while (widget != nullptr && qobject_cast<Widget*>(widget) == nullptr) {
        widget = widget->parentWidget();
    }
    return static_cast<Widget*>(widget);
}

int topOf(const QWidget* widget)
{
    return widget->mapToGlobal(QPoint()).y();
}

} // namespace

SliderCurve::SliderCurve(Session& session, QWidget* window)
    : QObject(window),
      m_session(session),
      m_window(window),
      m_job(m_board, {})
{
    for (QTimer* timer : {&m_idle, &m_tidying}) {
        timer->setSingleShot(true);
        timer->setInterval(idleMs);
    }
    connect(&m_idle, &QTimer::timeout, this, &SliderCurve::trace);
    connect(&m_tidying, &QTimer::timeout, this, &SliderCurve::removeOldStrips);
    // A curve that cannot be traced is not worth a message: nobody asked for it.
    connect(&m_job, &Job::failed, this, [this] { m_traced = true; });
    connect(qApp, &QApplication::focusChanged, this,
            [this](QWidget* /*before*/, QWidget* now) { followFocus(now); });
    const Document* document = &session.document;
    connect(document, &Document::changed, this, &SliderCurve::reconsider);
    connect(document, &Document::replaced, this, &SliderCurve::startAfresh);
    connect(document, &Document::selectionChanged, this, &SliderCurve::reconsider);
    m_board.setArchive(session.board.archive());
    connect(&session.board, &JobBoard::changed, this, [this] {
        if (!isMachineIdle()) {
            m_job.cancel();
        }
        m_idle.start();
    });
}

void SliderCurve::setEnabled(bool enabled)
{
    m_enabled = enabled;
    reconsider();
    if (!enabled) {
        qDeleteAll(strips());
    }
}

/// Another workspace has no use for this one's curve, nor for its choice of knob.
void SliderCurve::startAfresh()
{
    qDeleteAll(strips());
    m_row = nullptr;
    reconsider();
    followFocus(m_window->focusWidget());
}

/// The curve stays when the focus goes elsewhere, until it comes to another knob.
void SliderCurve::followFocus(QWidget* focused)
{
    auto* row = enclosing<KnobRow>(focused);
    if (row != nullptr && row != m_row && enclosing<KnobPanel>(row) != nullptr &&
        m_window->isAncestorOf(row)) {
        m_row = row;
        m_request.reset();
        reconsider();
    }
}

void SliderCurve::reconsider()
{
    const Document& document = m_session.document;
    // A game whose runs take seconds is not played hundreds of times unasked.
    const ModelDescription& model = document.model().describe();
    const bool isAffordable = document.game().manifest.empty() || model.secondsPerRun < 1;
    const Knob* knob =
        m_row && m_enabled && isAffordable ? model.registry->find(m_row->knob().id) : nullptr;
    const std::optional<SliderRequest> request =
        knob != nullptr ? sliderRequest(document.model(), document.selectedPreset(),
                                        document.setup().scenario, *knob)
                        : std::nullopt;
    if (request && request == m_request) {
        return;
    }
    m_request = request;
    m_traced = false;
    m_job.cancel();
    for (ResponseStrip* strip : strips()) {
        strip->setStale(true);
    }
    m_idle.start();
    m_tidying.start();
}

bool SliderCurve::isMachineIdle() const
{
    return m_session.board.running().empty();
}

void SliderCurve::trace()
{
    if (!m_request || !m_row || m_traced || m_job.isRunning() || !isMachineIdle()) {
        return;
    }
    if (m_session.document.isMidGesture()) {
        m_idle.start();
        return;
    }
    m_job.start(
        [this, request = *m_request](const JobLink& link) {
            Lab lab = link.lab;
            lab.jobs = std::max(1, QThread::idealThreadCount() - 1);
            lab.onProgress = {};
            traceSlider(lab, request, [&](const SliderResponse& response) {
                link.post([this, response] { draw(response); });
            });
            return true;
        },
        [this](bool traced) { m_traced = traced; });
}

void SliderCurve::draw(SliderResponse response)
{
    if (!m_row) {
        return;
    }
    const QList<ResponseStrip*> all = strips();
    const auto found = std::ranges::find(all, m_row.data(), &ResponseStrip::row);
    if (found == all.end()) {
        m_strips << new ResponseStrip(m_row, std::move(response));
    } else if (ResponseStrip* strip = *found;
               strip->isStale() || response.seeds >= strip->response().seeds) {
        // After giving way it starts again from a rough curve, which must not replace a finer one.
        strip->setResponse(std::move(response));
    }
}

QList<ResponseStrip*> SliderCurve::strips()
{
    m_strips.removeAll(nullptr);
    return {m_strips.begin(), m_strips.end()};
}

/// Taking away a strip moves the rows below it, so that waits until none is under the pointer.
void SliderCurve::removeOldStrips()
{
    for (ResponseStrip* strip : strips()) {
        if (strip->row() == m_row && m_request) {
            continue;
        }
        const bool isInTheWay =
            enclosing<KnobPanel>(strip)->underMouse() && topOf(strip) < QCursor::pos().y();
        if (isInTheWay || m_session.document.isMidGesture()) {
            m_tidying.start();
        } else {
            delete strip;
        }
    }
}

} // namespace soundcheck
