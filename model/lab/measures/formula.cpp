#include "model/lab/measures/formula.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/lab/measures/arithmetic.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace soundcheck {
namespace {

/// How each of the functions that read a run is written.
const std::map<std::string, std::string>& usages()
{
    static const std::map<std::string, std::string> table{
        {"count", R"(count("kind:fall wave:1..4"))"},
        {"sum", R"(sum("FIELD", "FILTER"))"},
        {"first", R"(first("FILTER"))"},
        {"last", R"(last("FILTER"))"},
        {"lulls", R"(lulls("FILTER"))"},
        {"at", R"(at("SERIES", 10))"},
        {"peak", R"(peak("SERIES"))"},
        {"mean", R"(mean("SERIES"))"},
        {"metric", R"(metric("ID"))"}};
    return table;
}

bool isDigit(char letter)
{
    return letter >= '0' && letter <= '9';
}

bool isNameLetter(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
           letter == '.' || isDigit(letter) || static_cast<unsigned char>(letter) >= 0x80;
}

/// The same text with the quotes and signs of a word processor made plain, at the same places.
std::string withPlainSigns(std::string text)
{
    static const std::map<std::string, std::string> plain{
        {"“", "  \""}, {"”", "\"  "}, {"−", " - "},       {"≤", "<= "}, {"≥", ">= "}, {"≠", "!= "},
        {"×", "* "},   {"÷", "/ "},   {"\xC2\xA0", "  "}, {"\n", " "},  {"\r", " "},  {"\t", " "}};
    for (const auto& [sign, same] : plain) {
        for (std::size_t at = text.find(sign); at != std::string::npos; at = text.find(sign, at)) {
            text.replace(at, sign.size(), same);
        }
    }
    return text;
}

void checkBrackets(Excerpt whole)
{
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < whole.text.size(); ++at) {
        const char letter = whole.text[at];
        if (letter == '"') {
            const std::size_t close = whole.text.find('"', at + 1);
            if (close == std::string_view::npos) {
                throw FormulaError(whole.part(at), "this quote is never closed. Add a \".");
            }
            at = close;
        } else if (letter == '(') {
            open.push_back(at);
        } else if (letter == ')' && open.empty()) {
            throw FormulaError(whole.part(at, 1), "this bracket closes none. Remove it.");
        } else if (letter == ')') {
            open.pop_back();
        }
        if (std::ssize(open) > limits::formulaDepth) {
            throw FormulaError(whole.part(at, 1),
                               fmt::format("the brackets pass the limit of {} deep. Make a measure "
                                           "of the inner part.",
                                           limits::formulaDepth));
        }
    }
    if (!open.empty()) {
        throw FormulaError(whole.part(open.back(), 1), "this bracket is never closed. Add a ).");
    }
}

Excerpt trimmedExcerpt(Excerpt part)
{
    const std::size_t start = std::min(part.text.find_first_not_of(' '), part.text.size());
    return part.part(start, trimmed(part.text).size());
}

/// The values in the brackets that open at `at`, which is left after them.
std::vector<Excerpt> argumentsAt(Excerpt whole, std::size_t& at)
{
    std::vector<Excerpt> arguments;
    std::size_t start = ++at;
    for (int depth = 1; depth > 0; ++at) {
        const char letter = whole.text[at];
        at = letter == '"' ? whole.text.find('"', at + 1) : at;
        depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
        if (depth == 0 || (depth == 1 && letter == ',')) {
            arguments.push_back(trimmedExcerpt(whole.part(start, at - start)));
            start = at + 1;
        }
    }
    return arguments;
}

bool isQuotedText(Excerpt part)
{
    return part.text.starts_with('"') && part.text.find('"', 1) == part.text.size() - 1;
}

Excerpt insideQuotes(Excerpt part)
{
    return part.part(1, part.text.size() - 2);
}

} // namespace

/// Turns each name and each call that reads the run into a variable, and leaves the rest of the
/// formula to the arithmetic.
class FormulaReader {
public:
    FormulaReader(Excerpt text, const ModelDescription& model) : m_text(text), m_model(model) {}

