#include "model/files/text/json_edit.h"

#include "model/base/text.h"
#include "model/files/text/text_encoding.h"
#include "model/files/text/text_patch.h"

#include <algorithm>
#include <map>
#include <set>

namespace soundcheck {
namespace {

using Kind = JsonNode::Kind;
constexpr std::size_t nowhere = std::string_view::npos;

/// What an object or a list loses and gains.
struct Membership {
    std::set<const JsonNode*> removed;
    Json added = Json::object(); ///< A list's entries are under their indices.
};

class Editor {
public:
    explicit Editor(std::string_view text)
        : m_text(text),
          m_root(locateValues(text)),
          m_newLine(text.find("\r\n") == nowhere ? "\n" : "\r\n")
    {
        if (m_root.kind != Kind::Object) {
            throw InputError("the file should hold one JSON object, in { }.");
        }
        m_places[""] = {&m_root};
        index(m_root, "");
        if (!m_root.children.empty()) {
            m_indentStep = indentOf(m_root.children.front()).value_or("");
        }
    }

    void apply(const JsonEdit& edit)
    {
        const std::string key = "." + join(edit.path, ".");
        const auto found = m_places.find(lowerCase(key));
        if (found == m_places.end()) {
            if (edit.value) {
                add(edit.path, key, *edit.value);
            }
        } else if (edit.value) {
            set(*found->second.node, *edit.value);
        } else {
            m_memberships[found->second.parent].removed.insert(found->second.node);
        }
    }

    std::string result()
    {
        for (const auto& [container, membership] : m_memberships) {
            changeMembers(*container, membership);
        }
        return patched(m_text, std::move(m_splices));
    }

private:
    struct Place {
        const JsonNode* node = nullptr;
        const JsonNode* parent = nullptr;
    };

    void index(const JsonNode& container, const std::string& prefix)
    {
        for (const JsonNode& child : container.children) {
            const std::string key =
                prefix + "." +
                (container.kind == Kind::List ? std::to_string(&child - container.children.data())
                                              : lowerCase(trimmed(child.key)));
            m_places[key] = {&child, &container};
            index(child, key);
        }
    }

    /// A list of the same length is set entry by entry, so that its layout stays.
    void set(const JsonNode& node, const Json& value)
    {
        if (node.kind == Kind::List && value.is_array() && node.children.size() == value.size()) {
            for (std::size_t at = 0; at < value.size(); ++at) {
                set(node.children[at], value[at]);
            }
        } else if (Json::parse(m_text.substr(node.begin, node.end - node.begin), nullptr, false,
                               true) != value) {
            m_splices.push_back({node.begin, node.end, written(value, std::nullopt)});
        }
    }

    /// Puts the value in the innermost container on its path that the text has.
    void add(const std::vector<std::string>& path, const std::string& key, const Json& value)
    {
        std::size_t known = key.rfind('.');
        while (!m_places.contains(lowerCase(key.substr(0, known)))) {
            known = key.rfind('.', known - 1);
        }
        const JsonNode* container = m_places.at(lowerCase(key.substr(0, known))).node;
        Json* place = &m_memberships[container].added;
        std::size_t start = 1;
        for (const std::string& step : path) {
            if (start + step.size() > known) {
                place = &(*place)[step.substr(known >= start ? known + 1 - start : 0)];
            }
            start += step.size() + 1;
        }
        *place = value;
    }

    std::size_t lineStart(std::size_t at) const
    {
        return m_text.substr(0, at).find_last_of("\r\n") + 1;
    }

    /// Nothing unless the member begins its line.
    std::optional<std::string> indentOf(const JsonNode& node) const
    {
        const std::size_t before = m_text.substr(0, node.keyBegin).find_last_not_of(" \t");
        if (before == nowhere || (m_text[before] != '\n' && m_text[before] != '\r')) {
            return std::nullopt;
        }
        return std::string(m_text.substr(before + 1, node.keyBegin - before - 1));
    }

    /// Passes blanks and comments, but only these kinds of blank.
    std::size_t skip(std::size_t at, std::string_view blanks) const
    {
        while (true) {
            at = m_text.find_first_not_of(blanks, at);
            if (m_text.substr(at, 2) == "//") {
                at = m_text.find_first_of("\r\n", at);
            } else if (m_text.substr(at, 2) == "/*") {
                at = m_text.find("*/", at + 2) + 2;
            } else {
                return at;
            }
        }
    }

    std::optional<std::size_t> commaAfter(const JsonNode& node) const
    {
        const std::size_t next = skip(node.end, " \t\r\n");
        return m_text[next] == ',' ? std::optional(next) : std::nullopt;
    }

    /// An object has a line to each member if there is an indent. A list is always on one line.
    std::string written(const Json& value, const std::optional<std::string>& indent) const
    {
        if (!value.is_structured() || value.empty()) {
            return value.dump(-1, ' ', false, Json::error_handler_t::replace);
        }
        if (value.is_array()) {
            return "[" + membersText(value, Kind::List, std::nullopt) + "]";
        }
        if (!indent) {
            return "{" + membersText(value, Kind::Object, indent) + "}";
        }
        const std::string inner = *indent + m_indentStep;
        return "{" + m_newLine + inner + membersText(value, Kind::Object, inner) + m_newLine +
               *indent + "}";
    }

