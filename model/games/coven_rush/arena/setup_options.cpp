#include "model/games/coven_rush/arena/setup_options.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/games/coven_rush/full/bouts/setup.h"
#include "model/report/reproduction.h"

#include <fmt/format.h>

namespace soundcheck::arena {
namespace {

constexpr std::string_view none = "none";

bool isNone(std::string_view text)
{
    return equalIgnoringCase(trimmed(text), none);
}

std::string orNone(const std::string& text)
{
    return text.empty() ? std::string(none) : text;
}

template <std::vector<ArenaGroup> ArenaSetup::* Side>
constexpr SetupOption sideOption(std::string_view name, std::string_view help)
{
    return {name, "GROUPS", help,
            [](ArenaSetup& setup, std::string_view text) {
                setup.*Side = parseSide(isNone(text) ? "" : text);
            },
            [](const ArenaSetup& setup) { return orNone(sideText(setup.*Side)); }};
}

template <double ArenaSetup::* Number>
constexpr SetupOption numberOption(std::string_view name, std::string_view placeholder,
                                   std::string_view help)
{
    return {name, placeholder, help,
            [](ArenaSetup& setup, std::string_view text) {
                const std::optional<double> number = parseNumber(trimmed(text));
                if (!number) {
                    throw InputError(fmt::format("{} is not a number. Give one with no unit, such "
                                                 "as {}.",
                                                 inQuotes(text), ArenaSetup().*Number));
                }
                setup.*Number = *number;
            },
            [](const ArenaSetup& setup) { return exactNumber(setup.*Number); }};
}

/// A switch's two words, off first.
using Words = std::array<std::string_view, 2>;
constexpr Words moodWords{"wild", "enraged"};
constexpr Words letterWords{"off", "on"};
constexpr Words hitWords{"limited", "endless"};
constexpr Words untilWords{"end", "first-move"};

template <bool ArenaSetup::* Flag, const Words& Choices>
constexpr SetupOption switchOption(std::string_view name, std::string_view help)
{
    return {name, "WORD", help,
            [](ArenaSetup& setup, std::string_view text) {
                setup.*Flag = equalIgnoringCase(trimmed(text), Choices[1]);
                if (!(setup.*Flag) && !equalIgnoringCase(trimmed(text), Choices[0])) {
                    throw InputError(fmt::format("{} will not do. Choose {} or {}.", inQuotes(text),
                                                 Choices[0], Choices[1]));
                }
            },
            [](const ArenaSetup& setup) { return std::string(Choices[setup.*Flag ? 1 : 0]); }};
}

void readWitch(ArenaSetup& setup, std::string_view text)
{
    setup.movement = isNone(text) ? "" : movements()[static_cast<int>(movementNamed(text))].id;
}

void readBuffs(ArenaSetup& setup, std::string_view text)
{
    setup.buffs.clear();
    for (const std::string& name : split(isNone(text) ? "" : text, ',')) {
        if (!name.empty()) {
            setup.buffs.emplace_back(allSpecies[buffGiver(name)].name);
        }
    }
}

constexpr std::array options{
    sideOption<&ArenaSetup::party>("party", "Her side, such as \"4 adult wolves, 2 young owls\"."),
    sideOption<&ArenaSetup::enemies>("enemies", "The other side, written the same way."),
    switchOption<&ArenaSetup::enraged, moodWords>("mood", "The enemies are wild, or enraged."),
    SetupOption{"layout", "NAME", "lines, the default, or the enemies on a ring or in a scatter.",
                [](ArenaSetup& setup, std::string_view text) { setup.layout = layoutNamed(text); },
                [](const ArenaSetup& setup) {
                    return std::string(layoutNames[static_cast<int>(setup.layout)]);
                }},
    numberOption<&ArenaSetup::distance>(
        "distance", "METRES", "Between the lines, or out to the ring. The default is 25."),
    numberOption<&ArenaSetup::areaRadius>(
        "area", "METRES", "The radius of the enemies' area. The default, 0, has no end."),
    numberOption<&ArenaSetup::timeCap>("cap", "SECONDS",
                                       "When a fight is stopped. The default is 120."),
    SetupOption{"witch", "MOVEMENT",
                "none, the default, stand, circle, walk, side, blink, blinkside, blinkthrough, "
                "greedy, kiter or skilled.",
                readWitch, [](const ArenaSetup& setup) { return orNone(setup.movement); }},
    numberOption<&ArenaSetup::pace>(
        "pace", "SHARE", "The share of her speed at which she circles. The default is 0.3."),
    switchOption<&ArenaSetup::invites, letterWords>("letters", "off, or on to invite the enemies."),
    switchOption<&ArenaSetup::endlessHits, hitWords>("hits", "Hers are limited, or endless."),
    switchOption<&ArenaSetup::firstMoveOnly, untilWords>(
        "until", "end, or first-move to stop after the first charge or leap."),
    SetupOption{"buffs", "A,B", "Her buffs, by name or by the legend that gives each.", readBuffs,
                [](const ArenaSetup& setup) { return orNone(join(setup.buffs, ",")); }},
};

} // namespace

std::span<const SetupOption> setupOptions()
{
    return options;
}

std::vector<std::string> optionsFor(const ArenaSetup& setup)
{
    std::vector<std::string> words;
    for (const SetupOption& option : options) {
        if (const std::string value = option.write(setup); value != option.write({})) {
            words.push_back(fmt::format("--{} {}", option.name, shellWord(value)));
        }
    }
    return words;
}

} // namespace soundcheck::arena
