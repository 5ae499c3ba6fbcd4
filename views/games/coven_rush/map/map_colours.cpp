#include "views/games/coven_rush/map/map_colours.h"

#include <algorithm>

namespace soundcheck {
namespace {

/// The colours that only maps use.
struct Landscape {
    QColor fog;
    QColor darkForest;
    QColor lightForest;
    QColor ruin;
    QColor border;
    QColor next;
    QColor wild;
    QColor leashed;
    QColor restless;
    QColor witch;
    QColor wildRim;
    QColor affection;
    QColor berry;
    QColor bush;
    QColor slime;
    double partyTint = 0;
};

Landscape landscapeOf(const Theme& theme)
{
    if (theme.dark) {
        return {.fog = 0x0b1010,
                .darkForest = 0x1a2f22,
                .lightForest = 0x25402e,
                .ruin = 0x30202a,
                .border = 0x0c1210,
                .next = 0xb4a9f0,
                .wild = 0x9fc4a4,
                .leashed = 0x6cc4ff,
                .restless = theme.warning,
                .witch = 0xe9b8ff,
                .wildRim = 0xa8987a,
                .affection = 0xff7ac8,
                .berry = 0xe0559c,
                .bush = 0x2f6040,
                .slime = 0x9ad9c8,
                .partyTint = 0.58};
    }
    return {.fog = 0xf1f3f1,
            .darkForest = 0xb5d2b0,
            .lightForest = 0xcfe3c6,
            .ruin = 0xe2d3d3,
            .border = 0xf8faf7,
            .next = 0x5a48b8,
            .wild = 0x3f6b48,
            .leashed = 0x1668c4,
            .restless = 0xd4700a, // Brighter than a warning in words, to part it from a wild rim.
            .witch = 0x8526b5,
            .wildRim = 0x7d6a48,
            .affection = 0xd6258f,
            .berry = 0xb81d6c,
            .bush = 0x86b88a,
            .slime = 0x3aa38c,
            .partyTint = 0.42};
}

QColor colourOr(const std::string& name, const QColor& fallback)
{
    const QColor colour(QString::fromStdString(name));
    return colour.isValid() ? colour : fallback;
}

} // namespace

MapColours mapColours(const Theme& theme, const ForestLook& look)
{
    const Landscape land = landscapeOf(theme);
    const QColor enraged = colourOr(look.enragedColour, theme.enemy);
    MapColours colours{
        .beyond = land.fog,
        .clearing = mixed(land.lightForest, land.fog, look.fogDensity / 3),
        .party = mixed(theme.field, colourOr(look.partyColour, theme.accent), land.partyTint),
        .ruin = land.ruin,
        .border = land.border,
        .next = land.next,
        .glow = colourOr(look.glowColour, theme.warning),
        .wild = faded(land.wild, 0.4 * (1 - 0.8 * look.fogDensity)),
        .enraged = theme.dark ? enraged : enraged.darker(122),
        .happy = theme.friendly,
        .leashed = land.leashed,
        .dazed = theme.mutedText,
        .restless = land.restless,
        .witch = land.witch,
        .wildRim = land.wildRim,
        .affection = land.affection,
        .berry = land.berry,
        .bush = land.bush,
        .slime = land.slime,
        .chip = theme.field,
        .text = theme.text,
        .mutedText = theme.mutedText,
    };
    for (std::size_t shade = 0; shade < colours.forest.size(); ++shade) {
        const double lightness = static_cast<double>(shade) / (colours.forest.size() - 1);
        colours.forest[shade] = mixed(mixed(land.darkForest, land.lightForest, lightness), land.fog,
                                      0.9 * look.fogDensity);
    }
    return colours;
}

QColor healthColour(double share, const MapColours& colours)
{
    if (share > 0.5) {
        return colours.happy;
    }
    return share > 0.25 ? colours.restless : colours.enraged;
}

} // namespace soundcheck
