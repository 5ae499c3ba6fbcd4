// Linked into every program of the thread sanitizer's build, and of no other.
//
// QProcess starts a child that shares its parent's memory until it calls exec. The sanitizer takes
// every clone for a fork, resets its state in the child, and so wrecks the parent's. With memory of
// its own the child does the same work, since it reports to Qt through a pipe.

#include <cstdarg>
#include <sched.h>

extern "C" int __interceptor_clone(int (*work)(void*), void* stack, int flags, void* argument,
                                   int* childHandle, void* threadStorage, int* childId);

// The parameters are named as in the C library's declaration.
extern "C" int clone(int (*fn)(void*), void* stack, int flags, void* arg, ...) noexcept
{
    va_list rest;
    va_start(rest, arg);
    int* childHandle = (flags & CLONE_PIDFD) != 0 ? va_arg(rest, int*) : nullptr;
    va_end(rest);
    return __interceptor_clone(fn, stack, flags & ~(CLONE_VM | CLONE_VFORK), arg, childHandle,
                               nullptr, nullptr);
}
