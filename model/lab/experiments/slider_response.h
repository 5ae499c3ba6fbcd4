#pragma once

#include "model/lab/comparison.h"

namespace soundcheck {

/// The headline metric along one slider, for each player.
struct SliderResponse {
    MetricInfo metric;
    std::vector<Player> players;
    std::vector<double> positions;            ///< Rising, from one end of the slider to the other.
    std::vector<std::vector<Summary>> curves; ///< By player, then by position.
    int seeds = 0;
    bool final = false;
};

struct SliderRequest {
    Question question;
    std::string knob;

    bool operator==(const SliderRequest&) const = default;
};

/// The request with all left out that cannot change its curve, the knob's own value included, so
/// that equal requests mean equal curves. Nothing if moving that slider could change no run.
std::optional<SliderRequest> sliderRequest(const Model& model, const Preset& preset,
                                           const Scenario& scenario, const Knob& knob);

/// A rough curve first, and then finer ones for as long as they are quick. Throws InputError and
/// Cancelled.
void traceSlider(const Lab& lab, const SliderRequest& request,
                 const std::function<void(SliderResponse)>& onCurve);

} // namespace soundcheck
