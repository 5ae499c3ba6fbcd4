#pragma once

#include "model/base/random.h"
#include "model/games/coven_rush/rules/species.h"
#include "model/knobs/registry.h"

#include <array>
#include <optional>

namespace soundcheck {

/// One run from a playtest log.
struct PlaytestRun {
    struct Sample {
        double time = 0; ///< Seconds.
        int wave = 0;
        int standing = 0;
        double party = 0;  ///< F, leashed and parked.
        double sieges = 0; ///< F of them all.
        std::array<int, levelCount> counts{};

        bool operator==(const Sample&) const = default;
    };

    std::string file;
    int number = 0; ///< Its place in the file, from 1.
    Seed seed = 0;
    std::string build;
    std::string started;         ///< An ISO time, which identifies it.
    double interval = 0;         ///< Seconds between waves or, in a later log, the pulse's speed.
    bool laterForm = false;      ///< It has fields, or a wrapping, that only later builds write.
    bool adjusted = false;       ///< The fight's or the world's settings changed as she played.
    std::string bot;             ///< Which bot played, if it was not a person.
    KnobValues changed;          ///< By tuning path, and not yet checked.
    std::vector<Sample> samples; ///< In order of time.

    double minutes() const { return samples.empty() ? 0 : samples.back().time / 60; }
    bool operator==(const PlaytestRun&) const = default;
};

/// A log holds the last few runs, so logs overlap. This keeps the fullest copy of each run.
std::vector<PlaytestRun> withoutRepeats(std::vector<PlaytestRun> runs);

/// What a log says of the rules that a run was played under.
struct PlaytestRules {
    std::optional<double> waveGap; ///< Seconds.
    bool intervalIsSpeed = false;
    KnobValues knobs;               ///< The wave gap among them.
    std::vector<std::string> notes; ///< What a reader should know about them, in sentences.
};

PlaytestRules rulesOf(const PlaytestRun& run, const Registry& registry);

} // namespace soundcheck
