#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

namespace soundcheck {

/// An expression over the variables v0, v1 and so on. Safe to use from several threads.
///
/// NaN is a missing value, and whatever is worked out from one is missing too. Infinity is a time
/// that never came: it is later than any other in a comparison, `min` and `max`, and otherwise
/// missing.
class Arithmetic {
public:
    struct Fault {
        std::size_t offset = 0;
        std::string reason;
    };

    /// Throws a Fault.
    Arithmetic(std::string text, std::size_t variables);
    ~Arithmetic();

    double valueFor(std::span<const double> variables) const;

    static const std::vector<std::string>& functionNames();

private:
    class Evaluator;

    std::string m_text;
    std::size_t m_variables;
    mutable std::mutex m_mutex;
    mutable std::vector<std::unique_ptr<Evaluator>> m_idle; ///< One serves one thread at a time.
};

} // namespace soundcheck
