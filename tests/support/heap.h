#pragma once

#include <malloc.h>

namespace soundcheck {

/// What the process has allocated and not freed. It is 0 on Windows, and under a sanitizer, which
/// has its own heap.
inline double heapMegabytes()
{
#ifdef _WIN32
    return 0;
#else
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
#endif
}

} // namespace soundcheck
