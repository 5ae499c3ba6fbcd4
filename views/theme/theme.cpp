#include "views/theme/theme.h"

#include "model/report/document/chart.h"
#include "model/report/document/report.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QPalette>
#include <QStyleFactory>

#include <QDir>
#include <map>

namespace soundcheck {
namespace {

constexpr int fontPixels = 13;

const Theme* themeInUse = &Theme::light();

/// Qt 6.4 has no colour scheme to ask for, so this judges the palette that the platform gave.
bool systemIsDark()
{
    // A palette with no colours of its own gives way to the platform's.
    QApplication::setPalette(QPalette());
    return QApplication::palette().color(QPalette::Window).lightness() < 128 ||
           qEnvironmentVariable("GTK_THEME").contains("dark", Qt::CaseInsensitive);
}

QPalette paletteOf(const Theme& theme)
{
    QPalette palette(theme.card, theme.window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.mutedText);
    }
    palette.setColor(QPalette::Base, theme.field);
    palette.setColor(QPalette::AlternateBase, theme.card);
    palette.setColor(QPalette::ToolTipBase, theme.raised);
    palette.setColor(QPalette::PlaceholderText, theme.mutedText);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, theme.field);
    palette.setColor(QPalette::Link, theme.accent);
    return palette;
}

QString styleSheetOf(const Theme& theme)
{
    QFile file(":/resources/themes/window.qss");
    file.open(QIODevice::ReadOnly);
    QString sheet = QString::fromUtf8(file.readAll());
    QColor faint = theme.mutedText;
    faint.setAlphaF(0.65F);
    const std::map<QString, QColor> colours{
        {"@window", theme.window},   {"@card", theme.card},       {"@field", theme.field},
        {"@raised", theme.raised},   {"@border", theme.border},   {"@grid", theme.grid},
        {"@text", theme.text},       {"@muted", theme.mutedText}, {"@accent", theme.accent},
        {"@warning", theme.warning}, {"@faint", faint},
    };
    for (const auto& [name, colour] : colours) {
        sheet.replace(name, colour.name(QColor::HexArgb));
    }
    return sheet;
}

/// Where no package provides the fonts, they are in a folder beside the program.
void addShippedFonts()
{
    if (QFontDatabase::applicationFontFamilies(0).isEmpty()) {
        const QDir folder(QApplication::applicationDirPath() + "/fonts");
        for (const QFileInfo& file : folder.entryInfoList({"*.otf", "*.ttf"})) {
            QFontDatabase::addApplicationFont(file.filePath());
        }
    }
}

} // namespace

QColor Theme::colour(int slot) const
{
    switch (slot) {
    case neutralColour:
        return mutedText;
    case enemyColour:
        return enemy;
    case friendlyColour:
        return friendly;
    default:
        return palette.at(static_cast<std::size_t>(slot) % palette.size());
    }
}

QColor Theme::ink(Tone tone) const
{
    const std::array inks{text, friendly, enemy, mutedText, text, mutedText};
    return inks.at(static_cast<std::size_t>(tone));
}

QColor Theme::wash(Tone tone) const
{
    if (tone != Tone::Good && tone != Tone::Bad && tone != Tone::Changed) {
        return Qt::transparent;
    }
    QColor colour = tone == Tone::Changed ? palette[1] : ink(tone);
    colour.setAlphaF(tone == Tone::Changed ? 0.18F : 0.09F);
    return colour;
}

// Both palettes follow the hues of Okabe and Ito, with the lightness suited to the background.
// Purple takes the place of their second blue.
const Theme& Theme::light()
{
    static const Theme theme{
        .dark = false,
        .window = 0xeceef3,
        .card = 0xffffff,
        .field = 0xf7f8fb,
        .raised = 0xe3e7f1,
        .border = 0xcfd3df,
        .grid = 0xe4e6ee,
        .text = 0x1c1e27,
        .mutedText = 0x5f6479,
        .accent = 0x3d5fd1,
        .enemy = 0xcf2f45,
        .friendly = 0x0b8a66,
        .warning = 0x9a5b00,
        .palette = {0x0072b2, 0xc27a00, 0x009e73, 0xb85c93, 0xc4420c, 0x6a2c91, 0x857d00, 0x4a4d5c},
    };
    return theme;
}

const Theme& Theme::night()
{
    static const Theme theme{
        .dark = true,
        .window = 0x15161c,
        .card = 0x1e202a,
        .field = 0x14151b,
        .raised = 0x2b2f44,
        .border = 0x33364a,
        .grid = 0x2c2f3d,
        .text = 0xe8e9f0,
        .mutedText = 0x9a9fb4,
        .accent = 0x8fa6ff,
        .enemy = 0xf2606c,
        .friendly = 0x5fdcae,
        .warning = 0xf0b954,
        .palette = {0x56b4e9, 0xe69f00, 0x1fbf92, 0xdd8ab8, 0xf0703a, 0xb066ff, 0xf0e442, 0xc9ccd8},
    };
    return theme;
}

const Theme& Theme::current()
{
    return *themeInUse;
}

void applyTheme(ThemeChoice choice)
{
    const bool dark = choice == ThemeChoice::System ? systemIsDark() : choice == ThemeChoice::Dark;
    themeInUse = dark ? &Theme::night() : &Theme::light();

    addShippedFonts();
    QFont font = QApplication::font();
    if (QFontDatabase::hasFamily("Inter")) {
        font.setFamily("Inter");
    }
    font.setPixelSize(fontPixels);
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle(QStyleFactory::create("Fusion"));
    }
    QApplication::setPalette(paletteOf(*themeInUse));
    qApp->setStyleSheet(styleSheetOf(*themeInUse));
    // Last, since a new style brings back the system's own fonts for menus and tables.
    QApplication::setFont(font);
}

} // namespace soundcheck
