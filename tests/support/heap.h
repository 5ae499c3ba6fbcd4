#pragma once

#include <malloc.h>

namespace soundcheck {

/// What the process has allocated and not freed. It is 0 under a sanitizer, which has its own heap.
inline double heapMegabytes()
{
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

} // namespace soundcheck
