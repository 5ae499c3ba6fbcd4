#include "model/studies/bots/grid.h"

#include <algorithm>
#include <cmath>

namespace soundcheck::bots {
namespace {

void playAll(const StudyContext& context, std::vector<Grid>& grids)
{
    std::vector<KnobValues> cells;
    for (const Grid& grid : grids) {
        for (const Choice& rules : grid.rules) {
            for (const Choice& player : grid.players) {
                cells.push_back(overlaid(rules.knobs, player.knobs));
            }
        }
    }
    const std::vector<BatchPtr> batches = context.run(cells, true);
    auto next = batches.begin();
    for (Grid& grid : grids) {
        grid.cells.resize(grid.rules.size() * grid.players.size());
        std::ranges::generate(grid.cells,
                              [&] { return Runs{&context.model->describe(), *next++}; });
    }
}

std::vector<double> minutesOf(const Gap& gap)
{
    std::vector<double> minutes = gap.player.values("minutes");
    std::ranges::transform(minutes, gap.idle.values("minutes"), minutes.begin(), std::minus{});
    return minutes;
}

} // namespace

Choice bot(const std::string& kind)
{
    return {kind, {{"bot.kind", kind}}};
}

Choice strategy(const std::string& name)
{
    return {name, overlaid(bot("skilled").knobs, {{"bot.strategy", name}})};
}

std::vector<Choice> publishedStrategies()
{
    return {strategy("invite"), strategy("feed"), strategy("quest"), strategy("sigil"),
            strategy("mixed")};
}

std::vector<double> Runs::values(std::string_view metric) const
{
    return batch->column(model->metricIndex(metric));
}

Summary Runs::summary(std::string_view metric) const
{
    return summarise(*batch, *model, model->metricIndex(metric));
}

Difference Runs::over(const Runs& baseline, std::string_view metric, int candidates) const
{
    return pairedDifference(*baseline.batch, *batch, *model, model->metricIndex(metric),
                            candidates);
}

int Runs::lost() const
{
    return batch->size() - batch->cappedCount() - static_cast<int>(batch->failures.size());
}

std::vector<double> Runs::valuesAt(std::string_view series, double x, double ifLost) const
{
    const int index = model->seriesIndex(series);
    std::vector<double> found(batch->details.size(), missing);
    for (std::size_t run = 0; run < found.size(); ++run) {
        const std::vector<Series>& all = batch->details[run].series;
        if (all.empty()) {
            continue;
        }
        const Series& one = all[index];
        const auto place = std::llround((x - one.start) / one.step);
        if (place >= 0 && place < std::ssize(one.values)) {
            found[run] = one.values[place];
        } else if (batch->capped[run] == 0) {
            found[run] = ifLost;
        }
    }
    return found;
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

Variants always(std::vector<Choice> variants)
{
    return [variants = std::move(variants)](const KnobValues&) { return variants; };
}

Variants asItIs()
{
    return always({Choice{}});
}

StudyResult studyEachPreset(const StudyContext& context, const Variants& variants,
                            const std::vector<Choice>& players,
                            const std::function<void(const Grid&, StudyResult&)>& describe)
{
    std::vector<Grid> grids;
    for (const Preset& preset : context.presets) {
        Grid grid{preset.name, variants(context.knobsFor(preset)), players};
        for (Choice& rules : grid.rules) {
            rules.knobs = context.knobsFor(preset, rules.knobs);
        }
        grids.push_back(std::move(grid));
    }
    playAll(context, grids);
    StudyResult result;
    for (const Grid& grid : grids) {
        describe(grid, result);
    }
    return result;
}

std::vector<Choice> presetChoices(const StudyContext& context)
{
    std::vector<Choice> choices;
    choices.reserve(context.presets.size());
    for (const Preset& preset : context.presets) {
        choices.push_back({preset.name, context.knobsFor(preset)});
    }
    return choices;
}

Grid playGrid(const StudyContext& context, std::vector<Choice> rules, std::vector<Choice> players)
{
    std::vector<Grid> grids{{"", std::move(rules), std::move(players)}};
    playAll(context, grids);
    return std::move(grids.front());
}

KnobValues capAt(double minutes)
{
    return {{"sim.maxMinutes", minutes}};
}

} // namespace soundcheck::bots
