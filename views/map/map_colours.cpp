#include "views/map/map_colours.h"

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
    QColor witch;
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
                .witch = 0xe9b8ff,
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
            .witch = 0x8526b5,
            .partyTint = 0.42};
}

QColor colourOr(const std::string& name, const QColor& fallback)
{
    const QColor colour(QString::fromStdString(name));
    return colour.isValid() ? colour : fallback;
}

} // namespace

MapColours mapColours(const Theme& theme, const Look& look)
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
        .restless = theme.warning,
        .witch = land.witch,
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

QColor mixed(const QColor& from, const QColor& to, double share)
{
    const auto channel = [share](int a, int b) { return qRound(std::lerp(a, b, share)); };
    return {channel(from.red(), to.red()), channel(from.green(), to.green()),
            channel(from.blue(), to.blue())};
}

QColor faded(QColor colour, double opacity)
{
    colour.setAlphaF(static_cast<float>(std::clamp(opacity, 0.0, 1.0)));
    return colour;
}

} // namespace soundcheck
