#pragma once

#include "model/lab/statistics.h"
#include "model/studies/study.h"

// Sets of rules × bots on paired seeds, which every study of the bots is made of.
namespace soundcheck::bots {

/// A set of rules, or a player.
struct Choice {
    std::string label;
    KnobValues knobs;
};

/// By `bot.kind`.
Choice bot(const std::string& kind);
/// The skilled bot, by `bot.strategy`.
Choice strategy(const std::string& name);
/// Those that the published table compares.
std::vector<Choice> publishedStrategies();

/// One bot's runs under one set of rules.
struct Runs {
    const ModelDescription* model = nullptr;
    BatchPtr batch;

    std::vector<double> values(std::string_view metric) const;
    Summary summary(std::string_view metric) const;
    double mean(std::string_view metric) const { return summary(metric).mean; }
    Difference over(const Runs& baseline, std::string_view metric, int candidates = 1) const;
    int lost() const;
    /// Each run's value at a minute or a wave. It is `ifLost` for a run that was over by then.
    std::vector<double> valuesAt(std::string_view series, double x, double ifLost = missing) const;
};

/// A player's minutes less idle's.
struct Gap {
    Runs player;
    Runs idle;

    Difference size(int candidates = 1) const { return player.over(idle, "minutes", candidates); }
    Difference over(const Gap& baseline, int candidates = 1) const;
};

struct Grid {
    std::string name;          ///< Of the preset that it is about, if there is one.
    std::vector<Choice> rules; ///< Each with all its knobs.
    std::vector<Choice> players;
    std::vector<Runs> cells; ///< By rules, then by player.

    int ruleCount() const { return static_cast<int>(rules.size()); }
    int playerCount() const { return static_cast<int>(players.size()); }
    const Runs& at(int rule, int player) const { return cells[rule * players.size() + player]; }
    /// Idle must be the first player.
    Gap gap(int rule, int player) const { return {at(rule, player), at(rule, 0)}; }
};

/// Changes to a preset, which may depend on its values.
using Variants = std::function<std::vector<Choice>(const KnobValues& preset)>;

/// The same changes for every preset.
Variants always(std::vector<Choice> variants);
/// No change.
Variants asItIs();

/// Plays a grid for each preset, all together, and lets `describe` add each to the result.
StudyResult studyEachPreset(const StudyContext& context, const Variants& variants,
                            const std::vector<Choice>& players,
                            const std::function<void(const Grid&, StudyResult&)>& describe);
/// The presets, as the rules of one grid.
std::vector<Choice> presetChoices(const StudyContext& context);
Grid playGrid(const StudyContext& context, std::vector<Choice> rules, std::vector<Choice> players);

/// The cap of a study. That of whole runs is twice the published hour, which good play outlasts.
KnobValues capAt(double minutes);
constexpr double wholeRunMinutes = 120;

} // namespace soundcheck::bots
