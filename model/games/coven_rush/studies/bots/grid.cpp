#include "model/games/coven_rush/studies/bots/grid.h"

#include <algorithm>

namespace soundcheck::bots {
namespace {

std::vector<double> minutesOf(const Gap& gap)
{
    std::vector<double> minutes = gap.player.values("minutes");
    std::ranges::transform(minutes, gap.idle.values("minutes"), minutes.begin(), std::minus{});
    return minutes;
}

} // namespace

NamedKnobs bot(const std::string& kind)
{
    return {kind, {{"bot.kind", kind}}};
}

NamedKnobs strategy(const std::string& name)
{
    return {name, overlaid(bot("skilled").knobs, {{"bot.strategy", name}})};
}

std::vector<NamedKnobs> publishedStrategies()
{
    return {strategy("invite"), strategy("feed"), strategy("quest"), strategy("sigil"),
            strategy("mixed")};
}

Gap gapOf(const RunGrid& grid, int rule, int player)
{
    return {grid.at(rule, player), grid.at(rule, 0)};
}

Difference Gap::over(const Gap& baseline, int candidates) const
{
    Difference change = pairedDifference(minutesOf(baseline), minutesOf(*this), candidates);
    change.withinCap = size().withinCap || baseline.size().withinCap;
    change.allCapped = size().allCapped && baseline.size().allCapped;
    if (change.allCapped) {
        change.verdict = Verdict::Unclear;
    }
    return change;
}

Variants always(std::vector<NamedKnobs> variants)
{
    return [variants = std::move(variants)](const KnobValues&) { return variants; };
}

Variants asItIs()
{
    return always({NamedKnobs{}});
}

StudyResult studyEachPreset(const StudyContext& context, const Variants& variants,
                            const std::vector<NamedKnobs>& players,
                            const std::function<void(const RunGrid&, StudyResult&)>& describe)
{
    std::vector<RunGrid> grids;
    for (const Preset& preset : context.presets) {
        RunGrid grid{preset.name, variants(context.knobsFor(preset)), players};
        for (NamedKnobs& rules : grid.rules) {
            rules.knobs = context.knobsFor(preset, rules.knobs);
        }
        grids.push_back(std::move(grid));
    }
    playGrids(context, grids, true);
    StudyResult result;
    for (const RunGrid& grid : grids) {
        describe(grid, result);
    }
    return result;
}

std::vector<NamedKnobs> presetChoices(const StudyContext& context)
{
    std::vector<NamedKnobs> choices;
    choices.reserve(context.presets.size());
    for (const Preset& preset : context.presets) {
        choices.push_back({preset.name, context.knobsFor(preset)});
    }
    return choices;
}

KnobValues capAt(double minutes)
{
    return {{"sim.maxMinutes", minutes}};
}

} // namespace soundcheck::bots