    Formula read()
    {
        while (m_at < m_text.text.size()) {
            readToken();
        }
        try {
            m_formula.m_arithmetic =
                std::make_shared<const Arithmetic>(m_plain, m_formula.m_readings.size());
        } catch (const Arithmetic::Fault& fault) {
            const std::size_t at =
                m_sources.empty() ? 0 : m_sources[std::min(fault.offset, m_sources.size() - 1)];
            throw FormulaError(m_text.part(at, 1), fault.reason);
        }
        m_formula.m_info = describeForm();
        return std::move(m_formula);
    }

private:
    void readToken()
    {
        const std::size_t start = m_at;
        const char letter = m_text.text[m_at];
        if (letter == '"') {
            m_at = m_text.text.find('"', m_at + 1) + 1;
            readCategoryValue(m_text.part(start, m_at - start));
        } else if (isDigit(letter) || letter == '.') {
            readNumber();
        } else if (isNameLetter(letter)) {
            while (m_at < m_text.text.size() && isNameLetter(m_text.text[m_at])) {
                ++m_at;
            }
            readName(m_text.part(start, m_at - start));
        } else if (std::string_view(" ()+-*/^<>=!&|,").find(letter) == std::string_view::npos) {
            throw FormulaError(m_text.part(start, 1),
                               letter == '\''
                                   ? "text goes in double quotes."
                                   : fmt::format("{} means nothing here. Remove it.",
                                                 inQuotes(m_text.text.substr(start, 1))));
        } else {
            write(m_text.text.substr(m_at++, 1), start);
        }
    }

    void readNumber()
    {
        const std::size_t start = m_at;
        const auto continues = [&](char letter) {
            const char before = m_text.text[m_at - 1];
            return isNameLetter(letter) ||
                   ((letter == '-' || letter == '+') && (before == 'e' || before == 'E'));
        };
        for (++m_at; m_at < m_text.text.size() && continues(m_text.text[m_at]);) {
            ++m_at;
        }
        const Excerpt digits = m_text.part(start, m_at - start);
        const std::optional<double> number = parseNumber(digits.text);
        if (!number) {
            throw FormulaError(digits,
                               inQuotes(digits.text) + " is not a number. Leave out units.");
        }
        add([value = *number](const RunResult&, const RunSpan&) { return value; }, digits);
    }

    void readName(Excerpt name)
    {
        const std::string word = lowerCase(name.text);
        const std::size_t next = m_text.text.find_first_not_of(' ', m_at);
        const std::size_t start = name.offset - m_text.offset;
        if (word == "and" || word == "or") {
            write(word == "and" ? " && " : " || ", start);
        } else if (next == std::string_view::npos || m_text.text[next] != '(') {
            readMetric(name);
        } else if (usages().contains(word)) {
            m_at = next;
            readCall(name, argumentsAt(m_text, m_at));
        } else if (std::ranges::count(Arithmetic::functionNames(), word) > 0) {
            m_at = next;
            write(word, start);
        } else {
            const std::vector<std::string> known = Formula::functionNames();
            throw FormulaError(name, fmt::format("there is no function {}.{} Choose {}.",
                                                 inQuotes(name.text), didYouMean(word, known),
                                                 listInWords(known, "or")));
        }
    }

    [[noreturn]] void refuseMetric(Excerpt name) const
    {
        std::vector<std::string> ids;
        std::ranges::transform(m_model.metrics, std::back_inserter(ids), &MetricInfo::id);
        std::string hint = didYouMean(name.text, ids);
        if (m_model.findSeries(name.text)) {
            hint =
                fmt::format(R"( It is a series: write peak("{0}") or at("{0}", 10).)", name.text);
        } else if (findType(m_model.events, name.text) != nullptr) {
            hint = fmt::format(R"( It is a kind of event: write count("kind:{}").)", name.text);
        } else if (hint.empty()) {
            hint = " Choose " + listInWords(ids, "or") + ".";
        }
        throw FormulaError(name, fmt::format("the {} has no metric {}.{}", m_model.name,
                                             inQuotes(name.text), hint));
    }

