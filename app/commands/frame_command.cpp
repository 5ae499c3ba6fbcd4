#include "app/commands/options.h"
#include "app/commands/output.h"
#include "app/commands/terminal.h"
#include "model/base/text.h"
#include "model/files/file_io.h"
#include "model/knobs/assembly.h"
#include "model/lab/account.h"
#include "model/lab/comparison_plan.h"
#include "views/map/map_painter.h"
#include "views/report/svg_canvas.h"

#include <QBuffer>
#include <QImage>
#include <QPainter>

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr std::size_t mostMaps = 4;

const OptionInfo momentOption{
    option::branch.name, "SECONDS",
    "The moment to show. The default is the thick of the run. As SECONDS:ID=VALUE it changes a "
    "knob part-way instead.",
    true};
const OptionInfo widthOption{"--width", "PIXELS", "The picture's width. The default is 1200."};
const OptionInfo themeOption{"--theme", "NAME", "light, the default, or dark."};

const OptionInfo centreOption{"--centre", "PLACE",
                              "What to look at: witch, or X,Z in metres east and south of home. "
                              "The default is all the action."};
const OptionInfo metresOption{"--metres", "M",
                              "How much ground each map is wide. With --centre the default is 80."};

/// Takes the moment out of --at, which leaves the changes of a branch.
std::optional<double> takeMoment(Arguments& arguments)
{
    std::vector<std::string>& values = arguments.options[momentOption.name];
    const auto moments = std::ranges::stable_partition(
        values, [](const std::string& text) { return text.find('=') != std::string::npos; });
    if (moments.size() > 1) {
        throw InputError("--at gives more than one moment. Keep one.");
    }
    if (moments.empty()) {
        return std::nullopt;
    }
    const double seconds = within(momentOption, [&] { return secondsOf(moments.front()); });
    values.pop_back();
    return seconds;
}

int widthOf(const Arguments& arguments)
{
    const std::string text = arguments.value(widthOption).value_or("1200");
    return static_cast<int>(within(widthOption, [&] { return wholeNumber(text, 320, 8000); }));
}

const Theme& themeOf(const Arguments& arguments)
{
    const std::string name = lowerCase(arguments.value(themeOption).value_or("light"));
    if (name != "light" && name != "dark") {
        throw InputError(
            fmt::format("--theme: there is no theme {}. Choose light or dark.", inQuotes(name)));
    }
    return name == "dark" ? Theme::night() : Theme::light();
}

Point pointOf(const std::string& text)
{
    constexpr double furthest = 1e6;
    const std::vector<std::string> parts = split(text, ',');
    const std::optional<double> x = parts.size() == 2 ? parseNumber(parts[0]) : std::nullopt;
    const std::optional<double> z = parts.size() == 2 ? parseNumber(parts[1]) : std::nullopt;
    if (!x || !z || length({*x, *z}) > furthest) {
        throw InputError(fmt::format(
            "--centre: {} is not a place. Write witch, or metres from home such as 120,-40.",
            inQuotes(text)));
    }
    return {*x, *z};
}

Framing framingOf(const Arguments& arguments)
{
    constexpr double narrowest = 10;
    constexpr double widest = 60'000;
    Framing framing;
    if (const auto centre = arguments.value(centreOption)) {
        if (equalIgnoringCase(trimmed(*centre), "witch")) {
            framing.subject = {Subject::Kind::Witch};
        } else {
            framing.centre = pointOf(*centre);
        }
    }
    if (const auto metres = arguments.value(metresOption)) {
        framing.metres = parseNumber(trimmed(*metres));
        if (!framing.metres || *framing.metres < narrowest || *framing.metres > widest) {
            throw InputError(
                fmt::format("--metres: {} is not a width. Give a number from {} to {}.",
                            inQuotes(*metres), narrowest, widest));
        }
    }
    return framing;
}

MapPicture pictureOf(const ComparisonRequest& request, std::optional<double> moment)
{
    const Comparison plan = planComparison(request);
    if (!plan.model.hasFrames) {
        throw InputError(fmt::format("The {} sends no frames, so it has no map.", plan.model.name));
    }
    if (plan.players.size() > 1) {
        throw InputError("--players: a frame shows one player. Name one.");
    }
    std::ranges::for_each(plan.warnings, warn);

    MapPicture picture;
    for (std::size_t index = 0; index < plan.presets.size(); ++index) {
        const Preset& preset = plan.presets[index];
        const Outcome& outcome = plan.outcomes.front()[index];
        const std::shared_ptr<const Replay> replay = request.model->open(outcome.spec);
        if (!moment) {
            moment = thickOfRun(*replay);
        }
        if (*moment > replay->duration()) {
            warn(fmt::format("The run of {} ends at {} s, so its last frame is shown.", preset.name,
                             exactNumber(replay->duration())));
        }
        picture.panels.push_back(
            {preset.name, preset.colour, replay->frameAt(*moment), lookOf(outcome.knobs)});
    }
    return picture;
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

ExitCode saveFrame(Arguments arguments)
{
    const std::string path = requiredPath(arguments, "map.png");
    const std::string extension = extensionOf(path);
    if (extension != "png" && extension != "svg") {
        throw InputError(fmt::format("--out: {}: end the name in .png or .svg.", path));
    }
    const int width = widthOf(arguments);
    const Theme& theme = themeOf(arguments);
    const Framing framing = framingOf(arguments);
    const std::optional<double> moment = takeMoment(arguments);
    const MapPicture picture = pictureOf(comparisonRequestOf(arguments), moment);
    if (framing.subject && !picture.panels.front().frame.witch) {
        throw InputError("--centre: this model has no witch on its map. Give a place as X,Z, or "
                         "choose another --model.");
    }
    withOffscreenApplication(
        [&] { writeFile(path, painted(picture, width, framing, theme, extension == "svg")); });
    return Done;
}

} // namespace

CommandInfo frameCommand()
{
    return {"frame",
            "Draws the map at one moment of one run.",
            {"[PRESET...] --out FILE", 0, mostMaps},
            {option::model,
             option::external,
             option::set,
             {option::seed.name, "S", "The run's seed. The default is 1000."},
             {option::players.name, "NAME", "A named player. The default is the preset's own."},
             momentOption,
             centreOption,
             metresOption,
             widthOption,
             themeOption,
             {option::out.name, "FILE", "The picture: .png or .svg."}},
            "soundcheck frame current --seed 1000 --at 1800 --out map.png",
            saveFrame};
}

} // namespace soundcheck
