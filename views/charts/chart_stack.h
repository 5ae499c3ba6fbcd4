#pragma once

#include "model/report/document/chart.h"

#include <QScrollArea>

namespace soundcheck {

class ChartView;

/// Strips one above another, with plots of one height. It scrolls if they cannot all fit.
class ChartStack : public QScrollArea {
    Q_OBJECT

public:
    /// Its views are called `name` and a number. The presets' chips name the colours.
    explicit ChartStack(const QString& name, QWidget* parent = nullptr);

    /// They must have been through stackCharts().
    void setCharts(std::vector<Chart> charts);
    int count() const { return m_count; }
    ChartView* view(int index) const { return m_views.at(index); }

signals:
    /// A view was made for the first time, and is still to be given its chart.
    void viewAdded(soundcheck::ChartView* view, int index);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void placeViews();

    std::vector<ChartView*> m_views; ///< Spare ones are hidden, since one may be in mid-click.
    int m_count = 0;
};

} // namespace soundcheck
