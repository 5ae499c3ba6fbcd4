#pragma once

#include "model/api/game_list.h"
#include "model/files/presets/preset_sheet.h"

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

/// All that one command reads. It keeps the command from replacing any of that, by any path or
/// link: whichever of the two comes second is refused, so a command fails before it has done any
/// work. For a batch it also records each input, and answers from the record what that holds.
class CommandInputs {
public:
    /// The list must outlive every later read.
    void recordIn(std::vector<BatchInput>& inputs) { m_record = &inputs; }

    FileReader reader();
    Preset preset(const std::string& nameOrPath, const Game& game, const SheetListener& tell = {});
    /// Starts it the first time, unless the record describes it.
    const Game& game(const std::string& manifest, Charts charts, GameList& games);

    /// For a file that the command depends on, but reads some other way.
    void noteRead(const std::string& path);
    void noteReplacing(const std::string& path);

private:
    using Reading = std::function<std::string()>;
    /// The part of an input's contents that can change a result.
    using Essence = std::function<std::string(const std::string& contents)>;

    std::string recorded(InputKind kind, const std::string& name, const Reading& read,
                         const Essence& essence = {});
    std::string readNoted(const std::string& path, std::size_t limit);

    std::vector<BatchInput>* m_record = nullptr;
    std::vector<std::string> m_read;
    std::vector<std::string> m_toReplace;
    const Game* m_game = nullptr;
};

} // namespace soundcheck
