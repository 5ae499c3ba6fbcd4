#pragma once

#include "model/api/description.h"

namespace soundcheck {

/// How a run's map is drawn: by which game's painter, and with what display knobs.
struct Look {
    const Game* game = &unknownGame();
    KnobValues knobs;

    bool operator==(const Look&) const = default;
};

/// From any of a model's values.
inline Look lookOf(const ModelDescription& model, KnobValues values)
{
    std::erase_if(values, [&](const auto& entry) {
        const Knob* knob = model.registry->find(entry.first);
        return knob == nullptr || knob->role != Role::Display;
    });
    return {model.game, std::move(values)};
}

} // namespace soundcheck
