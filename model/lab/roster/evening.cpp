#include "model/lab/roster/evening.h"

#include "model/base/error.h"
#include "model/lab/roster/equilibrium.h"
#include "model/lab/roster/even_search.h"
#include "model/lab/roster/tournament.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace soundcheck {
namespace {

int searchSeedsOf(const EveningRequest& request)
{
    checkRosterSize(request.roster);
    checkBand(request.band);
    if (request.seeds && *request.seeds < 2) {
        throw InputError("One seed gives no interval to even out by. Ask for more seeds.");
    }
    const int seeds = request.seeds.value_or((seedsToJudge(request.roster, request.band) + 1) / 2);
    checkRunCount(std::int64_t{8} * request.roster.pairCount() * seeds);
    return seeds;
}

std::vector<EntryDial> dialsOf(const EveningRequest& request)
{
    std::vector<EntryDial> dials = entryDials(request.roster, request.vary, request.preset.knobs);
    for (const EntryDial& dial : dials) {
        if (request.overrides.contains(dial.knob().id)) {
            throw InputError(fmt::format(
                "The scenario or the player sets {}, so no preset can move it. Name another knob.",
                dial.knob().id));
        }
    }
    return dials;
}

std::vector<RosterCounter> countersOf(const FightTable& before, const FightTable& after)
{
    const std::vector<EntryStanding> entries = standingsOf(before).entries;
    std::vector<RosterCounter> counters;
    for (int winner = 0; winner < before.size(); ++winner) {
        for (int loser = 0; loser < before.size(); ++loser) {
            const double expected = expectedRate(entries[winner].rating - entries[loser].rating);
            if (winner != loser && pairRate(before, winner, loser).low > std::max(0.5, expected)) {
                counters.push_back({winner, loser});
            }
        }
    }
    // Only one side of each interval is asked about.
    const double sharedRisk =
        2 * usualRisk / static_cast<double>(std::max<std::size_t>(1, counters.size()));
    for (RosterCounter& counter : counters) {
        counter.stays = pairRate(after, counter.winner, counter.loser).low > 0.5;
        counter.isReversed = pairRate(after, counter.winner, counter.loser, sharedRisk).high < 0.5;
    }
    return counters;
}

/// Takes a request from its first table to its answer.
class Evener {
public:
    Evener(const Lab& lab, const EveningRequest& request)
        : m_request(request),
          m_seeds(searchSeedsOf(request)),
          m_search(lab, request.roster, overlaid(request.preset.knobs, request.overrides),
                   dialsOf(request), request.band, m_seeds)
    {
        m_evening.entries.resize(request.roster.size());
    }

    Evening run()
    {
        m_evening.before = m_search.playAll(m_seeds);
        const auto seemsInside = [this](const Summary& rate) {
            return rate.mean >= m_request.band.low && rate.mean <= m_request.band.high;
        };
        if (!std::ranges::all_of(entryRates(m_evening.before), seemsInside) ||
            !confirm(4 * m_seeds)) {
            search();
        }
        describeAnswer();
        return std::move(m_evening);
    }

private:
    int size() const { return m_request.roster.size(); }

    bool isClearlyOutside(const FightTable& table, int entry) const
    {
        return m_request.band.excludes(entryRate(table, entry, usualRisk / size()));
    }

    bool confirm(int seeds)
    {
        m_evening.after = m_search.playAll(seeds);
        return std::ranges::all_of(
            entryRates(m_evening.after, confirmingRisk),
            [this](const Summary& rate) { return m_request.band.holds(rate); });
    }

    /// A confirmation that fails becomes one more step of the search.
    void search()
    {
        m_search.probe();
        m_search.step(m_evening.before);
        m_search.converge();
        constexpr std::array multiples{2, 2, 4};
        for (std::size_t look = 0; look < multiples.size(); ++look) {
            if (look > 0) {
                m_search.mend(m_evening.after);
            }
            if (confirm(multiples[look] * m_seeds)) {
                return;
            }
            if (!worstStuck().empty()) {
                searchWithoutStuck();
                break;
            }
        }
        const FightTable among = withoutBlocked();
        for (int entry = 0; entry < size(); ++entry) {
            if (isClearlyOutside(among, entry) && isClearlyOutside(m_evening.after, entry)) {
                noteObstacle(entry);
            }
        }
    }

    /// The last table, less the fights of the entries that have an obstacle.
    FightTable withoutBlocked() const
    {
        FightTable among = m_evening.after;
        for (const int entry : m_blocked) {
            for (int other = 0; other < size(); ++other) {
                among.at(entry, other) = among.at(other, entry) = {};
            }
        }
        return among;
    }

