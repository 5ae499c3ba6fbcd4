#include "model/base/text.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/studies/siege/siege_studies.h"
#include "model/report/chart_parts.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

using namespace std::string_literals;

constexpr std::array players{"idle", "good"};
const KnobValues standardWorld{
    {"world.enabled", true}, {"world.planet", "standard"s}, {"world.challenge", false}};
const KnobValues challengeWorld{
    {"world.enabled", true}, {"world.planet", "voidstar"s}, {"world.challenge", true}};

/// One player's run length at one rarity.
struct Contrast {
    std::string rarity;
    Summary standard;
    Summary challenge;
    Difference change;

    /// "48%". The cap leaves only a bound where it cuts the standard runs, and nothing if both.
    std::string shareText() const
    {
        if (challenge.atLeast) {
            return "hidden by the cap";
        }
        return (standard.atLeast ? "at most " : "") + percentText(challenge.mean / standard.mean);
    }
};

std::vector<Contrast> contrastsFor(const StudyContext& context, const Preset& preset,
                                   const Player& player)
{
    const ModelDescription& model = context.model->describe();
    const std::vector<std::string>& rarities = model.registry->require("world.rarity").options;
    std::vector<KnobValues> cells;
    for (const std::string& rarity : rarities) {
        const KnobValues played = overlaid(player.knobs, {{"world.rarity", rarity}});
        cells.push_back(context.knobsFor(preset, overlaid(played, standardWorld)));
        cells.push_back(context.knobsFor(preset, overlaid(played, challengeWorld)));
    }
    const std::vector<BatchPtr> batches = context.run(cells);

    const int minutes = model.metricIndex("minutes");
    std::vector<Contrast> contrasts;
    for (std::size_t rarity = 0; rarity < rarities.size(); ++rarity) {
        const Batch& standard = *batches[2 * rarity];
        const Batch& challenge = *batches[2 * rarity + 1];
        contrasts.push_back({rarities[rarity], summarise(standard, model, minutes),
                             summarise(challenge, model, minutes),
                             pairedDifference(standard, challenge, model, minutes,
                                              static_cast<int>(rarities.size()))});
    }
    return contrasts;
}

std::string findingOn(const std::string& subject, const std::vector<Contrast>& contrasts)
{
    std::vector<std::string> shares;
    for (const Contrast& contrast : contrasts) {
        if (!contrast.challenge.atLeast) {
            shares.push_back(fmt::format("{} at {}", contrast.shareText(), contrast.rarity));
        }
    }
    if (shares.empty()) {
        return subject + " reaches the cap in a Voidstar challenge at every rarity.";
    }
    return fmt::format("{} lasts this share of a standard run in a Voidstar challenge: {}.",
                       subject, listInWords(shares));
}

Table tableOf(const std::string& title, const std::vector<Contrast>& contrasts)
{
    Table table{title,
                {"Rarity", "Standard", "Voidstar challenge", "Share", "In the challenge she"}};
    for (const Contrast& contrast : contrasts) {
        table.rows.push_back({capitalised(contrast.rarity), meanCell(contrast.standard),
                              meanCell(contrast.challenge), contrast.shareText(),
                              lastsInWords(contrast.change, "minutes")});
    }
    return table;
}

Chart chartOf(const std::string& title, const std::vector<Contrast>& contrasts)
{
    Chart chart{title, {"Rarity"}, {.name = "Run length", .unit = "minutes", .min = 0}};
    chart.series = {{"Standard", Mark::Bars, 0}, {"Voidstar challenge", Mark::Bars, 1}};
    for (const Contrast& contrast : contrasts) {
        const auto place = static_cast<double>(chart.x.categories.size());
        chart.x.categories.push_back(capitalised(contrast.rarity));
        chart.series[0].points.push_back(meanPoint(place, contrast.standard));
        chart.series[1].points.push_back(meanPoint(place, contrast.challenge));
    }
    return chart;
}

StudyResult voidstarRecipe(const StudyContext& context)
{
    StudyResult result;
    for (const Preset& preset : context.presets) {
        Section section{preset.name};
        for (const char* player : players) {
            const std::vector<Contrast> contrasts =
                contrastsFor(context, preset, context.model->describe().player(player));
            const std::string title =
                fmt::format("Minutes that {} play lasts on {}", player, preset.name);
            result.findings.push_back(
                findingOn(fmt::format("On {}, {} play", preset.name, player), contrasts));
            section.blocks.emplace_back(tableOf(title, contrasts));
            section.blocks.emplace_back(chartOf(title, contrasts));
        }
        result.sections.push_back(std::move(section));
    }
    result.caveats = {
        "A standard run has world difficulty on, at the same rarity, on the standard planet and "
        "with no challenge. The challenge also doubles the reward, which only good play earns.",
        "A run that reaches the cap counts as ending there, and \"≥\" marks a mean with such runs "
        "in it. Raise sim.maxWaves to see further."};
    return result;
}

} // namespace

Study voidstarStudy()
{
    return {.name = "voidstar",
            .title = "Voidstar challenge",
            .summary = "How much harder is a Voidstar challenge at each rarity?",
            .seeds = 100,
            .settings = {{"sim.maxWaves", 100.0}},
            .varies = {"player.growth", "world.enabled", "world.rarity", "world.planet",
                       "world.challenge"},
            .recipe = voidstarRecipe};
}

} // namespace soundcheck
