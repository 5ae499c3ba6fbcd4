#include "model/files/sheets/workbook.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"

#include <QDir>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include <fmt/format.h>
#include <zip.h>

#include <algorithm>
#include <functional>
#include <map>

namespace soundcheck {

/// How a number is shown, where that changes what it means.
struct NumberFormat {
    bool date = false;
    bool perCent = false;
    std::string unit;
    bool showsPlus = false;
};

struct CellPlace {
    int row = -1;
    int column = -1;
};

namespace {

constexpr int mostRows = 1 << 20;
constexpr int mostColumns = 1 << 14;
/// What a cell counts for toward the limit, beside its text.
constexpr std::size_t bytesOfCell = 32;

[[noreturn]] void refuseDamaged(std::string_view reason)
{
    throw InputError(fmt::format("this cannot be read as an .xlsx workbook ({}). Save it again "
                                 "as .xlsx, with no password, or as \"CSV UTF-8\".",
                                 reason));
}

/// By its name without a prefix, which differs between the two flavours of the format.
QString attribute(const QXmlStreamReader& xml, QStringView name)
{
    for (const QXmlStreamAttribute& each : xml.attributes()) {
        if (each.name() == name) {
            return each.value().toString();
        }
    }
    return {};
}

bool isSet(const QXmlStreamReader& xml, QStringView flag)
{
    const QString value = attribute(xml, flag);
    return value == "1" || value == "true";
}

/// The text of the element, which may be in several runs. A guide to pronunciation is left out.
std::string textWithin(QXmlStreamReader& xml)
{
    QString text;
    for (int depth = 1; depth > 0 && !xml.atEnd();) {
        if (xml.readNext() != QXmlStreamReader::StartElement) {
            depth -= xml.isEndElement() ? 1 : 0;
        } else if (xml.name() == u"t") {
            text += xml.readElementText();
        } else if (xml.name() == u"rPh") {
            xml.skipCurrentElement();
        } else {
            ++depth;
        }
    }
    return tidiedCell(text.remove("_x000D_").replace("_x005F_", "_").toStdString());
}

CellPlace placeOf(const QString& reference)
{
    static const QRegularExpression form("^([A-Z]{1,3})([1-9][0-9]{0,6})$");
    const QRegularExpressionMatch match = form.match(reference);
    if (!match.hasMatch()) {
        refuseDamaged(inQuotes(reference.toStdString()) + " is no cell");
    }
    CellPlace place{match.captured(2).toInt() - 1};
    for (const QChar letter : match.captured(1)) {
        place.column = (place.column + 1) * 26 + letter.unicode() - 'A';
    }
    return place;
}

NumberFormat builtinFormat(int id)
{
    const auto within = [id](int first, int last) { return id >= first && id <= last; };
    return {within(14, 22) || within(27, 36) || within(45, 47) || within(50, 58), within(9, 10)};
}

NumberFormat customFormat(const QString& code)
{
    static const QRegularExpression decoration(R"("[^"]*"|[\\_*].|\[[^\]]*\]|General)",
                                               QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression datePart("[dmyhsDMYHS]");
    static const QRegularExpression wordsAfter(R"(((?:"[^"]*"|\\.| ){1,20})$)");
    static const QRegularExpression escapes(R"(["\\])");
    constexpr int longestCode = 255;
    const QString positive = code.left(longestCode).section(';', 0, 0);
    const QString bare = QString(positive).remove(decoration);
    return {bare.contains(datePart), bare.contains('%'),
            wordsAfter.match(positive).captured(1).remove(escapes).trimmed().toStdString(),
            QString(positive).remove(escapes).startsWith('+')};
}

SheetCell numberCell(double number, const NumberFormat& format)
{
    if (format.perCent) {
        const char* sign = format.showsPlus && number >= 0 ? "+" : "";
        return {0, sign + spreadsheetNumber(number * 100) + "%", CellKind::Number};
    }
    return {0, spreadsheetNumber(number) + (format.unit.empty() ? "" : " " + format.unit),
            format.date ? CellKind::Date : CellKind::Number};
}

using CellMap = std::map<int, std::map<int, SheetCell>>;

std::vector<SheetRow> rowsFrom(CellMap grid)
{
    std::vector<SheetRow> rows;
    rows.reserve(grid.size());
    for (auto& [index, cells] : grid) {
        rows.push_back({index});
        for (auto& [column, cell] : cells) {
            rows.back().cells.push_back({column, std::move(cell.text), cell.kind, cell.hidden});
        }
    }
    return rows;
}

} // namespace

class WorkbookReader::Parts {
public:
    explicit Parts(std::string_view bytes)
    {
        zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
        m_zip.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
        if (!m_zip) {
            zip_source_free(source);
            refuseDamaged("it is damaged, locked or of an older kind");
        }
        readIndex();
    }

    const std::vector<Worksheet>& worksheets() const { return m_worksheets; }