    /// One that cannot be brought in pushes the others out on the far side, so only the worst are
    /// blamed, and only on the side of the very worst.
    std::vector<int> worstStuck() const
    {
        const FightTable among = withoutBlocked();
        std::vector<double> misses(size());
        for (int entry = 0; entry < size(); ++entry) {
            const double rate = entryRate(among, entry).mean;
            if (isClearlyOutside(among, entry) && m_search.isStuck(entry, rate)) {
                misses[entry] = rate - std::clamp(rate, m_request.band.low, m_request.band.high);
            }
        }
        const double worst =
            std::ranges::max(misses, {}, [](double miss) { return std::abs(miss); });
        std::vector<int> stuck;
        for (int entry = 0; worst != 0 && entry < size(); ++entry) {
            if (misses[entry] / worst > 0.5) {
                stuck.push_back(entry);
            }
        }
        return stuck;
    }

    void noteObstacle(int entry)
    {
        EvenedEntry& noted = m_evening.entries[entry];
        noted.tried = m_search.valueOf(entry);
        noted.reached = entryRate(m_evening.after, entry).mean;
        noted.obstacle = !m_search.hasEffect(entry)               ? EveningObstacle::NoEffect
                         : m_search.isStuck(entry, noted.reached) ? EveningObstacle::EndOfRange
                                                                  : EveningObstacle::NoValueFits;
    }

    /// The others are evened out among themselves, and not dragged after the ones that are stuck.
    void searchWithoutStuck()
    {
        constexpr int mostPasses = 2;
        std::vector<int> stuck = worstStuck();
        for (int pass = 0; pass < mostPasses && !stuck.empty(); ++pass) {
            for (const int entry : stuck) {
                noteObstacle(entry);
                m_blocked.push_back(entry);
            }
            m_search.restartWithout(stuck);
            if (size() - std::ssize(m_blocked) > 1) {
                m_search.converge();
            }
            m_evening.after = m_search.playAll(2 * m_seeds);
            stuck = worstStuck();
        }
    }

    EveningOutcome outcome() const
    {
        const std::vector<EvenedEntry>& entries = m_evening.entries;
        if (m_blocked.empty() && std::ranges::all_of(entries, &EvenedEntry::isInside)) {
            return m_evening.changes.empty() ? EveningOutcome::AlreadyMet : EveningOutcome::Found;
        }
        return std::ranges::count(entries, EveningObstacle::None, &EvenedEntry::obstacle) < size()
                   ? EveningOutcome::Unreachable
                   : EveningOutcome::Unconfirmed;
    }

    void describeAnswer()
    {
        for (int index = 0; index < size(); ++index) {
            EvenedEntry& entry = m_evening.entries[index];
            entry.knob = &m_search.dial(index).knob();
            entry.from = m_search.dial(index).start();
            entry.to = m_search.valueOf(index);
            entry.before = entryRate(m_evening.before, index);
            entry.after = entryRate(m_evening.after, index);
            entry.isInside =
                m_request.band.holds(entryRate(m_evening.after, index, confirmingRisk));
        }
        m_evening.changes = m_search.changes();
        m_evening.outcome = outcome();
        m_evening.counters = countersOf(m_evening.before, m_evening.after);
        m_evening.fights = m_search.fights();

        Preset& preset = m_evening.preset = m_request.preset;
        preset.notes = fmt::format("{}{} by {}: {} of {} {} win {} on fresh seeds.", evenedMark,
                                   preset.name, m_request.vary,
                                   std::ranges::count_if(m_evening.entries, &EvenedEntry::isInside),
                                   size(), m_request.roster.plural, bandText(m_request.band));
        preset.name += " evened";
        preset.knobs = m_request.roster.model->describe().registry->withoutDefaults(
            overlaid(preset.knobs, m_evening.changes));
        preset.file.clear();
        preset.linked = false;
    }

    const EveningRequest& m_request;
    int m_seeds;
    EvenSearch m_search;
    Evening m_evening;
    std::vector<int> m_blocked; ///< The entries that the search has left out.
};

} // namespace

std::string_view nameOf(EveningOutcome outcome)
{
    constexpr std::array names{"already-met", "found", "unconfirmed", "unreachable"};
    return names.at(static_cast<std::size_t>(outcome));
}

std::int64_t usualFightsOf(const EveningRequest& request)
{
    const int seeds = searchSeedsOf(request);
    dialsOf(request);
    return EvenSearch::usualFights(request.roster, seeds);
}

Evening evenOut(const Lab& lab, const EveningRequest& request)
{
    Lab watched = lab;
    const auto log = watchFailures(watched);
    Evening evening = Evener(watched, request).run();
    evening.failures = log->failures();
    evening.warnings = rosterWarnings(request.roster, request.preset, request.overrides);
    return evening;
}

std::string bandText(const Band& band)
{
    return fmt::format("{:.10g} to {:.10g}%", 100 * band.low, 100 * band.high);
}

} // namespace soundcheck
