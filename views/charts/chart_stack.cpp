#include "views/charts/chart_stack.h"

#include "views/charts/chart_view.h"

#include <algorithm>

namespace soundcheck {

ChartStack::ChartStack(const QString& name, QWidget* parent) : QScrollArea(parent)
{
    setObjectName(name);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWidget(new QWidget);
    widget()->setAutoFillBackground(false);
    viewport()->setAutoFillBackground(false);
}

void ChartStack::setCharts(std::vector<Chart> charts)
{
    while (m_views.size() < charts.size()) {
        auto* view = new ChartView(widget());
        view->setObjectName(objectName() + QString::number(m_views.size()));
        view->leavePresetsOutOfLegend();
        m_views.push_back(view);
        emit viewAdded(view, static_cast<int>(m_views.size()) - 1);
    }
    m_count = static_cast<int>(charts.size());
    for (int index = 0; index < std::ssize(m_views); ++index) {
        m_views[index]->setVisible(index < m_count);
        if (index < m_count) {
            m_views[index]->setChart(std::move(charts[index]));
        }
    }
    placeViews();
}

void ChartStack::resizeEvent(QResizeEvent* event)
{
    QScrollArea::resizeEvent(event);
    placeViews();
}

void ChartStack::placeViews()
{
    constexpr int lowestStrip = 30;
    constexpr int tallestStrip = 170;
    const int room = viewport()->height() - stripHeaderHeight - stripAxisHeight;
    const int height = std::clamp(room / std::max(1, m_count), lowestStrip, tallestStrip);
    int top = 0;
    for (int index = 0; index < m_count; ++index) {
        const int own = height + (index == 0 ? stripHeaderHeight : 0) +
                        (index + 1 == m_count ? stripAxisHeight : 0);
        m_views[index]->setGeometry(0, top, viewport()->width(), own);
        top += own;
    }
    widget()->resize(viewport()->width(), top);
}

} // namespace soundcheck
