#pragma once

#include "model/lab/finding.h"

#include <QWidget>

namespace soundcheck {

/// A few differences with their intervals, against the line of no difference.
class IntervalPlot : public QWidget {
public:
    explicit IntervalPlot(QWidget* parent = nullptr);

    void setRows(std::vector<FindingRow> rows, int colour, bool stale, bool isForecast);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<FindingRow> m_rows;
    int m_colour = 0;
    bool m_stale = false;
    bool m_isForecast = false; ///< Its lines are broken and its dots hollow.
};

} // namespace soundcheck
