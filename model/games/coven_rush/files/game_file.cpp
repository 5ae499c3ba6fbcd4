#include "model/games/coven_rush/files/game_file.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/games/coven_rush/files/designer_notes.h"
#include "model/games/coven_rush/files/unmodelled_rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace soundcheck {
namespace {

using Kind = JsonNode::Kind;

/// The options of the bot that has them, after those that every bot is given.
constexpr std::array<std::string_view, 2> modelledBots{"*", "skilled"};

/// The way from the top of a file to a node.
struct Trail {
    std::string_view file;
    std::string shown;
    std::string plain;
    std::string_view name = {}; ///< The last key on the way.
    const JsonNode* note = nullptr;

    Trail into(const JsonNode& parent, std::size_t index) const
    {
        Trail next = *this;
        const std::string& key = parent.children[index].key;
        const bool isEntry = parent.kind == Kind::List;
        next.shown += isEntry ? fmt::format("[{}]", index) : shown.empty() ? key : "." + key;
        next.plain += plain.empty() ? "" : ".";
        next.plain += isEntry ? std::to_string(index) : plainKey(key);
        next.name = isEntry ? name : std::string_view(key);
        return next;
    }
};

int countKnobs(const JsonNode& node, const Trail& trail, const GameLayout& layout)
{
    int count = 0;
    for (std::size_t index = 0; index < node.children.size(); ++index) {
        const Trail next = trail.into(node, index);
        if (layout.leadsToKnobs(trail.file, next.plain)) {
            count += countKnobs(node.children[index], next, layout);
        }
        count += layout.find(trail.file, next.plain) != nullptr ? 1 : 0;
    }
    return count;
}

/// Fills a GameFile from its tree.
class Reader {
public:
    Reader(GameFile& file, const GameLayout& layout, Notes notes)
        : m_file(file),
          m_text(file.content.text),
          m_layout(layout),
          m_notes(notes)
    {
    }

    /// `node` is all or part of `file`, and stands at the key `shown`.
    void readPart(std::string_view file, const JsonNode& node, std::string shown = {})
    {
        if (node.kind != Kind::Object) {
            refuse(node, fmt::format("{} should be an object. Put its keys in braces.", shown));
        }
        // With no knobs, only the file's form is being asked about.
        if (!m_layout.registry().knobs().empty()) {
            refuseLaterRules(file, node, m_text);
        }
        m_seen.clear();
        readChildren(node, {file, std::move(shown)});
        std::ranges::move(unmodelledRules(file, node, m_text, m_layout),
                          std::back_inserter(m_file.warnings));
    }

    /// Until tuning.json had a key for it, a rune was picked up from as far as a sigil.
    void implyRuneRadius()
    {
        const auto find = [&](std::string_view id) {
            return std::ranges::find(m_file.values, id, [](const GameValue& held) {
                return std::string_view(held.knob->id);
            });
        };
        const auto sigil = find("leash.pickRadius");
        if (m_file.kind == GameFileKind::Config && sigil != m_file.values.end() &&
            find("leash.runeRadius") == m_file.values.end()) {
            imply("leash.runeRadius", sigil->value, sigil->key);
        }
    }

    void readOverlay(const JsonNode& root)
    {
        std::set<std::string> parts;
        for (const JsonNode& part : root.children) {
            const std::string name = lowerCase(part.key);
            const bool isFile = name == "tuning" || name == "combat";
            const bool isBots = equalIgnoringCase(name, botOptionsPart);
            if ((isFile || isBots) && !parts.insert(name).second) {
                refuse(part, fmt::format("{} is given twice. Keep only one.", part.key));
            }
            if (isFile) {
                readPart(name == "tuning" ? tuningFile : combatFile, part, part.key);
            } else if (isBots) {
                readBots(part);
            } else if (!part.isNote()) {
                m_file.unmodelled.push_back(part.key);
            }
        }
    }

private:
    [[noreturn]] void refuse(const JsonNode& node, std::string_view reason) const
    {
        throw InputError(fmt::format("{}: {}", placeInText(m_text, node.keyBegin), reason));
    }