    std::string membersText(const Json& members, Kind kind,
                            const std::optional<std::string>& indent) const
    {
        std::vector<std::string> texts;
        for (const auto& [key, value] : members.items()) {
            texts.push_back(kind == Kind::List ? written(value, std::nullopt)
                                               : written(key, {}) + ": " + written(value, indent));
        }
        return join(texts, indent ? "," + m_newLine + *indent : ", ");
    }

    /// A line that is left empty goes too. Comments stay.
    void remove(const JsonNode& node)
    {
        const std::optional<std::size_t> comma = commaAfter(node);
        std::size_t end = m_text.find_first_not_of(" \t", node.end);
        if (comma == end) {
            end = m_text.find_first_not_of(" \t", end + 1);
        } else if (comma) {
            m_splices.push_back({*comma, *comma + 1});
        }
        if (indentOf(node) && m_text.substr(end).starts_with(m_newLine)) {
            m_splices.push_back({lineStart(node.keyBegin) - m_newLine.size(), end});
        } else {
            m_splices.push_back({node.keyBegin, end});
        }
    }

    void fillEmpty(const JsonNode& container, const Json& added)
    {
        const std::optional<std::string> outer = indentOf(container);
        const bool hasLines = outer && !m_indentStep.empty();
        const auto inner = hasLines ? std::optional(*outer + m_indentStep) : std::nullopt;
        const std::size_t closer = container.end - 1;
        const bool closesBelow = lineStart(closer) > container.begin;
        m_splices.push_back({container.begin + 1, container.begin + 1,
                             (hasLines ? m_newLine + *inner : "") +
                                 membersText(added, container.kind, inner) +
                                 (hasLines && !closesBelow ? m_newLine + *outer : "")});
    }

    /// After the last member, and after any comment beside it.
    void append(const JsonNode& container, const Json& added, bool followsOne)
    {
        const JsonNode& last = container.children.back();
        const std::optional<std::size_t> comma = commaAfter(last);
        const std::optional<std::string> indent = indentOf(last);
        std::size_t at = comma ? *comma + 1 : last.end;
        if (const std::size_t next = skip(at, " \t"); indent && next + 1 < container.end) {
            at = next;
        }
        const std::string gap = indent ? m_newLine + *indent : followsOne ? " " : "";
        m_splices.push_back(
            {at, at, gap + membersText(added, container.kind, indent) + (comma ? "," : "")});
    }

    void changeMembers(const JsonNode& container, const Membership& membership)
    {
        const auto& [removed, added] = membership;
        if (!container.isContainer()) {
            set(container, added);
            return;
        }
        if (container.children.empty()) {
            fillEmpty(container, added);
            return;
        }
        const JsonNode* lastKept = nullptr;
        for (const JsonNode& child : container.children) {
            if (removed.contains(&child)) {
                remove(child);
            } else {
                lastKept = &child;
            }
        }
        if (lastKept != nullptr) {
            const bool needsComma = !added.empty() || commaAfter(container.children.back());
            const std::optional<std::size_t> comma = commaAfter(*lastKept);
            if (needsComma && !comma) {
                m_splices.push_back({lastKept->end, lastKept->end, ","});
            } else if (!needsComma && comma) {
                const std::size_t next = m_text.find_first_not_of(' ', *comma + 1);
                m_splices.push_back({*comma, next == (lastKept + 1)->keyBegin ? next : *comma + 1});
            }
        }
        if (!added.empty()) {
            append(container, added, lastKept == &container.children.back());
        }
    }

    std::string_view m_text;
    JsonNode m_root;
    std::string m_newLine;
    std::string m_indentStep;
    std::map<std::string, Place> m_places; ///< By lower-case path, with a dot before each key.
    std::map<const JsonNode*, Membership> m_memberships;
    std::vector<TextEdit> m_splices;
};

} // namespace

Json jsonAt(std::string_view text, const JsonNode& node)
{
    if (!node.isContainer()) {
        std::string written = valueIn(text, node);
        return node.kind == JsonKind::Text ? Json(std::move(written))
                                           : Json::parse(written, nullptr, false);
    }
    Json value = node.kind == JsonKind::List ? Json::array() : Json::object();
    for (const JsonNode& child : node.children) {
        (value.is_array() ? value.emplace_back() : value[child.key]) = jsonAt(text, child);
    }
    return value;
}

std::vector<JsonEdit> editsBetween(const Json& before, const Json& after,
                                   const std::vector<std::string>& path)
{
    if (before == after) {
        return {};
    }
    if (!before.is_object() || !after.is_object()) {
        return {{path, after.is_null() ? std::nullopt : std::make_optional<Json>(after)}};
    }
    Json both = after;
    both.insert(before.begin(), before.end());
    std::vector<JsonEdit> edits;
    for (const auto& member : both.items()) {
        std::vector<std::string> inner = path;
        inner.push_back(member.key());
        std::ranges::move(editsBetween(before.value(member.key(), Json()),
                                       after.value(member.key(), Json()), inner),
                          std::back_inserter(edits));
    }
    return edits;
}

std::string editedJson(std::string_view bytes, const std::vector<JsonEdit>& edits)
{
    const auto [text, encoding] = decodeText(bytes);
    Editor editor(text);
    for (const JsonEdit& edit : edits) {
        editor.apply(edit);
    }
    return encodeText(editor.result(), encoding);
}

} // namespace soundcheck
