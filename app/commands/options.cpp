#include "app/commands/options.h"

#include "app/commands/batch_command.h"
#include "app/commands/terminal.h"
#include "model/api/game.h"
#include "model/base/limits.h"
#include "model/base/names.h"
#include "model/base/text.h"
#include "model/files/batch/disk_archive.h"
#include "model/files/presets/goals_file.h"
#include "model/files/presets/preset_sheet.h"
#include "model/lab/measures/measured_game.h"
#include "model/lab/questions/run_visits.h"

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

/// Throws unless the model can work out every measure and the filter.
void checkFormulas(const Arguments& arguments, const ModelDescription& model,
                   const ModelCheck& check)
{
    for (const std::string& text : arguments.values(option::measure)) {
        const OwnMeasure measure = parseMeasure(text);
        within({"--measure " + measure.name}, [&] { return Formula(measure.formula, model); });
    }
    if (const std::optional<std::string> filter = arguments.value(option::where)) {
        within(option::where, [&] { return Formula(*filter, model); });
    }
    if (check) {
        check(model);
    }
}

const Game& withMeasuresAskedFor(const Arguments& arguments, const Game& game)
{
    return *within(option::measure, [&] {
        std::vector<OwnMeasure> measures;
        std::ranges::transform(arguments.values(option::measure), std::back_inserter(measures),
                               parseMeasure);
        checkMeasures(game, measures);
        return &measuredGame(game, measures);
    });
}

SeedPlan namedSeeds(const std::string& list)
{
    std::vector<Seed> seeds;
    std::set<Seed> seen;
    for (const std::string& part : split(list, ',')) {
        seeds.push_back(wholeNumber(part, 0, std::numeric_limits<Seed>::max()));
        if (!seen.insert(seeds.back()).second) {
            throw InputError(fmt::format(
                "{} is listed twice, and would count as two runs. Keep one.", seeds.back()));
        }
    }
    return seeds.size() == 1 ? SeedPlan{1, seeds.front()}
                             : SeedPlan{.count = static_cast<int>(seeds.size()), .listed = seeds};
}

