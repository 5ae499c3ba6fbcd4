#include "views/measures/metric_menu.h"

#include "views/parts/small_parts.h"

#include <QMenu>

#include <algorithm>

namespace soundcheck {

void addMetricChoices(QMenu* menu, std::span<const MetricInfo> metrics, const std::string& chosen,
                      const std::function<void(const std::string& id)>& choose)
{
    const auto list = [&](QMenu* into, bool advanced) {
        into->setToolTipsVisible(true);
        for (const MetricInfo& metric : metrics) {
            if (metric.advanced == advanced) {
                addChoice(into, metric.label.empty() ? metric.id : metric.label,
                          metric.id == chosen, [choose, id = metric.id] { choose(id); })
                    ->setToolTip(plainToolTip(QString::fromStdString(metric.help)));
            }
        }
    };
    list(menu, false);
    if (std::ranges::any_of(metrics, &MetricInfo::advanced)) {
        list(menu->addMenu(QObject::tr("More")), true);
    }
}

} // namespace soundcheck
