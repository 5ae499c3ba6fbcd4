#include "model/files/presets/preset_sheet.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/files/sheets/pasted_block.h"
#include "model/files/sheets/workbook.h"
#include "model/files/text/text_encoding.h"
#include "model/report/text/text_renderer.h"

#include <QFileInfo>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace soundcheck {
namespace {

/// The last two are among them so that they are refused as workbooks.
constexpr auto sheetExtensions =
    std::to_array<std::string_view>({".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods"});

struct SheetName {
    std::string path;
    std::optional<std::string> column; ///< It may begin with a worksheet's name.
};

bool isSheetFile(const std::string& path, const FileReader& read)
{
    const std::string lower = lowerCase(path);
    if (!lower.ends_with(".txt")) {
        return std::ranges::any_of(sheetExtensions, [&](auto end) { return lower.ends_with(end); });
    }
    // Spreadsheets save UTF-16 as plain text, which may as well be a preset or overrides.
    try {
        const std::string text = decodeText(read(path, limits::presetBytes)).text;
        const std::size_t mark = text.find_first_of("{=,;\t");
        return text.starts_with("sep=") ||
               (mark != std::string::npos && text[mark] != '{' && text[mark] != '=');
    } catch (const InputError&) {
        return false;
    }
}

/// Both a file's name and a column's may have a colon in them.
std::optional<SheetName> sheetNamed(const std::string& name, const FileReader& read)
{
    for (std::size_t colon = name.find(':'); colon != std::string::npos;
         colon = name.find(':', colon + 1)) {
        if (isSheetFile(name.substr(0, colon), read)) {
            return SheetName{name.substr(0, colon), name.substr(colon + 1)};
        }
    }
    return isSheetFile(name, read) ? std::optional(SheetName{name}) : std::nullopt;
}

/// Takes the name of a worksheet off the front of the column's, if it is there.
std::optional<std::size_t> takeWorksheet(SheetName& sheet, std::string_view bytes)
{
    if (!sheet.column || !isWorkbook(bytes)) {
        return std::nullopt;
    }
    // No worksheet has a colon in its name.
    const std::size_t colon = sheet.column->find(':');
    const std::string wanted = sheet.column->substr(0, colon);
    const WorkbookReader book(bytes);
    for (std::size_t index = 0; index < book.worksheets().size(); ++index) {
        if (equalIgnoringCase(book.worksheets()[index].name, trimmed(wanted))) {
            sheet.column = colon == std::string::npos
                               ? std::nullopt
                               : std::optional(sheet.column->substr(colon + 1));
            return index;
        }
    }
    return std::nullopt;
}

template <typename Named>
std::vector<std::string> namesOf(const std::vector<Named>& items)
{
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const Named& item : items) {
        names.push_back(item.name);
    }
    return names;
}

void nameHeadless(std::vector<SheetColumn>& columns, const std::string& path)
{
    const std::string stem =
        QFileInfo(QString::fromStdString(path)).completeBaseName().toStdString();
    for (SheetColumn& column : columns) {
        if (column.name.empty()) {
            column.name =
                columns.size() == 1 ? stem : fmt::format("{} {}", stem, column.offset + 1);
        }
    }
}

SheetColumn columnCalled(const std::vector<SheetColumn>& columns, const std::string& name)
{
    const auto found = std::ranges::find_if(columns, [&](const SheetColumn& column) {
        return equalIgnoringCase(column.name, trimmed(name));
    });
    if (found == columns.end()) {
        throw InputError(fmt::format("there is no column {}.{} The sheet has {}.", inQuotes(name),
                                     didYouMean(name, namesOf(columns)),
                                     quotedList(namesOf(columns))));
    }
    return *found;
}

