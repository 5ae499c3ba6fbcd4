#include "app/commands/options.h"

#include "app/commands/batch_command.h"
#include "app/commands/terminal.h"
#include "model/api/game.h"
#include "model/base/limits.h"
#include "model/base/names.h"
#include "model/base/text.h"
#include "model/files/presets/preset_sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

namespace soundcheck {
namespace {

constexpr int mostJobs = 1024;
constexpr int mostSeedsForPrecision = 10'000;

std::vector<std::string> playersOf(const Arguments& arguments, const ModelDescription& model)
{
    std::vector<std::string> players;
    if (const std::optional<std::string> list = arguments.value(option::players)) {
        for (const std::string& name : split(*list, ',')) {
            // A model that was chosen for the user may have no player of that name.
            const bool standsIn =
                choosesModel(arguments) && &model != &modelOf(arguments).describe();
            players.push_back(within(option::players, [&] {
                return (standsIn ? standInFor(name, model) : model.player(name)).id;
            }));
        }
    }
    return players;
}

std::optional<double> precisionOf(const Arguments& arguments)
{
    const std::optional<std::string> text = arguments.value(option::precision);
    if (!text) {
        return std::nullopt;
    }
    if (arguments.value(option::seed)) {
        throw InputError("--precision needs many seeds, and --seed gives one. Drop one of them.");
    }
    const std::optional<double> precision = parseNumber(*text);
    if (!precision || *precision <= 0) {
        throw InputError(fmt::format("--precision: {} is not a number above 0. Give half the width "
                                     "of the interval that you want, such as 0.5.",
                                     inQuotes(*text)));
    }
    return precision;
}

/// Seconds, or minutes and seconds as the window shows them.
std::optional<double> parseTime(std::string_view text)
{
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos) {
        return parseNumber(text);
    }
    const double minutes = parseNumber(text.substr(0, colon)).value_or(-1);
    const double seconds = parseNumber(text.substr(colon + 1)).value_or(-1);
    if (minutes < 0 || seconds < 0 || seconds >= 60) {
        return std::nullopt;
    }
    return minutes * 60 + seconds;
}

/// A knob that may not change mid-run is the model's to refuse.
std::vector<KnobChange> branchOf(const Arguments& arguments, const Registry& registry)
{
    std::vector<KnobChange> branch;
    for (const std::string& text : arguments.values(option::branch)) {
        branch.push_back(within(option::branch, [&] { return knobChangeOf(text, registry); }));
    }
    std::ranges::stable_sort(branch, {}, &KnobChange::time);
    return branch;
}

/// It says so if that is not the first model.
const Model& modelSuiting(const Arguments& arguments, const std::vector<Preset>& presets)
{
    const Game& game = gameOf(arguments);
    const Scenario asked{.overrides = settingsOf(arguments, *game.registry),
                         .branch = branchOf(arguments, *game.registry)};
    ModelNeeds needs{knobsInPlay(game, presets, asked, variedIds(arguments))};
    if (const auto metric = arguments.value(option::metric);
        metric && !equalIgnoringCase(*metric, "gap")) {
        needs.metrics = {*metric};
    }
    if (const std::optional<std::string> list = arguments.value(option::players)) {
        needs.players = split(*list, ',');
    }
    const Model& model = quickestModelFor(game, needs);
    const ModelDescription& first = game.models.front()->describe();
    if (const KnobSet unread = unreadBy(first, needs.knobs); &model.describe() != &first) {
        inform(fmt::format("Using the {}, since the {} {}.", model.describe().name, first.name,
                           unread.empty() ? "lacks a metric or a player"
                                          : "does not read " + eitherLabel(unread)));
    }
    return model;
}

} // namespace

std::uint64_t wholeNumber(std::string_view text, std::uint64_t least, std::uint64_t most)
{
    const std::string digits(trimmed(text));
    const char* const last = digits.data() + digits.size();
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), last, value);
    if (error != std::errc() || end != last || value < least || value > most) {
        throw InputError(
            fmt::format("{} will not do. Give a whole number from {} to the limit of {}.",
                        inQuotes(text), least, most));
    }
    return value;
}

std::optional<int> countOf(const Arguments& arguments, const OptionInfo& option, int least,
                           int most)
{
    const std::optional<std::string> text = arguments.value(option);
    if (!text) {
        return std::nullopt;
    }
    return static_cast<int>(within(option, [&] { return wholeNumber(*text, least, most); }));
}

double secondsOf(std::string_view text)
{
    constexpr int longest = limits::runMinutes * 60;
    const std::optional<double> seconds = parseTime(text);
    if (!seconds || *seconds < 0 || *seconds > longest) {
        throw InputError(fmt::format("{} is not a time in a run. Give seconds, from 0 to the limit "
                                     "of {} ({} hours).",
                                     inQuotes(text), longest, limits::runMinutes / 60));
    }
    return *seconds;
}

