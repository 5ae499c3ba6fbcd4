#pragma once

#include "app/commands/command.h"
#include "model/files/disk/file_kind.h"
#include "model/files/output/json_output.h"
#include "model/report/document/report.h"

namespace soundcheck {

constexpr std::string_view workspaceExtension = "soundcheck";

enum class Format {
    Table,
    Json,
    Csv,
    Document, ///< A report file, of the kind that the extension of --out names.
};

/// Where a command's results go, and in which format.
class Output {
public:
    enum class Documents { Refused, Allowed };

    /// Standard output.
    Output() = default;
    /// Reads --format and --out, and refuses a place that cannot be written before any work is
    /// done.
    explicit Output(const Arguments& arguments, Documents documents = Documents::Refused);

    Format format() const { return m_format; }

    /// A file is replaced whole or left as it was. A failed write is an InputError.
    void stream(const std::function<void(const TextSink&)>& produce) const;
    void write(std::string_view text) const;
    /// In any format but JSON, whose shape is each command's own.
    void write(const Report& report) const;
    void write(const Table& table) const;

private:
    std::optional<std::string> m_path;
    std::function<void(const Report&)> m_takeReport; ///< The window, when it merges parts.
    Format m_format = Format::Table;
};

/// The lower-case extension, without its dot.
std::string extensionOf(const std::string& path);
/// Whether a file's name ends in .png or .svg.
bool namesPicture(const std::string& path);
/// Whether it ends as a report's does.
bool namesReport(const std::string& path);
/// Whether the extension says what kind of file to write.
bool namesFormat(const std::string& path);
/// Refuses, before any work, a place that the command could not write to or must not replace.
void checkOutput(const Arguments& arguments, const OptionInfo& option, Destination destination);
/// The value of --out, for a command that cannot do without one.
std::string requiredPath(const Arguments& arguments, std::string_view example,
                         FileKind kind = FileKind::Results);
/// Refuses a name for --out under which a preset could not be read again.
void checkPresetName(const std::string& path);

/// For a command that writes a preset, whose notes begin with `mark`. Refuses to replace any other
/// preset, and returns the earlier one if there is one.
std::optional<Preset> earlierOutput(const std::string& path, std::string_view mark,
                                    const Game& game);

/// Writes any report file, starting an application if it has pictures. Markdown has them only if
/// asked.
void saveReport(const Report& report, const std::string& path, bool withPictures = false);

} // namespace soundcheck
