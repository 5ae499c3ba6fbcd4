#pragma once

#include "model/lab/comparison.h"
#include "model/lab/experiments/knob_range.h"

namespace soundcheck {

/// Values to lay over a preset, and the seeds to play them on.
struct Variation {
    KnobValues set;
    SeedPlan seeds;
};

/// A variation's runs, by player.
using VariationRuns = std::vector<BatchPtr>;

/// What an experiment reads off a variation: one player's metric, or the gap between two players.
struct Readout {
    int metric = 0;
    int player = 0;
    std::optional<int> over; ///< The player whose figure is taken away, seed by seed.

    /// One for each seed, `missing` included.
    std::vector<double> valuesIn(const VariationRuns& runs) const;
    bool operator==(const Readout&) const = default;
};

/// How much there is to play.
struct Workload {
    std::int64_t runs = 0;
    std::vector<BatchRequest> samples; ///< Spread over the work, for likelySeconds().
};

/// A preset under a scenario, ready to be played with any knobs changed.
class Testbed {
public:
    /// Variations are laid over the first preset. The model must outlive it. `varied` is what the
    /// variations will change. Throws an InputError if a preset cannot be run.
    explicit Testbed(Question question, const std::vector<KnobRange>& varied = {});

    const Model& model() const { return *m_model; }
    const ModelDescription& description() const { return m_model->describe(); }
    const Registry& registry() const { return *description().registry; }
    const std::vector<Preset>& presets() const { return m_presets; }
    const Scenario& scenario() const { return m_scenario; }
    /// At least one, the weakest first.
    const std::vector<Player>& players() const { return m_players; }
    const std::vector<std::string>& warnings() const { return m_warnings; }
    /// Minutes, if the variations had to be given a common cap.
    std::optional<double> timeCap() const;

    void warn(const std::string& warning);
    /// Of each change of the scenario's branch that none of these runs lasted until.
    void warnOfLateChanges(const std::vector<VariationRuns>& runs);
    /// Puts every variation under one time cap, if these time their waves differently. A cap that
    /// is itself being varied is left alone.
    void shareCapAmong(const std::vector<KnobValues>& sets);
    void shareCapAmongPresets();

    /// The preset's values, then the scenario's, the variation's and the player's, less the
    /// defaults.
    KnobValues knobsFor(const KnobValues& set, int player) const;
    /// As it is played, with any common cap.
    RunSpec specFor(const KnobValues& set, int player, Seed seed) const;
    /// Why the model will not play these values together. Empty if it will.
    std::string refusalOf(const KnobValues& set) const;

    Workload workloadOf(const std::vector<Variation>& variations) const;
    /// All in one batch. None may be refused.
    std::vector<VariationRuns> play(const Lab& lab, const std::vector<Variation>& variations) const;

    /// Each player's metric, and then each player's gap over the first.
    std::vector<Readout> readouts(int metric) const;
    /// Its label and its unit: "Run length for good play", "Skill gap of good play over idle".
    MetricInfo infoOf(const Readout& readout) const;
    Summary summaryOf(const Readout& readout, const VariationRuns& runs) const;
    Observations observed(const Readout& readout, const VariationRuns& runs) const;
    /// How many of the runs that it reads were cut short by the cap.
    int cappedIn(const Readout& readout, const VariationRuns& runs) const;

private:
    BatchRequest requestFor(const Variation& variation, int player) const;

    const Model* m_model;
    std::vector<Preset> m_presets;
    Scenario m_scenario;
    KnobValues m_base; ///< The first preset with the scenario's overrides.
    std::vector<Player> m_players;
    std::vector<std::string> m_varied;
    std::vector<std::string> m_warnings;
    std::optional<CommonCap> m_cap;
};

/// The two whose gap is the skill gap: idle and the model's showcase. None if it has no such pair.
std::vector<std::string> gapPlayers(const ModelDescription& model);
/// Whether one of the model's named players sets a knob that is varied.
bool variesThePlayer(const ModelDescription& model, const std::vector<KnobRange>& ranges);
/// Whether its runs are so dear that an experiment should ask for few.
bool isSlow(const ModelDescription& model);

} // namespace soundcheck
