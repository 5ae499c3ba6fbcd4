#include "app/commands/options.h"
#include "app/commands/picture_file.h"
#include "app/commands/terminal.h"
#include "model/api/replay.h"
#include "model/base/text.h"
#include "model/lab/comparison_plan.h"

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

MapPicture pictureOf(const Question& request, std::optional<double> moment)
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
            moment = replay->thickOfRun();
        }
        if (*moment > replay->duration()) {
            warn(fmt::format("The run of {} ends at {} s, so its last frame is shown.", preset.name,
                             exactNumber(replay->duration())));
        }
        picture.panels.push_back({preset.name, preset.colour, replay->frameAt(*moment),
                                  lookOf(request.model->describe(), outcome.knobs)});
    }
    return picture;
}

ExitCode saveFrame(Arguments arguments)
{
    const std::optional<double> moment = takeMoment(arguments);
    savePicture(arguments, [&] { return pictureOf(questionOf(arguments), moment); });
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
             option::centre,
             option::metres,
             option::width,
             option::theme,
             {option::out.name, "FILE", "The picture: .png or .svg."}},
            "soundcheck frame current --seed 1000 --at 1800 --out map.png",
            saveFrame};
}

} // namespace soundcheck
