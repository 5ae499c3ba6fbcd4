#include "model/games/coven_rush/studies/siege/survival_grid.h"

#include "model/base/text.h"
#include "model/studies/grid.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

Cell censoredCell(const Summary& summary, double cappedShare)
{
    return cappedShare == 1 ? Cell(plainNumber(summary.mean) + "+", summary.mean)
                            : meanCell(summary);
}

} // namespace

std::string Variant::title() const
{
    return isName ? label : capitalised(label);
}

double Survival::cappedShare() const
{
    return static_cast<double>(batch->cappedCount()) / batch->size();
}

Cell Survival::wavesCell() const
{
    return censoredCell(waves, cappedShare());
}

Cell Survival::minutesCell() const
{
    return censoredCell(minutes, cappedShare());
}

std::string SurvivalGrid::playerLabel(int player) const
{
    return growths[player] == 0 ? "Idle" : plainNumber(growths[player]) + " F/min";
}

std::string SurvivalGrid::playerInWords(int player) const
{
    if (growths[player] == 0) {
        return "an idle player";
    }
    return fmt::format("a player growing at {} F a minute", plainNumber(growths[player]));
}

Difference SurvivalGrid::change(int fromVariant, int toVariant, int player, int comparisons) const
{
    return pairedDifference(*cells[fromVariant][player].batch, *cells[toVariant][player].batch,
                            *model, model->metricIndex("waves"), comparisons);
}

SurvivalGrid runGrid(const StudyContext& context, const Condition& condition, const GridPlan& plan)
{
    const ModelDescription& model = context.model->describe();
    SurvivalGrid grid{&model, condition, plan};
    std::vector<NamedKnobs> players;
    for (const double growth : plan.growths) {
        grid.growths.push_back(condition.growthLike(growth));
        players.push_back({.knobs = {{"player.growth", grid.growths.back()}}});
    }

    std::vector<NamedKnobs> rules;
    rules.reserve(plan.variants.size());
    for (const Variant& variant : plan.variants) {
        rules.push_back({variant.label, overlaid(condition.knobs, variant.knobs)});
    }
    const RunGrid played = playGrid(context, rules, players, false);
    grid.cells.resize(rules.size());
    for (std::size_t cell = 0; cell < played.cells.size(); ++cell) {
        const CellRuns& runs = played.cells[cell];
        grid.cells[cell / players.size()].push_back(
            {runs.batch, runs.summary("waves"), runs.summary("minutes")});
    }
    return grid;
}

std::vector<SurvivalGrid> runGrids(const StudyContext& context, const GridPlan& plan)
{
    std::vector<SurvivalGrid> grids;
    for (const Condition& condition : conditionsOf(context)) {
        grids.push_back(runGrid(context, condition, plan));
    }
    return grids;
}

std::string Doubling::text() const
{
    std::string times = "×" + fixedNumber(ratio, 2);
    switch (kind) {
    case Kind::Measured:
        return times;
    case Kind::AtLeast:
        return "at least " + times;
    case Kind::WithinCap:
        return times + " within the cap";
    case Kind::Undefined:
        return noValue;
    case Kind::Hidden:
        break;
    }
    return "hidden by the cap";
}

std::optional<int> halfSkillPlayer(const SurvivalGrid& grid)
{
    const std::vector<double>& growths = grid.plan.growths;
    const auto half = std::ranges::find(growths, growths.back() / 2);
    if (half == growths.end() || *half == 0) {
        return std::nullopt;
    }
    return static_cast<int>(half - growths.begin());
}

Doubling doublingOf(const SurvivalGrid& grid, int variant)
{
    const Survival& half = grid.cells[variant][*halfSkillPlayer(grid)];
    const Survival& best = grid.cells[variant].back();
    if (half.cappedShare() >= 0.5) {
        return {};
    }
    if (half.waves.mean == 0) {
        return {Doubling::Kind::Undefined};
    }
    const double ratio = best.waves.mean / half.waves.mean;
    if (half.cappedShare() > 0) {
        return {Doubling::Kind::WithinCap, ratio};
    }
    return {best.cappedShare() > 0 ? Doubling::Kind::AtLeast : Doubling::Kind::Measured, ratio};
}

} // namespace soundcheck
