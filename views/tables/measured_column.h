#pragma once

#include "model/api/run_result.h"

#include <map>
#include <string>

namespace soundcheck {

/// In the column's unit, so 55 for a rate of 55%.
struct MeasuredValue {
    double value = missing;
    double low = missing; ///< With `high`, its 95% interval, if it has one.
    double high = missing;
};

/// What runs have shown about each entry of a table, such as its win rate.
struct MeasuredColumn {
    std::string title;
    std::string unit;
    std::map<std::string, MeasuredValue, std::less<>> values; ///< By row id. It may lack any.
    bool isStale = false;     ///< The values were measured on other knobs than the present ones.
    bool isMeasuring = false; ///< New ones are on their way.
    std::string problem;      ///< Why the last measuring failed, if it did.
};

} // namespace soundcheck