    std::vector<SheetRow> rowsOf(std::size_t worksheet)
    {
        CellMap grid;
        CellPlace place;
        bool isRowHidden = false;
        std::map<int, int> hiddenColumns; // The first of each span by its last, counted from 1.
        forEachElement(m_paths.at(worksheet), [&](QXmlStreamReader& xml) {
            // Rows and cells need not say where they are, and then follow one another.
            if (xml.name() == u"col" && isSet(xml, u"hidden")) {
                hiddenColumns[attribute(xml, u"max").toInt()] = attribute(xml, u"min").toInt();
            } else if (xml.name() == u"row") {
                isRowHidden = isSet(xml, u"hidden");
                const QString number = attribute(xml, u"r");
                place = {number.isEmpty() ? place.row + 1 : placeOf("A" + number).row};
            } else if (xml.name() == u"c") {
                const QString name = attribute(xml, u"r");
                place = name.isEmpty() ? CellPlace{place.row, place.column + 1} : placeOf(name);
                const auto span = hiddenColumns.upper_bound(place.column);
                SheetCell cell = readCell(xml);
                cell.hidden = isRowHidden ||
                              (span != hiddenColumns.end() && span->second <= place.column + 1);
                put(grid, place, std::move(cell));
            } else if (xml.name() == u"mergeCell") {
                const QString range = attribute(xml, u"ref");
                merge(grid, placeOf(range.section(':', 0, 0)), placeOf(range.section(':', -1)));
            }
        });
        return rowsFrom(std::move(grid));
    }

    Part partOf(std::size_t worksheet)
    {
        const QString& path = m_paths.at(worksheet);
        return {path.toStdString(), unpacked(path).toStdString()};
    }

private:
    void spend(std::size_t bytes)
    {
        if (bytes > m_bytesLeft) {
            throw InputError(fmt::format("the workbook unpacks to more than the limit of {} MiB. "
                                         "Copy the cells that you need into a new one.",
                                         unpackedBytes / limits::mebibyte));
        }
        m_bytesLeft -= bytes;
    }

