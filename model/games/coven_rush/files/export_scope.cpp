#include "model/games/coven_rush/files/export_scope.h"

#include "model/base/error.h"
#include "model/files/disk/paths.h"
#include "model/games/coven_rush/files/game_import.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

bool isBundledVersion(const Preset& preset, const Game& game)
{
    return preset.file.empty() && preset.gameFiles.empty() && preset.stated.empty() &&
           std::ranges::any_of(game.versions(), [&](const Preset& version) {
               return version.name == preset.name && version.knobs == preset.knobs;
           });
}

std::string changeText(const Knob& knob, const KnobValue& before, const KnobValue& after)
{
    return fmt::format("{} {} → {}", knob.label, valueWithUnit(knob, before),
                       valueWithUnit(knob, after));
}

} // namespace

std::vector<std::string> ExportAccount::needingConsent() const
{
    std::vector<UnplacedKnob> knobs = unplaced;
    std::erase_if(knobs, [](const UnplacedKnob& knob) { return !knob.needsConsent; });
    return unplacedLines(knobs);
}

std::vector<std::string> unplacedLines(const std::vector<UnplacedKnob>& unplaced)
{
    std::vector<std::string> lines;
    lines.reserve(unplaced.size());
    for (const UnplacedKnob& each : unplaced) {
        lines.push_back(
            fmt::format("{} = {}: {}", each.knob->id, valueText(each.value), each.reason));
    }
    return lines;
}

ExportScope::ExportScope(const Preset& preset, const KnobValues& set, KnobValues ownFilesNow,
                         const Game& game)
    : m_registry(*game.registry),
      m_values(overlaid(preset.knobs, set)),
      m_imported(preset.imported),
      m_ownFilesNow(std::move(ownFilesNow)),
      m_wanted(set),
      m_isImported(!preset.gameFiles.empty()),
      m_isVersion(isBundledVersion(preset, game))
{
    // An imported preset's file states all that it took, so there only a difference counts.
    const KnobValues& origin = m_isImported ? preset.imported : preset.inherited;
    for (const Knob& knob : m_registry.knobs()) {
        const KnobValue& value = valueOf(knob, preset.knobs);
        const bool isStated = !m_isImported && std::ranges::count(preset.stated, knob.id) > 0;
        if (isStated || value != (m_isVersion ? knob.defaultValue : valueOf(knob, origin))) {
            m_wanted.emplace(knob.id, value);
        }
    }
}

void ExportScope::carry(const KnobValues& values)
{
    m_wanted.insert(values.begin(), values.end());
}

KnobValues ExportScope::changesTo(const std::vector<GameFile>& files, ExportAccount& account) const
{
    for (const auto& [id, value] : m_registry.withoutDefaults(m_values)) {
        if (const Knob* knob = m_registry.find(id); knob && knob->control == Control::Curve) {
            account.unplaced.push_back({knob, value,
                                        "the game's files have no place for a curve over waves, so "
                                        "the game will play the plain value in every wave"});
        }
    }

    const HeldValues held = heldValues(files);
    KnobValues changes;
    for (const Knob& knob : m_registry.knobs()) {
        const auto wanted = m_wanted.find(knob.id);
        const bool isWanted = wanted != m_wanted.end();
        const KnobValue& value = isWanted ? wanted->second : valueOf(knob, m_values);
        const auto place = held.find(knob.id);
        if (place == held.end()) {
            // A file that is not here may hold anything, so even our default may be a change to it.
            const bool isUnseen = !knob.gameFile.empty() &&
                                  std::ranges::count(files, knob.gameFile, &GameFile::layout) == 0;
            if (isWanted && (isUnseen || value != knob.defaultValue)) {
                changes[knob.id] = value;
            }
        } else if (const KnobValue& now = place->second.value->value; now == value) {
            continue;
        } else if (isWanted || m_isVersion) {
            changes[knob.id] = value;
        } else {
            account.kept.push_back(fmt::format("{} stays {} (the preset has {})", knob.label,
                                               valueWithUnit(knob, now),
                                               valueWithUnit(knob, value)));
        }
    }
    return changes;
}

void ExportScope::noteChange(const Knob& knob, const KnobValue& before, const KnobValue& after,
                             bool intoOwnFiles, ExportAccount& account) const
{
    account.changes.push_back(changeText(knob, before, after));
    const KnobValue& asRead = valueOf(knob, m_imported);
    const KnobValue& asNow = valueOf(knob, m_ownFilesNow);
    if (intoOwnFiles && asNow != asRead && asNow != after) {
        account.conflicts.push_back(changeText(knob, asRead, asNow));
    }
}

bool ExportScope::isInOwnFiles(const Knob& knob, const KnobValue& value) const
{
    return m_isImported && m_ownFilesNow.contains(knob.id) && m_ownFilesNow.at(knob.id) == value;
}

std::optional<HeldValue> switchToTurnOn(const HeldValues& held, KnobValues& changes)
{
    const auto found = held.find(knockKnobs.front());
    if (found == held.end() || found->second.value->standing != GameValue::Standing::SwitchedOff ||
        std::ranges::none_of(knockKnobs,
                             [&](std::string_view id) { return changes.contains(id); })) {
        return std::nullopt;
    }
    for (const std::string_view id : knockKnobs) {
        changes.emplace(id, 0.0);
    }
    return found->second;
}

bool isOwnFile(const Preset& preset, const std::string& path)
{
    return std::ranges::any_of(preset.gameFiles,
                               [&](const std::string& own) { return isSameFile(own, path); });
}

std::vector<GameFile> ownFiles(const Preset& preset, const Registry& registry)
{
    std::vector<GameFile> files;
    for (const std::string& path : preset.gameFiles) {
        try {
            std::ranges::move(readGameFiles({path}, registry, Notes::Skipped),
                              std::back_inserter(files));
        } catch (const InputError&) {
            continue; // If it is one of those being written, reading it there says what is wrong.
        }
    }
    sortIntoLayers(files);
    return files;
}

KnobValues valuesNow(const Preset& preset, const std::vector<GameFile>& ownFiles)
{
    KnobValues values = ownFiles.size() < preset.gameFiles.size() ? preset.imported : KnobValues();
    for (const auto& [id, winner] : heldValues(ownFiles)) {
        values[id] = winner.value->value;
    }
    return values;
}

} // namespace soundcheck