    void readChildren(const JsonNode& node, const Trail& trail)
    {
        const auto isModelled = [&](const JsonNode& child) {
            const std::string key = trail.into(node, &child - node.children.data()).plain;
            const GamePlace* place = m_layout.find(trail.file, key);
            return place != nullptr
                       ? place->role != KeyRole::InOverlay || m_file.kind == GameFileKind::Overlay
                       : m_layout.leadsToKnobs(trail.file, key);
        };
        std::optional<ObjectNotes> notes;
        if (m_notes == Notes::Read && node.kind == Kind::Object) {
            notes.emplace(node, m_text, isModelled);
        }
        for (std::size_t index = 0; index < node.children.size(); ++index) {
            const JsonNode& child = node.children[index];
            if (child.isNote()) {
                continue;
            }
            Trail next = trail.into(node, index);
            if (!isModelled(child)) {
                m_file.unmodelled.push_back(std::move(next.shown));
                continue;
            }
            if (const JsonNode* note = notes ? notes->about(child) : nullptr) {
                next.note = note;
            }
            readModelled(child, next);
        }
    }

    void readModelled(const JsonNode& node, const Trail& trail)
    {
        if (const auto [first, isNew] = m_seen.emplace(trail.plain, node.keyBegin); !isNew) {
            refuse(node, fmt::format("{} is given twice, first at {}. Keep only one.", trail.shown,
                                     placeInText(m_text, first->second)));
        }
        const GamePlace* place = m_layout.find(trail.file, trail.plain);
        if (node.isContainer() && m_layout.leadsToKnobs(trail.file, trail.plain)) {
            readChildren(node, trail);
        } else if (place == nullptr) {
            m_file.unmodelled.push_back(trail.shown);
            m_file.warnings.push_back(fmt::format(
                "{} holds one value where we expect several, so it is not taken.", trail.shown));
        } else if (place->role == KeyRole::Switch) {
            readSwitch(node, trail);
        } else if (node.isContainer()) {
            refuse(node, fmt::format("{} should hold one value, such as {}. Remove the brackets.",
                                     trail.shown, valueText(place->knob->defaultValue)));
        } else {
            readValue(node, trail, *place);
        }
    }

    bool isOn(const JsonNode& node, const std::string& key) const
    {
        try {
            return std::get<bool>(
                checkedValue({.id = key, .control = Control::Toggle}, valueIn(m_text, node)));
        } catch (const InputError& error) {
            throw error.at(placeInText(m_text, node.begin));
        }
    }

    void readSwitch(const JsonNode& node, const Trail& trail)
    {
        using enum GameValue::Standing;
        for (const std::string_view id : knockKnobs) {
            m_file.values.push_back({&m_layout.registry().require(id), 0.0, trail.shown, node.begin,
                                     node.end, false,
                                     isOn(node, trail.shown) ? SwitchedOn : SwitchedOff});
        }
    }

    void readValue(const JsonNode& node, const Trail& trail, const GamePlace& place)
    {
        const Knob& knob = *place.knob;
        GameValue held{&knob,      knob.defaultValue, trail.shown,
                       node.begin, node.end,          place.role == KeyRole::Alias};
        const std::string written = valueIn(m_text, node);
        try {
            held.value = checkedValue(knob, written);
        } catch (const InputError& error) {
            if (knob.control != Control::Dropdown || node.kind == Kind::Null) {
                throw error.at(placeInText(m_text, node.begin));
            }
            held.standing = GameValue::Standing::Foreign;
            m_file.warnings.push_back(fmt::format(
                "{} is {}, which is not modelled and would change the outcome.{} We have {}, and "
                "play {}.",
                trail.shown, inQuotes(written), didYouMean(written, knob.options),
                listInWords(knob.options), valueText(knob.defaultValue)));
        }
        if (trail.note != nullptr) {
            const auto [entry, isNew] = m_noteTexts.try_emplace(trail.note);
            if (isNew) {
                entry->second = valueIn(m_text, *trail.note);
            }
            held.note = excerptOf(entry->second, trail.name);
        }
        m_file.values.push_back(std::move(held));
    }

