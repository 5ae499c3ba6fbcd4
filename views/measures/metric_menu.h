#pragma once

#include "model/api/description.h"

#include <functional>
#include <span>

class QMenu;

namespace soundcheck {

/// An item for each metric. Those kept for studies go under "More".
void addMetricChoices(QMenu* menu, std::span<const MetricInfo> metrics, const std::string& chosen,
                      const std::function<void(const std::string& id)>& choose);

} // namespace soundcheck
