#include "model/files/text/json_input.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/text/json_fields.h"
#include "model/files/text/json_tree.h"
#include "model/files/text/text_encoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace soundcheck {
namespace {

std::string adviceAt(std::string_view text, std::size_t offset)
{
    if (offset >= text.size()) {
        return "the file ends too soon. It may have been cut off: close every bracket and quote.";
    }
    const std::string_view rest = text.substr(offset);
    if (rest.starts_with("“") || rest.starts_with("”") || rest.starts_with('\'')) {
        return "JSON needs plain double quotes. Retype this one as \".";
    }
    if (rest.starts_with("<<<<<<<")) {
        return "a merge left its conflict here. Keep one side, and remove the markers.";
    }
    if (rest.starts_with('#')) {
        return "a comment in JSON starts with //. Replace the #.";
    }
    if (rest.starts_with("\u00A0")) {
        return "this is a no-break space. Retype it as a plain one.";
    }
    const std::size_t lineStart = text.substr(0, offset).find_last_of('\n') + 1;
    const std::size_t from = text.size() < 60 || offset - lineStart < 40 ? lineStart : offset;
    const std::string_view line = text.substr(from, text.find('\n', from) - from);
    return fmt::format(
        "{} is not valid JSON. Look here and just before for a missing comma, quote or "
        "bracket. Decimals take a point, and true and false are in lower case.",
        inQuotes(trimmed(line)));
}

JsonInput valueAt(std::string_view text, const JsonNode& node);

JsonInput objectAt(std::string_view text, const JsonNode& node)
{
    // Members are added as to a plain list, since the library looks through them all for each.
    JsonInput::object_t members;
    members.reserve(node.children.size());
    std::set<std::string> keys;
    for (const JsonNode& child : node.children) {
        if (!isNote(child.key) && !keys.insert(lowerCase(child.key)).second) {
            throw InputError(fmt::format("{}: {} is given twice. Keep only one.",
                                         placeInText(text, child.keyBegin), inQuotes(child.key)));
        }
        members.emplace_back(child.key, valueAt(text, child));
    }
    return members;
}

JsonInput valueAt(std::string_view text, const JsonNode& node)
{
    if (node.kind == JsonNode::Kind::Object) {
        return objectAt(text, node);
    }
    if (node.kind == JsonNode::Kind::Array) {
        JsonInput items = JsonInput::array();
        for (const JsonNode& child : node.children) {
            items.push_back(valueAt(text, child));
        }
        return items;
    }
    std::string written = valueIn(text, node);
    if (node.kind == JsonNode::Kind::String) {
        return written;
    }
    JsonInput value = JsonInput::parse(written, nullptr, false);
    if (value.is_discarded()) {
        throw InputError(fmt::format("{}: the number {} is too large. Give a smaller one.",
                                     placeInText(text, node.begin), inQuotes(written)));
    }
    return value;
}

} // namespace

InputError jsonSyntaxError(std::string_view text, std::size_t offset)
{
    return InputError(fmt::format("{}: {}", placeInText(text, offset), adviceAt(text, offset)));
}

InputError jsonDepthError(std::string_view text, std::size_t offset)
{
    return InputError(fmt::format("{}: the JSON is nested past the limit of {} deep. Check that it "
                                  "is the file you meant.",
                                  placeInText(text, offset), limits::jsonDepth));
}

JsonInput parseJson(std::string_view bytes)
{
    const std::string text = decodeText(bytes).text;
    if (trimmed(text).empty()) {
        throw InputError("the file is empty. It should hold JSON.");
    }
    return valueAt(text, locateValues(text));
}

} // namespace soundcheck