    void imply(std::string_view id, KnobValue value, std::string key)
    {
        if (const Knob* knob = m_layout.registry().find(id)) {
            m_file.values.push_back({.knob = knob,
                                     .value = std::move(value),
                                     .key = std::move(key),
                                     .standing = GameValue::Standing::Implied});
        }
    }

    /// A limit counts only while its switch is on, and a switch with no limit means no limit.
    void applySwitch(const BotOption& option, const JsonNode& bots)
    {
        const Knob* knob = m_layout.registry().find(option.knob);
        if (knob == nullptr || option.switchKey.empty()) {
            return;
        }
        std::string key;
        bool on = false;
        for (const std::string_view name : modelledBots) {
            const JsonNode* bot = bots.member(name);
            if (const JsonNode* found = bot != nullptr ? bot->member(option.switchKey) : nullptr) {
                key = fmt::format("{}.{}.{}", bots.key, bot->key, found->key);
                std::erase(m_file.unmodelled, key);
                on = isOn(*found, key);
            }
        }
        const bool hasLimit = std::ranges::count(m_file.values, knob, &GameValue::knob) > 0;
        if (hasLimit && key.empty()) {
            m_file.warnings.push_back(
                fmt::format("{} does nothing until \"{}\" is true.", option.key, option.switchKey));
            imply(knob->id, 0.0, bots.key);
        } else if (!key.empty() && !(on && hasLimit)) {
            imply(knob->id, on ? knob->highLimit : 0.0, key);
        }
    }

    void readBots(const JsonNode& bots)
    {
        const std::size_t before = m_file.values.size();
        for (const JsonNode& bot : bots.children) {
            if (!bot.isNote() && std::ranges::count(modelledBots, lowerCase(bot.key)) == 0) {
                m_file.unmodelled.push_back(fmt::format("{}.{}", botOptionsPart, bot.key));
            }
        }
        for (const std::string_view name : modelledBots) {
            if (const JsonNode* bot = bots.member(name)) {
                readPart(botOptionsPart, *bot, fmt::format("{}.{}", bots.key, bot->key));
            }
        }
        for (const BotOption& option : botOptions) {
            applySwitch(option, bots);
        }
        if (m_file.values.size() > before) {
            imply(botStrategyKnob, std::string(customStrategy), bots.key);
        }
    }

    GameFile& m_file;
    std::string_view m_text;
    const GameLayout& m_layout;
    Notes m_notes;
    std::map<std::string, std::size_t> m_seen; ///< Where each modelled key of this part stands.
    std::map<const JsonNode*, std::string> m_noteTexts;
};

bool isOverrideText(std::string_view text)
{
    const std::size_t mark = text.find_first_of("={\"");
    return mark != std::string_view::npos && text[mark] == '=' && !trimmed(text).starts_with("/*");
}

void refuseOtherDocuments(const JsonNode& root)
{
    if (root.kind != Kind::Object) {
        throw InputError("this is not one of the game's config files, each of which is one JSON "
                         "object. Name tuning.json, a file beside it, or an overlay.");
    }
    if (root.member("knobs") != nullptr || root.member("goals") != nullptr) {
        throw InputError("this is one of Soundcheck's own files, and not the game's. Name "
                         "tuning.json, a file beside it, or an overlay.");
    }
    if (const JsonNode* weights = root.member("default"); weights && weights->kind == Kind::List) {
        throw InputError("this holds species' level weights, like profiles.json, and is not an "
                         "overlay. Leave it out.");
    }
}

/// A file under another name is whichever its keys fit best.
void recognise(GameFile& file, const JsonNode& root, const GameLayout& layout)
{
    const std::string name = lowerCase(file.name());
    if (const auto* own = std::ranges::find(configFiles, name);
        own != configFiles.end() && root.member("tuning") == nullptr) {
        file.layout = *own;
        return;
    }
    int best = 0;
    file.kind = GameFileKind::Renamed;
    file.layout = tuningFile;
    for (const std::string_view candidate : configFiles) {
        const bool isNamed = name.starts_with(candidate.substr(0, candidate.find('.')));
        if (const int fit = 2 * countKnobs(root, {candidate}, layout) + (isNamed ? 1 : 0);
            fit > best) {
            best = fit;
            file.layout = candidate;
        }
    }
    // Tuning has a "combat" of its own, which shares no key with combat.json.
    const JsonNode* combat = root.member("combat");
    const bool hasCombatPart =
        combat != nullptr && (best < 2 || countKnobs(*combat, {combatFile}, layout) > 0);
    if (root.member("tuning") || hasCombatPart || (root.member(botOptionsPart) && best < 2)) {
        file.kind = GameFileKind::Overlay;
        file.layout = {};
    }
}

/// In text that was typed, an unknown key is as likely a slip as a rule for drawing.
void warnOfSlips(GameFile& file, const Registry& registry)
{
    constexpr std::size_t mostChecked = 20;
    std::vector<std::string> ids;
    ids.reserve(registry.knobs().size());
    for (const Knob& knob : registry.knobs()) {
        ids.push_back(knob.id);
    }
    for (std::size_t index = 0; index < std::min(file.unmodelled.size(), mostChecked); ++index) {
        const std::string& key = file.unmodelled[index];
        if (const std::string advice = didYouMean(key, ids); !advice.empty()) {
            file.warnings.push_back(fmt::format("{} is not modelled.{}", inQuotes(key), advice));
        }
    }
}

} // namespace

