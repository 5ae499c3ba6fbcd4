#include "model/base/text.h"
#include "model/games/coven_rush/studies/arena/arena_studies.h"
#include "model/games/coven_rush/studies/arena/fight_trials.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

using namespace arena;

constexpr std::array<std::string_view, 5> crowds{"wolf", "boar", "raven", "bat", "mixed"};
constexpr std::array<std::string_view, 4> mixture{"wolf", "boar", "raven", "fox"};
constexpr std::array sizes{2, 4, 8, 12};
constexpr std::array levels{Young, Adult};
/// Shares of her ground speed. At 0 she stands.
constexpr std::array paces{0.0, 0.3, 0.6};
// The places of the cell that the findings are about: eight adults.
constexpr int shownSize = 2;
constexpr int shownLevel = 1;

std::string crowdName(std::string_view crowd)
{
    return crowd == "mixed" ? "mixed creatures" : pluralOf(crowd);
}

std::string paceName(double pace)
{
    return pace == 0 ? "Standing" : "Circling at " + percentText(pace);
}

ArenaSetup setupOf(std::string_view crowd, Level level, int size, double pace)
{
    ArenaSetup setup{.layout = ArenaLayout::Ring,
                     .timeCap = 60,
                     .movement = pace == 0 ? "stand" : "circle",
                     .pace = pace,
                     .endlessHits = true};
    for (int index = 0; index < size; ++index) {
        setup.enemies.push_back(
            {std::string(crowd == "mixed" ? mixture[index % mixture.size()] : crowd), level, 1});
    }
    return setup;
}

/// Hits a minute in every cell, under one preset.
class Danger {
public:
    Danger(const StudyContext& context, const Preset& preset)
    {
        std::vector<BatchRequest> requests;
        for (const std::string_view crowd : crowds) {
            for (const Level level : levels) {
                for (const int size : sizes) {
                    for (const double pace : paces) {
                        requests.push_back(trial(*context.model, context.knobsFor(preset),
                                                 setupOf(crowd, level, size, pace), context.seeds));
                    }
                }
            }
        }
        m_batches = context.lab.run(requests);
    }

    Summary at(std::size_t crowd, std::size_t level, std::size_t size, std::size_t pace) const
    {
        const std::size_t row = (crowd * levels.size() + level) * sizes.size() + size;
        return summarise(m_batches[row * paces.size() + pace]->column(HitRate));
    }

    Summary shown(std::size_t crowd, std::size_t pace) const
    {
        return at(crowd, shownLevel, shownSize, pace);
    }

private:
    std::vector<BatchPtr> m_batches;
};

Chart chartOf(const Danger& danger, const Preset& preset)
{
    Chart chart{fmt::format("Among {} adults on {}", sizes[shownSize], preset.name),
                {"Crowd"},
                {"Hits a minute"}};
    for (const std::string_view crowd : crowds) {
        chart.x.categories.push_back(capitalised(crowdName(crowd)));
    }
    for (int pace = 0; pace < std::ssize(paces); ++pace) {
        ChartSeries bars{paceName(paces[pace]), Mark::Bars, pace};
        for (int crowd = 0; crowd < std::ssize(crowds); ++crowd) {
            bars.points.push_back(meanPoint(crowd, danger.shown(crowd, pace)));
        }
        chart.series.push_back(std::move(bars));
    }
    return chart;
}

Table tableOf(const Danger& danger, const Preset& preset)
{
    Table table{"Hits a minute on " + preset.name, {"Crowd", "Level", "Movement"}};
    for (const int size : sizes) {
        table.columns.push_back(fmt::format("Among {}", size));
    }
    for (std::size_t crowd = 0; crowd < crowds.size(); ++crowd) {
        for (std::size_t level = 0; level < levels.size(); ++level) {
            for (std::size_t pace = 0; pace < paces.size(); ++pace) {
                std::vector<Cell>& row = table.rows.emplace_back();
                row = {std::string(crowds[crowd]), std::string(levelNames[levels[level]]),
                       paceName(paces[pace])};
                for (std::size_t size = 0; size < sizes.size(); ++size) {
                    row.push_back(meanCell(danger.at(crowd, level, size, pace)));
                }
            }
        }
    }
    return table;
}

std::string findingOf(const Danger& danger, const Preset& preset)
{
    constexpr int circling = 1;
    std::vector<double> standing;
    std::vector<std::string> moving;
    for (std::size_t crowd = 0; crowd < crowds.size(); ++crowd) {
        standing.push_back(danger.shown(crowd, 0).mean);
        moving.push_back(fmt::format("{} from {}",
                                     roundedNumber(danger.shown(crowd, circling).mean),
                                     crowdName(crowds[crowd])));
    }
    const auto [least, most] = std::ranges::minmax_element(standing);
    return fmt::format("On {}, standing among {} adults costs from {} hits a minute ({}) to {} "
                       "({}).\n{}, she takes {}.",
                       preset.name, sizes[shownSize], roundedNumber(*least),
                       crowdName(crowds[least - standing.begin()]), roundedNumber(*most),
                       crowdName(crowds[most - standing.begin()]), paceName(paces[circling]),
                       listInWords(moving));
}

StudyResult fightDangerRecipe(const StudyContext& context)
{
    StudyResult result;
    for (const Preset& preset : context.presets) {
        const Danger danger(context, preset);
        result.findings.push_back(findingOf(danger, preset));
        result.sections.push_back(
            {preset.name, {chartOf(danger, preset), tableOf(danger, preset)}});
    }
    result.caveats = {
        "The crowd starts on a ring 25 m out. She throws no letters, and has endless hits for 60 "
        "s.",
        "To circle, she chases at up to full speed a point that goes round the crowd's centre, 16 "
        "m "
        "out, at that share of her ground speed. A mixed crowd is wolf, boar, raven and fox in "
        "turn.",
        "The grace after a hit sets a ceiling: half a second allows 120 hits a minute at most."};
    return result;
}

} // namespace

Study fightDangerStudy()
{
    return {.name = "fight-danger",
            .title = "Fight danger",
            .summary = "How many hits a minute does she take, by crowd and by movement?",
            .model = "game",
            .presets = {"v80", "current"},
            .seeds = 4,
            .recipe = fightDangerRecipe};
}

} // namespace soundcheck
