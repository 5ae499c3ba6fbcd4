#pragma once

#include "views/charts/chart_view.h"

namespace soundcheck {

/// A chart whose points have their notes written beside them, as far as there is room.
class NamedScatter : public ChartView {
    Q_OBJECT

public:
    using ChartView::ChartView;

    struct Label {
        QString text;
        QRectF box;
        int series = 0;
    };

    /// The last series has the first choice of places. Of a large crowd, only it is named.
    std::vector<Label> labels() const;

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace soundcheck
