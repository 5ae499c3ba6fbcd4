#include "model/lab/roster/fight_table.h"

#include "model/base/error.h"
#include "model/base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace soundcheck {
namespace {

struct TableSlot {
    std::size_t table = 0;
    int first = 0;
    int second = 0;
};

SeedPlan seedsOfPairing(const TablePlan& plan, int size, int first, int second)
{
    const int count = plan.seedsOfPair ? plan.seedsOfPair(first, second) : plan.seeds.size();
    if (plan.seeds.only && count > 0) {
        return plan.seeds;
    }
    const std::int64_t pairings = size * (size - 1);
    if (pairings * (std::int64_t{plan.seeds.first} + plan.seeds.count) >
        std::numeric_limits<int>::max()) {
        throw InputError("That is more seeds than a roster of this size has. Ask for fewer, or for "
                         "earlier ones.");
    }
    const int place = first * (size - 1) + (second < first ? second : second - 1);
    return {.count = count,
            .first = static_cast<int>(pairings * plan.seeds.first) + place * plan.seeds.count};
}

Pairing pairingOf(const Roster& roster, const Batch& batch)
{
    Pairing pairing{batch.seeds};
    for (int run = 0; run < batch.size(); ++run) {
        const bool isCapped = batch.capped[run] != 0;
        const double given = roster.score(batch, run);
        const double score = isCapped && std::isnan(given) ? 0.5 : given;
        if (score < 0 || score > 1) {
            throw InputError(
                fmt::format("The roster's \"win\" metric, {}, is {} on seed {}. It should be 1 "
                            "when the first side wins, 0 when it loses and 0.5 for a draw.",
                            roster.model->describe().metrics[roster.metric].id, exactNumber(score),
                            batch.seeds.at(run)));
        }
        pairing.scores.push_back(score);
        pairing.failed += std::isnan(score) ? 1 : 0;
        (isCapped ? pairing.stalemates : pairing.draws) += score == 0.5 ? 1 : 0;
    }
    return pairing;
}

} // namespace

void FightCounts::add(const Pairing& pairing)
{
    fights += std::ssize(pairing.scores);
    draws += pairing.draws;
    stalemates += pairing.stalemates;
    failed += pairing.failed;
}

FightCounts FightTable::counts() const
{
    FightCounts all;
    for (const Pairing& pairing : m_pairings) {
        all.add(pairing);
    }
    return all;
}

FightCounts FightTable::counts(int one, int other) const
{
    FightCounts both;
    both.add(at(one, other));
    both.add(at(other, one));
    return both;
}

BatchRequest pairingRequest(const Roster& roster, const KnobValues& knobs, int first, int second,
                            const SeedPlan& seeds)
{
    BatchRequest request{roster.model, knobs, seeds};
    roster.stage(request, roster.entries[first], roster.entries[second]);
    return request;
}

std::vector<FightTable> playTables(const Lab& lab, const Roster& roster,
                                   const std::vector<TablePlan>& plans)
{
    checkRosterSize(roster);
    const int size = roster.size();
    std::vector<BatchRequest> requests;
    std::vector<TableSlot> places;
    for (std::size_t table = 0; table < plans.size(); ++table) {
        checkRunCount(std::int64_t{2} * roster.pairCount() * plans[table].seeds.size());
        for (int cell = 0; cell < size * size; ++cell) {
            const int first = cell / size;
            const int second = cell % size;
            const SeedPlan seeds =
                first == second ? SeedPlan{0} : seedsOfPairing(plans[table], size, first, second);
            if (seeds.size() > 0) {
                requests.push_back(
                    pairingRequest(roster, plans[table].knobs, first, second, seeds));
                places.push_back({table, first, second});
            }
        }
    }
    const std::vector<BatchPtr> batches = lab.run(requests);
    std::vector<FightTable> tables(plans.size(), FightTable(size));
    for (std::size_t index = 0; index < batches.size(); ++index) {
        const TableSlot& place = places[index];
        tables[place.table].at(place.first, place.second) = pairingOf(roster, *batches[index]);
    }
    return tables;
}

} // namespace soundcheck
