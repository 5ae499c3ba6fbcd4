#include "model/lab/watching/divergence.h"

#include <ranges>

namespace soundcheck {
namespace {

bool isOutcome(const Event& event)
{
    return event.kind.role != EventRole::Branch;
}

/// The wording is left out: it may quote a knob that differs while the same thing happens.
bool sameHappening(const Event& a, const Event& b)
{
    return a.time == b.time && a.kind == b.kind && a.fields == b.fields;
}

} // namespace

std::optional<Divergence> firstDivergence(std::span<const Event> first,
                                          std::span<const Event> second)
{
    auto firstOutcomes = first | std::views::filter(isOutcome);
    auto secondOutcomes = second | std::views::filter(isOutcome);
    const auto [inFirst, inSecond] =
        std::ranges::mismatch(firstOutcomes, secondOutcomes, sameHappening);
    const bool firstEnded = inFirst == firstOutcomes.end();
    const bool secondEnded = inSecond == secondOutcomes.end();
    if (firstEnded && secondEnded) {
        return std::nullopt;
    }
    if (secondEnded || (!firstEnded && inFirst->time < inSecond->time)) {
        return Divergence{0, *inFirst};
    }
    return Divergence{1, *inSecond};
}

std::optional<Divergence> firstDivergence(const std::vector<const Replay*>& runs)
{
    std::optional<Divergence> earliest;
    for (int other = 1; other < std::ssize(runs); ++other) {
        const auto found = firstDivergence(runs.front()->events(), runs[other]->events());
        if (found && (!earliest || found->event.time < earliest->event.time)) {
            earliest = Divergence{found->run == 0 ? 0 : other, found->event};
        }
    }
    return earliest;
}

} // namespace soundcheck
