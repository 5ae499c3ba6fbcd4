#include "app/commands/options.h"
#include "app/commands/output.h"
#include "app/commands/picture_file.h"
#include "app/commands/terminal.h"
#include "model/api/replay.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/workspace/workspace.h"
#include "model/lab/comparison_plan.h"
#include "views/clip/clip.h"
#include "views/theme/theme.h"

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

const OptionInfo secondsOption{
    "--seconds", "N", "How much of the game it covers, round the moment. The default is 10."};
const OptionInfo speedOption{
    "--speed", "X", "Times real speed. The default is 1, or enough to play it in 10 seconds."};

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

Comparison planWithMaps(const Question& request)
{
    Comparison plan = planComparison(request);
    if (!plan.model.hasFrames) {
        throw InputError(fmt::format("The {} sends no frames, so it has no map.", plan.model.name));
    }
    if (plan.players.size() > 1) {
        throw InputError("--players: a frame shows one player. Name one.");
    }
    std::ranges::for_each(plan.warnings, warn);
    return plan;
}

/// With no `moment`, it becomes the thick of the first run.
std::vector<ShownRun> runsOf(const Question& request, std::optional<double>& moment)
{
    const Comparison plan = planWithMaps(request);
    std::vector<ShownRun> runs;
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
        runs.push_back({{preset.name, preset.colour, outcome.spec},
                        replay,
                        lookOf(request.model->describe(), outcome.knobs)});
    }
    return runs;
}

ExitCode saveFrame(Arguments arguments)
{
    std::optional<double> moment = takeMoment(arguments);
    savePicture(arguments, [&] {
        MapPicture picture;
        for (const ShownRun& shown : runsOf(questionOf(arguments), moment)) {
            picture.panels.push_back(
                {shown.run.name, shown.run.colour, shown.replay->frameAt(*moment), shown.look});
        }
        return picture;
    });
    return Done;
}

std::optional<double> amountOf(const Arguments& arguments, const OptionInfo& option)
{
    constexpr double least = 0.01;
    constexpr double most = limits::runMinutes * 60;
    const std::optional<std::string> text = arguments.value(option);
    const std::optional<double> amount = text ? parseNumber(trimmed(*text)) : std::nullopt;
    if (text && (!amount || *amount < least || *amount > most)) {
        throw InputError(fmt::format("{}: {} will not do. Give a number from {} to {}.",
                                     option.name, inQuotes(*text), least, most));
    }
    return amount;
}

ExitCode saveClip(Arguments arguments)
{
    std::optional<double> moment = takeMoment(arguments);
    const std::string path = requiredPath(arguments, "clip.gif");
    if (extensionOf(path) != "gif") {
        throw InputError(fmt::format("--out: {}: end the name in .gif.", path));
    }
    ClipPlan plan{.speed = amountOf(arguments, speedOption), .framing = framingOf(arguments)};
    plan.seconds = amountOf(arguments, secondsOption).value_or(plan.seconds);
    plan.width = countOf(arguments, option::width, ClipPlan::narrowest, ClipPlan::widest)
                     .value_or(plan.width);
    within(secondsOption, [&] { return plan.frameCount(); });
    const Theme& theme = themeOf(arguments);

    const std::vector<ShownRun> runs = runsOf(questionOf(arguments), moment);
    plan.moment = *moment;
    std::vector<MapPicture> frames = clipFrames(runs, plan);
    checkFraming(arguments, frames.front(), plan.framing);
    withOffscreenApplication([&] {
        ClipPainter painter(std::move(frames), plan, theme);
        while (painter.drawNext()) {
        }
        writeFile({path}, painter.finish());
    });
    return Done;
}

ExitCode watchMoment(Arguments arguments)
{
    const std::optional<double> moment = takeMoment(arguments);
    gameOf(arguments, Charts::Needed);
    const Question question = questionOf(arguments);
    const Comparison plan = planWithMaps(question);
    Setup setup{.presets = question.presets,
                .scenario = question.scenario,
                .game = &question.model->game().original()};
    setup.scenario.seeds = {plan.model.defaultSeeds};
    setup.scenario.external = setup.game->manifest;
    setup.isModelByHand =
        arguments.value(option::model) || question.model != setup.game->models.front();
    return arguments.openWindow({.setup = setup,
                                 .selected = static_cast<int>(setup.presets.size()) - 1,
                                 .viewpoint = {.seed = question.scenario.seeds.at(0),
                                               .player = plan.players.front().id,
                                               .time = moment.value_or(0),
                                               .framing = framingOf(arguments)}});
}

std::vector<OptionInfo> momentOptionsAnd(const std::vector<OptionInfo>& others)
{
    std::vector<OptionInfo> options{
        option::model,
        option::external,
        option::set,
        {option::seed.name, "S", "The run's seed. The default is 1000."},
        {option::players.name, "NAME", "A named player. The default is the preset's own."},
        momentOption,
        option::centre,
        option::metres};
    options.insert(options.end(), others.begin(), others.end());
    return options;
}

} // namespace

CommandInfo frameCommand()
{
    return {"frame",
            "Draws the map at one moment of one run.",
            {"[PRESET...] --out FILE", 0, mostMaps},
            momentOptionsAnd({option::width,
                              option::theme,
                              {option::out.name, "FILE", "The picture: .png or .svg."}}),
            "soundcheck frame current --seed 1000 --at 1800 --out map.png",
            saveFrame};
}

CommandInfo clipCommand()
{
    return {
        "clip",
        "Saves a few seconds round a moment as an animated GIF.",
        {"[PRESET...] --out FILE", 0, mostMaps},
        momentOptionsAnd({secondsOption,
                          speedOption,
                          {option::width.name, "PIXELS", "The clip's width. The default is 800."},
                          option::theme,
                          {option::out.name, "FILE", "The clip: .gif."}}),
        "soundcheck clip current --at 30:00 --seconds 120 --out clip.gif",
        saveClip};
}

CommandInfo watchCommand()
{
    return {"watch",
            "Opens the window at one moment of one run.",
            {"[PRESET...]", 0, limits::presetsInWindow},
            momentOptionsAnd({}),
            "soundcheck watch current --seed 8919 --at 30:00",
            watchMoment};
}

} // namespace soundcheck
