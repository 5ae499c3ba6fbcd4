#include "model/files/disk/file_kind.h"

#include "model/api/game.h"
#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/disk/paths.h"
#include "model/files/sheets/workbook.h"
#include "model/files/text/json_tree.h"
#include "model/files/text/text_encoding.h"

#include <QFile>
#include <QRegularExpression>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace soundcheck {
namespace {

using Words = std::set<std::string, std::less<>>;

/// Enough of a file to tell its kind, where the whole cannot be parsed.
constexpr std::size_t openingBytes = 8192;

struct KindWords {
    std::string_view name;
    std::string_view use;
};

KindWords wordsFor(FileKind kind)
{
    switch (kind) {
    case FileKind::Preset:
        return {"a preset", "Name it where a command takes a PRESET, or open it in the window."};
    case FileKind::Sheet:
        return {"a spreadsheet",
                "Name it where a command takes a PRESET, or open it in the window."};
    case FileKind::Goals:
        return {"a goals file", "Name it first after \"soundcheck check\" or \"soundcheck tune\"."};
    case FileKind::Manifest:
        return {"a game's manifest", "Name it with --external, or open it in the window."};
    case FileKind::GameFile:
        return {"one of the game's files", "\"soundcheck import\" makes a preset from it."};
    case FileKind::Overlay:
        return {"an overlay", "\"soundcheck import\" makes a preset from it."};
    case FileKind::Log:
        return {"a playtest log", "Name it after \"soundcheck log\", or open it in the window."};
    case FileKind::Workspace:
        return {"a workspace", "Open it in the window."};
    case FileKind::Part:
        return {"a part of a batch", "Name it, with the others, after \"soundcheck merge\"."};
    case FileKind::Resume:
        return {"a resume file", "Name it with --resume, on the command that wrote it."};
    case FileKind::Results:
        return {"a report or a table of results",
                "Soundcheck writes these, and does not read them."};
    case FileKind::Unknown:
        break;
    }
    return {"a file", ""};
}

bool holdsAll(const Words& words, std::initializer_list<std::string_view> wanted)
{
    return std::ranges::all_of(wanted, [&](auto word) { return words.contains(word); });
}

bool holdsAny(const Words& words, std::initializer_list<std::string_view> wanted)
{
    return std::ranges::any_of(wanted, [&](auto word) { return words.contains(word); });
}

/// The lower-case text of a pattern's first group, wherever it matches.
Words matchesOf(const QRegularExpression& pattern, std::string_view text)
{
    Words words;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(QString::fromUtf8(text))) {
        words.insert(match.captured(1).trimmed().toLower().toStdString());
    }
    return words;
}

/// Some results have "knobs" or "goals" too, so they are told apart first.
FileKind kindOfJson(std::string_view text)
{
    const Words keys = keysOfJson(text);
    if (holdsAll(keys, {"model", "revision"}) || holdsAll(keys, {"preset", "met"}) ||
        holdsAll(keys, {"preset", "taken"}) ||
        (!holdsAny(keys, {"knobs", "goals"}) &&
         holdsAny(keys, {"findings", "candidates", "figures", "checks"}))) {
        return FileKind::Results;
    }
    if (trimmed(text).starts_with('[')) {
        return FileKind::Unknown;
    }
    // A manifest may have "knobs" too.
    if (keys.contains("command") ||
        (keys.contains("run") && holdsAny(keys, {"metrics", "files", "knobs"}))) {
        return FileKind::Manifest;
    }
    if (keys.contains("goals")) {
        return FileKind::Goals;
    }
    return keys.contains("knobs") ? FileKind::Preset : FileKind::Unknown;
}

bool areOurHeadings(const Words& headings)
{
    // With a column added, the list that `knobs` prints has become a sheet.
    constexpr std::size_t knobListColumns = 15;
    return (holdsAll(headings, {"control", "applygroup"}) && headings.size() == knobListColumns) ||
           holdsAll(headings, {"low", "high"}) || holdsAll(headings, {"seed", "lost"}) ||
           holdsAll(headings, {"seeds", "capped"}) ||
           holdsAll(headings, {"number", "met", "size"}) ||
           holdsAll(headings, {"run", "started (utc)"});
}

/// A table that names knobs is somebody's sheet, unless it has the headings of our own results.
FileKind kindOfTable(std::string_view text, const DataFiles& own)
{
    static const QRegularExpression cell(R"(([^,;|"\t\r\n]+))");
    const Words headings = matchesOf(cell, text.substr(0, text.find_first_of("\r\n")));
    if (areOurHeadings(headings)) {
        return FileKind::Results;
    }
    const Words cells = matchesOf(cell, text.substr(0, limits::mebibyte));
    const auto isNamed = [&](const Knob& knob) {
        return cells.contains(lowerCase(knob.id)) || cells.contains(lowerCase(knob.label));
    };
    // Where the game is not known, a row that begins with a dotted id shows as much.
    static const QRegularExpression leadingId(R"re(\n"?([a-z]\w*(?:\.[a-z]\w*)+)"?[,;|\t])re");
    return headings.contains("knob") ||
                   !matchesOf(leadingId, text.substr(0, openingBytes)).empty() ||
                   (own.knobs && std::ranges::any_of(own.knobs->knobs(), isNamed))
               ? FileKind::Sheet
               : FileKind::Unknown;
}

