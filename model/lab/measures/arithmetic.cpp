#include "model/lab/measures/arithmetic.h"

#include "model/api/run_result.h"

#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace soundcheck {
namespace {

double finiteOrMissing(double value)
{
    return std::isfinite(value) ? value : missing;
}

template <typename Operation>
double calculated(double a, double b)
{
    return finiteOrMissing(Operation()(finiteOrMissing(a), finiteOrMissing(b)));
}

double raised(double base, double exponent)
{
    return std::isfinite(base + exponent) ? finiteOrMissing(std::pow(base, exponent)) : missing;
}

template <typename Comparison>
double compared(double a, double b)
{
    const bool neitherCame = std::isinf(a) && std::isinf(b);
    return std::isnan(a) || std::isnan(b) || neitherCame ? missing : Comparison()(a, b);
}

/// One side can settle it, even if the other is missing.
double both(double a, double b)
{
    return a == 0 || b == 0 ? 0 : std::isfinite(a + b) ? 1 : missing;
}

double denied(double value)
{
    return std::isfinite(value) ? value == 0 : missing;
}

double either(double a, double b)
{
    return denied(both(denied(a), denied(b)));
}

template <typename Order>
double extreme(const double* values, int count)
{
    const std::span all(values, count);
    const bool isUnknown = std::ranges::any_of(all, [](double value) { return std::isnan(value); });
    return isUnknown ? missing : std::ranges::min(all, Order());
}

double sizeOfNumber(double value)
{
    return std::abs(value);
}

double chosen(double condition, double ifSo, double ifNot)
{
    return std::isfinite(condition) ? (condition != 0 ? ifSo : ifNot) : missing;
}

double isAbsent(double value)
{
    return std::isfinite(value) ? 0 : 1;
}

std::string reasonFor(const mu::ParserError& error)
{
    switch (error.GetCode()) {
    case mu::ecUNEXPECTED_EOF:
    case mu::ecEMPTY_EXPRESSION:
        return "the formula ends too soon. Add a number or a name.";
    case mu::ecTOO_FEW_PARAMS:
    case mu::ecTOO_MANY_PARAMS:
        return "this function takes another number of values.";
    case mu::ecUNEXPECTED_VAL:
    case mu::ecUNEXPECTED_VAR:
    case mu::ecUNEXPECTED_FUN:
        return "two values stand side by side. Put an operator between them, such as * or and.";
    case mu::ecUNEXPECTED_ARG:
    case mu::ecUNEXPECTED_ARG_SEP:
        return "a comma belongs only between a function's values. Write decimals with a point.";
    default:
        return "this does not belong here. The operators are + - * / ^ < <= > >= == != and or.";
    }
}

} // namespace

class Arithmetic::Evaluator {
public:
    Evaluator(const std::string& text, std::size_t variables) : m_values(variables)
    {
        defineOperators();
        m_parser.ClearConst();
        m_parser.ClearFun();
        m_parser.DefineFun("min", extreme<std::less<>>);
        m_parser.DefineFun("max", extreme<std::greater<>>);
        m_parser.DefineFun("abs", sizeOfNumber);
        m_parser.DefineFun("if", chosen);
        m_parser.DefineFun("not", denied);
        m_parser.DefineFun("missing", isAbsent);
        for (std::size_t index = 0; index < variables; ++index) {
            m_parser.DefineVar("v" + std::to_string(index), &m_values[index]);
        }
        m_parser.SetExpr(text);
        m_parser.Eval(); // Only this parses it.
        if (m_parser.GetNumResults() != 1) {
            throw mu::ParserError(mu::ecUNEXPECTED_ARG_SEP, static_cast<int>(text.rfind(',')), ",");
        }
    }

    double valueFor(std::span<const double> variables)
    {
        std::ranges::copy(variables, m_values.begin());
        return m_parser.Eval();
    }

private:
    /// The parser's own know nothing of missing values.
    void defineOperators()
    {
        m_parser.EnableBuiltInOprt(false);
        m_parser.EnableOptimizer(false);
        m_parser.DefineOprt("||", either, mu::prLOR);
        m_parser.DefineOprt("&&", both, mu::prLAND);
        m_parser.DefineOprt("<", compared<std::less<>>, mu::prCMP);
        m_parser.DefineOprt("<=", compared<std::less_equal<>>, mu::prCMP);
        m_parser.DefineOprt(">", compared<std::greater<>>, mu::prCMP);
        m_parser.DefineOprt(">=", compared<std::greater_equal<>>, mu::prCMP);
        m_parser.DefineOprt("=", compared<std::equal_to<>>, mu::prCMP);
        m_parser.DefineOprt("==", compared<std::equal_to<>>, mu::prCMP);
        m_parser.DefineOprt("!=", compared<std::not_equal_to<>>, mu::prCMP);
        m_parser.DefineOprt("+", calculated<std::plus<>>, mu::prADD_SUB);
        m_parser.DefineOprt("-", calculated<std::minus<>>, mu::prADD_SUB);
        m_parser.DefineOprt("*", calculated<std::multiplies<>>, mu::prMUL_DIV);
        m_parser.DefineOprt("/", calculated<std::divides<>>, mu::prMUL_DIV);
        m_parser.DefineOprt("^", raised, mu::prPOW, mu::oaRIGHT);
    }

    std::vector<double> m_values;
    mu::Parser m_parser;
};

Arithmetic::Arithmetic(std::string text, std::size_t variables)
    : m_text(std::move(text)),
      m_variables(variables)
{
    try {
        m_idle.push_back(std::make_unique<Evaluator>(m_text, m_variables));
    } catch (const mu::ParserError& error) {
        throw Fault{static_cast<std::size_t>(std::max(0, error.GetPos())), reasonFor(error)};
    }
}

Arithmetic::~Arithmetic() = default;

double Arithmetic::valueFor(std::span<const double> variables) const
{
    std::unique_lock lock(m_mutex);
    if (m_idle.empty()) {
        m_idle.push_back(std::make_unique<Evaluator>(m_text, m_variables));
    }
    std::unique_ptr<Evaluator> evaluator = std::move(m_idle.back());
    m_idle.pop_back();
    lock.unlock();
    const double value = evaluator->valueFor(variables);
    lock.lock();
    m_idle.push_back(std::move(evaluator));
    return value;
}

const std::vector<std::string>& Arithmetic::functionNames()
{
    static const std::vector<std::string> names{"min", "max", "abs", "if", "not", "missing"};
    return names;
}

} // namespace soundcheck