KnobChange knobChangeOf(std::string_view text, const Registry& registry)
{
    const std::size_t colon = text.substr(0, text.find('=')).rfind(':');
    if (colon == std::string_view::npos) {
        throw InputError(fmt::format("{} is not a change. Write SECONDS:ID=VALUE, such as "
                                     "900:player.growth=5.",
                                     inQuotes(text)));
    }
    const double time = secondsOf(text.substr(0, colon));
    auto [id, value] = registry.parseAssignment(text.substr(colon + 1));
    return {time, std::move(id), std::move(value)};
}

const Game& gameOf(const Arguments& arguments, Charts charts)
{
    const std::optional<std::string> manifest = arguments.value(option::external);
    if (manifest && arguments.value(option::model)) {
        throw InputError("--external and --model do not go together: the external game is the "
                         "model. Drop one of them.");
    }
    return manifest ? arguments.inputs->game(*manifest, charts, arguments.games())
                    : arguments.games().first();
}

const Model& modelOf(const Arguments& arguments)
{
    const Game& game = gameOf(arguments);
    const std::optional<std::string> id = arguments.value(option::model);
    return id ? *within(option::model, [&] { return &game.model(*id); }) : *game.models.front();
}

bool choosesModel(const Arguments& arguments)
{
    return !arguments.value(option::model) && gameOf(arguments).models.size() > 1 &&
           !(arguments.batch && arguments.batch->keepsFirstModel);
}

std::vector<std::string> variedIds(const Arguments& arguments)
{
    std::vector<std::string> ids;
    for (const std::string& text : arguments.values({"--vary"})) {
        const std::string_view id = std::string_view(text).substr(0, text.find('='));
        for (const Knob* knob : findKnobs(*gameOf(arguments).registry, id)) {
            ids.push_back(knob->id);
        }
    }
    return ids;
}

std::optional<SeedPlan> seedsOf(const Arguments& arguments)
{
    const std::optional<int> count = countOf(arguments, option::seeds, 1, limits::runsInBatch);
    const std::optional<std::string> only = arguments.value(option::seed);
    if (count && only) {
        throw InputError("--seed and --seeds do not go together. Give --seed S for one run, or "
                         "--seeds N for the first N.");
    }
    if (only) {
        constexpr Seed largest = std::numeric_limits<Seed>::max();
        return SeedPlan{1, within(option::seed, [&] { return wholeNumber(*only, 0, largest); })};
    }
    return count ? std::optional(SeedPlan{*count}) : std::nullopt;
}

Scenario scenarioOf(const Arguments& arguments, const Model& model, KnobValues overrides)
{
    const ModelDescription& description = model.describe();
    const std::optional<double> precision = precisionOf(arguments);
    const SeedPlan usual{precision ? mostSeedsForPrecision : description.defaultSeeds};
    return {.model = description.id,
            .players = playersOf(arguments, description),
            .seeds = seedsOf(arguments).value_or(usual),
            .precision = precision,
            .overrides = std::move(overrides),
            .branch = branchOf(arguments, *description.registry),
            .external = arguments.value(option::external).value_or("")};
}

Lab labOf(const Arguments& arguments)
{
    Lab lab = arguments.batch ? arguments.batch->lab : Lab{.onProgress = showProgress};
    lab.jobs = countOf(arguments, option::jobs, 1, mostJobs).value_or(lab.jobs);
    return lab;
}

std::vector<Preset> presetsNamed(const Arguments& arguments, const std::vector<std::string>& names,
                                 Sheets sheets)
{
    const Game& game = gameOf(arguments);
    const FileReader read = arguments.inputs->reader();
    std::set<std::string> told;
    const auto tell = [&told](const std::string& path, const std::string& sentence) {
        if (const auto [line, isNew] = told.insert(path + ": " + sentence); isNew) {
            inform(*line);
        }
    };
    std::vector<Preset> presets;
    for (const std::string& name : names) {
        const bool isSheet = sheets == Sheets::AllColumns && namesSheet(name, read);
        for (Preset& preset : isSheet ? loadSheet(name, game, tell, read)
                                      : std::vector{arguments.inputs->preset(name, game, tell)}) {
            preset.id = preset.colour = static_cast<int>(presets.size());
            presets.push_back(std::move(preset));
        }
    }
    nameApart(presets, &Preset::name);
    return presets;
}

Preset presetNamed(const Arguments& arguments, const std::string& name)
{
    return presetsNamed(arguments, {name}).front();
}

Question questionOf(const Arguments& arguments, Sheets sheets)
{
    const Model& named = modelOf(arguments);
    const std::vector<std::string> names =
        arguments.operands.empty() ? std::vector<std::string>{currentPreset} : arguments.operands;
    std::vector<Preset> presets = presetsNamed(arguments, names, sheets);
    const Model& model = choosesModel(arguments) ? modelSuiting(arguments, presets) : named;
    KnobValues overrides = takeOverrides(arguments, gameOf(arguments), presets);
    return {&model, std::move(presets), scenarioOf(arguments, model, std::move(overrides))};
}

} // namespace soundcheck
