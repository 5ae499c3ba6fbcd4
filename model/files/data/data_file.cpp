#include "model/files/data/data_file.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/files/data/data_tree.h"
#include "model/files/sheets/workbook.h"
#include "model/files/text/text_encoding.h"

#include <QRegularExpression>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace soundcheck {
namespace {

/// In the order of DataFormat.
constexpr std::array dataExtensions{
    "json jsonc",
    "csv",
    "tsv tab",
    "xlsx xlsm",
    "yaml yml asset prefab unity",
    "toml",
    "xml",
    "ini cfg conf properties tres tscn godot",
    "wml",
    "py gd lua js mjs cjs ts cs c h cc cpp hpp rs go java kt swift rb hx gml"};

/// Wesnoth's files end in .cfg too, and only theirs close a section or have macros.
bool seemsWml(std::string_view text)
{
    static const QRegularExpression sign(
        R"(^[ \t]*(\[/\w+\]|#(textdomain|enddef)\b|\{[A-Za-z.~][\w./-]*[ }]))",
        QRegularExpression::MultilineOption);
    return sign.match(QString::fromUtf8(text)).hasMatch();
}

DataFormat formatFor(const std::string& path, const DataReading& reading)
{
    const std::optional<DataFormat> format = !reading.pattern.empty() ? DataFormat::Source
                                             : reading.format         ? reading.format
                                                                      : dataFormatOf(path);
    if (!format) {
        throw InputError(fmt::format(
            R"(its name does not say what it holds. List it as {{"path": ..., "format": ...}}, with {}.)",
            listInWords(dataFormatNames(), "or")));
    }
    return *format;
}

void readTextValues(DataFile& file, std::string_view text, const std::string& pattern)
{
    const auto take = [&](const DataNode& root, RepeatedKeys repeats,
                          const std::vector<std::string_view>& markers) {
        file.values = valuesOf(root, repeats);
        attachComments(file.values, text, markers);
    };
    switch (file.format) {
    case DataFormat::Json:
        return take(jsonTree(text), RepeatedKeys::LastWins, {"//", "/*"});
    case DataFormat::Yaml:
        return take(yamlTree(text), RepeatedKeys::LastWins, {"#"});
    case DataFormat::Toml:
        return take(tomlTree(text), RepeatedKeys::LastWins, {"#"});
    case DataFormat::Xml:
        return take(xmlTree(text), RepeatedKeys::BothCount, {"<!--"});
    case DataFormat::Ini:
        return take(iniTree(text), RepeatedKeys::LastWins, {";", "#"});
    case DataFormat::Wml:
        return take(wmlTree(text), RepeatedKeys::BothCount, {"# "});
    case DataFormat::Source:
        return take(sourceTree(text, pattern), RepeatedKeys::BothCount,
                    {"//", "/*", "# ", "##", "--"});
    default:
        readDelimitedValues(file, text);
    }
}

std::string toggleSpeltLike(bool isOn, std::string_view old)
{
    if (parseNumber(old)) {
        return isOn ? "1" : "0";
    }
    const std::string was = lowerCase(old);
    std::string word = was == "yes" || was == "no"   ? (isOn ? "yes" : "no")
                       : was == "on" || was == "off" ? (isOn ? "on" : "off")
                                                     : (isOn ? "true" : "false");
    if (old == was) {
        return word;
    }
    return old == capitalised(was) ? capitalised(word)
                                   : QString::fromStdString(word).toUpper().toStdString();
}

/// With no exponent, which not every game reads. A float stays one, since its type may matter.
std::string numberSpeltLike(double number, const DataValue& old, char decimalMark)
{
    std::array<char, 400> digits{};
    const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), number + 0.0,
                                       std::chars_format::fixed);
    std::string text(digits.data(), written.ptr);
    if (!old.isWhole && text.find('.') == std::string::npos) {
        text += ".0";
    }
    std::ranges::replace(text, '.', decimalMark);
    return text;
}

std::vector<TextEdit> editsFor(const DataFile& file, std::string_view text,
                               const std::vector<DataChange>& changes)
{
    std::vector<TextEdit> edits;
    for (const auto& [place, value] : changes) {
        if (value == place->value) {
            continue;
        }
        const bool* toggle = std::get_if<bool>(&value);
        edits.push_back(
            {place->begin, place->end,
             toggle != nullptr
                 ? toggleSpeltLike(*toggle, text.substr(place->begin, place->end - place->begin))
                 : numberSpeltLike(std::get<double>(value), *place, file.decimalMark)});
    }
    return edits;
}

std::string workbookWith(const DataFile& file, const std::vector<DataChange>& changes)
{
    std::map<std::size_t, std::vector<DataChange>> byWorksheet;
    for (const DataChange& change : changes) {
        byWorksheet[change.place->worksheet].push_back(change);
    }
    WorkbookReader book(file.bytes);
    std::vector<WorkbookReader::Part> parts;
    for (const auto& [worksheet, own] : byWorksheet) {
        WorkbookReader::Part& part = parts.emplace_back(book.partOf(worksheet));
        part.bytes = patched(part.bytes, editsFor(file, part.bytes, own));
    }
    return withParts(file.bytes, parts);
}

} // namespace

const std::vector<std::string>& dataFormatNames()
{
    static const std::vector<std::string> names{"json", "csv", "tsv", "xlsx", "yaml",
                                                "toml", "xml", "ini", "wml",  "source"};
    return names;
}

std::optional<DataFormat> dataFormatOf(const std::string& path)
{
    static const auto byExtension = [] {
        std::map<std::string, DataFormat> formats;
        for (std::size_t index = 0; index < dataExtensions.size(); ++index) {
            for (const std::string& extension : split(dataExtensions.at(index), ' ')) {
                formats["." + extension] = static_cast<DataFormat>(index);
            }
        }
        return formats;
    }();
    const auto found =
        byExtension.find(lowerCase(path.substr(std::min(path.rfind('.'), path.size()))));
    return found == byExtension.end() ? std::nullopt : std::optional(found->second);
}

DataFile readDataFile(const std::string& path, std::string bytes, const DataReading& reading)
{
    DataFile file{std::move(bytes), formatFor(path, reading)};
    if (file.format == DataFormat::Xlsx) {
        readWorkbookValues(file);
        return file;
    }
    const auto [text, encoding] = decodeText(file.bytes);
    if (text.starts_with("\uFEFF")) {
        throw InputError("it begins with two byte-order marks. Save it again as UTF-8.");
    }
    if (file.format == DataFormat::Ini && !reading.format && seemsWml(text)) {
        file.format = DataFormat::Wml;
    }
    readTextValues(file, text, reading.pattern);
    return file;
}

std::string bytesWith(const DataFile& file, const std::vector<DataChange>& changes)
{
    if (file.format == DataFormat::Xlsx) {
        return workbookWith(file, changes);
    }
    const auto [text, encoding] = decodeText(file.bytes);
    return encodeText(patched(text, editsFor(file, text, changes)), encoding);
}

std::vector<ChangedLine> linesChangedBy(const DataFile& file,
                                        const std::vector<DataChange>& changes)
{
    const std::string text = decodeText(file.bytes).text;
    return changedLines(text, editsFor(file, text, changes));
}

} // namespace soundcheck
