#pragma once

#include "model/knobs/registry.h"

#include <array>
#include <set>

// Which key of which of the game's files is which knob. The registry says, and this inverts it.
namespace soundcheck {

constexpr std::string_view tuningFile = "tuning.json";
constexpr std::string_view combatFile = "combat.json";
/// The files of a config folder.
constexpr std::array<std::string_view, 7> configFiles{
    tuningFile,    combatFile,      "legends.json",     "states.json",
    "travel.json", "movement.json", "legend-buffs.json"};
/// These two stand in for a file's name: one bot's entry in an overlay, and override text.
constexpr std::string_view botOptionsPart = "botOptions";
constexpr std::string_view overridesPart = "overrides";

/// An option of an overlay's bot. The game keeps some as a switch and a limit, and we as the limit.
struct BotOption {
    std::string_view key;
    std::string_view knob;
    std::string_view switchKey = {};
};

constexpr std::array<BotOption, 6> botOptions{{{"guards", "bot.guards"},
                                               {"keep", "bot.keep"},
                                               {"feed", "bot.feed"},
                                               {"questMax", "bot.questMax", "quests"},
                                               {"relicMax", "bot.relicMax", "relics"},
                                               {"relicPolicy", "bot.relicPolicy"}}};
/// The options act only under this strategy.
constexpr std::string_view botStrategyKnob = "bot.strategy";
constexpr std::string_view customStrategy = "custom";

struct GamePlace {
    const Knob* knob = nullptr;
    bool alias = false; ///< A second name for it, which loses to its own place.
};

/// A key as it is looked up: "levels.hp.1" for "Levels.hp[1]".
std::string plainKey(std::string_view key);

/// The registry must outlive it. Keys are plain ones.
class GameLayout {
public:
    explicit GameLayout(const Registry& registry);

    const Registry& registry() const { return m_registry; }
    const GamePlace* find(std::string_view file, std::string_view key) const;
    /// Whether some knob's place lies inside this key.
    bool leadsToKnobs(std::string_view file, std::string_view key) const;

private:
    struct Keys {
        std::map<std::string, GamePlace, std::less<>> places;
        std::set<std::string, std::less<>> branches;
    };

    void add(std::string_view file, std::string_view key, GamePlace place);

    const Registry& m_registry;
    std::map<std::string, Keys, std::less<>> m_files;
};

} // namespace soundcheck
