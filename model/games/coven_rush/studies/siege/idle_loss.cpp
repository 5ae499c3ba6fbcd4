#include "model/base/text.h"
#include "model/games/coven_rush/studies/siege/conditions.h"
#include "model/games/coven_rush/studies/siege/siege_studies.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int seedsListed = 12;

/// When each run was lost, or `missing` if it reached the cap.
struct Losses {
    std::vector<double> waves;
    std::vector<double> minutes;
    int capped = 0;
};

Losses lossesOf(const Batch& batch, const ModelDescription& model)
{
    Losses losses{batch.column(model.metricIndex("waves")),
                  batch.column(model.metricIndex("minutes"))};
    for (int run = 0; run < batch.size(); ++run) {
        if (batch.capped[run] != 0) {
            ++losses.capped;
            losses.waves[run] = losses.minutes[run] = missing;
        } else {
            losses.waves[run] += 1; // The wave after the last one survived.
        }
    }
    return losses;
}

std::string lossFinding(const Condition& condition, const Losses& losses)
{
    const Summary waves = summarise(losses.waves);
    if (waves.count == 0) {
        return fmt::format("On {}, an idle player reaches the cap in every run. Raise sim.maxWaves "
                           "and sim.maxMinutes to see whether she ever loses.",
                           condition.label());
    }
    const std::string when =
        fmt::format("in wave {} on average, after {}", roundedNumber(waves.mean),
                    meanInWords(summarise(losses.minutes), "minutes"));
    if (losses.capped > 0) {
        return fmt::format(
            "On {}, an idle player reaches the cap in {} of {}. She loses the rest {}.",
            condition.label(), losses.capped, counted(waves.count + losses.capped, "run"), when);
    }
    return fmt::format("On {}, an idle player loses {}. The earliest loss is in wave {} and the "
                       "latest in wave {}.",
                       condition.label(), when, quantile(losses.waves, 0),
                       quantile(losses.waves, 1));
}

std::vector<Cell> summaryRow(const Condition& condition, const Losses& losses)
{
    const Summary waves = summarise(losses.waves);
    const auto extreme = [&](double share) {
        return waves.count > 0 ? plainCell(quantile(losses.waves, share)) : Cell(noValue);
    };
    return {condition.preset.name,
            {fmt::format("{} of {}", waves.count, losses.waves.size()), 1.0 * waves.count},
            meanCell(waves),
            meanCell(summarise(losses.minutes)),
            extreme(0),
            extreme(1)};
}

/// The share of runs that survive each wave. It stops where the first run meets the cap.
ChartSeries survivalCurve(const Preset& preset, const Batch& batch, int wavesMetric)
{
    std::map<double, int> lostInWave;
    double end = std::numeric_limits<double>::infinity();
    for (int run = 0; run < batch.size(); ++run) {
        const double survived = batch.value(run, wavesMetric);
        if (batch.capped[run] != 0) {
            end = std::min(end, survived);
        } else if (!std::isnan(survived)) {
            ++lostInWave[survived + 1];
        }
    }
    ChartSeries curve{preset.name, Mark::Steps, preset.colour};
    curve.points.push_back({0, 100});
    const auto finished = batch.size() - std::ssize(batch.failures);
    auto going = finished;
    for (const auto& [wave, lost] : lostInWave) {
        if (wave <= end) {
            going -= lost;
            curve.points.push_back({wave, 100.0 * going / finished});
        }
    }
    if (std::isfinite(end)) {
        curve.points.push_back({.x = end, .y = curve.points.back().y, .note = "the cap"});
    }
    return curve;
}

void addSeedColumn(Table& table, const Preset& preset, const Losses& losses, const SeedPlan& seeds)
{
    table.columns.push_back(preset.name);
    table.rows.resize(std::min(seedsListed, seeds.size()));
    for (int run = 0; run < std::ssize(table.rows); ++run) {
        std::vector<Cell>& row = table.rows[run];
        if (row.empty()) {
            row.emplace_back(std::to_string(seeds.at(run)));
        }
        const double wave = losses.waves[run];
        row.push_back(std::isnan(wave) ? Cell("not lost") : plainCell(wave));
    }
}

void addLossRows(Table& sheet, const Condition& condition, const Losses& losses,
                 const SeedPlan& seeds)
{
    for (int run = 0; run < seeds.size(); ++run) {
        sheet.rows.push_back({condition.preset.name,
                              plainCell(condition.interval),
                              {std::to_string(seeds.at(run)), static_cast<double>(seeds.at(run))},
                              measuredCell(losses.waves[run]),
                              measuredCell(losses.minutes[run])});
    }
}

StudyResult idleLossRecipe(const StudyContext& context)
{
    const ModelDescription& model = context.model->describe();
    const int wavesMetric = model.metricIndex("waves");
    const std::vector<Condition> conditions = conditionsOf(context);
    const std::vector<BatchPtr> batches = runIdle(context, conditions, false);

    StudyResult result;
    Table sheet{"Losses", {"preset", "interval", "seed", "lostInWave", "minutes"}};
    for (const auto& [interval, members] : byInterval(conditions)) {
        Table summary{"Runs that were lost",
                      {"Preset", "Lost", "In wave", "Minutes", "Earliest wave", "Latest wave"}};
        Table bySeed{"Wave lost in, on the first seeds", {"Seed"}};
        Chart chart{"Idle runs still going, " + intervalLabel(interval),
                    {"Wave"},
                    {.name = "Runs that survive it", .unit = "%", .min = 0, .max = 100}};
        for (const int member : members) {
            const Condition& condition = conditions[member];
            const Losses losses = lossesOf(*batches[member], model);
            std::string finding = lossFinding(condition, losses);
            if (const int first = members.front(); member != first) {
                const Difference change =
                    pairedDifference(*batches[first], *batches[member], model, wavesMetric,
                                     static_cast<int>(members.size()) - 1);
                finding += fmt::format(" Against {} she {}.", conditions[first].preset.name,
                                       lastsInWords(change, "waves"));
            }
            result.findings.push_back(finding);
            summary.rows.push_back(summaryRow(condition, losses));
            chart.series.push_back(survivalCurve(condition.preset, *batches[member], wavesMetric));
            addSeedColumn(bySeed, condition.preset, losses, context.seeds);
            addLossRows(sheet, condition, losses, context.seeds);
        }
        result.sections.push_back({"At " + intervalLabel(interval), {summary, chart, bySeed}});
    }
    result.sheets.push_back(std::move(sheet));
    result.caveats = {
        "The wave in which a run is lost is one more than the waves that it survived. "
        "Minutes include the boot-up."};
    return result;
}

Estimator prepareLossWave(const MeasureContext& context)
{
    return meanOver(
        lossesOf(*context.run({KnobValues{}}).front(), context.model->describe()).waves);
}

} // namespace

Study idleLossStudy()
{
    return {.name = "idle-loss",
            .title = "Idle loss",
            .summary = "When does a player who does nothing lose?",
            .settings = {{"sim.maxWaves", 80.0}},
            .varies = {"player.growth"},
            .recipe = idleLossRecipe};
}

Measure lossWaveMeasure()
{
    return {"loss-wave", prepareLossWave};
}

} // namespace soundcheck
