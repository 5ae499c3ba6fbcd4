#include "model/base/geometry.h"

#include "model/base/portable_math.h"

namespace soundcheck {

Point heading(double angle)
{
    const auto [sine, cosine] = portable::sinCos(angle);
    return {cosine, sine};
}

} // namespace soundcheck
