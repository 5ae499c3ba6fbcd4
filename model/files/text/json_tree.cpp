#include "model/files/text/json_tree.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace soundcheck {
namespace {

class TreeBuilder final : public JsonListener {
public:
    void key(std::string_view key, std::size_t begin) override
    {
        m_next = JsonNode{.key = std::string(key), .keyBegin = static_cast<std::uint32_t>(begin)};
    }

    void plain(JsonKind kind, std::size_t begin, std::size_t end) override
    {
        open(kind, begin);
        close(kind, end);
    }

    void open(JsonKind kind, std::size_t begin) override
    {
        JsonNode& node = m_open.emplace_back(
            std::exchange(m_next, {})
                .value_or(JsonNode{.keyBegin = static_cast<std::uint32_t>(begin)}));
        node.begin = begin;
        node.kind = kind;
    }

    void close(JsonKind /*kind*/, std::size_t end) override
    {
        JsonNode node = std::move(m_open.back());
        m_open.pop_back();
        node.end = end;
        m_open.back().children.push_back(std::move(node));
    }

    JsonNode root() { return std::move(m_open.front().children.front()); }

private:
    std::vector<JsonNode> m_open = std::vector<JsonNode>(1); ///< The first holds the root.
    std::optional<JsonNode> m_next;                          ///< A member whose key has been read.
};

JsonNode treeOf(std::string_view text, void (*scan)(std::string_view, JsonListener&))
{
    if (text.size() > 2 * limits::presetBytes) { // UTF-16 may grow by half as UTF-8.
        throw InputError(
            fmt::format("the text is past the limit of {} MiB. Check that it is the one you meant.",
                        limits::presetBytes / limits::mebibyte));
    }
    TreeBuilder builder;
    scan(text, builder);
    return builder.root();
}

} // namespace

const JsonNode* JsonNode::member(std::string_view name) const
{
    const auto found = std::ranges::find_if(
        children, [&](const JsonNode& child) { return equalIgnoringCase(child.key, name); });
    return kind != Kind::Object || found == children.end() ? nullptr : &*found;
}

JsonNode locateValues(std::string_view text)
{
    return treeOf(text, scanJson);
}

JsonNode locateOverrides(std::string_view text)
{
    return treeOf(text, scanOverrides);
}

std::string valueIn(std::string_view text, const JsonNode& node)
{
    const std::string_view written = text.substr(node.begin, node.end - node.begin);
    std::string buffer;
    return std::string(node.kind == Kind::Text ? unquoted(written, buffer) : written);
}

} // namespace soundcheck
