#include "model/games/coven_rush/files/game_layout.h"

#include "model/base/text.h"

#include <algorithm>

namespace soundcheck {
namespace {

struct Alias {
    std::string_view file;
    std::string_view key;
    std::string_view knob;
    KeyRole role = KeyRole::Alias;
};

constexpr auto aliases = std::to_array<Alias>({
    {"states.json", "affection.hits[0]", "invites.hits.baby"},
    {"states.json", "affection.hits[1]", "invites.hits.young"},
    {"states.json", "affection.hits[2]", "invites.hits.adult"},
    // The game had this key only while it had the rule.
    {tuningFile, "invites.perAnimalHitGap", "invites.perAnimalHitGap"},
    // The drain moved here on 7 October, the day that overlays came.
    {tuningFile, "invites.drain", "invites.drain", KeyRole::InOverlay},
    {tuningFile, knockSwitch, knockKnobs[0], KeyRole::Switch},
    {overridesPart, knockSwitch, knockKnobs[0], KeyRole::Switch},
});

} // namespace

std::string plainKey(std::string_view key)
{
    std::string plain = lowerCase(trimmed(key));
    std::erase(plain, ']');
    std::ranges::replace(plain, '[', '.');
    return plain;
}

std::optional<OverlayKey> overlayKeyOf(const Knob& knob, KeyRole role)
{
    for (const Alias& alias : aliases) {
        if (alias.knob == knob.id && alias.role == role && alias.file == tuningFile) {
            return OverlayKey{alias.file, alias.key};
        }
    }
    if (knob.gameFile == tuningFile || knob.gameFile == combatFile) {
        return OverlayKey{knob.gameFile, knob.gameKey};
    }
    return std::nullopt;
}

GameLayout::GameLayout(const Registry& registry) : m_registry(registry)
{
    for (const Knob& knob : registry.knobs()) {
        if (!knob.gameFile.empty()) {
            add(knob.gameFile, knob.gameKey, {&knob});
        }
    }
    for (const Alias& alias : aliases) {
        add(alias.file, alias.key, {registry.find(alias.knob), alias.role});
    }
    for (const BotOption& option : botOptions) {
        add(botOptionsPart, option.key, {registry.find(option.knob)});
    }
    // Overrides were written for these two files. Any other knob goes by its id.
    for (const std::string_view file : {tuningFile, combatFile}) {
        for (const Knob& knob : registry.knobs()) {
            if (knob.gameFile == file) {
                add(overridesPart, knob.gameKey, {&knob});
            }
        }
    }
    for (const Knob& knob : registry.knobs()) {
        add(overridesPart, knob.id, {&knob});
    }
}

/// The first to claim a key keeps it.
void GameLayout::add(std::string_view file, std::string_view key, GamePlace place)
{
    if (place.knob == nullptr) {
        return;
    }
    Keys& keys = m_files[std::string(file)];
    const std::string plain = plainKey(key);
    keys.places.emplace(plain, place);
    for (auto dot = plain.find('.'); dot != std::string::npos; dot = plain.find('.', dot + 1)) {
        keys.branches.insert(plain.substr(0, dot));
    }
}

const GamePlace* GameLayout::find(std::string_view file, std::string_view key) const
{
    const auto keys = m_files.find(file);
    if (keys == m_files.end()) {
        return nullptr;
    }
    const auto found = keys->second.places.find(key);
    return found == keys->second.places.end() ? nullptr : &found->second;
}

bool GameLayout::leadsToKnobs(std::string_view file, std::string_view key) const
{
    const auto keys = m_files.find(file);
    return keys != m_files.end() && keys->second.branches.contains(key);
}

} // namespace soundcheck
