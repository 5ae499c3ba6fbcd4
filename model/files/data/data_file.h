#pragma once

#include "model/files/text/text_patch.h"
#include "model/knobs/knob.h"

#include <optional>

// The numbers and booleans in any game's data file, each with its place, so that one can be changed
// and every other byte left alone.
namespace soundcheck {

enum class DataFormat { Json, Csv, Tsv, Xlsx, Yaml, Toml, Xml, Ini, Wml, Source };

/// As a manifest spells them, in the order of DataFormat.
const std::vector<std::string>& dataFormatNames();
/// By the file's extension, if that is of data or of source code.
std::optional<DataFormat> dataFormatOf(const std::string& path);

struct DataValue {
    /// Its keys from the top down, fit for an id. An entry of a list goes by its id or its name.
    std::vector<std::string> path;
    std::string key; ///< As the game would find it: the keys as written, and entries by index.
    KnobValue value;
    bool isWhole = false;  ///< It is written as an integer.
    std::size_t begin = 0; ///< Its bytes in the decoded text, or in its worksheet's.
    std::size_t end = 0;
    std::size_t worksheet = 0;
    std::string cell; ///< In a workbook: "Units!C7".
    std::string unit;
    std::string comment;
    std::string entryKind; ///< The tag of the named element that holds it, in XML or WML.
};

struct DataFile {
    std::string bytes;
    DataFormat format = DataFormat::Json;
    std::vector<DataValue> values; ///< In the text's order, and no two with one path.
    char decimalMark = '.';
    std::vector<std::string> warnings;
};

struct DataReading {
    std::optional<DataFormat> format; ///< In place of the one that the file's name implies.
    /// For source code: a regular expression whose groups are a constant's name and its value.
    std::string pattern;
};

/// The path only gives the format. Throws an InputError that names the line, but not the file.
DataFile readDataFile(const std::string& path, std::string bytes, const DataReading& reading = {});

struct DataChange {
    const DataValue* place = nullptr;
    KnobValue value;
};

/// The file's bytes with these values, each spelt as the one that it replaces was. A workbook is
/// packed afresh, so it suits a private copy and not the original.
std::string bytesWith(const DataFile& file, const std::vector<DataChange>& changes);
/// Of any format but a workbook.
std::vector<ChangedLine> linesChangedBy(const DataFile& file,
                                        const std::vector<DataChange>& changes);

/// A name with an underscore for whatever would be awkward in a knob's id.
std::string asIdPart(std::string_view name);

} // namespace soundcheck