/// A file that is cut off here, or is in a legacy code page, still shows its kind.
std::string textOf(std::string_view bytes)
{
    try {
        return decodeText(bytes).text;
    } catch (const InputError&) {
        return QString::fromUtf8(bytes).toStdString();
    }
}

/// A report opens with its findings. Any other workbook is somebody's work.
FileKind kindOfWorkbook(const std::string& path)
{
    QFile file(QString::fromStdString(path));
    const uchar* bytes = file.open(QIODevice::ReadOnly) ? file.map(0, file.size()) : nullptr;
    const std::string_view whole(reinterpret_cast<const char*>(bytes), bytes ? file.size() : 0);
    if (!isWorkbook(whole)) {
        return FileKind::Unknown;
    }
    try {
        const WorkbookReader book(whole);
        const bool isReport = !book.worksheets().empty() && book.worksheets()[0].name == "Findings";
        return isReport ? FileKind::Results : FileKind::Sheet;
    } catch (const InputError&) {
        return FileKind::Sheet;
    }
}

FileKind kindOfContents(const std::string& path, std::string_view bytes, const DataFiles& own)
{
    if (bytes.starts_with(workspaceMagic)) {
        return FileKind::Workspace;
    }
    if (bytes.starts_with(partMagic) || bytes.starts_with(resumeMagic)) {
        return bytes.starts_with(partMagic) ? FileKind::Part : FileKind::Resume;
    }
    if (bytes.starts_with("\x1f\x8b")) {
        return FileKind::Log; // The only packed files that we read.
    }
    const QString extension = infoOf(path).suffix().toLower();
    if (extension == "xlsx" || extension == "xlsm") {
        return kindOfWorkbook(path);
    }
    const std::string text = textOf(bytes);
    if (QStringList{"csv", "tsv", "tab"}.contains(extension)) {
        return kindOfTable(text, own);
    }
    if (QStringList{"xls", "ods"}.contains(extension)) {
        return FileKind::Sheet;
    }
    if (QStringList{"html", "md", "pdf", "svg", "png", "xml"}.contains(extension)) {
        return FileKind::Unknown;
    }
    const FileKind kind = kindOfJson(text);

    return kind != FileKind::Unknown || !own.kindOf ? kind : own.kindOf(path, text);
}

} // namespace

DataFiles dataFilesOf(const Game& game)
{
    const auto* own = game.ability<DataFiles>();
    return own == nullptr ? DataFiles{.knobs = game.registry} : *own;
}

FileKind kindOfFile(const std::string& path, const DataFiles& own)
{
    QFile file(QString::fromStdString(path));
    if (!infoOf(path).isFile() || file.size() == 0 || !file.open(QIODevice::ReadOnly)) {
        return FileKind::Unknown;
    }
    const bool isLarge = std::cmp_greater(file.size(), limits::presetBytes);
    return kindOfContents(path, file.read(isLarge ? openingBytes : file.size()).toStdString(), own);
}

std::string kindInWords(FileKind kind)
{
    return std::string(wordsFor(kind).name);
}

void refuseOtherKind(const std::string& path, FileKind wanted, const DataFiles& own)
{
    const FileKind kind = kindOfFile(path, own);
    const auto isTheGames = [](FileKind each) {
        return each == FileKind::GameFile || each == FileKind::Overlay;
    };
    if (kind != wanted && kind != FileKind::Unknown && !(isTheGames(kind) && isTheGames(wanted))) {
        throw InputError(fmt::format("{}: this is {}, not {}. {}", path, kindInWords(kind),
                                     kindInWords(wanted), wordsFor(kind).use));
    }
}

Words keysOfJson(std::string_view text)
{
    try {
        const JsonNode root = locateValues(text);
        const bool isList = root.kind == JsonNode::Kind::List && !root.children.empty();
        Words keys;
        for (const JsonNode& member : (isList ? root.children.front() : root).children) {
            keys.insert(lowerCase(trimmed(member.key)));
        }
        return keys;
    } catch (const InputError&) {
        // A script may hold such keys too, but it does not open as JSON does.
        static const QRegularExpression opening(R"(^(?:\s|//[^\n]*+|/\*[\s\S]*?\*/)*+([{\[]))");
        static const QRegularExpression key(R"re("([\w.]+)"\s*:)re");
        text = text.substr(0, openingBytes);
        return matchesOf(opening, text).empty() ? Words() : matchesOf(key, text);
    }
}

} // namespace soundcheck