const Preset& bundledParent(const SheetColumn& column, const Game& game)
{
    const Preset* found = game.findPreset(column.extends);
    if (found == nullptr) {
        throw InputError(fmt::format("column {} extends {}, which is no bundled preset.{} "
                                     "\"soundcheck presets\" lists them.",
                                     inQuotes(column.name), inQuotes(column.extends),
                                     didYouMean(column.extends, namesOf(game.presets))));
    }
    return *found;
}

} // namespace

std::string copiedCells(const std::vector<Preset>& presets, const Registry& registry,
                        const std::vector<const Knob*>& rows, char decimalMark)
{
    Table table{.columns = {"knob", "label", "unit"}};
    for (const Preset& preset : presets) {
        table.columns.push_back(preset.name);
    }
    for (const Knob* each : registry.knobsAndCurves()) {
        const Knob& knob = *each;
        const auto holds = [&](const Preset& preset) { return preset.knobs.contains(knob.id); };
        if (std::ranges::count(rows, &knob) == 0 && std::ranges::none_of(presets, holds)) {
            continue;
        }
        std::vector<Cell>& row = table.rows.emplace_back();
        row = {knob.id, knob.label, knob.unit};
        for (const Preset& preset : presets) {
            row.emplace_back(pastableText(valueOf(knob, preset.knobs), decimalMark));
        }
    }
    return renderTabbed(table);
}

Preset presetFrom(const SheetColumn& column, const Game& game, const Preset& base)
{
    Preset preset = base;
    if (!column.extends.empty()) {
        const Preset& parent = bundledParent(column, game);
        preset = {.knobs = parent.knobs, .extends = parent.name, .inherited = parent.knobs};
    }
    preset.name = column.name;
    preset.notes = column.notes;
    const KnobValues values = column.valuesOver(preset.knobs, *game.registry);
    preset.knobs = game.registry->withoutDefaults(overlaid(preset.knobs, values));
    for (const auto& [id, value] : values) {
        preset.stated.push_back(id);
    }
    std::ranges::sort(preset.stated);
    preset.stated.erase(std::ranges::unique(preset.stated).begin(), preset.stated.end());
    return preset;
}

bool namesSheet(const std::string& name, const FileReader& read)
{
    return sheetNamed(name, read).has_value();
}

std::vector<Preset> loadSheet(const std::string& name, const Game& game, const SheetListener& tell,
                              const FileReader& read)
{
    SheetName sheet = sheetNamed(name, read).value_or(SheetName{name});
    const std::string bytes = read(sheet.path, limits::presetBytes);
    try {
        auto [columns, account] = readSheet(bytes, *game.registry, takeWorksheet(sheet, bytes));
        if (tell) {
            std::ranges::for_each(account,
                                  [&](const std::string& line) { tell(sheet.path, line); });
        }
        nameHeadless(columns, sheet.path);
        if (sheet.column) {
            columns = {columnCalled(columns, *sheet.column)};
        }
        std::vector<Preset> presets;
        presets.reserve(columns.size());
        for (const SheetColumn& column : columns) {
            presets.push_back(presetFrom(column, game));
        }
        return presets;
    } catch (const SeveralWorksheets& several) {
        throw SeveralWorksheets(several.names, sheet.path);
    } catch (const NoKnobs& error) {
        refuseOtherKind(sheet.path, FileKind::Sheet, dataFilesOf(game));
        throw error.at(sheet.path);
    } catch (const InputError& error) {
        throw error.at(sheet.path);
    }
}

Preset loadSheetColumn(const std::string& name, const Game& game, const SheetListener& tell,
                       const FileReader& read)
{
    std::vector<Preset> presets = loadSheet(name, game, tell, read);
    if (presets.size() > 1) {
        throw InputError(
            fmt::format("{0} has {1}: {2}. Name one as FILE:COLUMN, such as \"{0}:{3}\".", name,
                        counted(std::ssize(presets), "preset"), quotedList(namesOf(presets)),
                        presets.front().name));
    }
    return std::move(presets.front());
}

} // namespace soundcheck
