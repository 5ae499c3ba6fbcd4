#include "model/files/data/data_tree.h"
#include "model/files/text/json_tree.h"

namespace soundcheck {
namespace {

DataNode dataOfJson(std::string_view text, const JsonNode& json)
{
    if (json.kind == JsonKind::Number || json.kind == JsonKind::Flag) {
        return plainNodeAt(json.key, text, json.begin, json.end);
    }
    DataNode node{.key = json.key, .text = json.kind == JsonKind::Text ? valueIn(text, json) : ""};
    node.children.reserve(json.children.size());
    for (const JsonNode& child : json.children) {
        node.children.push_back(dataOfJson(text, child));
    }
    return node;
}

} // namespace

DataNode jsonTree(std::string_view text)
{
    return dataOfJson(text, locateValues(text));
}

} // namespace soundcheck
