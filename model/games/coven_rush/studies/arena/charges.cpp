#include "model/base/text.h"
#include "model/games/coven_rush/studies/arena/arena_studies.h"
#include "model/games/coven_rush/studies/arena/fight_trials.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

using namespace arena;

constexpr std::array distances{10.0, 15.0, 20.0, 25.0, 30.0, 40.0};
constexpr std::array escapes{Movement::Stand, Movement::Walk,      Movement::Side,
                             Movement::Blink, Movement::BlinkSide, Movement::BlinkThrough};
constexpr std::array<std::string_view, escapes.size()> escapeNames{
    "standing",      "walking away",   "stepping aside",
    "blinking away", "blinking aside", "blinking through"};
constexpr int walking = 1;

/// Every escape against every species of one archetype, from every distance.
class Chases {
public:
    Chases(const StudyContext& context, const Preset& preset, full::Archetype archetype)
    {
        std::vector<BatchRequest> requests;
        for (const full::SpeciesKind& kind : full::bestiary) {
            if (kind.archetype == archetype) {
                species.emplace_back(kind.name);
            }
        }
        for (const Movement escape : escapes) {
            for (const std::string& name : species) {
                for (const double distance : distances) {
                    const ArenaSetup setup{
                        .enemies = {{name, Adult, 1}},
                        .enraged = true,
                        .distance = distance,
                        .timeCap = 8,
                        .movement = std::string(movements()[static_cast<int>(escape)].id),
                        .endlessHits = true,
                        .firstMoveOnly = true};
                    requests.push_back(
                        trial(*context.model, context.knobsFor(preset), setup, context.seeds));
                }
            }
        }
        m_batches = context.lab.run(requests);
    }

    std::span<const BatchPtr> of(std::size_t escape) const
    {
        const std::size_t count = species.size() * distances.size();
        return std::span(m_batches).subspan(escape * count, count);
    }

    /// A batch for each distance.
    std::span<const BatchPtr> of(std::size_t escape, std::size_t kind) const
    {
        return of(escape).subspan(kind * distances.size(), distances.size());
    }

    std::vector<std::string> species;

private:
    std::vector<BatchPtr> m_batches;
};

std::string noteOn(std::span<const BatchPtr> byDistance)
{
    std::vector<std::string> caughtFrom;
    for (std::size_t index = 0; index < distances.size(); ++index) {
        if (pooledMean(byDistance.subspan(index, 1), Caught) > 0) {
            caughtFrom.push_back(plainNumber(distances[index]));
        }
    }
    return caughtFrom.empty() ? "" : "Caught from " + listInWords(caughtFrom) + " m";
}

void addRows(const Chases& chases, Chart& chart, Table& table)
{
    for (std::size_t kind = 0; kind < chases.species.size(); ++kind) {
        chart.y.categories.push_back(chases.species[kind]);
        std::vector<double>& shares = chart.heatMap->rows.emplace_back();
        std::vector<std::string>& notes = chart.heatMap->notes.emplace_back();
        std::vector<Cell>& row = table.rows.emplace_back(1, chases.species[kind]);
        for (std::size_t escape = 0; escape < escapes.size(); ++escape) {
            const double caught = pooledMean(chases.of(escape, kind), Caught);
            const double winded = pooledMean(chases.of(escape, kind), Winded);
            shares.push_back(std::round(caught));
            notes.push_back(noteOn(chases.of(escape, kind)));
            row.emplace_back(std::isnan(caught)
                                 ? noValue
                                 : fmt::format("{:.0f} / {:.0f} / {:.0f}", caught,
                                               std::max(0.0, 100 - caught - winded), winded));
        }
    }
}

/// "stepping aside and blinking aside (0%)"
std::string safest(const Chases& chases)
{
    std::vector<double> caught;
    caught.reserve(escapes.size());
    for (std::size_t escape = 0; escape < escapes.size(); ++escape) {
        caught.push_back(pooledMean(chases.of(escape), Caught));
    }
    const double least = std::ranges::min(caught);
    std::vector<std::string> names;
    for (std::size_t escape = 0; escape < escapes.size(); ++escape) {
        if (caught[escape] == least) {
            names.emplace_back(escapeNames[escape]);
        }
    }
    return fmt::format("{} (caught {})", listInWords(names, "or"), percentText(least / 100));
}

StudyResult chargesRecipe(const StudyContext& context)
{
    StudyResult result;
    for (const Preset& preset : context.presets) {
        const Chases chargers(context, preset, full::Archetype::Charger);
        const Chases leapers(context, preset, full::Archetype::Leaper);
        Chart chart{.title = "Caught by the first move on " + preset.name,
                    .x = {"Escape"},
                    .y = {"Attacker"},
                    .heatMap = HeatMap{{.name = "Caught", .unit = "%", .min = 0, .max = 100}}};
        Table table{"Caught / escaped / escaped and left it winded (%) on " + preset.name,
                    {"Attacker"}};
        for (const std::string_view name : escapeNames) {
            chart.x.categories.push_back(capitalised(name));
            table.columns.push_back(capitalised(name));
        }
        addRows(chargers, chart, table);
        addRows(leapers, chart, table);
        result.sections.push_back({preset.name, {std::move(chart), std::move(table)}});
        result.findings.push_back(fmt::format(
            "On {}, a witch who walks away is caught by {} of charges and {} of leaps.\nShe is "
            "safest from a charge by {}, and from a leap by {}.",
            preset.name, percentText(pooledMean(chargers.of(walking), Caught) / 100),
            percentText(pooledMean(leapers.of(walking), Caught) / 100), safest(chargers),
            safest(leapers)));
    }
    result.caveats = {
        "One enraged adult starts 10, 15, 20, 25, 30 or 40 m away, and each cell pools the six. "
        "Only its first charge or leap counts, for 8 s at most.",
        "She stands until the move begins and then reacts at once, which no player can. A leap "
        "has no wind-up, so it is aimed at where she stood."};
    return result;
}

} // namespace

Study chargesStudy()
{
    return {.name = "charges",
            .title = "Charges",
            .summary = "Which escapes work against each charger and leaper?",
            .model = "game",
            .presets = {"v290", "current"},
            .seeds = 2,
            .recipe = chargesRecipe};
}

} // namespace soundcheck
