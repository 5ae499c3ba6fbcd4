#pragma once

// Compiles a function for wider vector instructions too, which are chosen as the program starts.
// Each lane does the same plain arithmetic, so every instruction set gives the same bits.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__)
#define SOUNDCHECK_WIDE [[gnu::target_clones("avx2", "default")]]
#else
#define SOUNDCHECK_WIDE
#endif