std::string GameFile::name() const
{
    return path.empty() ? std::string(overridesPart) : path.substr(path.find_last_of('/') + 1);
}

GameFile parseGameFile(std::string path, std::string_view bytes, const GameLayout& layout,
                       Notes notes)
{
    GameFile file{std::move(path), decodeText(bytes)};
    const std::string& text = file.content.text;
    if (text.starts_with("version https://git-lfs.github.com/spec/")) {
        throw InputError(
            "this is a Git LFS pointer, and not the file itself. Import the file after "
            "\"git lfs pull\". To draw its history, keep it in git and out of LFS.");
    }
    Reader reader(file, layout, notes);
    if (file.path.empty() || (isOverrideText(text) && !lowerCase(file.path).ends_with(".json"))) {
        file.kind = GameFileKind::Overrides;
        reader.readPart(overridesPart, locateOverrides(text));
        warnOfSlips(file, layout.registry());
        return file;
    }
    const JsonNode root = locateValues(text);
    refuseOtherDocuments(root);
    recognise(file, root, layout);
    if (file.kind == GameFileKind::Overlay) {
        reader.readOverlay(root);
    } else {
        reader.readPart(file.layout, root);
        reader.implyRuneRadius();
        if (const JsonNode* bots = root.member(botOptionsPart)) {
            std::erase(file.unmodelled, bots->key);
            reader.readOverlay({.children = {*bots}, .kind = Kind::Object});
        }
    }
    return file;
}

void sortIntoLayers(std::vector<GameFile>& files)
{
    std::ranges::stable_sort(files, {}, &GameFile::kind);
}

HeldValues unswitchedValues(const std::vector<GameFile>& files)
{
    HeldValues held;
    for (const GameFile& file : files) {
        for (const GameValue& value : file.values) {
            if (value.isSwitch()) {
                continue;
            }
            HeldValue& winner = held[value.knob->id];
            if (winner.value == nullptr || !value.alias || winner.value->alias) {
                winner = {&file, &value};
            }
        }
    }
    return held;
}

HeldValues heldValues(const std::vector<GameFile>& files)
{
    HeldValues held;
    for (const GameFile& file : files) {
        for (const GameValue& value : file.values) {
            if (value.standing == GameValue::Standing::SwitchedOff) {
                held[value.knob->id] = {&file, &value};
            } else if (value.standing == GameValue::Standing::SwitchedOn) {
                held.erase(value.knob->id);
            }
        }
    }
    held.merge(unswitchedValues(files));
    return held;
}

KnobValues knobsOf(const HeldValues& held)
{
    KnobValues knobs;
    for (const auto& [id, winner] : held) {
        if (winner.value->value != winner.value->knob->defaultValue) {
            knobs[id] = winner.value->value;
        }
    }
    return knobs;
}

} // namespace soundcheck
