#pragma once

#include <QColor>

#include <array>

namespace soundcheck {

enum class Tone;

/// The colours that widgets, maps, both chart libraries and reports share.
struct Theme {
    bool dark = false;
    QColor window; ///< Behind the cards.
    QColor card;
    QColor field;  ///< Behind typed text.
    QColor raised; ///< Hovered and selected things.
    QColor border;
    QColor grid;
    QColor text;
    QColor mutedText;
    QColor accent; ///< Focus and selection.
    QColor enemy;
    QColor friendly;
    QColor warning;
    std::array<QColor, 8> palette; ///< Distinct under the common kinds of colour blindness.

    /// A palette slot, or one of the special colours of model/report/document/chart.h.
    QColor colour(int slot) const;

    /// The ink of a table's cell, and the wash behind it, which may be transparent.
    QColor ink(Tone tone) const;
    QColor wash(Tone tone) const;

    static const Theme& light();
    static const Theme& night();
    /// The one that the window is using.
    static const Theme& current();
};

/// Of the palette's slots, in either theme.
inline constexpr std::array colourNames{"Blue", "Orange", "Green",  "Pink",
                                        "Red",  "Purple", "Yellow", "Grey"};

enum class ThemeChoice { System, Light, Dark };

/// Sets the application's style, font, palette and style sheet. Every widget then gets a
/// QEvent::PaletteChange. A widget whose "card" property is true is drawn as a rounded card, and a
/// label's "tone" property may be "muted", "heading" or "warning".
void applyTheme(ThemeChoice choice);

} // namespace soundcheck
