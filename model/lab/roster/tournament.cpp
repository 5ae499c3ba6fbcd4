#include "model/lab/roster/tournament.h"

#include "model/base/lists.h"
#include "model/lab/wording.h"

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

/// Seeds for each pair from each side, when the user gives no number.
struct SeedBudget {
    int firstLook = 0; ///< None if there are too few seeds to share out.
    int fewest = 0;    ///< For a pair that the first look leaves in no doubt.
    int most = 0;
};

SeedBudget budgetOf(const Roster& roster)
{
    // A large roster gives each pair fewer, but enough that a clean sweep is clear among them all.
    constexpr int questionsInAll = 60;
    constexpr int lookShare = 16;
    constexpr int fewestShare = 8;
    const int pairs = std::max(1, roster.pairCount());
    const int usual = roster.seedsOfQuestion();
    const int sweep = static_cast<int>(std::ceil(std::log2(2 * pairs / usualRisk) / 2));
    const int most = std::min(usual, std::max(2 * sweep, questionsInAll * usual / pairs));
    if (most < 2 * sweep) {
        return {0, most, most};
    }
    return {std::max(2, most / lookShare), std::max(sweep, most / fewestShare), most};
}

/// The first look's fights are no part of the final figures, which would otherwise lean toward
/// whatever result ends a pair's fights early. Every preset plays the same seeds.
std::vector<FightTable>
playInTwoLooks(const Lab& lab, const Roster& roster, std::vector<TablePlan> plans,
               const std::function<void(const std::vector<FightTable>&)>& onFirstLook)
{
    const SeedBudget budget = budgetOf(roster);
    std::vector<FightTable> looks;
    if (budget.firstLook > 0) {
        for (TablePlan& plan : plans) {
            plan.seeds = {budget.firstLook};
        }
        looks = playTables(lab, roster, plans);
        if (onFirstLook) {
            onFirstLook(looks);
        }
    }
    for (TablePlan& plan : plans) {
        plan.seeds = {.count = budget.most, .first = budget.firstLook};
        plan.seedsOfPair = [&](int one, int other) {
            double doubt = 0;
            for (const FightTable& look : looks) {
                doubt = std::max(doubt, std::pow(spreadOfPair({&look, 1}, one, other), 2));
            }
            return std::clamp(static_cast<int>(std::lround(doubt * budget.most)), budget.fewest,
                              budget.most);
        };
    }
    return playTables(lab, roster, plans);
}

Tournament tournamentOf(const TournamentRequest& request, std::vector<FightTable> tables)
{
    Tournament tournament{request};
    const int size = request.roster.size();
    const double claims = size * std::max(1.0, static_cast<double>(tables.size()) - 1);
    for (std::size_t index = 0; index < tables.size(); ++index) {
        const Preset& preset = request.presets[index];
        PresetMatchups played{overlaid(preset.knobs, request.overrides), std::move(tables[index])};
        played.standings = standingsOf(played.table);
        for (int entry = 0; index > 0 && entry < size; ++entry) {
            played.changes.push_back(entryChange(tournament.presets.front().table, played.table,
                                                 entry, firstLookRisk / claims));
        }
        tournament.presets.push_back(std::move(played));
        for (const std::string& warning :
             rosterWarnings(request.roster, preset, request.overrides)) {
            addOnce(tournament.warnings, warning);
        }
    }
    return tournament;
}

} // namespace

Tournament playTournament(const Lab& lab, const TournamentRequest& request,
                          const std::function<void(const Tournament&)>& onFirstLook)
{
    Lab watched = lab;
    const auto log = watchFailures(watched);
    std::vector<TablePlan> plans;
    plans.reserve(request.presets.size());
    for (const Preset& preset : request.presets) {
        plans.push_back(
            {overlaid(preset.knobs, request.overrides), request.seeds.value_or(SeedPlan())});
    }
    const auto showLook = [&](const std::vector<FightTable>& tables) {
        if (onFirstLook) {
            Tournament look = tournamentOf(request, tables);
            look.isFirstLook = true;
            onFirstLook(look);
        }
    };
    Tournament tournament = tournamentOf(
        request, request.seeds ? playTables(watched, request.roster, plans)
                               : playInTwoLooks(watched, request.roster, plans, showLook));
    for (PresetMatchups& played : tournament.presets) {
        addClaims(lab, played.table, played.standings);
    }
    tournament.failures = log->failures();
    return tournament;
}

std::int64_t mostFightsOf(const TournamentRequest& request)
{
    const SeedBudget budget = budgetOf(request.roster);
    const int seeds = request.seeds ? request.seeds->size() : budget.firstLook + budget.most;
    return std::ssize(request.presets) * 2 * request.roster.pairCount() * seeds;
}

std::vector<Summary> winRatesOf(const Lab& lab, const Roster& roster, const KnobValues& knobs,
                                const std::optional<SeedPlan>& seeds)
{
    const std::vector<TablePlan> plans{{knobs, seeds.value_or(SeedPlan())}};
    return entryRates(
        (seeds ? playTables(lab, roster, plans) : playInTwoLooks(lab, roster, plans, {})).front());
}

PickedFight typicalFight(const Roster& roster, const PresetMatchups& played, int one, int other)
{
    const double usual = pairRate(played.table, one, other).median;
    PickedFight picked{.first = one, .second = other};
    Seed seed = played.table.at(one, other).seeds.at(0);
    double nearest = HUGE_VAL;
    for (const auto& [first, second] : {std::pair(one, other), std::pair(other, one)}) {
        const Pairing& pairing = played.table.at(first, second);
        for (int run = 0; run < std::ssize(pairing.scores); ++run) {
            const double score = pairing.scores[run];
            if (const double apart = std::abs((first == one ? score : 1 - score) - usual);
                apart < nearest) {
                nearest = apart;
                seed = pairing.seeds.at(run);
                picked = {.first = first, .second = second, .score = score};
            }
        }
    }
    picked.spec =
        specOf(pairingRequest(roster, played.knobs, picked.first, picked.second, {1, seed}));
    return picked;
}

std::vector<std::string> rosterWarnings(const Roster& roster, const Preset& preset,
                                        const KnobValues& overrides)
{
    const ModelDescription& model = roster.model->describe();
    const KnobValues staged = pairingRequest(roster, {}, 0, 1, {}).knobs;
    std::vector<std::string> warnings = preset.warnings;
    std::ranges::move(roster.model->warnings(overlaid(preset.knobs, overrides)),
                      std::back_inserter(warnings));
    for (const auto& [id, value] : overrides) {
        if (staged.contains(id)) {
            warnings.push_back(id + " chooses a side, so each pair sets it for itself.");
        } else if (!model.registry->require(id).isReadBy(model.id)) {
            warnings.push_back(unreadWarning(model, id));
        }
    }
    return warnings;
}

} // namespace soundcheck
