#pragma once

#include <string_view>

namespace soundcheck {

std::string_view programVersion();

} // namespace soundcheck
