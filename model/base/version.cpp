#include "model/base/version.h"

namespace soundcheck {

std::string_view programVersion()
{
    return SOUNDCHECK_VERSION;
}

} // namespace soundcheck
