#pragma once

#include "model/files/data/data_tree.h"

#include <pugixml.hpp>

namespace soundcheck {

/// XML that is parsed where it stands, so that each value's address gives its place in the text.
class XmlText {
public:
    /// The text must outlive it. Throws an InputError that names the line and the column.
    explicit XmlText(std::string_view text);

    pugi::xml_node root() const { return m_document.document_element(); }
    /// For an attribute's or an element's text, as the library gave it.
    DataNode nodeOf(std::string key, const char* value) const;
    void checkDepth(std::size_t depth, const pugi::xml_node& element) const;

private:
    std::string_view m_text;
    std::string m_buffer;
    pugi::xml_document m_document;
};

} // namespace soundcheck
