#pragma once

#include "model/knobs/preset.h"

#include <functional>
#include <string>
#include <vector>

// A part carries all that its command read, so that merging needs nothing else.
namespace soundcheck {

enum class InputKind { File, Preset, Game };

struct BatchInput {
    InputKind kind = InputKind::File;
    std::string name; ///< As the command was given it.
    std::string contents;
    /// The same for inputs that mean the same, wherever they were read from.
    std::string digest;
};

/// While one lives, what its thread reads through the functions below is added to the list, and
/// what the list already has is not read again. readFile() and loadPreset() both go through them.
class InputRecorder {
public:
    explicit InputRecorder(std::vector<BatchInput>& inputs);
    InputRecorder(const InputRecorder&) = delete;
    InputRecorder& operator=(const InputRecorder&) = delete;
    ~InputRecorder();

private:
    std::vector<BatchInput>* m_outer;
};

using InputReader = std::function<std::string()>;
/// The part of an input's contents that can change a result.
using InputEssence = std::function<std::string(const std::string& contents)>;

/// What `read` gives, or gave. Whatever it reads for itself is not recorded.
std::string recordedInput(InputKind kind, const std::string& name, const InputReader& read,
                          const InputEssence& essence = {});
Preset recordedPreset(const std::string& name, const std::function<Preset()>& load);

} // namespace soundcheck
