#include "model/files/game/game_export.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/file_io.h"
#include "model/files/game/game_import.h"
#include "model/report/text/plain_text.h"

#include <QFileInfo>

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

/// Bytes kept at each end of an unchanged stretch. A whole file may be one line.
constexpr std::size_t contextBytes = 90;

struct TextEdit {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string text;
};

/// In the manner of the text that it replaces: in quotes or not, and a toggle as 1 or 0.
std::string textFor(const KnobValue& value, std::string_view old, GameFileKind kind)
{
    const bool* toggle = std::get_if<bool>(&value);
    if (toggle != nullptr && parseNumber(old)) {
        return *toggle ? "1" : "0";
    }
    const bool needsQuotes =
        std::holds_alternative<std::string>(value) && kind != GameFileKind::Overrides;
    return needsQuotes || old.starts_with('"') ? fmt::format("\"{}\"", valueText(value))
                                               : valueText(value);
}

std::string shortened(std::string_view text)
{
    if (text.size() <= 3 * contextBytes) {
        return std::string(text);
    }
    const auto startOfCharacter = [&](std::size_t at) {
        while ((static_cast<unsigned char>(text[at]) & 0xC0) == 0x80) {
            --at;
        }
        return at;
    };
    return fmt::format("{} … {}", text.substr(0, startOfCharacter(contextBytes)),
                       text.substr(startOfCharacter(text.size() - contextBytes)));
}

/// No edit spans a line end, since each is of one value.
std::vector<ChangedLine> changedLines(std::string_view text, const std::vector<TextEdit>& edits)
{
    std::vector<ChangedLine> lines;
    auto edit = edits.begin();
    std::size_t number = 1;
    for (std::size_t at = 0; edit != edits.end(); ++number) {
        const std::size_t end = std::min(text.find_first_of("\r\n", at), text.size());
        if (edit->begin < end) {
            ChangedLine& line = lines.emplace_back(ChangedLine{number});
            for (; edit != edits.end() && edit->begin < end; at = (edit++)->end) {
                line.pieces.push_back(
                    {shortened(text.substr(at, edit->begin - at)),
                     std::string(text.substr(edit->begin, edit->end - edit->begin)), edit->text});
            }
            line.pieces.push_back({shortened(text.substr(at, end - at))});
        }
        at = end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
    }
    return lines;
}

FileExport edited(const GameFile& file, std::vector<TextEdit> edits)
{
    std::ranges::sort(edits, {}, &TextEdit::begin);
    const auto& [text, encoding] = file.content;
    std::string after;
    std::size_t copied = 0;
    for (const TextEdit& edit : edits) {
        after.append(text, copied, edit.begin - copied).append(edit.text);
        copied = edit.end;
    }
    after.append(text, copied);
    return {file.path, encodeText(text, encoding), encodeText(after, encoding),
            changedLines(text, edits)};
}

std::string whyUnplaced(const Knob& knob, const GameValue* held, const std::vector<GameFile>& files)
{
    if (held != nullptr) {
        return fmt::format("it follows from {}, so export an overlay to change it", held->key);
    }
    if (knob.gameFile.empty()) {
        return "the game's files have no key for it";
    }
    if (std::ranges::count(files, knob.gameFile, &GameFile::layout) == 0) {
        return fmt::format("it is {} in {}", knob.gameKey, knob.gameFile);
    }
    return fmt::format("{} has no {}, and an export adds no keys", knob.gameFile, knob.gameKey);
}

bool isOwnFile(const Preset& preset, const GameFile& file)
{
    const QFileInfo info(QString::fromStdString(file.path));
    return std::ranges::any_of(preset.gameFiles, [&](const std::string& path) {
        return QFileInfo(QString::fromStdString(path)) == info;
    });
}

std::string change(const Knob& knob, const KnobValue& before, const KnobValue& after)
{
    return fmt::format("{} {} → {}", knob.label, valueWithUnit(knob, before),
                       valueWithUnit(knob, after));
}

} // namespace

