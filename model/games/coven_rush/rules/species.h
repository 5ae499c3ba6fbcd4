#pragma once

#include <array>
#include <string_view>

namespace soundcheck {

enum Level : unsigned char { Baby, Young, Adult, Legend };
constexpr int levelCount = 4;
constexpr std::array<std::string_view, levelCount> levelNames{"baby", "young", "adult", "legend"};

/// Species that strike from the same distance. Indexes reachKinds.
enum class Reach { Melee, Spit, Raven, Owl, Salamander, Spider, Bear, Pulse };

struct ReachKind {
    std::string_view id;
    std::string_view who;
    std::array<double, 2> metres; ///< Young, adult.
};

constexpr std::array<ReachKind, 8> reachKinds{{
    {"melee", "melee species", {13.7, 18.2}},
    {"spit", "moths, glowworms, snakes and woodlice", {19.2, 22.4}},
    {"raven", "ravens", {32.4, 36}},
    {"owl", "owls", {29.7, 33.7}},
    {"salamander", "salamanders", {19.7, 23.7}},
    {"spider", "spiders", {17.6, 19.2}},
    {"bear", "bears", {7.9, 9.3}},
    {"pulse", "bats, moles and toads", {3.7, 4.7}},
}};

struct Species {
    std::string_view name;
    Reach reach = Reach::Melee;
    bool fast = false;
};

/// In the order in which they joined the game: a map uses the first `species.count`.
constexpr std::array<Species, 32> allSpecies{{
    {"badger"},
    {"boar"},
    {"snail"},
    {"fox"},
    {"ram"},
    {"woodlouse", Reach::Spit},
    {"hedgehog"},
    {"squirrel"},
    {"wolf"},
    {"stag"},
    {.name = "stoat", .fast = true},
    {"snake", Reach::Spit},
    {.name = "hare", .fast = true},
    {"owl", Reach::Owl},
    {"bear", Reach::Bear},
    {"toad", Reach::Pulse},
    {"otter"},
    {"lynx"},
    {"elk"},
    {"raven", Reach::Raven},
    {"bat", Reach::Pulse},
    {"mole", Reach::Pulse},
    {"beaver"},
    {"beetle"},
    {"moth", Reach::Spit},
    {.name = "marten", .fast = true},
    {"salamander", Reach::Salamander},
    {"glowworm", Reach::Spit},
    {"spider", Reach::Spider},
    {"dormouse"},
    {"newt"},
    {"heron"},
}};

} // namespace soundcheck
