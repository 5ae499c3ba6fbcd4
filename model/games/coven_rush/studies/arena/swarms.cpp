#include "model/base/text.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/studies/arena/arena_studies.h"
#include "model/games/coven_rush/studies/arena/fight_trials.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

using namespace arena;

/// A plain chaser, with no trait or special move to cloud the result.
constexpr std::string_view crowdSpecies = "newt";
/// Every side is worth this many ordinary adults.
constexpr double worth = 4;
constexpr int loners = 2;
constexpr std::array crowdSizes{loners, 4, 12};

struct Attacker {
    std::string_view species;
    std::string_view attack;
    bool hitsArea;
};

constexpr std::array<Attacker, 7> attackers{{
    {"heron", "melee", false},
    {"bear", "swipe", false},
    {"snake", "shot", false},
    {"toad", "slam", true},
    {"mole", "upheaval", true},
    {"owl", "lob", true},
    {"salamander", "beam", true},
}};

std::string strengthKnob(std::string_view species)
{
    return fmt::format("strength.species.{}", species);
}

/// For each size of crowd, the loners' lead on each seed as a percentage of their F.
std::vector<std::vector<double>> leadsOf(const StudyContext& context, const Preset& preset,
                                         const Attacker& attacker)
{
    std::vector<BatchRequest> requests;
    for (const int size : crowdSizes) {
        const KnobValues strengths{{strengthKnob(attacker.species), worth / loners},
                                   {strengthKnob(crowdSpecies), worth / size}};
        const ArenaSetup setup{.party = {{std::string(attacker.species), Adult, loners}},
                               .enemies = {{std::string(crowdSpecies), Adult, size}}};
        requests.push_back(
            trial(*context.model, context.knobsFor(preset, strengths), setup, context.seeds));
    }
    const double start =
        predict(assembleRules(requests[0].knobs), arenaOf(*requests[0].start)).party;
    std::vector<std::vector<double>> leads;
    for (const BatchPtr& batch : context.lab.run(requests)) {
        for (double& lead : leads.emplace_back(batch->column(Margin))) {
            lead *= 100 / start;
        }
    }
    return leads;
}

void addSwarms(const StudyContext& context, const Preset& preset, StudyResult& result)
{
    Chart chart{"Two loners against the same F in more bodies, on " + preset.name,
                {"The loners"},
                {"Their lead", "% of F"}};
    Table table{"The loners' lead (% of their F) on " + preset.name, {"Loners", "Hits an area"}};
    for (int index = 0; index < std::ssize(crowdSizes); ++index) {
        const std::string name = fmt::format("Against {}", crowdSizes[index]);
        chart.series.push_back({name, Mark::Bars, index});
        table.columns.push_back(name);
    }
    table.columns.insert(table.columns.end(), {"Swarm less loners", "95% interval"});

    std::array<std::vector<double>, 2> shifts; // Without an area attack, and with one.
    for (const Attacker& attacker : attackers) {
        const std::vector<std::vector<double>> leads = leadsOf(context, preset, attacker);
        const std::string name = fmt::format("{} ({})", attacker.species, attacker.attack);
        std::vector<Cell>& row = table.rows.emplace_back();
        row = {name, attacker.hitsArea ? "yes" : "no"};
        for (std::size_t size = 0; size < leads.size(); ++size) {
            const Summary summary = summarise(leads[size]);
            chart.series[size].points.push_back(
                meanPoint(static_cast<double>(chart.x.categories.size()), summary));
            row.push_back(meanCell(summary));
        }
        chart.x.categories.push_back(name);
        const Difference shift = pairedDifference(leads.front(), leads.back(), attackers.size());
        row.emplace_back(signedNumber(shift.mean), shift.mean);
        row.emplace_back(intervalText(shift.low, shift.high));
        shifts[attacker.hitsArea ? 1 : 0].push_back(shift.mean);
    }
    const auto inWords = [](const std::vector<double>& values) {
        const double mean = summarise(values).mean;
        return fmt::format("{} points {}", fixedNumber(std::abs(mean), 0),
                           mean > 0 ? "better" : "worse");
    };
    result.findings.push_back(fmt::format(
        "On {}, loners with an area attack do {} against a swarm of {} than against {} loners of "
        "the same F. Loners that hit one at a time do {}.\nA point is 1% of a side's F. The siege "
        "model sees only F, and would call every one of these fights the same.",
        preset.name, inWords(shifts[1]), crowdSizes.back(), loners, inWords(shifts[0])));
    result.sections.push_back({preset.name, {std::move(chart), std::move(table)}});
}

StudyResult swarmsRecipe(const StudyContext& context)
{
    StudyResult result;
    for (const Preset& preset : context.presets) {
        addSwarms(context, preset, result);
    }
    result.caveats = {
        "The party is two adults of strength 2. The enemies are adult newts, which are plain "
        "chasers: 2 of strength 2, 4 of strength 1 or 12 of strength ⅓. Every side has the same F, "
        "health and damage a second.",
        "A swarm loses some of its damage with each member who falls, while a loner strikes at "
        "full "
        "strength to the last. That favours loners even without an area attack.",
        "Knockback and slows do not shrink with strength, so a swarm lands many more of them. "
        "Newts lack the swarm trait, which would double the damage that area attacks do."};
    return result;
}

} // namespace

Study swarmsStudy()
{
    std::vector<std::string> varied{strengthKnob(crowdSpecies)};
    for (const Attacker& attacker : attackers) {
        varied.push_back(strengthKnob(attacker.species));
    }
    return {.name = "swarms",
            .title = "Swarms and loners",
            .summary =
                "Is a swarm worth the same as loners of equal F, with and without area attacks?",
            .model = "game",
            .seeds = 24,
            .varies = std::move(varied),
            .recipe = swarmsRecipe};
}

} // namespace soundcheck
