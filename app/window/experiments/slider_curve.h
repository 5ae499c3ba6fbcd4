#pragma once

#include "app/session/session.h"
#include "model/lab/experiments/slider_response.h"

#include <QPointer>
#include <QTimer>

namespace soundcheck {

class KnobRow;
class ResponseStrip;

/// While no other work is running, traces what the focused knob's slider would do and draws it
/// there. Any other work stops it at once.
class SliderCurve : public QObject {
    Q_OBJECT

public:
    /// Follows the focus among the rows of the window's knob panel. The session must outlive it.
    SliderCurve(Session& session, QWidget* window);

    void setEnabled(bool enabled);
    bool isTracing() const { return m_job.isRunning(); }

private:
    void startAfresh();
    void followFocus(QWidget* focused);
    void reconsider();
    bool isMachineIdle() const;
    void trace();
    void draw(SliderResponse response);
    void removeOldStrips();
    QList<ResponseStrip*> strips();

    Session& m_session;
    QWidget* m_window;
    /// Its own, so that its work is neither shown as the designer's nor pushes hers from the cache.
    JobBoard m_board;
    Job m_job;
    QTimer m_idle;
    QTimer m_tidying;
    bool m_enabled = true;
    bool m_traced = false; ///< Whether there is nothing more to do for m_request.
    QPointer<KnobRow> m_row;
    QList<QPointer<ResponseStrip>> m_strips; ///< Each goes with its row.
    std::optional<SliderRequest> m_request;
};

} // namespace soundcheck
