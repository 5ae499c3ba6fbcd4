#include "model/files/data/xml_text.h"

#include "model/base/text.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

DataNode dataOfXml(const XmlText& xml, const pugi::xml_node& element, std::size_t depth)
{
    xml.checkDepth(depth, element);
    DataNode node = xml.nodeOf(element.name(), element.text().get());
    node.isElement = true;
    for (const pugi::xml_attribute& attribute : element.attributes()) {
        node.children.push_back(xml.nodeOf(attribute.name(), attribute.value()));
    }
    for (const pugi::xml_node& child : element.children()) {
        if (child.type() == pugi::node_element) {
            node.children.push_back(dataOfXml(xml, child, depth + 1));
        }
    }
    return node;
}

} // namespace

XmlText::XmlText(std::string_view text) : m_text(text), m_buffer(text)
{
    const pugi::xml_parse_result result = m_document.load_buffer_inplace(
        m_buffer.data(), m_buffer.size(), pugi::parse_cdata | pugi::parse_escapes,
        pugi::encoding_utf8);
    if (!result) {
        refuseDataAt(text, result.offset,
                     fmt::format("this is not valid XML ({}). Check the tags and quotes here and "
                                 "just before.",
                                 lowerCase(result.description())));
    }
}

DataNode XmlText::nodeOf(std::string key, const char* value) const
{
    const std::string_view text = trimmed(value);
    if (text.empty()) {
        return {.key = std::move(key)};
    }
    const auto begin = static_cast<std::size_t>(text.data() - m_buffer.data());
    // One that was written with escapes has no span of its own.
    return m_text.substr(begin).starts_with(text)
               ? plainNode(std::move(key), text, begin)
               : DataNode{.key = std::move(key), .text = std::string(text)};
}

void XmlText::checkDepth(std::size_t depth, const pugi::xml_node& element) const
{
    checkDataDepth(depth, m_text, element.offset_debug());
}

DataNode xmlTree(std::string_view text)
{
    const XmlText xml(text);
    return dataOfXml(xml, xml.root(), 0);
}

} // namespace soundcheck
