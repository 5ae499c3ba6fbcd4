#include "model/base/geometry.h"

namespace soundcheck {

Point heading(double angle)
{
    return {std::cos(angle), std::sin(angle)};
}

} // namespace soundcheck