ExportPlan planExport(const Preset& preset, const std::vector<GameFile>& files,
                      const KnobValues& ownFilesNow, const Registry& registry)
{
    ExportPlan plan;
    const HeldValues held = heldValues(files);
    const bool intoOwnFiles =
        std::ranges::any_of(files, [&](const GameFile& file) { return isOwnFile(preset, file); });
    std::vector<std::vector<TextEdit>> edits(files.size());
    for (const Knob& knob : registry.knobs()) {
        const auto found = held.find(knob.id);
        const auto [file, place] = found == held.end() ? HeldValue() : found->second;
        const KnobValue& wanted = valueOf(knob, preset.knobs);
        if (wanted == (place != nullptr ? place->value : knob.defaultValue)) {
            continue;
        }
        const KnobValue& asRead = valueOf(knob, preset.imported);
        const KnobValue& asNow = valueOf(knob, ownFilesNow);
        if (intoOwnFiles && asRead != asNow) {
            const bool untouched = wanted == asRead;
            (untouched ? plan.keptNewer : plan.conflicts).push_back(change(knob, asRead, asNow));
            if (untouched) {
                continue;
            }
        }
        if (place == nullptr || place->standing == GameValue::Standing::Implied) {
            // What came from another of its own files is still there.
            if (!intoOwnFiles || wanted != asNow) {
                plan.unplaced.push_back({&knob, wanted, whyUnplaced(knob, place, files)});
            }
            continue;
        }
        const std::string old = file->content.text.substr(place->begin, place->end - place->begin);
        edits[file - files.data()].push_back(
            {place->begin, place->end, textFor(wanted, old, file->kind)});
        plan.changes.push_back(change(knob, place->value, wanted));
    }
    for (std::size_t index = 0; index < files.size(); ++index) {
        plan.files.push_back(edited(files[index], std::move(edits[index])));
    }
    return plan;
}

ExportPlan planExport(const Preset& preset, const std::vector<std::string>& into,
                      const Registry& registry)
{
    const std::vector<GameFile> files = readGameFiles(into, registry, Notes::Skipped);
    if (std::ranges::any_of(files, [](const GameFile& file) { return file.path.empty(); })) {
        throw InputError("An export goes into files, and override text is none. Name a file.");
    }
    KnobValues ownFilesNow;
    try {
        ownFilesNow =
            knobsOf(heldValues(readGameFiles(preset.gameFiles, registry, Notes::Skipped)));
    } catch (const InputError&) {
        // They have moved or broken, and are not the ones being written. There is nothing to
        // notice.
        ownFilesNow = preset.imported;
    }
    return planExport(preset, files, ownFilesNow, registry);
}

void writeExport(const ExportPlan& plan, const std::vector<std::string>& destinations)
{
    std::vector<FileContent> contents;
    for (std::size_t index = 0; index < plan.files.size(); ++index) {
        const FileExport& file = plan.files[index];
        const QFileInfo source(QString::fromStdString(file.path));
        if (source.isFile() ? readFile(file.path, limits::presetBytes) != file.before
                            : !source.exists()) {
            throw InputError(fmt::format("{}: the file has changed since it was read, so nothing "
                                         "was written. Look at the diff again, and then write.",
                                         file.path));
        }
        const std::string& destination = destinations.at(index);
        if (file.after != file.before || QFileInfo(QString::fromStdString(destination)) != source) {
            contents.push_back({{destination, FileKind::GameFile}, file.after});
        }
    }
    writeFiles(contents);
}

std::string diffText(const ExportPlan& plan)
{
    std::string diff;
    for (const FileExport& file : plan.files) {
        if (!file.lines.empty()) {
            diff += fmt::format("--- {0}\n+++ {0}\n", oneLine(file.path));
        }
        for (const ChangedLine& line : file.lines) {
            std::string before;
            std::string after;
            for (const ChangedLine::Piece& piece : line.pieces) {
                before.append(piece.same).append(piece.before);
                after.append(piece.same).append(piece.after);
            }
            diff += fmt::format("@@ -{0} +{0} @@\n-{1}\n+{2}\n", line.number, oneLine(before),
                                oneLine(after));
        }
    }
    return diff;
}

std::vector<std::string> unplacedLines(const std::vector<UnplacedKnob>& unplaced)
{
    std::vector<std::string> lines;
    lines.reserve(unplaced.size());
    for (const auto& [knob, value, reason] : unplaced) {
        lines.push_back(fmt::format("{} = {}: {}", knob->id, valueText(value), reason));
    }
    return lines;
}

} // namespace soundcheck
