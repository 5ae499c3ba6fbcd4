#include "model/games/coven_rush/studies/bots/grid.h"

#include <algorithm>

namespace soundcheck::bots {
namespace {

Observations minutesOf(const Gap& gap)
{
    const ModelDescription& model = *gap.player.model;
    const int minutes = model.metricIndex("minutes");
    return observeGap(observe(*gap.player.batch, model, minutes),
                      observe(*gap.idle.batch, model, minutes));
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
    return differenceBetween(minutesOf(baseline), minutesOf(*this), candidates);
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
