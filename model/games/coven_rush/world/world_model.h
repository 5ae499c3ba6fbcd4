#pragma once

#include "model/api/model.h"
#include "model/games/coven_rush/rules/rules.h"

namespace soundcheck {

/// Knobs that do nothing while other knobs stand as they do.
struct Dormancy {
    std::string_view idPrefix;
    bool (*holds)(const Rules&);
    std::string_view reason; ///< Completes "… does nothing while".
};

/// What the models answer alike, since they share one world and one table of knobs.
class WorldModel : public Model {
public:
    /// Fills in what the models' descriptions share.
    WorldModel(const Game& game, ModelDescription description);

    const ModelDescription& describe() const final { return m_description; }
    std::vector<std::string> warnings(const KnobValues& values) const override;
    std::string whyIdentical(const KnobValues& baseline,
                             const KnobValues& candidate) const override;
    std::string whyUnread(const Knob& knob, const KnobValues& values) const override;
    std::optional<CommonCap> commonCap(const std::vector<KnobValues>& presets) const override;

protected:
    virtual bool appliesLossPenalty(const Rules& rules) const = 0;
    /// Besides those of the shared world.
    virtual std::vector<Dormancy> dormancies() const = 0;

private:
    std::optional<std::string> whyDormant(const Knob& knob, const std::vector<Rules>& under) const;

    ModelDescription m_description;
};

/// Minutes, waves and the first loss, with which every model's metrics begin.
std::vector<MetricInfo> runLengthMetrics();

/// A run that is lost or stopped during a wave has not survived it.
constexpr int wavesSurvived(int wave, bool reachedWaveCap)
{
    return reachedWaveCap || wave == 0 ? wave : wave - 1;
}

} // namespace soundcheck
