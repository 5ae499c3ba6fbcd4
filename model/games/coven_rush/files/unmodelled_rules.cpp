#include "model/games/coven_rush/files/unmodelled_rules.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/games/coven_rush/rules/bestiary.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

struct FixedRule {
    std::string_view file;
    std::string_view key;
    /// The values that our models play, with a space between them. Empty where any is news.
    std::string_view assumed;
    std::string_view consequence;
};

constexpr std::string_view ownAttacks = "Our species keep their own attacks";
constexpr std::string_view ownTraits = "Our species keep their own traits";
constexpr std::string_view ownMovement = "Our species keep their own tactics and kinds of move";
constexpr std::string_view ownBuffs = "Our buffs keep their own kinds of effect";

constexpr auto fixedRules = std::to_array<FixedRule>({
    {tuningFile, "clear", "", "It is another mode of play, which no model has"},
    {tuningFile, "legends.questRoll", "", "Our quests are chosen by legends.questFar instead"},
    {tuningFile, "legends.stomp.on", "false", "Our legends do not stomp"},
    {tuningFile, "invites.on", "true", "Our witch can always send her letters"},
    {tuningFile, "party.route", "spiral", "Our route is always the spiral"},
    {tuningFile, "party.maxPerWave", "0", "Our waves wake party.areasPerWave areas, with no limit"},
    {tuningFile, "creatureSpeeds.fast", "hare marten stoat",
     "Our fast species are the hare, the marten and the stoat"},
    {combatFile, "levels.stun", "", "Our blows do not stun by level"},
    {combatFile, "levels.dps[0]", "0", "Our babies never attack"},
    {combatFile, "byLevel.melee", "null nip maul quake", ownAttacks},
    {combatFile, "byLevel.ranged", "null spit barb quake", ownAttacks},
    {combatFile, "ranged", "bat glowworm moth owl raven salamander snake spider toad woodlouse",
     ownAttacks},
    {combatFile, "bySpecies",
     "bat null screech bigscreech quake bear null swipe bigswipe quake "
     "mole null upheaval bigupheaval quake owl null lob biglob quake "
     "raven null longspit longbarb quake salamander null beam widebeam quake "
     "spider null web bigweb quake toad null slam bigslam quake",
     ownAttacks},
    {combatFile, "kite.species", "raven", "Only our ravens keep their distance so"},
    {combatFile, "traits.flier", "bat moth owl raven", ownTraits},
    {combatFile, "traits.armoured", "beetle hedgehog snail woodlouse", ownTraits},
    {combatFile, "traits.swarm", "bat moth", ownTraits},
    {combatFile, "traits.heavy", "bear boar elk stag", ownTraits},
    {combatFile, "traits.nimble", "dormouse hare otter squirrel stoat", ownTraits},
    {combatFile, "traits.burrower", "mole", ownTraits},
    {"legends.json", "closeMoves", "", "Our legends have only their volleys and their charge"},
    {"movement.json", "profiles", "", ownMovement},
    {"movement.json", "legends", "", ownMovement},
    {"legend-buffs.json", "species", "", ownBuffs},
});

/// Keys of tuning.json that came with new ways to fill the forest, time the waves and defend home.
constexpr auto laterKeys = std::to_array<std::string_view>(
    {"population.byRoute", "population.swarm", "leyLines.pulseSpeed", "boot.speed",
     "combat.marchShare", "combat.speakerHealth", "map.islandAreas", "difficulty"});
/// Lists of combat.json that were all left empty when the species moved out of it.
constexpr auto speciesLists = std::to_array<std::string_view>({"ranged", "bySpecies"});

/// The node at a plain key, or one inside it. Overrides join several steps in one key.
const JsonNode* nodeAt(const JsonNode& node, std::string_view key)
{
    for (std::size_t index = 0; index < node.children.size(); ++index) {
        const JsonNode& child = node.children[index];
        const std::string step =
            node.kind == JsonNode::Kind::List ? std::to_string(index) : plainKey(child.key);
        if (step == key || (step.starts_with(key) && step[key.size()] == '.')) {
            return &child;
        }
        if (key.starts_with(step) && key[step.size()] == '.') {
            if (const JsonNode* inner = nodeAt(child, key.substr(step.size() + 1))) {
                return inner;
            }
        }
    }
    return nullptr;
}

/// Spelt as FixedRule::assumed is. Members and lists of names are sorted, and lists by level, which
/// begin with a null, are not.
std::string wordsOf(const JsonNode& node, std::string_view text)
{
    if (!node.isContainer()) {
        const std::string word = valueIn(text, node);
        const std::optional<double> number = parseNumber(word);
        return number ? exactNumber(*number) : lowerCase(word);
    }
    std::vector<std::string> words;
    for (const JsonNode& child : node.children) {
        if (!child.isNote()) {
            words.emplace_back(
                trimmed(fmt::format("{} {}", lowerCase(child.key), wordsOf(child, text))));
        }
    }
    if (words.empty() || words.front() != "null") {
        std::ranges::sort(words);
    }
    return join(words, " ");
}

