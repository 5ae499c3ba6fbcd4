#pragma once

#include "model/games/coven_rush/studies/siege/conditions.h"
#include "model/lab/statistics.h"

namespace soundcheck {

/// One way of changing the rules: a row of a grid.
struct Variant {
    std::string label; ///< It reads after "with": "half marching on".
    KnobValues knobs;
    double position = 0; ///< Its place on a dial, if the variants form one.
    bool isName = false; ///< The label is a preset's name, and keeps its case.

    /// The label as it starts a row or a legend entry.
    std::string title() const;
};

/// What a study varies, and for which players.
struct GridPlan {
    std::string heading; ///< Over the variants: "Share that marches on".
    std::vector<Variant> variants;
    /// F a minute at 60 s waves, rising. 0 is idle.
    std::vector<double> growths{0, 10, 30, 50, 70, 100};
};

/// How long one player lasted under one variant.
struct Survival {
    BatchPtr batch;
    Summary waves;
    Summary minutes;

    double cappedShare() const;
    /// As meanCell(), but "60+" if no run was lost.
    Cell wavesCell() const;
    Cell minutesCell() const;
};

/// Variants × players under one condition, on paired seeds.
struct SurvivalGrid {
    const ModelDescription* model = nullptr;
    Condition condition;
    GridPlan plan;
    std::vector<double> growths;              ///< The plan's, scaled to the condition's interval.
    std::vector<std::vector<Survival>> cells; ///< By variant, then by player.

    int variantCount() const { return static_cast<int>(cells.size()); }
    int playerCount() const { return static_cast<int>(growths.size()); }
    /// "Idle" or "50 F/min".
    std::string playerLabel(int player) const;
    /// "an idle player" or "a player growing at 50 F a minute".
    std::string playerInWords(int player) const;
    /// Waves survived under one variant less those under another.
    Difference change(int fromVariant, int toVariant, int player, int comparisons = 1) const;
};

SurvivalGrid runGrid(const StudyContext& context, const Condition& condition, const GridPlan& plan);
/// A grid for each of the study's conditions.
std::vector<SurvivalGrid> runGrids(const StudyContext& context, const GridPlan& plan);

/// How many times as long the best player lasts as the one with half her growth.
struct Doubling {
    enum class Kind {
        Measured,
        AtLeast,   ///< The cap cut only the better player's runs short.
        WithinCap, ///< It cut short some of the other's too, so this is not even a bound.
        Hidden,    ///< It cut short most of the other's.
        Undefined, ///< The other survived no wave.
    };

    Kind kind = Kind::Hidden;
    double ratio = missing;

    /// "×2.1", "at least ×2.1", "×1.4 within the cap" or "hidden by the cap".
    std::string text() const;
};

/// The player with half the growth of the best, if the grid has one.
std::optional<int> halfSkillPlayer(const SurvivalGrid& grid);
/// The grid must have a halfSkillPlayer().
Doubling doublingOf(const SurvivalGrid& grid, int variant);

} // namespace soundcheck