    void readMetric(Excerpt name)
    {
        const std::optional<int> index = m_model.findMetric(name.text);
        if (!index) {
            refuseMetric(name);
        }
        const MetricInfo& metric = m_model.metrics[*index];
        m_formula.m_needs.metrics = true;
        m_formula.m_needs.measures = m_formula.m_needs.measures || !metric.formula.empty();
        m_readsCategory = m_readsCategory || metric.kind == MetricKind::Category;
        const double ifAbsent = metric.kind == MetricKind::Duration ? neverCame : missing;
        add(
            [column = *index, ifAbsent](const RunResult& run, const RunSpan&) {
                return std::isnan(run.metrics[column]) ? ifAbsent : run.metrics[column];
            },
            name, metric);
    }

    void readCategoryValue(Excerpt quoted)
    {
        if (!m_readsCategory) {
            throw FormulaError(quoted, R"(text belongs in a function such as count("…"), or after )"
                                       R"(a category, as in ending == "boss".)");
        }
        const double code = categoryCode(insideQuotes(quoted).text);
        add([code](const RunResult&, const RunSpan&) { return code; }, quoted);
    }

    void readCall(Excerpt name, const std::vector<Excerpt>& arguments)
    {
        const std::string function = lowerCase(name.text);
        const std::size_t wanted = function == "sum" || function == "at" ? 2 : 1;
        if (arguments.size() != wanted || !isQuotedText(arguments.front()) ||
            (function == "sum" && !isQuotedText(arguments.back()))) {
            throw FormulaError(
                name, fmt::format("write it as {}, with double quotes.", usages().at(function)));
        }
        if (function == "metric") {
            readMetric(insideQuotes(arguments.front()));
        } else if (function == "at" || function == "peak" || function == "mean") {
            readSeriesCall(name, function, arguments);
        } else {
            readEventCall(name, function, arguments);
        }
    }

    void readEventCall(Excerpt name, const std::string& function,
                       const std::vector<Excerpt>& arguments)
    {
        m_formula.m_needs.events = true;
        const EventPattern pattern(insideQuotes(arguments.back()), m_model);
        if (function == "sum") {
            const std::string field = pattern.numberField(insideQuotes(arguments.front()), m_model);
            add(
                [pattern, field](const RunResult& run, const RunSpan& span) {
                    return totalOf(*run.detail.events, span, pattern, field);
                },
                name);
            return;
        }

        using Read = double (*)(const EventLog&, const RunSpan&, const EventPattern&);
        static const std::map<std::string, std::pair<Read, MetricInfo>> readers{
            {"count", {countOf, {.kind = MetricKind::Count}}},
            {"first", {firstTimeOf, {.unit = "minutes", .kind = MetricKind::Duration}}},
            {"last", {lastTimeOf, {.unit = "minutes", .isKindStated = false}}},
            {"lulls", {lullsOf, {.unit = "%"}}}};
        add([pattern, read = readers.at(function).first](
                const RunResult& run,
                const RunSpan& span) { return read(*run.detail.events, span, pattern); },
            name, readers.at(function).second);
    }

    int seriesNamed(Excerpt name) const
    {
        try {
            return m_model.seriesIndex(name.text);
        } catch (const InputError& error) {
            throw FormulaError(name, "t" + std::string(error.what()).substr(1));
        }
    }

