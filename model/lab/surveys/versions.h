#pragma once

#include "model/lab/comparison.h"

namespace soundcheck {

struct PublishedPoint {
    std::string version; ///< A bundled preset's name.
    int player = 0;      ///< Among PublishedCurves::players.
    double value = 0;
    bool atLeast = false;
};

/// One metric over the rule versions as it was published, with the scenario that produced it.
struct PublishedCurves {
    std::string model;
    std::string metric;
    KnobValues overrides;
    int seeds = 0;
    std::vector<Player> players; ///< They need not be among the model's named ones.
    std::vector<PublishedPoint> points;
};

/// Every metric across the rule versions and then the designer's presets, each under its own caps.
struct Versions {
    ModelDescription model;
    Scenario scenario;
    std::vector<Preset> presets;
    int versionCount = 0; ///< How many of `presets` are rule versions.
    /// The scenario's, and under the published scenario the published ones too.
    std::vector<Player> players;
    std::vector<std::vector<BatchPtr>> batches; ///< By player, then by preset.
    std::optional<PublishedCurves> published;

    Summary summary(int player, int preset, int metric) const;
    /// The index of the rule version with this name.
    std::optional<int> findVersion(std::string_view name) const;
    /// What a step is told apart from: the version before, or for a designer's preset the version
    /// that it extends, else the newest. Nothing for the first.
    std::optional<int> predecessor(int preset) const;
    /// "Growth per wave 1 → 0.5", for each knob that differs from the predecessor's.
    std::vector<std::string> changes(int preset) const;
    /// Whether the scenario is the one that produced the published points, seeds and players aside.
    bool underPublishedScenario() const;
    /// The scenario that did, with this one's seeds. There must be published curves.
    Scenario publishedScenario() const;
};

using VersionsPtr = std::shared_ptr<const Versions>;

/// The rule versions are oldest first. One of the designer's presets that is a version is not run
/// twice. Throws InputError and Cancelled.
Versions measureVersions(const Lab& lab, const Question& question,
                         const std::vector<Preset>& ruleVersions,
                         std::optional<PublishedCurves> published = {});

} // namespace soundcheck