/// It says so if that is not the first model.
const Model& modelSuiting(const Arguments& arguments, const std::vector<Preset>& presets,
                          const ModelCheck& check)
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
    needs.check = [&](const ModelDescription& model) { checkFormulas(arguments, model, check); };
    const Model& model = quickestModelFor(game, needs);
    // If none will do, the fullest has the most telling complaint.
    const bool isLastResort = &model == game.models.front() && game.authority != nullptr;
    try {
        needs.check(model.describe());
    } catch (const InputError&) {
        needs.check((isLastResort ? *game.authority : model).describe());
        throw;
    }
    const ModelDescription& first = game.models.front()->describe();
    if (const KnobSet unread = unreadBy(first, needs.knobs); &model.describe() != &first) {
        inform(fmt::format("Using the {}, since the {} {}.", model.describe().name, first.name,
                           unread.empty() ? "lacks a metric, an event or a player"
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
        throw InputError(
            fmt::format("{} is not a time in a run. Give seconds or M:SS, from 0 to the limit "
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
    const std::optional<std::string> goals = arguments.value(option::goals);
    const bool hasMeasures = arguments.value(option::measure).has_value();
    // A formula may name a series.
    charts = hasMeasures || goals || arguments.value(option::where) ? Charts::Needed : charts;
    const Game& game = manifest ? arguments.inputs->game(*manifest, charts, arguments.games())
                                : arguments.games().first();
    const Game& measured = hasMeasures ? withMeasuresAskedFor(arguments, game) : game;
    return !goals ? measured : *within(option::goals, [&] {
        return &measuredGame(measured,
                             loadGoalMeasures(*goals, measured, arguments.inputs->reader()));
    });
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

std::optional<SeedPlan> seedsOf(const Arguments& arguments, std::optional<int> usual)
{
    constexpr int latestFirstSeed = 1'000'000'000;
    const std::optional<int> count = countOf(arguments, option::seeds, 1, limits::runsInBatch);
    const std::optional<int> first = countOf(arguments, option::firstSeed, 0, latestFirstSeed);
    const std::optional<std::string> named = arguments.value(option::seed);
    if ((count || first) && named) {
        throw InputError(fmt::format("--seed and {} do not go together. Give --seed S for one run, "
                                     "or --seeds N for the first N.",
                                     (count ? option::seeds : option::firstSeed).name));
    }
    if (named) {
        return within(option::seed, [&] { return namedSeeds(*named); });
    }
    if (first && !count && !usual) {
        throw InputError("--first-seed needs --seeds here. Say how many to run.");
    }
    return count || first ? std::optional(SeedPlan{count ? *count : *usual, {}, first.value_or(0)})
                          : std::nullopt;
}

Scenario scenarioOf(const Arguments& arguments, const Model& model, KnobValues overrides)
{
    const ModelDescription& description = model.describe();
    const std::optional<double> precision = precisionOf(arguments);
    const SeedPlan usual{precision ? mostSeedsForPrecision : description.defaultSeeds};
    return {.model = description.id,
            .players = playersOf(arguments, description),
            .seeds = seedsOf(arguments, usual.count).value_or(usual),
            .precision = precision,
            .overrides = std::move(overrides),
            .branch = branchOf(arguments, *description.registry),
            .external = arguments.value(option::external).value_or(""),
            .measures = model.game().measures};
}

Lab labOf(const Arguments& arguments)
{
    Lab lab = arguments.batch ? arguments.batch->lab : Lab{.onProgress = showProgress};
    lab.jobs = countOf(arguments, option::jobs, 1, mostJobs).value_or(lab.jobs);
    lab.archive = arguments.value(option::noStore) ? nullptr : usersArchive();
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

void confirmFormulas(const Arguments& arguments, const Question& question, const ModelCheck& check)
{
    const ModelDescription& model = question.model->describe();
    checkFormulas(arguments, model, check);
    bool readsEvents = static_cast<bool>(check);
    std::vector<std::string> formulas = arguments.values(option::where);
    std::ranges::transform(model.metrics, std::back_inserter(formulas), &MetricInfo::formula);
    for (const std::string& formula : formulas) {
        readsEvents = readsEvents || (!formula.empty() && Formula(formula, model).needs().events);
    }
    if (model.listsEvents || !readsEvents || (arguments.batch && arguments.batch->isMerge)) {
        return;
    }
    const Lab lab = labOf(arguments);
    confirmEventNames({.jobs = lab.jobs, .archive = lab.archive}, question,
                      [&](const ModelDescription& seen) {
                          checkFormulas(arguments, seen, check);
                          for (const OwnMeasure& measure : model.game->measures) {
                              within({"the measure " + inQuotes(measure.name)},
                                     [&] { return Formula(measure.formula, seen); });
                          }
                      });
}

const Model& modelForGoals(const Arguments& arguments, const std::string& goalsName)
{
    const Model& model = modelOf(arguments);
    return measuredGame(model.game(),
                        loadGoalMeasures(goalsName, model.game(), arguments.inputs->reader()))
        .model(model.describe().id);
}

Question questionOf(const Arguments& arguments, Sheets sheets, const ModelCheck& check)
{
    const Model& named = modelOf(arguments);
    const std::vector<std::string> names =
        arguments.operands.empty() ? std::vector<std::string>{currentPreset} : arguments.operands;
    std::vector<Preset> presets = presetsNamed(arguments, names, sheets);
    const Model& model = choosesModel(arguments) ? modelSuiting(arguments, presets, check) : named;
    KnobValues overrides = takeOverrides(arguments, gameOf(arguments), presets);
    Question question{&model, std::move(presets),
                      scenarioOf(arguments, model, std::move(overrides))};
    confirmFormulas(arguments, question, check);
    return question;
}

} // namespace soundcheck
