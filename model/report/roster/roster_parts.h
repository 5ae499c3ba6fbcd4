#pragma once

#include "model/lab/roster/win_rates.h"
#include "model/report/document/report.h"

// What the reports of matchups and of evening out share.
namespace soundcheck {

/// One preset's win rates, in the roster's order.
struct NamedRates {
    std::string name;
    int colour = 0;
    std::vector<Summary> rates;
};

/// Each entry's plain win rate against each other, with rows and columns in this order.
Chart matrixChart(const Roster& roster, const FightTable& table, const std::vector<int>& order,
                  std::string title);
/// A row to each entry, with a dashed line at each of the `guides`, which are rates.
Chart ratesChart(const Roster& roster, const std::vector<int>& order,
                 const std::vector<NamedRates>& presets, const std::vector<double>& guides);

/// "61.2% (58 to 64.3%)"
std::string rateText(const Summary& rate);
Cell rateCell(const Summary& rate);
/// "lynx, bat and 4 others"
std::string shortList(std::vector<std::string> names);
/// "400 fights, with 12 draws, 3 stalemates and 1 failed fight"
std::string countsText(const FightCounts& counts);

/// What a fight is, how draws count, and the model's own caveats.
std::vector<std::string> rosterCaveats(const Roster& roster);
/// The shell lines for a command on the roster. `words` are its name and its own options.
Section rosterCommandSection(const Roster& roster, std::vector<std::string> words,
                             const std::vector<Preset>& presets, const KnobValues& overrides,
                             const std::optional<SeedPlan>& seeds);

/// A terminal is spared the caveats and the command.
enum class RosterDetail { Brief, Full };

} // namespace soundcheck
