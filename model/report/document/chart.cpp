#include "model/report/document/chart.h"

#include "model/base/text.h"

namespace soundcheck {

std::string Axis::title() const
{
    const bool nameGivesUnit = lowerCase(name + " ").starts_with(lowerCase(unit + " "));
    return unit.empty() || nameGivesUnit ? name : name + " (" + unit + ")";
}

} // namespace soundcheck
