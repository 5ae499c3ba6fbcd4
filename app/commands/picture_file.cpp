#include "app/commands/picture_file.h"

#include "app/commands/options.h"
#include "app/commands/output.h"
#include "app/commands/terminal.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "views/map/map_picture.h"
#include "views/svg/svg_canvas.h"

#include <QBuffer>
#include <QImage>
#include <QPainter>

#include <fmt/format.h>

namespace soundcheck {
namespace {

int widthOf(const Arguments& arguments)
{
    constexpr int narrowest = 320;
    constexpr int usual = 1200;
    constexpr int widest = 8000;
    return countOf(arguments, option::width, narrowest, widest).value_or(usual);
}

Point pointOf(const std::string& text)
{
    constexpr double furthest = 1e6;
    const std::vector<std::string> parts = split(text, ',');
    const std::optional<double> x = parts.size() == 2 ? parseNumber(parts[0]) : std::nullopt;
    const std::optional<double> z = parts.size() == 2 ? parseNumber(parts[1]) : std::nullopt;
    if (!x || !z || length({*x, *z}) > furthest) {
        throw InputError(fmt::format(
            "--centre: {} is not a place. Write player, or metres from home such as 120,-40.",
            inQuotes(text)));
    }
    return {*x, *z};
}

std::string painted(const MapPicture& picture, int width, const Framing& framing,
                    const Theme& theme, bool asSvg)
{
    constexpr int margin = 8;
    const QRect rect(0, 0, width,
                     mapPictureHeight(picture, width - 2 * margin, framing) + 2 * margin);
    const auto paint = [&](QPainter& painter) {
        painter.fillRect(rect, theme.card);
        paintMapPicture(painter, rect - QMargins(margin, margin, margin, margin), picture, theme,
                        framing);
    };
    if (asSvg) {
        const std::string title = "The map at " + clockTime(picture.panels.front().frame.time);
        return drawSvg({rect.size(), title, "map"}, paint);
    }
    QImage image(rect.size(), QImage::Format_RGB32);
    QPainter painter(&image);
    paint(painter);
    painter.end();
    QBuffer bytes;
    image.save(&bytes, "PNG");
    return bytes.data().toStdString();
}

} // namespace

const Theme& themeOf(const Arguments& arguments)
{
    const std::string name = lowerCase(arguments.value(option::theme).value_or("light"));
    if (name != "light" && name != "dark") {
        throw InputError(
            fmt::format("--theme: there is no theme {}. Choose light or dark.", inQuotes(name)));
    }
    return name == "dark" ? Theme::night() : Theme::light();
}

Framing framingOf(const Arguments& arguments)
{
    constexpr double narrowest = 10;
    constexpr double widest = 60'000;
    Framing framing;
    if (const auto centre = arguments.value(option::centre)) {
        if (equalIgnoringCase(trimmed(*centre), "player") ||
            equalIgnoringCase(trimmed(*centre), gameOf(arguments).words.player)) {
            framing.subject = {Subject::Kind::Player};
        } else {
            framing.centre = pointOf(*centre);
        }
    }
    if (const auto metres = arguments.value(option::metres)) {
        framing.metres = parseNumber(trimmed(*metres));
        if (!framing.metres || *framing.metres < narrowest || *framing.metres > widest) {
            throw InputError(
                fmt::format("--metres: {} is not a width. Give a number from {} to {}.",
                            inQuotes(*metres), narrowest, widest));
        }
    }
    return framing;
}

void checkFraming(const Arguments& arguments, const MapPicture& picture, const Framing& framing)
{
    if (framing.subject && !placeOf(picture.panels.front().frame, *framing.subject)) {
        throw InputError(fmt::format("--centre: there is no {} on this map. Give a place as X,Z.",
                                     gameOf(arguments).words.player));
    }
}

void savePicture(const Arguments& arguments, const std::function<MapPicture()>& makePicture)
{
    const std::string path = requiredPath(arguments, "map.png");
    if (!namesPicture(path)) {
        throw InputError(fmt::format("--out: {}: end the name in .png or .svg.", path));
    }
    const int width = widthOf(arguments);
    const Theme& theme = themeOf(arguments);
    const Framing framing = framingOf(arguments);
    const MapPicture picture = makePicture();
    checkFraming(arguments, picture, framing);
    withOffscreenApplication([&] {
        writeFile({path}, painted(picture, width, framing, theme, extensionOf(path) == "svg"));
    });
}

} // namespace soundcheck
