#pragma once

#include "model/lab/measures/readings.h"

#include <functional>

namespace soundcheck {

class Arithmetic;

/// A figure of one run, worked out from its metrics, series and events. Safe to use from several
/// threads. docs/measures.md gives the language.
class Formula {
public:
    /// What it reads.
    struct Needs {
        bool series = false;
        bool events = false;
        bool metrics = false;
        bool measures = false; ///< Among those metrics.

        bool detail() const { return series || events; }
    };

    /// Throws a FormulaError.
    Formula(std::string_view text, const ModelDescription& model);

    const Needs& needs() const { return m_needs; }
    /// Whether the run has all that it reads.
    bool canRead(const RunResult& run, bool hasDetail) const;
    /// `missing` after a division by zero, or for a thing that never happened.
    double valueIn(const RunResult& run, const RunSpan& span = {}) const;
    /// Its kind and unit, as far as its form shows them.
    const MetricInfo& info() const { return m_info; }

    /// "count", "min" and the rest.
    static std::vector<std::string> functionNames();

private:
    friend class FormulaReader;
    using Reading = std::function<double(const RunResult&, const RunSpan&)>;

    Formula() = default;

    std::vector<Reading> m_readings;
    std::shared_ptr<const Arithmetic> m_arithmetic;
    Needs m_needs;
    MetricInfo m_info;
};

/// How a formula names a metric: its id, or metric("its id") if that is not one plain word.
std::string metricInFormula(const std::string& id);

} // namespace soundcheck
