#pragma once

#include "model/files/data/data_file.h"

// What the reader of each format makes of a text. Naming and comments are then the same for all.
namespace soundcheck {

struct DataNode {
    std::string key;  ///< Empty for an entry of a list.
    std::string text; ///< Of a plain value.
    std::optional<KnobValue> value;
    bool isWhole = false;
    std::size_t begin = 0;
    std::size_t end = 0;
    bool isElement = false; ///< Its key is a tag, which its siblings may repeat.
    bool isDerived = false; ///< A workbook's formula or date, which only looks like a number.
    std::string comment;
    std::string unit;
    std::string cell;
    std::vector<DataNode> children;
};

/// A node for a value with no quotes round it. It has a `value` if it is a number or a boolean.
DataNode plainNode(std::string key, std::string_view text, std::size_t begin);
/// The same for a part of the whole text, less the spaces round it.
DataNode plainNodeAt(std::string key, std::string_view whole, std::size_t begin, std::size_t end);

/// Throws an InputError that names the line and the column.
[[noreturn]] void refuseDataAt(std::string_view text, std::size_t offset, std::string_view reason);
void checkDataDepth(std::size_t depth, std::string_view text, std::size_t offset);

/// Which of a key's two values a game takes.
enum class RepeatedKeys { LastWins, BothCount };

std::vector<DataValue> valuesOf(const DataNode& root, RepeatedKeys repeats);
/// Gives each value that has none the comment after it, or else those on the lines above.
void attachComments(std::vector<DataValue>& values, std::string_view text,
                    const std::vector<std::string_view>& markers);

DataNode jsonTree(std::string_view text);
DataNode yamlTree(std::string_view text);
DataNode tomlTree(std::string_view text);
DataNode xmlTree(std::string_view text);
DataNode iniTree(std::string_view text);
DataNode wmlTree(std::string_view text);
/// With no pattern, it finds constants as most languages declare them.
DataNode sourceTree(std::string_view text, const std::string& pattern);
void readDelimitedValues(DataFile& file, std::string_view text);
void readWorkbookValues(DataFile& file);

} // namespace soundcheck
