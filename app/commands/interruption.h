#pragma once

#include "model/lab/running/lab.h"

namespace soundcheck {

/// While it lives, Ctrl+C stops a lab's runs instead of ending the program, so that a command can
/// write what is finished. The program then ends, as it would have, when this is destroyed.
class Interruption {
public:
    /// It must outlive the lab's runs.
    explicit Interruption(Lab& lab);
    ~Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

private:
    std::stop_source m_stop;
    void (*m_previous)(int);
};

} // namespace soundcheck
