#include "model/files/text/json_writer.h"

#include <cmath>

namespace soundcheck {
namespace {

std::string compact(const Json& value)
{
    // A preset named after its file may hold bytes that are not UTF-8.
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string newLine(std::size_t depth)
{
    return "\n" + std::string(2 * depth, ' ');
}

} // namespace

Json jsonNumber(double value)
{
    constexpr double largestExact = 0x1p53;
    if (!std::isfinite(value)) {
        return nullptr;
    }
    if (value == std::trunc(value) && std::abs(value) <= largestExact) {
        return static_cast<std::int64_t>(value);
    }
    return value;
}

Json jsonValue(const KnobValue& value)
{
    if (const auto* number = std::get_if<double>(&value)) {
        return jsonNumber(*number);
    }
    return std::visit([](const auto& other) { return Json(other); }, value);
}

Json jsonValues(const KnobValues& values)
{
    Json object = Json::object();
    for (const auto& [id, value] : values) {
        object[id] = jsonValue(value);
    }
    return object;
}

Json textOrNull(const std::string& text)
{
    return text.empty() ? Json() : Json(text);
}

void JsonWriter::openObject(std::string_view key)
{
    open(key, '{', '}');
}

void JsonWriter::openArray(std::string_view key)
{
    open(key, '[', ']');
}

void JsonWriter::close()
{
    const char closer = m_closers.back();
    m_closers.pop_back();
    m_write((m_empty ? "" : newLine(m_closers.size())) + closer + (m_closers.empty() ? "\n" : ""));
    m_empty = false;
}

void JsonWriter::member(std::string_view key, const Json& value)
{
    startLine(key);
    m_write(compact(value));
}

void JsonWriter::startLine(std::string_view key)
{
    if (m_closers.empty()) {
        return;
    }
    m_write((m_empty ? "" : ",") + newLine(m_closers.size()));
    if (m_closers.back() == '}') {
        m_write(compact(key) + ": ");
    }
    m_empty = false;
}

void JsonWriter::open(std::string_view key, char opener, char closer)
{
    startLine(key);
    m_write({&opener, 1});
    m_closers += closer;
    m_empty = true;
}

} // namespace soundcheck
