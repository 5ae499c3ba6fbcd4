#pragma once

#include "model/files/text/json_tree.h"
#include "model/files/text/text_encoding.h"
#include "model/games/coven_rush/files/game_layout.h"

namespace soundcheck {

/// What a text is, in the order in which they are laid over one another.
enum class GameFileKind {
    Config,    ///< One of configFiles, under its own name.
    Renamed,   ///< All or part of one, known by its keys.
    Overlay,   ///< Parts of tuning.json and combat.json, and options for the bots.
    Overrides, ///< `a.b=value;c.d=value`
};

/// A knob's value, as a file holds it.
struct GameValue {
    enum class Standing {
        Written,
        Implied, ///< It follows from other keys, and has no text of its own.
        Foreign, ///< The text is an option that we lack, so `value` is the default.
        /// The text is the knockSwitch. While it is off the knob is 0, whatever its own key says.
        SwitchedOff,
        SwitchedOn,
    };

    const Knob* knob = nullptr;
    KnobValue value;
    std::string key; ///< As the file spells it: "levels.hp[1]".
    std::size_t begin = 0;
    std::size_t end = 0;
    bool alias = false;
    Standing standing = Standing::Written;
    std::string note; ///< What the designers say about it.

    bool isSwitch() const
    {
        return standing == Standing::SwitchedOff || standing == Standing::SwitchedOn;
    }
};

/// One of the game's files, read against the knob table.
struct GameFile {
    std::string path; ///< Empty for override text that came from no file.
    DecodedText content;
    GameFileKind kind = GameFileKind::Config;
    std::string_view layout;             ///< Which of configFiles it is, if it is one.
    std::vector<GameValue> values;       ///< A later one wins.
    std::vector<std::string> unmodelled; ///< The outermost keys that hold no knob.
    std::vector<std::string> warnings;

    /// For people: the file's name with no folder.
    std::string name() const;
};

enum class Notes { Read, Skipped };

/// The path only names the file and hints at its kind. Throws an InputError that names the line and
/// column, but not the file. A file of later rules than the layout's knobs can play is refused.
GameFile parseGameFile(std::string path, std::string_view bytes, const GameLayout& layout,
                       Notes notes = Notes::Read);

/// Puts files in the order in which they apply: overlays last, and otherwise as they were given.
void sortIntoLayers(std::vector<GameFile>& files);

struct HeldValue {
    const GameFile* file = nullptr;
    const GameValue* value = nullptr;
};

/// By knob id, the value that wins among files in their layers' order.
using HeldValues = std::map<std::string, HeldValue, std::less<>>;

HeldValues heldValues(const std::vector<GameFile>& files);
/// As heldValues(), but as if every switch were on.
HeldValues unswitchedValues(const std::vector<GameFile>& files);
/// As a preset holds them: the differences from the defaults.
KnobValues knobsOf(const HeldValues& held);

} // namespace soundcheck
