#pragma once

#include "model/knobs/registry.h"

#include <array>
#include <optional>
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

/// A key of tuning.json that no knob holds. While it is false, these knobs are 0.
constexpr std::string_view knockSwitch = "witch.knock.on";
constexpr std::array<std::string_view, 2> knockKnobs{"witch.knock.max", "witch.knock.stunMax"};

/// A key that looks like a knob's, and that the game does not read under our rules.
struct DeadKey {
    std::string_view file;
    std::string_view key;
    std::string_view reason;
};

constexpr std::array<DeadKey, 2> deadKeys{
    {{"states.json", "affection.gap", "the game overrides it with 0"},
     {tuningFile, "invites.drain", "the game reads affection.drain in states.json instead"}}};

enum class KeyRole {
    Own,
    Alias,     ///< A second name for the knob, which loses to its own place.
    InOverlay, ///< As good as its own place in an overlay, and dead in a config file.
    Switch,    ///< The knockSwitch.
};

struct GamePlace {
    const Knob* knob = nullptr;
    KeyRole role = KeyRole::Own;
};

/// A key of tuning.json or combat.json.
struct OverlayKey {
    std::string_view file;
    std::string_view key;
};

/// Where an overlay can hold the knob: at its key of this role if it has one, or else at its own.
std::optional<OverlayKey> overlayKeyOf(const Knob& knob, KeyRole role);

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
