#include "model/files/batch/batch_inputs.h"

#include "model/files/file_io.h"
#include "model/files/workspace/workspace_archive.h"

#include <QScopedValueRollback>

#include <algorithm>
#include <utility>

namespace soundcheck {
namespace {

thread_local std::vector<BatchInput>* recording = nullptr;

std::string readUnrecorded(const InputReader& read)
{
    const QScopedValueRollback<std::vector<BatchInput>*> unrecorded(recording, nullptr);
    return read();
}

} // namespace

InputRecorder::InputRecorder(std::vector<BatchInput>& inputs)
    : m_outer(std::exchange(recording, &inputs))
{
}

InputRecorder::~InputRecorder()
{
    recording = m_outer;
}

std::string recordedInput(InputKind kind, const std::string& name, const InputReader& read,
                          const InputEssence& essence)
{
    if (recording == nullptr) {
        return read();
    }
    const auto known = std::ranges::find_if(*recording, [&](const BatchInput& input) {
        return input.kind == kind && input.name == name;
    });
    if (known != recording->end()) {
        return known->contents;
    }
    std::string contents = readUnrecorded(read);
    recording->push_back({kind, name, contents, digestOf(essence ? essence(contents) : contents)});
    return contents;
}

Preset recordedPreset(const std::string& name, const std::function<Preset()>& load)
{
    if (recording == nullptr) {
        return load();
    }
    const auto essence = [](const std::string& contents) {
        const Preset preset = readPresetArchive(contents);
        std::string text = preset.name;
        for (const auto& [id, value] : preset.knobs) {
            text.append("\n").append(id).append("=").append(valueText(value));
        }
        return text;
    };
    return readPresetArchive(
        recordedInput(InputKind::Preset, name, [&] { return archiveText(load()); }, essence));
}

} // namespace soundcheck
