#include "model/files/data/data_tree.h"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

namespace soundcheck {
namespace {

/// Unity's own bookkeeping, which is in every asset and is nothing to tune.
constexpr std::array unityKeys{"fileID", "guid", "serializedVersion", "m_ObjectHideFlags",
                               "m_EditorHideFlags"};

/// Unity ends some documents' headings with a word that YAML does not allow there.
std::string withoutStripped(std::string text)
{
    constexpr std::string_view word = " stripped";
    for (auto at = text.find("\n--- !u!"); at != text.npos; at = text.find("\n--- !u!", at + 1)) {
        const std::size_t end = std::min(text.find_first_of("\r\n", at + 1), text.size());
        if (std::string_view(text).substr(at, end - at).ends_with(word)) {
            text.replace(end - word.size(), word.size(), word.size(), ' ');
        }
    }
    return text;
}

class YamlBuilder final : public YAML::EventHandler {
public:
    explicit YamlBuilder(std::string_view text) : m_text(text) {}

    /// Several documents are the entries of a list.
    DataNode root()
    {
        DataNode& all = m_open.front().node;
        return std::move(all.children.size() == 1 ? all.children.front() : all);
    }

    void OnDocumentStart(const YAML::Mark& mark) override
    {
        // On a stray comma the library gives empty documents for ever.
        if (std::exchange(m_documentStart, mark.pos) == mark.pos) {
            refuseDataAt(m_text, mark.pos, "this is not valid YAML. Remove the stray character.");
        }
    }

    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override { add({}); }
    void OnAlias(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override { add({}); }

    /// A Unity document's anchor is its id, which holds when others are added.
    void OnAnchor(const YAML::Mark& /*mark*/, const std::string& name) override
    {
        if (m_open.size() == 1) {
            m_open.front().key = name;
        }
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t /*anchor*/,
                  const std::string& value) override
    {
        const std::size_t begin = afterProperties(mark.pos);
        const bool isPlain = tag != "!" && !tag.ends_with(":str") && !value.ends_with('%') &&
                             m_text.substr(begin).starts_with(value);
        add(isPlain ? plainNode({}, value, begin) : DataNode{.text = value});
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/,
                         YAML::anchor_t /*anchor*/, YAML::EmitterStyle::value /*style*/) override
    {
        open(mark, false);
    }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                    YAML::EmitterStyle::value /*style*/) override
    {
        open(mark, true);
    }

    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct Container {
        DataNode node;
        bool isMap = false;
        std::optional<std::string> key; ///< Of the value that comes next.
    };

    /// A value's mark is that of any anchor or tag before it.
    std::size_t afterProperties(std::size_t at) const
    {
        while (at < m_text.size() && (m_text[at] == '&' || m_text[at] == '!')) {
            at = m_text.find_first_not_of(" \t\r\n", m_text.find_first_of(" \t\r\n", at));
        }
        return std::min(at, m_text.size());
    }

    void open(const YAML::Mark& mark, bool isMap)
    {
        checkDataDepth(m_open.size(), m_text, mark.pos);
        m_open.push_back({.isMap = isMap});
    }

    void close()
    {
        DataNode node = std::move(m_open.back().node);
        m_open.pop_back();
        const bool isReference = !node.children.empty() && node.children.front().key == "fileID";
        add(isReference ? DataNode() : std::move(node));
    }

    void add(DataNode node)
    {
        Container& parent = m_open.back();
        if (parent.isMap && !parent.key) {
            parent.key = node.text;
            return;
        }
        node.key = std::exchange(parent.key, {}).value_or("");
        if (std::ranges::count(unityKeys, node.key) > 0) {
            node.value.reset();
        }
        parent.node.children.push_back(std::move(node));
    }

    std::string_view m_text;
    std::vector<Container> m_open = std::vector<Container>(1); ///< The first holds the documents.
    int m_documentStart = -1;
};

} // namespace

DataNode yamlTree(std::string_view text)
{
    std::istringstream stream(withoutStripped(std::string(text)));
    YamlBuilder builder(text);
    try {
        YAML::Parser parser(stream);
        while (parser.HandleNextDocument(builder)) {
        }
    } catch (const YAML::Exception& error) {
        refuseDataAt(text, std::max(0, error.mark.pos),
                     fmt::format("this is not valid YAML ({}). Check the indents, quotes and "
                                 "brackets here and just before.",
                                 error.msg));
    }
    return builder.root();
}

} // namespace soundcheck
