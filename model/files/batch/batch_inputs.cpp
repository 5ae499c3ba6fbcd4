#include "model/files/batch/batch_inputs.h"

#include "model/files/disk/paths.h"
#include "model/files/presets/preset_file.h"
#include "model/files/workspace/workspace_archive.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

void refuseIfSame(const std::string& output, const std::string& input)
{
    if (isSameFile(output, input)) {
        throw InputError(fmt::format("{} is {}one of this command's inputs, and would be lost. "
                                     "Nothing was written. Name another file to write.",
                                     output, output == input ? "" : input + ", which is "));
    }
}

std::string essenceOfPreset(const std::string& contents)
{
    const Preset preset = readPresetArchive(contents);
    std::string text = preset.name;
    for (const auto& [id, value] : preset.knobs) {
        text.append("\n").append(id).append("=").append(valueText(value));
    }
    return text;
}

} // namespace

FileReader CommandInputs::reader()
{
    return [this](const std::string& path, std::size_t limit) {
        return recorded(InputKind::File, path, [&] { return readNoted(path, limit); });
    };
}

Preset CommandInputs::preset(const std::string& nameOrPath, const Game& game,
                             const SheetListener& tell)
{
    const auto load = [&] {
        const FileReader read = std::bind_front(&CommandInputs::readNoted, this);
        const Preset loaded = loadPreset(nameOrPath, game, tell, read);
        std::ranges::for_each(loaded.gameFiles, std::bind_front(&CommandInputs::noteRead, this));
        return archiveText(loaded);
    };
    return readPresetArchive(recorded(InputKind::Preset, nameOrPath, load, essenceOfPreset));
}

const Game& CommandInputs::game(const std::string& manifest, Charts charts, GameList& games)
{
    const auto start = [&] {
        noteRead(manifest);
        m_game = &games.start(manifest, charts);
        std::ranges::for_each(m_game->files, std::bind_front(&CommandInputs::noteRead, this));
        return m_game->savedForm;
    };
    if (m_game == nullptr) {
        // Its files are compared apart from its description, so that a refusal can name them.
        const std::string saved =
            recorded(InputKind::Game, manifest, start,
                     [&](const std::string&) { return m_game->selfDescription; });
        m_game = m_game != nullptr ? m_game : &games.restore(saved);
    }
    return *m_game;
}

void CommandInputs::noteRead(const std::string& path)
{
    for (const std::string& output : m_toReplace) {
        refuseIfSame(output, path);
    }
    m_read.push_back(path);
}

void CommandInputs::noteReplacing(const std::string& path)
{
    if (!infoOf(path).isFile()) {
        return;
    }
    for (const std::string& input : m_read) {
        refuseIfSame(path, input);
    }
    m_toReplace.push_back(path);
}

std::string CommandInputs::recorded(InputKind kind, const std::string& name, const Reading& read,
                                    const Essence& essence)
{
    if (m_record == nullptr) {
        return read();
    }
    const auto known = std::ranges::find_if(*m_record, [&](const BatchInput& input) {
        return input.kind == kind && input.name == name;
    });
    if (known != m_record->end()) {
        return known->contents;
    }
    std::string contents = read();
    m_record->push_back({kind, name, contents, digestOf(essence ? essence(contents) : contents)});
    return contents;
}

std::string CommandInputs::readNoted(const std::string& path, std::size_t limit)
{
    noteRead(path);
    return readFile(path, limit);
}

} // namespace soundcheck
