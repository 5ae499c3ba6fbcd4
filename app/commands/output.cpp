#include "app/commands/output.h"

#include "app/commands/batch_command.h"
#include "app/commands/options.h"
#include "app/commands/terminal.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/files/disk/paths.h"
#include "model/files/presets/preset_file.h"
#include "model/files/presets/preset_sheet.h"
#include "model/report/text/text_renderer.h"
#include "views/report/report_writer.h"

#include <QFileInfo>

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

namespace soundcheck {
namespace {

using Producer = std::function<void(const TextSink&)>;

Format formatNamed(const std::string& name)
{
    const std::vector<std::string> names{"table", "json", "csv"};
    const auto found = std::ranges::find(names, lowerCase(name));
    if (found == names.end()) {
        throw InputError(fmt::format("--format: there is no format {}.{} Choose {}.",
                                     inQuotes(name), didYouMean(name, names),
                                     listInWords(names, "or")));
    }
    return static_cast<Format>(found - names.begin());
}

Format formatFor(const std::string& path)
{
    const std::string extension = extensionOf(path);
    if (extension == "json" || extension == "csv") {
        return formatNamed(extension);
    }
    return namesReport(path) ? Format::Document : Format::Table;
}

} // namespace

Output::Output(const Arguments& arguments, Documents documents)
    : m_path(arguments.value(option::out))
{
    if (arguments.batch && arguments.batch->takeReport) {
        m_takeReport = arguments.batch->takeReport;
        m_format = Format::Document;
        return;
    }
    if (m_path && extensionOf(*m_path) == workspaceExtension) {
        throw InputError("--out: only run, compare and report write a workspace. Choose another "
                         "kind of file. The window opens the parts of any batch as they are.");
    }
    if (m_path && namesPicture(*m_path)) {
        throw InputError(
            fmt::format("--out: this does not write .{} files. End the name in .txt, .json or "
                        ".csv. \"soundcheck frame\" draws a map, and a report has charts.",
                        extensionOf(*m_path)));
    }
    if (m_path == "-") {
        m_path.reset();
    }
    if (const std::optional<std::string> name = arguments.value(option::format)) {
        m_format = formatNamed(*name);
    } else if (m_path) {
        m_format = formatFor(*m_path);
    }
    if (m_format == Format::Document && documents == Documents::Refused) {
        throw InputError(
            fmt::format("--out: this command does not write .{} files. End the name in "
                        ".txt, .json or .csv, or use \"soundcheck report\".",
                        extensionOf(*m_path)));
    }
    if (m_path) {
        checkOutput(arguments, option::out, {*m_path});
    }
}

void Output::stream(const Producer& produce) const
{
    clearProgress();
    FileWriter file({m_path.value_or(std::string(standardOutput))});
    if (m_path && m_format == Format::Csv && extensionOf(*m_path) == "csv") {
        // The mark comes first but depends on all the text, which may be too large to hold.
        std::string_view mark;
        produce([&](std::string_view text) { mark = mark.empty() ? csvFileMark(text) : mark; });
        file.write(mark);
    }
    produce([&](std::string_view text) { file.write(text); });
    file.commit();
}

void Output::write(std::string_view text) const
{
    stream([&](const TextSink& sink) { sink(text); });
}

void Output::write(const Report& report) const
{
    if (m_takeReport) {
        m_takeReport(report);
    } else if (m_format == Format::Document) {
        saveReport(report, *m_path);
    } else {
        write(m_format == Format::Csv ? renderCsv(report) : renderText(report));
    }
}

void Output::write(const Table& table) const
{
    write(m_format == Format::Csv ? renderCsv(table) : renderText(table));
}

std::string extensionOf(const std::string& path)
{
    return lowerCase(infoOf(path).suffix().toStdString());
}

bool namesPicture(const std::string& path)
{
    const std::string extension = extensionOf(path);
    return extension == "png" || extension == "svg";
}

bool namesReport(const std::string& path)
{
    const auto formats = reportFormats();
    return std::ranges::find(formats, extensionOf(path), &ReportFormatInfo::extension) !=
           formats.end();
}

bool namesFormat(const std::string& path)
{
    return formatFor(path) != Format::Table || extensionOf(path) == workspaceExtension;
}

void checkOutput(const Arguments& arguments, const OptionInfo& option, Destination destination)
{
    destination.known = dataFilesOf(arguments.games().firstIfAny());
    within(option, [&] {
        if (!destination.readAs) {
            arguments.inputs->noteReplacing(destination.path);
        }
        checkWritable(destination);
    });
}

std::string requiredPath(const Arguments& arguments, std::string_view example, FileKind kind)
{
    const std::optional<std::string> path = arguments.value(option::out);
    if (!path) {
        throw InputError(
            fmt::format("--out is needed. Name the file to write, such as --out {}.", example));
    }
    checkOutput(arguments, option::out, {*path, kind});
    return *path;
}

std::optional<Preset> earlierOutput(const std::string& path, std::string_view mark,
                                    const Game& game)
{
    if (kindOfFile(path) != FileKind::Preset) {
        return std::nullopt;
    }
    Preset earlier = within(option::out, [&] { return loadPreset(absolutePath(path), game); });
    if (!earlier.notes.starts_with(mark)) {
        throw InputError(
            fmt::format("--out: {} is a preset that this command did not write. Nothing was "
                        "written. Name another file, or delete this one first.",
                        path));
    }
    return earlier;
}

void checkPresetName(const std::string& path)
{
    const std::string extension = extensionOf(path);
    // A .txt file is a sheet or not by what it holds, and that is about to be a preset.
    if (extension == workspaceExtension || (extension != "txt" && namesSheet(path))) {
        throw InputError(fmt::format("--out: a preset is JSON, and could not be read again from a "
                                     ".{} file. End the name in .json.",
                                     extension));
    }
}

void saveReport(const Report& report, const std::string& path, bool withPictures)
{
    clearProgress();
    if (checkReportPath(path).hasPictures || withPictures) {
        withOffscreenApplication([&] {
            writeReport(report, path, withPictures ? Pictures::Beside : Pictures::LeftOut);
        });
    } else {
        writeReport(report, path);
    }
}

} // namespace soundcheck
