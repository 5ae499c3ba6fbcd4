#pragma once

#include "model/lab/roster/standings.h"
#include "model/lab/running/failures.h"

// Every entry of a roster against every other, under one preset or several.
namespace soundcheck {

struct TournamentRequest {
    Roster roster;
    std::vector<Preset> presets; ///< The first is the baseline.
    KnobValues overrides;
    /// For each pair from each side. With none, a first look decides how many each pair is given.
    std::optional<SeedPlan> seeds;
};

struct PresetMatchups {
    KnobValues knobs; ///< With the overrides.
    FightTable table;
    Standings standings;
    std::vector<Difference> changes; ///< In each entry's win rate. Empty for the baseline.
};

struct Tournament {
    TournamentRequest request;
    std::vector<PresetMatchups> presets;
    bool isFirstLook = false; ///< It has few seeds, and claims no picks or circles.
    Failures failures;
    std::vector<std::string> warnings;
};

/// `onFirstLook` is given a rough tournament early, if the request has no seeds of its own.
/// Throws InputError and Cancelled.
Tournament playTournament(const Lab& lab, const TournamentRequest& request,
                          const std::function<void(const Tournament&)>& onFirstLook = {});
/// The most fights that it can take.
std::int64_t mostFightsOf(const TournamentRequest& request);

/// Each entry's win rate with its 95% interval, in the roster's order. They are the figures of
/// playTournament(), and share its runs through the lab's cache. Throws InputError and Cancelled.
std::vector<Summary> winRatesOf(const Lab& lab, const Roster& roster, const KnobValues& knobs,
                                const std::optional<SeedPlan>& seeds = {});

struct PickedFight {
    RunSpec spec;
    int first = 0;
    int second = 0;
    double score = missing; ///< The first side's.
};

/// One of a pair's fights that went as they usually do, with `one` on the first side if it can be.
PickedFight typicalFight(const Roster& roster, const PresetMatchups& played, int one, int other);

/// Sentences about knobs that are set to no effect in the roster's fights, or not as was meant.
std::vector<std::string> rosterWarnings(const Roster& roster, const Preset& preset,
                                        const KnobValues& overrides);

} // namespace soundcheck