    void readSeriesCall(Excerpt name, const std::string& function,
                        const std::vector<Excerpt>& arguments)
    {
        Formula::Needs& needs = m_formula.m_needs;
        needs.series = true;
        const int index = seriesNamed(insideQuotes(arguments.front()));
        const SeriesInfo& series = m_model.series[index];
        if (function == "at") {
            const Formula x = FormulaReader(arguments.back(), m_model).read();
            needs = {true, needs.events || x.needs().events, needs.metrics || x.needs().metrics,
                     needs.measures || x.needs().measures};
            add(
                [index, x](const RunResult& run, const RunSpan& span) {
                    return sampleAt(run.detail.series[index], x.valueIn(run, span));
                },
                name, {.unit = series.unit, .isKindStated = false});
            return;
        }
        add(
            [index, axis = series.axis, isPeak = function == "peak"](const RunResult& run,
                                                                     const RunSpan& span) {
                const std::vector<double> all = samplesIn(run.detail.series[index], axis, span);
                const auto count = static_cast<double>(all.size());
                return all.empty() ? missing
                       : isPeak    ? std::ranges::max(all)
                                   : std::accumulate(all.begin(), all.end(), 0.0) / count;
            },
            name, {.unit = series.unit});
    }

    void add(Formula::Reading reading, Excerpt source, MetricInfo info = {})
    {
        write(fmt::format("v{} ", m_formula.m_readings.size()), source.offset - m_text.offset);
        m_formula.m_readings.push_back(std::move(reading));
        m_lastRead = std::move(info);
    }

    void write(std::string_view text, std::size_t source)
    {
        m_plain += text;
        m_sources.resize(m_plain.size(), source);
    }

    /// The text outside all brackets, once those round the whole are off.
    std::string outermost() const
    {
        for (int level = 0;; ++level) {
            std::string outer;
            int depth = 0;
            for (const char letter : m_plain) {
                depth -= letter == ')' ? 1 : 0;
                outer += depth == level && letter != ' ' ? std::string(1, letter) : "";
                depth += letter == '(' ? 1 : 0;
            }
            if (outer != "()") {
                return outer;
            }
        }
    }

    MetricInfo describeForm() const
    {
        const std::string outer = outermost();
        if (outer.find_first_of("<>=&|") != std::string::npos || outer == "not()" ||
            outer == "missing()") {
            return {.kind = MetricKind::Rate};
        }
        if (m_readsCategory && outer != "if()") {
            throw FormulaError(m_text, R"(a category has no size. Compare it: ending == "boss".)");
        }
        return outer == "v0" ? m_lastRead : MetricInfo{.isKindStated = false};
    }

    Excerpt m_text;
    const ModelDescription& m_model;
    std::size_t m_at = 0;
    Formula m_formula;
    std::string m_plain;                ///< For the arithmetic.
    std::vector<std::size_t> m_sources; ///< Where each of its letters came from.
    MetricInfo m_lastRead;
    bool m_readsCategory = false;
};

Formula::Formula(std::string_view text, const ModelDescription& model)
{
    if (text.size() > limits::formulaLength) {
        throw FormulaError(Excerpt{text}.part(limits::formulaLength),
                           fmt::format("the formula passes the limit of {} characters. Make a "
                                       "measure of a part of it.",
                                       limits::formulaLength));
    }
    const std::string plain = withPlainSigns(std::string(text));
    checkBrackets({plain});
    *this = FormulaReader({plain}, model).read();
}

bool Formula::canRead(const RunResult& run, bool hasDetail) const
{
    return (!m_needs.series || hasDetail) && (!m_needs.events || run.detail.events);
}

double Formula::valueIn(const RunResult& run, const RunSpan& span) const
{
    std::vector<double> variables;
    variables.reserve(m_readings.size());
    for (const Reading& reading : m_readings) {
        variables.push_back(reading(run, span));
    }
    // Past this, sums of squares would overflow.
    constexpr double largest = 1e100;
    const double value = m_arithmetic->valueFor(variables);
    return std::abs(value) <= largest ? value : missing;
}

std::vector<std::string> Formula::functionNames()
{
    std::vector<std::string> names = Arithmetic::functionNames();
    for (const auto& [name, usage] : usages()) {
        names.push_back(name);
    }
    std::ranges::sort(names);
    return names;
}

std::string metricInFormula(const std::string& id)
{
    const bool isPlain = !id.empty() && std::ranges::all_of(id, isNameLetter) &&
                         !isDigit(id.front()) && id.front() != '.' && id != "and" && id != "or";
    return isPlain ? id : "metric(\"" + id + "\")";
}

} // namespace soundcheck
