#pragma once

#include "model/files/text/json_tree.h"
#include "model/files/text/json_writer.h"

#include <optional>
#include <string>
#include <vector>

namespace soundcheck {

/// A value to set in a JSON text, or to take out of it.
struct JsonEdit {
    /// The keys from the top down. They match in any letter case, and a key with dots matches the
    /// same keys nested, as nested keys match one with dots. An entry of a list goes by its index.
    std::vector<std::string> path;
    std::optional<Json> value; ///< With none, the key is taken out.
};

/// The value at a place in a text, with its keys in their order.
Json jsonAt(std::string_view text, const JsonNode& node);

/// The edits that turn one object into another, in which null stands for a key that is absent.
/// `path` leads to the object.
std::vector<JsonEdit> editsBetween(const Json& before, const Json& after,
                                   const std::vector<std::string>& path = {});

/// The file's bytes with only these values changed. Comments, order, layout, encoding and every
/// other key stay, and so does the spelling of a value that is already right. A key that the text
/// lacks is added last in its object, laid out as its neighbours are. Throws an InputError if the
/// bytes are not a JSON object.
std::string editedJson(std::string_view bytes, const std::vector<JsonEdit>& edits);

} // namespace soundcheck
