#include "tests/support/checks.h"

#include "model/base/error.h"

namespace soundcheck {

std::string errorOf(const std::function<void()>& action)
{
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

} // namespace soundcheck