bool isAsAssumed(const FixedRule& rule, const JsonNode& node, std::string_view text)
{
    const JsonNode* on = node.member("on");
    const std::string words = wordsOf(on != nullptr ? *on : node, text);
    return words == rule.assumed || (rule.assumed.empty() && (words == "false" || words == "null"));
}

bool isSwitchedOff(const JsonNode& node, std::string_view text)
{
    const JsonNode* on = node.member("on");
    const std::string words = wordsOf(on != nullptr ? *on : node, text);
    return words == "false" || words == "null" || words == "0";
}

std::vector<std::string> signsOfLaterRules(std::string_view file, const JsonNode& root,
                                           std::string_view text)
{
    std::vector<std::string> signs;
    if (file == tuningFile || file == overridesPart) {
        for (const std::string_view key : laterKeys) {
            if (const JsonNode* node = nodeAt(root, plainKey(key));
                node != nullptr && !isSwitchedOff(*node, text)) {
                signs.emplace_back(key);
            }
        }
    }
    const auto isEmptied = [&](std::string_view key) {
        const JsonNode* list = root.member(key);
        return list != nullptr && wordsOf(*list, text).empty();
    };
    if (file == combatFile && std::ranges::all_of(speciesLists, isEmptied)) {
        for (const std::string_view key : speciesLists) {
            signs.push_back(fmt::format("the empty {}", key));
        }
    }
    return signs;
}

/// An attack's numbers are knobs, but what kind of attack it is, and so which numbers it has, is
/// not.
void checkAttacks(const JsonNode& attacks, std::string_view text,
                  std::vector<std::string>& warnings)
{
    constexpr std::array deliveries{"melee", "shot", "lob", "beam", "pulse"}; // As full::Delivery.
    for (const full::AttackKind& kind : full::attackKinds) {
        const JsonNode* attack = attacks.member(kind.name);
        if (attack == nullptr) {
            continue;
        }
        const char* delivery = deliveries.at(static_cast<std::size_t>(kind.delivery));
        const char* modifier = kind.defaults.slowTime > 0 ? "slow" : "none";
        if (kind.defaults.knockback > 0) {
            modifier = "knockback";
        }
        for (const auto& [key, assumed] :
             {std::pair{"delivery", delivery}, {"modifier", modifier}}) {
            if (const JsonNode* node = attack->member(key);
                node && wordsOf(*node, text) != assumed) {
                warnings.push_back(fmt::format(
                    "attacks.{}.{} is not modelled, and would change the outcome. Ours is \"{}\".",
                    kind.name, key, assumed));
            }
        }
    }
}

} // namespace

std::vector<std::string> unmodelledRules(std::string_view file, const JsonNode& root,
                                         std::string_view text, const GameLayout& layout)
{
    std::vector<std::string> warnings;
    for (const FixedRule& rule : fixedRules) {
        const bool overridable = rule.file == tuningFile || rule.file == combatFile;
        const std::string key = plainKey(rule.key);
        if ((rule.file != file && !(file == overridesPart && overridable)) ||
            layout.find(rule.file, key) != nullptr) {
            continue;
        }
        if (const JsonNode* node = nodeAt(root, key); node && !isAsAssumed(rule, *node, text)) {
            const bool holdsKnobs = layout.leadsToKnobs(rule.file, key);
            warnings.push_back(fmt::format("{} is {} modelled, and {} change the outcome. {}.",
                                           rule.key, holdsKnobs ? "only partly" : "not",
                                           rule.assumed.empty() ? "may" : "would",
                                           rule.consequence));
        }
    }
    if (const JsonNode* attacks = root.member("attacks"); attacks && file == combatFile) {
        checkAttacks(*attacks, text, warnings);
    }
    return warnings;
}

void refuseLaterRules(std::string_view file, const JsonNode& root, std::string_view text)
{
    const std::vector<std::string> signs = signsOfLaterRules(file, root, text);
    if (!signs.empty()) {
        throw InputError(fmt::format(
            "these are later rules than ours, as {} show{}. Our models play the game as it was "
            "until the evening of 7 October 2026, so their answers would be wrong. To balance "
            "these rules, let Soundcheck drive the game itself with --external: see \"Your own "
            "game\" in the manual.",
            listInWords(signs), signs.size() == 1 ? "s" : ""));
    }
}

} // namespace soundcheck
