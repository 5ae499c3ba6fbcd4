#include "model/base/version.h"

#include <fmt/format.h>

int main()
{
    fmt::print("soundcheck {}\n", soundcheck::programVersion());
}