    QByteArray unpacked(const QString& path)
    {
        const std::string name = path.toStdString();
        zip_stat_t stat;
        if (zip_stat(m_zip.get(), name.c_str(), ZIP_FL_NOCASE, &stat) != 0) {
            refuseDamaged("it lacks " + inQuotes(name));
        }
        spend(stat.size);
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
            zip_fopen_index(m_zip.get(), stat.index, 0), zip_fclose);
        QByteArray bytes(static_cast<qsizetype>(stat.size), Qt::Uninitialized);
        // The checksum is checked only by a read that finds the end.
        char beyond = 0;
        if (!file || zip_fread(file.get(), bytes.data(), stat.size) != bytes.size() ||
            zip_fread(file.get(), &beyond, 1) != 0) {
            refuseDamaged(inQuotes(name) + " cannot be unpacked");
        }
        return bytes;
    }

    void forEachElement(const QString& path, const std::function<void(QXmlStreamReader&)>& visit)
    {
        QXmlStreamReader xml(unpacked(path));
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement) {
                visit(xml);
            } else if (xml.isDTD()) {
                xml.raiseError(); // The format has none, and its entities could grow past any
                                  // limit.
            }
        }
        if (xml.hasError()) {
            refuseDamaged(inQuotes(path.toStdString()) + " is damaged");
        }
    }

    void readIndex()
    {
        std::map<QString, QString> worksheetPaths;
        forEachElement("xl/_rels/workbook.xml.rels", [&](QXmlStreamReader& xml) {
            const QString type = attribute(xml, u"Type").section('/', -1);
            const QString target = attribute(xml, u"Target");
            const QString path =
                QDir::cleanPath(target.startsWith('/') ? target.mid(1) : "xl/" + target);
            if (type == "worksheet") {
                worksheetPaths[attribute(xml, u"Id")] = path;
            } else if (type == "sharedStrings") {
                readStrings(path);
            } else if (type == "styles") {
                readFormats(path);
            }
        });
        forEachElement("xl/workbook.xml", [&](QXmlStreamReader& xml) {
            const auto path = worksheetPaths.find(attribute(xml, u"id"));
            if (xml.name() == u"sheet" && path != worksheetPaths.end()) {
                m_worksheets.push_back(
                    {tidiedCell(attribute(xml, u"name").toStdString()),
                     attribute(xml, u"state").endsWith("hidden", Qt::CaseInsensitive)});
                m_paths.push_back(path->second);
            } else if (xml.name() == u"calcPr") {
                m_neverCalculated = isSet(xml, u"fullCalcOnLoad");
            }
        });
    }

    void readStrings(const QString& path)
    {
        forEachElement(path, [&](QXmlStreamReader& xml) {
            if (xml.name() == u"si") {
                m_strings.push_back(textWithin(xml));
            }
        });
    }

    void readFormats(const QString& path)
    {
        std::map<int, NumberFormat> custom;
        forEachElement(path, [&](QXmlStreamReader& xml) {
            const int id = attribute(xml, u"numFmtId").toInt();
            if (xml.name() == u"numFmt") {
                custom[id] = customFormat(attribute(xml, u"formatCode"));
            } else if (xml.name() == u"cellStyleXfs") {
                xml.skipCurrentElement(); // Its entries look like those that cells point to.
            } else if (xml.name() == u"xf") {
                m_formats.push_back(custom.contains(id) ? custom[id] : builtinFormat(id));
                spend(bytesOfCell + m_formats.back().unit.size());
            }
        });
    }

    SheetCell readCell(QXmlStreamReader& xml) const
    {
        const QString type = attribute(xml, u"t");
        const std::size_t style = attribute(xml, u"s").toUInt();
        std::string value;
        std::optional<std::string> formula;
        while (xml.readNextStartElement()) {
            if (xml.name() == u"v") {
                value = tidiedCell(xml.readElementText().toStdString());
            } else if (xml.name() == u"f") {
                formula = xml.readElementText().toStdString();
            } else if (xml.name() == u"is") {
                value = textWithin(xml);
            } else {
                xml.skipCurrentElement();
            }
        }
        // A script that writes a formula stores no value with it, or a zero to stand in for one.
        if (formula && (value.empty() ? type != "str" : value == "0" && m_neverCalculated)) {
            return {0, "=" + *formula};
        }
        const std::optional<double> number = parseNumber(value);
        if (type == "s" && !value.empty()) {
            if (!number || *number < 0 || *number >= static_cast<double>(m_strings.size())) {
                refuseDamaged("a cell's text is missing");
            }
            return {0, m_strings[static_cast<std::size_t>(*number)]};
        }
        if (type == "b" && number) {
            return {0, *number != 0 ? "true" : "false"};
        }
        if (number && (type.isEmpty() || type == "n")) {
            return numberCell(*number,
                              style < m_formats.size() ? m_formats[style] : NumberFormat());
        }
        return {0, value, type == "d" ? CellKind::Date : CellKind::Text};
    }

    void put(CellMap& grid, CellPlace place, SheetCell cell)
    {
        if (place.row < 0 || place.row >= mostRows || place.column >= mostColumns) {
            refuseDamaged("a cell is off the sheet");
        }
        if (!cell.text.empty()) {
            spend(bytesOfCell + cell.text.size());
            grid[place.row][place.column] = std::move(cell);
        }
    }

    void merge(CellMap& grid, CellPlace first, CellPlace last)
    {
        auto row = grid.find(first.row);
        if (row == grid.end() || !row->second.contains(first.column)) {
            return;
        }
        const SheetCell cell = row->second[first.column];
        if (cell.kind == CellKind::Text && row->second.size() == 1) {
            return;
        }
        last.column = std::max(first.column, last.column);
        for (; row != grid.end() && row->first <= last.row; ++row) {
            for (int column = first.column; column <= last.column; ++column) {
                put(grid, {row->first, column}, cell);
            }
        }
    }

    std::unique_ptr<zip_t, decltype(&zip_discard)> m_zip{nullptr, zip_discard};
    std::size_t m_bytesLeft = unpackedBytes;
    std::vector<Worksheet> m_worksheets;
    std::vector<QString> m_paths; ///< Of the worksheets, in the zip.
    std::vector<std::string> m_strings;
    std::vector<NumberFormat> m_formats;
    bool m_neverCalculated = false;
};

bool isWorkbook(std::string_view bytes)
{
    return bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0");
}

WorkbookReader::WorkbookReader(std::string_view bytes) : m_parts(std::make_unique<Parts>(bytes)) {}

WorkbookReader::~WorkbookReader() = default;

const std::vector<WorkbookReader::Worksheet>& WorkbookReader::worksheets() const
{
    return m_parts->worksheets();
}

std::vector<SheetRow> WorkbookReader::rowsOf(std::size_t worksheet)
{
    return m_parts->rowsOf(worksheet);
}

WorkbookReader::Part WorkbookReader::partOf(std::size_t worksheet)
{
    return m_parts->partOf(worksheet);
}

std::string withParts(std::string_view bytes, const std::vector<WorkbookReader::Part>& parts)
{
    const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> source(
        zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free);
    zip_t* zip = zip_open_from_source(source.get(), 0, nullptr);
    if (zip == nullptr) {
        refuseDamaged("it is damaged, locked or of an older kind");
    }
    zip_source_keep(source.get()); // Closing the archive frees it once.
    bool isWhole = true;
    for (const auto& [path, text] : parts) {
        zip_source_t* part = zip_source_buffer(zip, text.data(), text.size(), 0);
        if (zip_file_replace(zip, zip_name_locate(zip, path.c_str(), ZIP_FL_NOCASE), part, 0) !=
            0) {
            zip_source_free(part);
            isWhole = false;
        }
    }
    if (!isWhole || zip_close(zip) != 0) {
        zip_discard(zip);
        refuseDamaged("it cannot be packed again");
    }
    zip_stat_t stat;
    zip_source_stat(source.get(), &stat);
    std::string packed(stat.size, '\0');
    zip_source_open(source.get());
    zip_source_read(source.get(), packed.data(), packed.size());
    zip_source_close(source.get());
    return packed;
}

} // namespace soundcheck
