#include "model/games/coven_rush/files/game_export.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/files/disk/paths.h"
#include "model/games/coven_rush/files/file_kinds.h"
#include "model/games/coven_rush/files/game_import.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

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

FileExport edited(const GameFile& file, const std::vector<TextEdit>& edits)
{
    const auto& [text, encoding] = file.content;
    return {file.path,
            file.kind,
            file.layout,
            encodeText(text, encoding),
            encodeText(patched(text, edits), encoding),
            changedLines(text, edits)};
}

UnplacedKnob unplaced(const Knob& knob, const KnobValue& value, const GameValue* held,
                      const std::vector<GameFile>& files)
{
    if (held != nullptr) {
        return {&knob, value,
                fmt::format("it follows from {}, so export an overlay to change it", held->key)};
    }
    if (knob.gameFile.empty()) {
        return {&knob, value, "the game's files have no key for it"};
    }
    if (std::ranges::count(files, knob.gameFile, &GameFile::layout) == 0) {
        return {&knob, value,
                fmt::format("it is {} in {}, which was not given", knob.gameKey, knob.gameFile),
                true};
    }
    return {&knob, value,
            fmt::format("{} has no {}, and an export adds no keys", knob.gameFile, knob.gameKey)};
}

HeldValue placeOf(const Knob& knob, const HeldValues& held)
{
    const auto found = held.find(knob.id);
    return found == held.end() ? HeldValue() : found->second;
}

std::string whatItIs(GameFileKind kind, std::string_view layout)
{
    if (layout.empty()) {
        return kind == GameFileKind::Overlay ? "an overlay" : "override text";
    }
    return fmt::format("the game's {}", layout);
}

/// The writer knows that a file is the game's, but not which.
void refuseOtherGameFile(const FileExport& source, const std::string& path,
                         const Registry& registry)
{
    const QString target = infoOf(path).canonicalFilePath();
    const std::string known = target.isEmpty() ? path : target.toStdString();
    // One that is not there yet is known by its name alone.
    const bool isThere = kindOfFile(path, covenRushFiles()) == FileKind::GameFile;
    GameFile there;
    try {
        there = parseGameFile(known,
                              isThere ? presentBytes(path, limits::presetBytes).value_or("") : "{}",
                              GameLayout(registry), Notes::Skipped);
    } catch (const InputError& error) {
        throw error.at(path + " is not replaced, since it cannot be read");
    }
    if ((isThere || there.kind == GameFileKind::Config) && there.layout != source.layout) {
        throw InputError(fmt::format("{} is {}, and {} is {}. Nothing was written. Write the file "
                                     "over itself, or under a new name.",
                                     path, whatItIs(there.kind, there.layout), source.path,
                                     whatItIs(source.kind, source.layout)));
    }
}

} // namespace

ExportPlan planExport(const Preset& preset, const std::vector<GameFile>& files,
                      const KnobValues& ownFilesNow, const Game& game, const KnobValues& set)
{
    ExportPlan plan;
    const ExportScope scope(preset, set, ownFilesNow, game);
    const bool intoOwnFiles = std::ranges::any_of(
        files, [&](const GameFile& file) { return isOwnFile(preset, file.path); });
    std::vector<std::vector<TextEdit>> edits(files.size());
    const auto write = [&](const HeldValue& place, const KnobValue& value) {
        const auto [begin, end] = std::pair(place.value->begin, place.value->end);
        const std::string old = place.file->content.text.substr(begin, end - begin);
        edits[place.file - files.data()].push_back(
            {begin, end, textFor(value, old, place.file->kind)});
    };

    const HeldValues held = heldValues(files);
    const HeldValues places = unswitchedValues(files);
    KnobValues changes = scope.changesTo(files, plan);
    if (const std::optional<HeldValue> offSwitch = switchToTurnOn(held, changes)) {
        write(*offSwitch, true);
    }
    for (const Knob& knob : game.registry->knobs()) {
        if (!changes.contains(knob.id)) {
            continue;
        }
        const KnobValue& value = changes.at(knob.id);
        const HeldValue place = placeOf(knob, places);
        if (place.value == nullptr || place.value->standing == GameValue::Standing::Implied) {
            if (!intoOwnFiles || !scope.isInOwnFiles(knob, value)) {
                plan.unplaced.push_back(unplaced(knob, value, place.value, files));
            }
            continue;
        }
        if (place.value->value != value) {
            write(place, value);
        }
        if (const KnobValue& before = held.at(knob.id).value->value; before != value) {
            scope.noteChange(knob, before, value, intoOwnFiles, plan);
        }
    }
    for (std::size_t index = 0; index < files.size(); ++index) {
        plan.files.push_back(edited(files[index], edits[index]));
    }
    return plan;
}

ExportPlan planExport(const Preset& preset, const std::vector<std::string>& into, const Game& game,
                      const KnobValues& set)
{
    const std::vector<GameFile> files = readGameFiles(into, *game.registry, Notes::Skipped);
    if (std::ranges::any_of(files, [](const GameFile& file) { return file.path.empty(); })) {
        throw InputError("An export goes into files, and override text is none. Name a file.");
    }
    return planExport(preset, files, valuesNow(preset, ownFiles(preset, *game.registry)), game,
                      set);
}

void writeExport(const ExportPlan& plan, const std::vector<std::string>& destinations,
                 const Registry& registry)
{
    std::vector<FileContent> contents;
    for (std::size_t index = 0; index < plan.files.size(); ++index) {
        const FileExport& file = plan.files[index];
        const bool isOverlay = file.kind == GameFileKind::Overlay;
        Destination destination{destinations.at(index),
                                isOverlay ? FileKind::Overlay : FileKind::GameFile,
                                {},
                                covenRushFiles()};
        if (!isSameFile(destination.path, file.path)) {
            refuseOtherGameFile(file, destination.path, registry);
        } else if (file.after == file.before) {
            continue;
        } else {
            destination.readAs = digestOf(file.before);
        }
        contents.push_back({std::move(destination), file.after});
    }
    writeFiles(contents);
}

std::string diffText(const ExportPlan& plan)
{
    std::string diff;
    for (const FileExport& file : plan.files) {
        diff += diffText(file.path, file.lines);
    }
    return diff;
}

} // namespace soundcheck
